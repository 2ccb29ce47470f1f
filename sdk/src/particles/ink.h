/* One pixel of a particle, for paint_stamp.c and paint_quad.c alone. On a 32-bit canvas they use
 * pixel.h's arithmetic. On RGB565 a white texture's alpha goes in steps of 1/32, as all blending
 * there does, and is rounded to the nearest so that many faint particles add up to the right light.
 */
#ifndef PPI_INK_H
#define PPI_INK_H

#include "paint.h"

#define HALF_STEPS (16u << 21 | 16u << 11 | 16u)

/* The loops are compiled once for each of these. */
typedef enum { ADD_565, OVER_565, ADD_32, OVER_32, COLORED } mode;

/* A colour in the form that a mode multiplies fastest. */
typedef struct {
    uint32_t color, alpha;
} ink;

PPI_INLINE mode mode_of(const ppi_painter *painter)
{
    if (!painter->texture->white)
        return COLORED;
    return painter->narrow ? (painter->adds ? ADD_565 : OVER_565)
                           : (painter->adds ? ADD_32 : OVER_32);
}

PPI_INLINE uint32_t spread(uint32_t pixel) { return (pixel | pixel << 16) & PPI_SPREAD; }

PPI_INLINE ink ink_of(mode how, pp_color color)
{
    if (how == OVER_565)
        return (ink){spread(ppi_to_565(color)), (color >> 24) + (color >> 31) * 2};
    const uint32_t light = ppi_premultiply(color);
    return (ink){how == ADD_565 ? spread(ppi_to_565(light)) : light, 0};
}

/* A pixel plus light, with its channels spread, so that a carry out of each has a bit of its own.
 */
PPI_INLINE uint32_t lit(uint32_t pixel, uint32_t color, uint32_t cover_32)
{
    return spread(pixel) + ((color * cover_32 + HALF_STEPS) >> 5 & PPI_SPREAD);
}

PPI_INLINE uint32_t saturated(uint32_t sum)
{
    const uint32_t carries = sum & ~PPI_SPREAD;
    return (sum | (carries - (carries >> 5)) | carries >> 6) & PPI_SPREAD;
}

PPI_INLINE uint16_t gathered(uint32_t channels) { return (uint16_t)(channels | channels >> 16); }

/* `cover` runs to 32 for ADD_565 and to 255 for the others. */
PPI_INLINE void put_white(mode how, void *row, int x, ink with, uint32_t cover)
{
    uint16_t *const narrow = (uint16_t *)row + x;
    uint32_t *const wide = (uint32_t *)row + x;
    if (how == ADD_565) {
        *narrow = gathered(saturated(lit(*narrow, with.color, cover)));
    } else if (how == OVER_565) {
        const uint32_t weight = (cover * with.alpha + 1024) >> 11, below = spread(*narrow);
        *narrow =
            gathered(((below << 5) + (with.color - below) * weight + HALF_STEPS) >> 5 & PPI_SPREAD);
    } else {
        const uint32_t color = ppi_times_all(with.color, cover);
        *wide = how == ADD_32 ? ppi_add_32(*wide, color) : ppi_over_32(*wide, color);
    }
}

PPI_INLINE void put_colored(const ppi_painter *painter, void *row, int x, ink with, uint32_t texel)
{
    const uint32_t color = ppi_times_each(texel, with.color);
    if (painter->narrow) {
        uint16_t *const to = (uint16_t *)row + x;
        *to = (uint16_t)(painter->adds ? ppi_add_565(*to, ppi_to_565(color))
                                       : ppi_over_565(*to, ppi_ink_of(color)));
    } else {
        uint32_t *const to = (uint32_t *)row + x;
        *to = painter->adds ? ppi_add_32(*to, color) : ppi_over_32(*to, color);
    }
}

#endif
