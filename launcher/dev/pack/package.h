/* The files that a program is handed over in. */
#ifndef PACK_PACKAGE_H
#define PACK_PACKAGE_H

#include <protoplay/base.h>

typedef struct archive_entry {
    const char *name; /* in the zip */
    const char *path; /* of the file that it is a copy of */
    bool executable;
} archive_entry;

/* archive.c writes a zip. It is drafted in `work`, and `path` is only replaced by a whole one. */
bool archive_write(const char *path, const char *work, const archive_entry *entries, int count,
                   pp_error *error);

/* web_page.c makes one HTML file of launcher/platform/web/page/ and a WebAssembly program.
 * `root` is that of the sources. In its index.html, {{title}} and {{program}} are filled in, and
 * any other {{name}} becomes that file, from the page's folder. */
bool web_page_write(const char *path, const char *root, const char *title, const char *program,
                    pp_error *error);

#endif
