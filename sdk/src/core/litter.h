/* The one rule for what in a game's folder is no part of the game. Everything that lists, embeds,
 * converts, watches or installs such a folder follows it, so that they agree. Scripts reach it
 * through `embed --sift`. */
#ifndef PPI_LITTER_H
#define PPI_LITTER_H

#include "ascii.h"

#include <stdbool.h>
#include <string.h>

/* Whether the first `length` bytes of a name end so, in any letter case. */
static inline bool ppi_name_ends_with(const char *name, size_t length, const char *ending)
{
    if (length < strlen(ending))
        return false;
    for (name += length - strlen(ending); *ending; name++, ending++)
        if (ppi_lower(*name) != (unsigned char)*ending)
            return false;
    return true;
}

/* `name` is one entry of a folder. It ends at the first '/', if it has one. */
static inline bool ppi_is_litter(const char *name)
{
    static const char *const endings[] = {
        /* Backups, and what editors, merges and downloads leave behind. */
        "~", ".bak", ".old", ".orig", ".rej", ".swp", ".swo", ".tmp", "___jb_tmp___",
        "___jb_old___", ".tiled-session", ":zone.identifier",
        /* Paint programs' working files, which no game can load. */
        ".psd", ".psb", ".xcf", ".kra", ".ora", ".pdn", ".afphoto", ".afdesign", ".procreate",
        NULL};
    static const char *const names[] = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx",
                                        NULL};
    const size_t length = strcspn(name, "/");
    for (const char *const *ending = endings; *ending; ending++)
        if (ppi_name_ends_with(name, length, *ending))
            return true;
    for (const char *const *whole = names; *whole; whole++)
        if (length == strlen(*whole) && ppi_name_ends_with(name, length, *whole))
            return true;
    return name[0] == '.' || (name[0] == '#' && name[length - 1] == '#');
}

/* Whether a path such as "old.bak/hero.png" is litter or lies in some. It has no "." or "..". */
static inline bool ppi_path_is_litter(const char *path)
{
    while (!ppi_is_litter(path)) {
        path = strchr(path, '/');
        if (!path)
            return false;
        path++;
    }
    return true;
}

#endif
