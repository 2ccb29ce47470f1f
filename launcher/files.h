/* Paths, listings, and the text files that the launcher keeps for the user. */
#ifndef LAUNCHER_FILES_H
#define LAUNCHER_FILES_H

#include "platform.h"

#include <protoplay/reader.h>

/* Writes folder/name. Returns false, leaving "", if that is too long. */
bool path_join(char path[PATH_SIZE], const char *folder, const char *name);

/* Resolves "." and ".." and backslashes. Returns false if the name leads out of its folder. */
bool path_tidy(char tidy[PATH_SIZE], const char *name);

/* What follows the last slash. */
const char *path_base_name(const char *path);

bool path_is_inside(const char *path, const char *folder);

/* Whether a name ends in `ending`, which is in small letters, in any letter case. */
bool path_ends_with(const char *path, const char *ending);

/* Makes the folders above a file. */
bool file_make_folders_for(const char *path, pp_error *error);

/* Writes a file as platform_write_file does, first making the folders above it. */
bool file_write_with_folders(const char *path, const void *bytes, size_t length, pp_error *error);

/* A pp_visitor that adds each name to a buffer, and a way to visit such names in order, once each.
 */
void names_collect(void *names, const char *name);
void names_visit_sorted(const buffer *names, pp_visitor *visit, void *user);

/* Adds any text to a line as one word in quotes, and reads it back. A control character is
 * written %0A, and so is a % that would look like one. The result lasts until the next line. */
void text_write_quoted(buffer *line, const char *text);
const char *text_read_quoted(pp_reader *reader, const char *what);

typedef enum kept_result {
    KEPT_READ,
    KEPT_NONE,      /* there is no file, or it was damaged and has been set aside */
    KEPT_UNTOUCHED, /* it cannot be read, or is from a newer version: it must not be overwritten */
} kept_result;

/* Reads a file that the launcher keeps, through `parse`. Trouble is a warning in the log. */
kept_result kept_file_read(const char *path, int newest_version,
                           void (*parse)(pp_reader *reader, void *into), void *into);

#endif
