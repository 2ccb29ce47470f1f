/* Vector arithmetic, lengths and directions. */
#include "wide.h"

#include <protoplay/geometry.h>

pp_vec pp_vec_add(pp_vec a, pp_vec b)
{
    return (pp_vec){pp_saturate((int64_t)a.x + b.x), pp_saturate((int64_t)a.y + b.y)};
}

pp_vec pp_vec_sub(pp_vec a, pp_vec b)
{
    return (pp_vec){pp_saturate((int64_t)a.x - b.x), pp_saturate((int64_t)a.y - b.y)};
}

pp_vec pp_vec_scale(pp_vec vector, pp_fixed factor)
{
    return (pp_vec){pp_mul(vector.x, factor), pp_mul(vector.y, factor)};
}

int64_t pp_vec_dot(pp_vec a, pp_vec b)
{
    /* The plain sum reaches 2^63 at one corner of the range, so one is set aside first. */
    return (((int64_t)a.x * b.x - PP_ONE + (int64_t)a.y * b.y) >> 16) + 1;
}

static int64_t hypotenuse(uint32_t across, uint32_t down)
{
    const ppi_wide square =
        ppi_wide_add(ppi_wide_product(across, across), ppi_wide_product(down, down));
    if (!square.high)
        return ppi_square_root(square.low);
    /* The root of a quarter of it gives all but the last bit. */
    const uint64_t odd = 2 * (uint64_t)ppi_square_root(square.high << 62 | square.low >> 2) + 1;
    return (int64_t)odd - (ppi_wide_sign(ppi_wide_sub(square, ppi_wide_square(odd))) < 0);
}

int64_t pp_vec_length(pp_vec vector)
{
    return hypotenuse(ppi_magnitude(vector.x), ppi_magnitude(vector.y));
}

int64_t pp_distance(pp_vec a, pp_vec b)
{
    return hypotenuse(ppi_magnitude((int64_t)a.x - b.x), ppi_magnitude((int64_t)a.y - b.y));
}

static int32_t rounded_quotient(int64_t top, int64_t bottom)
{
    return pp_saturate((top + (top < 0 ? -bottom : bottom) / 2) / bottom);
}

pp_vec pp_vec_with_length(pp_vec vector, int32_t length)
{
    uint32_t bits = ppi_magnitude(vector.x) | ppi_magnitude(vector.y);
    if (!bits)
        return vector;
    /* A short vector's length is too coarse to divide by: that of (1, 1) is 1. */
    for (int shift = 16; shift; shift /= 2) {
        if (bits >> (31 - shift) == 0) {
            bits <<= shift;
            vector = (pp_vec){vector.x * (1 << shift), vector.y * (1 << shift)};
        }
    }
    const int64_t old_length = pp_vec_length(vector);
    return (pp_vec){rounded_quotient((int64_t)vector.x * length, old_length),
                    rounded_quotient((int64_t)vector.y * length, old_length)};
}

pp_vec pp_vec_from_angle(pp_angle angle, int32_t length)
{
    return pp_vec_rotate((pp_vec){length, 0}, angle);
}

pp_vec pp_vec_rotate(pp_vec vector, pp_angle angle)
{
    const int64_t sine = pp_sin(angle), cosine = pp_cos(angle);
    return (pp_vec){pp_saturate((vector.x * cosine - vector.y * sine + PP_HALF) >> 16),
                    pp_saturate((vector.x * sine + vector.y * cosine + PP_HALF) >> 16)};
}
