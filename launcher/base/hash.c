#include "hash.h"

#include <string.h>

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

/* Four words at a time, since each multiplication would otherwise wait for the last. */
uint64_t hash_quickly(const void *bytes, size_t length)
{
    uint64_t lanes[] = {1, 2, 3, 4}, words[4];
    const char *next = bytes;
    size_t left = length;
    for (; left >= sizeof words; left -= sizeof words, next += sizeof words) {
        memcpy(words, next, sizeof words);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            lanes[i] = stir(lanes[i], words[i]);
    }
    uint64_t hash = stir(hash_bytes(next, left), length);
    for (int i = 0; i < 4; i++)
        hash = stir(hash, lanes[i]);
    return hash;
}
