/* The arithmetic of one pixel. Every drawing loop, however it is tuned, gives these bits.
 * A uint32_t colour is premultiplied 0xAARRGGBB here. Not public. */
#ifndef PPI_PIXEL_H
#define PPI_PIXEL_H

#include <protoplay/image.h>

/* For loops that are written once and compiled for each value of their constant arguments. */
#define PPI_INLINE static inline __attribute__((always_inline))

/* Two RGB565 pixels, the left one in the low half, as on every platform that we run on. */
typedef uint32_t __attribute__((may_alias)) ppi_pair;

/* Of a pair: the left pixel's red and blue and the right one's green, with five free bits above
 * each, so that one multiplication serves all three. */
#define PPI_SPREAD 0x07e0f81fu

/* a * b / 255, to the nearest. */
PPI_INLINE uint32_t ppi_times(uint32_t a, uint32_t b)
{
    const uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* The same for all four channels. */
PPI_INLINE uint32_t ppi_times_all(uint32_t color, uint32_t factor)
{
    const uint32_t even = (color & 0xff00ff) * factor + 0x800080;
    const uint32_t odd = (color >> 8 & 0xff00ff) * factor + 0x800080;
    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

PPI_INLINE uint32_t ppi_premultiply(pp_color color)
{
    return color >= 0xff000000 ? color : ppi_times_all(color | 0xff000000, color >> 24);
}

PPI_INLINE uint32_t ppi_to_565(uint32_t color)
{
    return (color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f);
}

PPI_INLINE uint32_t ppi_from_565(uint32_t pixel)
{
    const uint32_t red_blue = (pixel & 0xf800) << 8 | (pixel & 0x001f) << 3;
    const uint32_t green = (pixel & 0x07e0) << 5;
    return 0xff000000 | red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x0300);
}

PPI_INLINE uint32_t ppi_over_32(uint32_t below, uint32_t color)
{
    return color + ppi_times_all(below, 255 - (color >> 24));
}

/* Alpha is added like the colours, which keeps each of them at or below it. */
PPI_INLINE uint32_t ppi_add_32(uint32_t below, uint32_t color)
{
    const uint32_t low = (below & 0x7f7f7f7f) + (color & 0x7f7f7f7f);
    const uint32_t carries = ((below & color) | ((below | color) & low)) & 0x80808080;
    return low | ((below | color) & 0x80808080) | (carries - (carries >> 7));
}

/* A colour ready to be laid over RGB565: each channel becomes (below * keep + term) / 32. */
typedef struct ppi_ink {
    uint32_t term; /* laid out as PPI_SPREAD, with five bits of fraction */
    uint32_t keep; /* 0 to 32 */
} ppi_ink;

PPI_INLINE ppi_ink ppi_ink_of(uint32_t color)
{
    const uint32_t eights = (color & 0xff00) << 13 | (color >> 5 & 0x7f800) | (color & 0xff);
    if (color >= 0xff000000)
        return (ppi_ink){(eights & 0x1f87c0f8) * 4 + (eights & 0x1f800000) * 4, 0};
    /* Red and blue are scaled by 31 / 8 and green by 63 / 8. Green is rounded by only 7 / 32,
     * the most that cannot overflow. */
    const uint32_t scaled = eights * 4 + (eights & 0x1fe00000) * 4 - (eights >> 3 & 0x03e0f81f);
    return (ppi_ink){scaled + (7 << 21 | 16 << 11 | 16), 32 - (((color >> 24) + 4) >> 3)};
}

PPI_INLINE uint32_t ppi_over_565(uint32_t below, ppi_ink ink)
{
    const uint32_t mixed =
        (((below | below << 16) & PPI_SPREAD) * ink.keep + ink.term) >> 5 & PPI_SPREAD;
    return mixed | mixed >> 16;
}

/* Only the low 16 bits of this result, as of ppi_over_565's, are the pixel. */
PPI_INLINE uint32_t ppi_add_565(uint32_t below, uint32_t light)
{
    const uint32_t sum = below + light;
    if (__builtin_expect(!((sum ^ below ^ light) & 0x10820), 1))
        return sum;
    /* With each channel's sum made even, a carry into it cannot run on into the next. */
    const uint32_t carries = (sum - ((below ^ light) & 0x0821)) & 0x10820;
    return (sum - carries) | (carries - (carries >> 5)) | (carries >> 6 & 0x20);
}

/* What multiplying by a colour keeps of each channel: all where it is transparent. */
PPI_INLINE uint32_t ppi_filter_of(uint32_t color)
{
    return ppi_add_32(color, (~color >> 24) * 0x01010101);
}

PPI_INLINE uint32_t ppi_multiply_32(uint32_t below, uint32_t color)
{
    const uint32_t filter = ppi_filter_of(color);
    return (below & 0xff000000) | ppi_times(below >> 16 & 255, filter >> 16 & 255) << 16 |
           ppi_times(below >> 8 & 255, filter >> 8 & 255) << 8 |
           ppi_times(below & 255, filter & 255);
}

PPI_INLINE uint32_t ppi_multiply_565(uint32_t below, uint32_t color)
{
    const uint32_t filter = ppi_filter_of(color);
    return ppi_times(below >> 11, filter >> 16 & 255) << 11 |
           ppi_times(below >> 5 & 63, filter >> 8 & 255) << 5 | ppi_times(below & 31, filter & 255);
}

/* A colour on one pixel, in any blend. Taking light away is adding it to the negative. */
PPI_INLINE uint32_t ppi_blended_32(uint32_t below, uint32_t color, pp_blend blend)
{
    switch (blend) {
    case PP_BLEND_ADD: return ppi_add_32(below, color);
    case PP_BLEND_MULTIPLY: return ppi_multiply_32(below, color);
    case PP_BLEND_SUBTRACT: return ~ppi_add_32(~below, color & 0xffffff);
    default: return ppi_over_32(below, color);
    }
}

PPI_INLINE uint16_t ppi_blended_565(uint16_t below, uint32_t color, pp_blend blend)
{
    switch (blend) {
    case PP_BLEND_ADD: return (uint16_t)ppi_add_565(below, ppi_to_565(color));
    case PP_BLEND_MULTIPLY: return (uint16_t)ppi_multiply_565(below, color);
    case PP_BLEND_SUBTRACT: return (uint16_t)~ppi_add_565(below ^ 0xffffu, ppi_to_565(color));
    default: return (uint16_t)ppi_over_565(below, ppi_ink_of(color));
    }
}

/* From one colour towards another by `share` 256ths, to the nearest. */
PPI_INLINE uint32_t ppi_between(uint32_t from, uint32_t to, uint32_t share)
{
    const uint32_t even = (from & 0xff00ff) * (256 - share) + (to & 0xff00ff) * share + 0x800080;
    const uint32_t odd =
        (from >> 8 & 0xff00ff) * (256 - share) + (to >> 8 & 0xff00ff) * share + 0x800080;
    return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* Tint, flash and fade as one step: a channel becomes (itself * gain + alpha * flash) / 256. */
typedef struct ppi_shade {
    uint32_t alpha, red, green, blue;     /* gains, from 0 to 256 */
    uint32_t flash_red_blue, flash_green; /* likewise, each shifted to its place in a colour */
} ppi_shade;

PPI_INLINE uint32_t ppi_shaded(uint32_t color, const ppi_shade *shade)
{
    const uint32_t alpha = color >> 24;
    uint32_t red_blue = (color & 0xff0000) * shade->red + (color & 0xff) * shade->blue;
    uint32_t green = (color & 0xff00) * shade->green;
    red_blue += alpha * shade->flash_red_blue;
    green += alpha * shade->flash_green;
    return (alpha * shade->alpha >> 8) << 24 | ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

#endif
