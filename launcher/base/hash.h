/* 64-bit FNV-1a, for reports and recordings. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "../../sdk/src/core/fnv.h"

#include <stddef.h>

static inline uint64_t hash_bytes(const void *bytes, size_t length)
{
    uint64_t hash = PPI_FNV_START_64;
    for (size_t i = 0; i < length; i++)
        hash = PPI_FNV_ADD(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

/* Another hash, which takes whole words and is some ten times as fast. */
uint64_t hash_quickly(const void *bytes, size_t length);

#endif
