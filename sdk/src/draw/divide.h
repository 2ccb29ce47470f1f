/* Division for the edges of shapes. The GP2X divides in software, and four times as slowly in 64
 * bits, so these take the short way when they can. Not public. */
#ifndef PPI_DIVIDE_H
#define PPI_DIVIDE_H

#include <stdint.h>

static inline uint64_t ppi_divide(uint64_t top, uint64_t bottom)
{
    if (top < bottom)
        return 0;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a level line never enters or leaves a row */
    return top <= UINT32_MAX ? (uint32_t)top / (uint32_t)bottom : top / bottom;
}

/* Rounds down. `bottom` is positive. */
static inline int64_t ppi_divide_down(int64_t top, int64_t bottom)
{
    return top >= 0 ? (int64_t)ppi_divide((uint64_t)top, (uint64_t)bottom)
                    : -(int64_t)ppi_divide((uint64_t)(bottom - 1 - top), (uint64_t)bottom);
}

#endif
