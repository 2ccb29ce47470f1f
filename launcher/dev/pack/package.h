/* The files that a program is handed over in. */
#ifndef PACK_PACKAGE_H
#define PACK_PACKAGE_H

#include "linker.h"

typedef struct archive_entry {
    const char *name; /* in the zip */
    const char *path; /* of the file that it is a copy of */
    bool executable;
} archive_entry;

/* archive.c writes a zip. It is drafted in `work`, and `path` is only replaced by a whole one. */
bool archive_write(const char *path, const char *work, const archive_entry *entries, int count,
                   pp_error *error);

typedef struct web_page {
    const char *title;
    const char *id;      /* of its only game, or "" for a page with the menu */
    const char *storage; /* the name that keeps its files apart from other pages' */
    const char *program; /* a path */
    const linked_game *games;
    int game_count;
} web_page;

/* web_page.c makes one HTML file of launcher/platform/web/page/ and a WebAssembly program.
 * `root` is that of the sources. In its index.html, {{title}}, {{id}}, {{storage}}, {{program}} and
 * {{inputs}} are filled in, and any other {{name}} becomes that file, from the page's folder. */
bool web_page_write(const char *path, const char *root, const web_page *what, pp_error *error);

#endif
