/* Writes a zip file. */
#ifndef PACK_ARCHIVE_H
#define PACK_ARCHIVE_H

#include <protoplay/base.h>

typedef struct archive_entry {
    const char *name; /* in the zip */
    const char *path; /* of the file that it is a copy of */
    bool executable;
} archive_entry;

/* The zip is made at `draft`, and `path` is only replaced by a whole one. */
bool archive_write(const char *path, const char *draft, const archive_entry *entries, int count,
                   pp_error *error);

#endif
