/* The one rule for what in a game's folder is no part of the game. Everything that lists, embeds,
 * converts or watches such a folder follows it, so that they agree. */
#ifndef PPI_BACKUPS_H
#define PPI_BACKUPS_H

#include <stdbool.h>
#include <string.h>

/* `name` is one entry of a folder. A folder's may end in '/'. */
static inline bool ppi_is_hidden_or_backup(const char *name)
{
    static const char *const endings[] = {"~", ".swp", "___jb_tmp___", "___jb_old___", NULL};
    const size_t length = strcspn(name, "/");
    for (const char *const *ending = endings; *ending; ending++) {
        const size_t tail = strlen(*ending);
        if (length >= tail && memcmp(name + length - tail, *ending, tail) == 0)
            return true;
    }
    return name[0] == '.' || (name[0] == '#' && name[length - 1] == '#');
}

#endif
