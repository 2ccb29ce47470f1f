/* The text files that the launcher writes and reads back: settings, stored data and recordings. */
#ifndef FORMATS_OWN_FILE_H
#define FORMATS_OWN_FILE_H

#include "base/buffer.h"

#include <protoplay/reader.h>

/* Adds any text to a line as one word in quotes, and reads it back. A control character is
 * written %0A, and so is a % that would look like one. The result lasts until the next line. */
void text_write_quoted(buffer *line, const char *text);
const char *text_read_quoted(pp_reader *reader, const char *what);

typedef enum own_file_result {
    OWN_FILE_READ,
    OWN_FILE_NONE,      /* there is no file, or it was damaged and has been set aside */
    OWN_FILE_UNTOUCHED, /* it cannot be read, or is from a newer version: it must not be overwritten
                         */
} own_file_result;

/* Reads a file that the launcher keeps, through `parse`. Trouble is a warning in the log. */
own_file_result own_file_read(const char *path, int newest_version,
                              void (*parse)(pp_reader *reader, void *into), void *into);

/* False, with `error` filled in, if the file is there and a newer Protoplay wrote it. Ask just
 * before writing: one may have run since the file was read. */
bool own_file_may_replace(const char *path, int newest_version, pp_error *error);

#endif
