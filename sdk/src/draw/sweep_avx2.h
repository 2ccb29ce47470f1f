/* The loop over a box of the canvas, for blit_avx2.c alone. A vector is two groups of 16 bytes. In
 * a row that is no whole number of vectors the last ones overlap, so no loop has a remainder and
 * nothing of the canvas outside the box is touched. Not public. */
#ifndef PPI_SWEEP_AVX2_H
#define PPI_SWEEP_AVX2_H

#include "pixel_avx2.h"

#include <string.h>

enum { GROUP = 16, VECTOR = 2 * GROUP };

typedef struct {
    uint8_t *to; /* the top row's left end */
    ptrdiff_t pitch;
    int row_bytes, height;
    const uint8_t *from; /* what is drawn on the first group */
    ptrdiff_t from_pitch;
    int step; /* 1, or -1 if the source is read backwards */
} area;

/* What becomes of the two groups that start so many bytes into a row of the canvas. */
typedef ppi_lanes mixer(const void *tables, const uint8_t *from, ptrdiff_t first, ptrdiff_t second,
                        ppi_lanes below);

PPI_AVX2_INLINE ppi_lanes load_groups(const uint8_t *row, ptrdiff_t first, ptrdiff_t second)
{
    if (__builtin_constant_p(second - first) && second - first == GROUP)
        return (ppi_lanes)_mm256_loadu_si256((const void *)(row + first));
    return (ppi_lanes)_mm256_set_m128i(_mm_loadu_si128((const void *)(row + second)),
                                       _mm_loadu_si128((const void *)(row + first)));
}

PPI_AVX2_INLINE ppi_lanes mix_at(mixer *mix, const void *tables, const uint8_t *to,
                                 const uint8_t *from, ptrdiff_t at)
{
    return mix(tables, from, at, at + GROUP, load_groups(to, at, at + GROUP));
}

PPI_AVX2_INLINE void store(uint8_t *to, ppi_lanes pixels)
{
    _mm256_storeu_si256((void *)to, (__m256i)pixels);
}

PPI_AVX2_INLINE __m128i load_piece(const uint8_t *from, int bytes)
{
    int64_t piece = 0;
    memcpy(&piece, from, (size_t)bytes);
    return _mm_cvtsi64_si128(piece);
}

PPI_AVX2_INLINE void store_piece(uint8_t *to, int bytes, __m128i group)
{
    const int64_t piece = _mm_cvtsi128_si64(group);
    memcpy(to, &piece, (size_t)bytes);
}

/* Rows of less than a group, as where a sprite leaves the screen. Only the start of each group is
 * used, but the mixer reads all of it from the source. */
PPI_AVX2_INLINE void sweep_sliver(area a, int bytes, mixer *mix, const void *tables)
{
    const int second = a.row_bytes - bytes;
    for (int y = 0; y < a.height; y++) {
        uint8_t *to = a.to + y * a.pitch;
        const __m256i below =
            _mm256_set_m128i(load_piece(to + second, bytes), load_piece(to, bytes));
        const __m256i pixels =
            (__m256i)mix(tables, a.from + y * a.from_pitch, 0, second, (ppi_lanes)below);
        store_piece(to, bytes, _mm256_castsi256_si128(pixels));
        store_piece(to + second, bytes, _mm256_extracti128_si256(pixels, 1));
    }
}

/* Compiled anew for each mixer. */
PPI_AVX2_INLINE void sweep(area a, mixer *mix, const void *tables)
{
    const ptrdiff_t last = a.row_bytes - VECTOR;
    if (a.row_bytes < GROUP) {
        if (a.row_bytes >= 8)
            sweep_sliver(a, 8, mix, tables);
        else if (a.row_bytes >= 4)
            sweep_sliver(a, 4, mix, tables);
        else
            sweep_sliver(a, 2, mix, tables);
        return;
    }
    if (last == 0) {
        for (int y = 0; y < a.height; y++)
            store(a.to + y * a.pitch,
                  mix_at(mix, tables, a.to + y * a.pitch, a.from + y * a.from_pitch, 0));
        return;
    }
    if (last < 0) {
        for (int y = 0; y < a.height; y++) {
            uint8_t *to = a.to + y * a.pitch;
            const ppi_lanes pixels = mix(tables, a.from + y * a.from_pitch, 0, last + GROUP,
                                         load_groups(to, 0, last + GROUP));
            _mm_storeu_si128((void *)to, _mm256_castsi256_si128((__m256i)pixels));
            _mm_storeu_si128((void *)(to + last + GROUP),
                             _mm256_extracti128_si256((__m256i)pixels, 1));
        }
        return;
    }
    for (int y = 0; y < a.height; y++) {
        uint8_t *to = a.to + y * a.pitch;
        const uint8_t *from = a.from + y * a.from_pitch;
        /* Mixed first and stored last, so that no pixel is blended twice. */
        const ppi_lanes end = mix_at(mix, tables, to, from, last);
        store(to, mix_at(mix, tables, to, from, 0));
        for (ptrdiff_t at = VECTOR; __builtin_expect(at < last, 0); at += VECTOR)
            store(to + at, mix_at(mix, tables, to, from, at));
        store(to + last, end);
    }
}

#endif
