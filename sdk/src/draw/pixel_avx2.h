/* The arithmetic of pixel.h, on 16 RGB565 pixels or 8 colours at once. Not public. */
#ifndef PPI_PIXEL_AVX2_H
#define PPI_PIXEL_AVX2_H

#include "avx2.h"
#include "pixel.h"

#include <immintrin.h>

/* Sixteen numbers of 16 bits, on which C's operators work one by one. */
typedef uint16_t ppi_lanes __attribute__((vector_size(32)));

/* Sixteen colours, or whatever else has a number for each channel. */
typedef struct ppi_channels {
    ppi_lanes red, green, blue, alpha;
} ppi_channels;

PPI_AVX2_INLINE ppi_lanes ppi_all_lanes(uint32_t value)
{
    return (ppi_lanes)_mm256_set1_epi16((int16_t)value);
}

/* Two numbers that alternate, as blue and red do in colours, or green and alpha. */
PPI_AVX2_INLINE ppi_lanes ppi_alternating(uint32_t first, uint32_t second)
{
    return (ppi_lanes)_mm256_set1_epi32((int32_t)(first | second << 16));
}

PPI_AVX2_INLINE ppi_lanes ppi_add_saturating(ppi_lanes a, ppi_lanes b)
{
    return (ppi_lanes)_mm256_adds_epu16((__m256i)a, (__m256i)b);
}

/* ---- Onto RGB565 ---- */

/* A ppi_shade with each number in every lane. */
typedef struct ppi_shade_565 {
    ppi_channels gain, flash;
} ppi_shade_565;

PPI_AVX2_INLINE ppi_shade_565 ppi_spread_shade_565(const ppi_shade *shade)
{
    return (ppi_shade_565){{ppi_all_lanes(shade->red), ppi_all_lanes(shade->green),
                            ppi_all_lanes(shade->blue), ppi_all_lanes(shade->alpha)},
                           {ppi_all_lanes(shade->flash_red_blue >> 16),
                            ppi_all_lanes(shade->flash_green >> 8),
                            ppi_all_lanes(shade->flash_red_blue), ppi_all_lanes(0)}};
}

/* As ppi_shaded, but with the result in each lane's high byte, above bits that mean nothing. */
PPI_AVX2_INLINE ppi_channels ppi_shaded_high(ppi_channels c, const ppi_shade_565 *by, bool flashes)
{
    const ppi_lanes alpha = flashes ? c.alpha : ppi_all_lanes(0);
    return (ppi_channels){c.red * by->gain.red + alpha * by->flash.red,
                          c.green * by->gain.green + alpha * by->flash.green,
                          c.blue * by->gain.blue + alpha * by->flash.blue,
                          c.alpha * by->gain.alpha};
}

/* As ppi_ink_of: each channel's term, and `keep` in the place of alpha. */
PPI_AVX2_INLINE ppi_channels ppi_inks_of(ppi_channels c)
{
    const ppi_lanes soft = (ppi_lanes)(c.alpha != 255);
    return (ppi_channels){(c.red << 2) + (soft & (16 - (c.red >> 3))),
                          (c.green << 3) + (soft & (7 - (c.green >> 3))),
                          (c.blue << 2) + (soft & (16 - (c.blue >> 3))), (259 - c.alpha) >> 3};
}

/* A canvas may hold colours that are brighter than their alpha allows. Red then overflows into
 * green in ppi_over_565, and must do so here. An image never has such colours. */
PPI_AVX2_INLINE ppi_lanes ppi_over_565_avx2(ppi_lanes below, ppi_channels ink, bool may_overflow)
{
    const ppi_lanes red = (below >> 11) * ink.alpha + ink.red;
    const ppi_lanes green = (below >> 5 & 63) * ink.alpha + ink.green;
    const ppi_lanes blue = (below & 31) * ink.alpha + ink.blue;
    if (may_overflow)
        return (red << 6 & 0xf800) | ((green + (red >> 10)) & 0x07e0) | (blue >> 5 & 31);
    return (red << 6 & 0xf800) | (green & 0x07e0) | blue >> 5;
}

/* The light is in the high bytes: each channel is added at the top of its lane, and saturates. */
PPI_AVX2_INLINE ppi_lanes ppi_add_565_avx2(ppi_lanes below, ppi_channels c)
{
    const ppi_lanes red = ppi_add_saturating(below & 0xf800, c.red);
    const ppi_lanes green = ppi_add_saturating(below << 5 & 0xfc00, c.green);
    const ppi_lanes blue = ppi_add_saturating(below << 11, c.blue);
    return (red & 0xf800) | (green >> 5 & 0x07e0) | blue >> 11;
}

/* ---- Onto colours, as their even bytes (blue, red) and their odd ones (green, alpha) ---- */

typedef struct ppi_shade_32 {
    ppi_lanes even_gain, odd_gain, even_flash, odd_flash;
} ppi_shade_32;

PPI_AVX2_INLINE ppi_shade_32 ppi_spread_shade_32(const ppi_shade *shade)
{
    return (ppi_shade_32){
        ppi_alternating(shade->blue, shade->red), ppi_alternating(shade->green, shade->alpha),
        ppi_alternating(shade->flash_red_blue, 0), ppi_alternating(shade->flash_green >> 8, 0)};
}

/* Each colour's alpha, in both of its lanes. */
PPI_AVX2_INLINE ppi_lanes ppi_alphas_of(ppi_lanes colors)
{
    const __m128i places =
        _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    return (ppi_lanes)_mm256_shuffle_epi8((__m256i)colors, _mm256_set_m128i(places, places));
}

PPI_AVX2_INLINE ppi_lanes ppi_shaded_colors(ppi_lanes colors, const ppi_shade_32 *by, bool flashes)
{
    const ppi_lanes alpha = flashes ? ppi_alphas_of(colors) : ppi_all_lanes(0);
    const ppi_lanes even = (colors & 255) * by->even_gain + alpha * by->even_flash;
    const ppi_lanes odd = (colors >> 8) * by->odd_gain + alpha * by->odd_flash;
    return even >> 8 | (odd & 0xff00);
}

PPI_AVX2_INLINE ppi_lanes ppi_times_lanes(ppi_lanes a, ppi_lanes b)
{
    return (ppi_lanes)_mm256_mulhi_epu16((__m256i)(a * b + 128), _mm256_set1_epi16(257));
}

PPI_AVX2_INLINE ppi_lanes ppi_over_32_avx2(ppi_lanes below, ppi_lanes colors)
{
    const ppi_lanes keep = ppi_alphas_of(colors) ^ 255;
    const ppi_lanes kept = ppi_times_lanes(below & 255, keep) | ppi_times_lanes(below >> 8, keep)
                                                                    << 8;
    /* At alpha 0 nothing is added, as in ppi_over_span_32. */
    const ppi_lanes added = colors & ~(ppi_lanes)(keep == 255);
    return (ppi_lanes)_mm256_add_epi32((__m256i)added, (__m256i)kept);
}

PPI_AVX2_INLINE ppi_lanes ppi_add_32_avx2(ppi_lanes below, ppi_lanes colors)
{
    return (ppi_lanes)_mm256_adds_epu8((__m256i)below, (__m256i)colors);
}

#endif
