/* Where a large sound lies on the disk. A host sends this in place of the bytes, so that neither
 * process has to hold them, and the sound starts without waiting for a copy. */
#ifndef BASE_FILE_PLACE_H
#define BASE_FILE_PLACE_H

#include "platform.h"

#include <string.h>

#define FILE_PLACE_MAGIC 0x0a4543414c505089u /* 0x89 "PPLACE\n" */

/* Anything smaller is sent as it is. */
#define FILE_PLACE_LEAST_LENGTH (256 << 10)

struct file_place {
    uint64_t magic;
    uint64_t offset, length;
    uint64_t stamp; /* makes the place another when the file changes */
    char path[PATH_SIZE];
};

/* Copies the bytes to `place` if they are one. */
static inline bool file_place_read(const void *bytes, size_t length, file_place *place)
{
    if (length != sizeof *place || memcmp(bytes, &(uint64_t){FILE_PLACE_MAGIC}, 8) != 0)
        return false;
    memcpy(place, bytes, length);
    place->path[PATH_SIZE - 1] = '\0';
    return true;
}

#endif
