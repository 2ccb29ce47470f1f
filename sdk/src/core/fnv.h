/* FNV-1a. Its values are stored, in both widths: asset ids have 32 bits, a replay's hashes 64. */
#ifndef PPI_FNV_H
#define PPI_FNV_H

#include <stdint.h>

#define PPI_FNV_START_32 UINT32_C(0x811c9dc5)
#define PPI_FNV_START_64 UINT64_C(0xcbf29ce484222325)

/* A hash with one more byte. Its type sets the width, since 64 bits are dear on the GP2X. */
#define PPI_FNV_ADD(hash, byte)                                                                    \
    (((hash) ^ (uint8_t)(byte)) * _Generic(hash, uint32_t : 0x1000193u, uint64_t : 0x100000001b3u))

#endif
