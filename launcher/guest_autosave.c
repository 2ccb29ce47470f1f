/* Which file is a run's autosave. Each has a lock beside it, which a run holds until it ends, so
 * one that is not locked was left by a run that is gone. */
#include "files.h"
#include "guest_private.h"

#include <protoplay/format.h>

enum { MOST_WINDOWS = 64 };

static bool take(guest *g, int number, bool must_exist)
{
    const char *name = number == 1 ? "autosave" : pp_format("autosave-%d", number);
    char lock[PATH_SIZE];
    if (!path_join(g->autosave, g->host.folder, name) ||
        !path_join(lock, g->host.folder, pp_format(".%s.lock", name)) ||
        (must_exist && !platform_file_exists(g->autosave)))
        return false;
    /* If this fails then so will the autosave, which tells the user. */
    if (platform.is_desktop)
        file_make_folders_for(lock, NULL);
    return g->has_autosave = platform_lock(lock, &g->autosave_lock);
}

static const char *autosave_path(const pp_host *host)
{
    guest *g = guest_of(host);
    const int most = platform.is_desktop ? MOST_WINDOWS : 1;
    for (int must_exist = 1; must_exist >= 0; must_exist--)
        for (int number = 1; number <= most; number++)
            if (g->has_autosave || take(g, number, must_exist))
                return g->autosave;
    return NULL;
}

const pp_autosave_table guest_autosave = {.size = sizeof guest_autosave, .path = autosave_path};
