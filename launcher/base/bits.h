/* Sets of buttons and keys, a bit for each. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline bool bit_get(const uint32_t *bits, int index)
{
    return bits[index / 32] >> index % 32 & 1;
}

/* Returns false if the bit had that value already. */
static inline bool bit_set(uint32_t *bits, int index, bool value)
{
    const bool changed = bit_get(bits, index) != value;
    bits[index / 32] ^= (uint32_t)changed << index % 32;
    return changed;
}

#endif
