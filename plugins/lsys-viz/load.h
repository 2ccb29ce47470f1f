/* From the bytes of a file to .lsys text, for the editor and the command line alike. */
#ifndef LSYS_LOAD_H
#define LSYS_LOAD_H

#include "source.h"

enum { LOAD_MOST_BYTES = 1 << 20 };
#define GALLERY_FOLDER "gallery/"

/* The asset of that name in the gallery, or NULL. It lasts as pp_format's results do. */
const char *gallery_asset(const char *name);

/* By its ending, or failing that by what is in it. */
bool load_is_fractint(const char *path, const char *bytes, size_t length);

/* The text of a .lsys file, in UTF-8, whether or not it has mistakes. Fails for one that is too
 * large, of a newer version, or nothing of the kind. */
bool load_text(pp_writer *text, const char *path, const char *bytes, size_t length,
               pp_error *error);

/* A Fractint file as the SDK reads it, which is not in UTF-16. Fails for one that is past a limit.
 * Either way, `file->bytes` is for pp_free. */
bool load_fractint(pp_writer *file, const char *path, const char *bytes, size_t length,
                   pp_error *error);

/* The entry of that name, or with NULL the first that is not broken. */
bool load_find_entry(pp_fractint_entry *entry, const char *name, const char *path,
                     const char *bytes, size_t length, pp_error *error);

/* An entry's text, at as many generations as show its shape. `report` gets the warnings. */
bool load_entry(pp_writer *text, const pp_fractint_entry *entry, const char *bytes, size_t length,
                pp_lsystem_report *report);

#endif
