/* Whole numbers of 128 bits, which 32-bit compilers lack, for geometry that must be exact.
 * Not public. */
#ifndef PPI_WIDE_H
#define PPI_WIDE_H

#include <protoplay/base.h>

/* Two's complement. */
typedef struct ppi_wide {
    uint64_t high, low;
} ppi_wide;

static inline ppi_wide ppi_wide_add(ppi_wide a, ppi_wide b)
{
    const uint64_t low = a.low + b.low;
    return (ppi_wide){a.high + b.high + (low < a.low), low};
}

static inline ppi_wide ppi_wide_sub(ppi_wide a, ppi_wide b)
{
    return (ppi_wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

static inline int ppi_wide_sign(ppi_wide value)
{
    return value.high >> 63 ? -1 : (value.high | value.low) != 0;
}

/* The size of a value that lies strictly within +-2^32, as the gap between two int32_t does. */
static inline uint32_t ppi_magnitude(int64_t value)
{
    return (uint32_t)(value < 0 ? -value : value);
}

/* a * b, for two such values. */
static inline ppi_wide ppi_wide_product(int64_t a, int64_t b)
{
    const ppi_wide size = {0, (uint64_t)ppi_magnitude(a) * ppi_magnitude(b)};
    return (a < 0) != (b < 0) ? ppi_wide_sub((ppi_wide){0, 0}, size) : size;
}

/* The square of a value below 2^64, which may fill the sign bit. */
static inline ppi_wide ppi_wide_square(uint64_t value)
{
    const uint64_t high = value >> 32, low = value & UINT32_MAX, mixed = high * low;
    return ppi_wide_add((ppi_wide){high * high, low * low}, (ppi_wide){mixed >> 31, mixed << 33});
}

/* The square root, rounded down. */
uint32_t ppi_square_root(uint64_t value);

#endif
