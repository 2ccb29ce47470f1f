/* Arithmetic that runs for each particle, so it never divides. Not public. */
#ifndef PPI_QUICK_MATHS_H
#define PPI_QUICK_MATHS_H

#include <protoplay/geometry.h>

static inline int32_t ppi_sum(int32_t a, int32_t b)
{
    int32_t sum;
    return __builtin_add_overflow(a, b, &sum) ? (a >> 31) ^ INT32_MAX : sum;
}

static inline int32_t ppi_difference(int32_t a, int32_t b)
{
    int32_t difference;
    return __builtin_sub_overflow(a, b, &difference) ? (a >> 31) ^ INT32_MAX : difference;
}

/* value * share, for a pp_fixed share within +-PP_ONE. */
static inline int32_t ppi_part(int32_t value, pp_fixed share)
{
    return (int32_t)((int64_t)value * share >> 16);
}

/* Every bit of the result depends on every bit of the argument. */
static inline uint32_t ppi_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

/* From pp_fixed degrees, below 2^39, to an angle within one turn. */
static inline pp_angle ppi_angle_of(int64_t degrees)
{
    return (pp_angle)((degrees * 11930465 + INT32_MAX) >> 32 & (PP_ONE - 1));
}

/* From degrees to radians, both pp_fixed. */
static inline pp_fixed ppi_radians_of(pp_fixed degrees)
{
    return (pp_fixed)((int64_t)degrees * 74961321 >> 32);
}

/* 2^bits / value, to 1 part in 30,000, for a result from 1 to 2^30. */
uint32_t ppi_inverse(uint32_t value, int bits);

/* The direction of a vector as one of length PP_ONE, to 1 part in 2,000; (0, 0) for (0, 0). */
pp_vec ppi_unit(pp_vec vector);

/* The vector's length, given that direction. */
static inline int32_t ppi_length_along(pp_vec vector, pp_vec unit)
{
    return pp_saturate(((int64_t)vector.x * unit.x + (int64_t)vector.y * unit.y) >> 16);
}

/* The vector turned by the direction of `unit`. */
static inline pp_vec ppi_turned(pp_vec vector, pp_vec unit)
{
    return (pp_vec){pp_saturate(((int64_t)vector.x * unit.x - (int64_t)vector.y * unit.y) >> 16),
                    pp_saturate(((int64_t)vector.x * unit.y + (int64_t)vector.y * unit.x) >> 16)};
}

static inline pp_vec ppi_heading(pp_angle angle)
{
    return angle ? (pp_vec){pp_cos(angle), pp_sin(angle)} : (pp_vec){PP_ONE, 0};
}

#endif
