/* A recording as a build embeds it in a player's program: this header, and then its samples. All is
 * little-endian, as our machines are. Only the program that was built with it reads it. */
#ifndef SOUND_PACKED_H
#define SOUND_PACKED_H

#include "recording.h"

#define PACKED_MAGIC 0x32415089u /* 0x89 "PA2", which no text file starts with */

enum { PACKED_MIN_RATE = 1000, PACKED_MAX_RATE = 384000 };

typedef struct packed_header {
    uint32_t magic;
    uint32_t format; /* a recording_format. A stream is an Ogg Vorbis file */
    int32_t channels, rate;
    course course;
} packed_header;

bool packed_has_magic(const void *bytes, size_t length);

/* Fills in all but `open`. The bytes are not copied, and must be aligned for a sample. */
bool packed_read(const void *bytes, size_t length, recording *recorded, pp_error *error);

#endif
