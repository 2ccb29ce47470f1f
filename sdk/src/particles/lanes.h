/* The arithmetic of quick_maths.h and pool.h on eight particles at once, with AVX2. Each function
 * gives the bits of the plain one that it is named after. Not public. */
#ifndef PPI_LANES_H
#define PPI_LANES_H

#include "../draw/pixel_avx2.h"
#include "pool.h"

#include <string.h>

enum { BLOCKS = PPI_BATCH / PPI_LANES };

/* C's operators work on these lane by lane, and a comparison gives -1 or 0. */
typedef int32_t lanes __attribute__((vector_size(32)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(32)));

typedef struct {
    lanes x, y;
} lanes_vec;

/* 64-bit values, of the even lanes and of the odd. */
typedef struct {
    __m256i even, odd;
} wide_lanes;

PPI_AVX2_INLINE lanes lanes_of(int32_t value) { return (lanes)_mm256_set1_epi32(value); }

PPI_AVX2_INLINE lanes lanes_load(const void *from) { return (lanes)_mm256_loadu_si256(from); }

PPI_AVX2_INLINE void lanes_store(void *to, lanes values)
{
    _mm256_storeu_si256(to, (__m256i)values);
}

/* The sign of each lane, as a bit. */
PPI_AVX2_INLINE unsigned lanes_signs(lanes values)
{
    return (unsigned)_mm256_movemask_ps((__m256)values);
}

PPI_AVX2_INLINE lanes lanes_min(lanes a, lanes b)
{
    return (lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

PPI_AVX2_INLINE lanes lanes_max(lanes a, lanes b)
{
    return (lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

PPI_AVX2_INLINE __m256i word_at(const void *table, int step, int32_t index)
{
    int32_t word;
    memcpy(&word, (const char *)table + (ptrdiff_t)index * step, sizeof word);
    return _mm256_set1_epi32(word);
}

/* The four bytes at each index, in a table whose entries are `step` bytes apart. The instruction
 * for this is slower than eight loads on many processors. */
PPI_AVX2_INLINE lanes lanes_look_up(const void *table, int step, const lanes *indices)
{
#define PAIR(i)                                                                                    \
    _mm256_blend_epi32(word_at(table, step, (*indices)[i]),                                        \
                       word_at(table, step, (*indices)[(i) + 1]), 0xaa)
    return (lanes)_mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xcc),
                                     _mm256_blend_epi32(PAIR(4), PAIR(6), 0xcc), 0xf0);
#undef PAIR
}

PPI_AVX2_INLINE __m256i odd_lanes(lanes values)
{
    return _mm256_shuffle_epi32((__m256i)values, 0xf5);
}

PPI_AVX2_INLINE wide_lanes lanes_product(lanes a, lanes b)
{
    return (wide_lanes){_mm256_mul_epi32((__m256i)a, (__m256i)b),
                        _mm256_mul_epi32(odd_lanes(a), odd_lanes(b))};
}

PPI_AVX2_INLINE wide_lanes lanes_unsigned_product(lanes a, lanes b)
{
    return (wide_lanes){_mm256_mul_epu32((__m256i)a, (__m256i)b),
                        _mm256_mul_epu32(odd_lanes(a), odd_lanes(b))};
}

/* (int32_t)(value >> shift), for a shift of at most 32. */
PPI_AVX2_INLINE lanes lanes_narrowed(wide_lanes value, int shift)
{
    if (shift == 32)
        return (lanes)_mm256_blend_epi32(odd_lanes((lanes)value.even), value.odd, 0xaa);
    return (lanes)_mm256_blend_epi32(_mm256_srli_epi64(value.even, shift),
                                     _mm256_slli_epi64(value.odd, 32 - shift), 0xaa);
}

/* `b` where `choose_b` is -1, and `a` where it is 0. */
PPI_AVX2_INLINE lanes lanes_either(lanes a, lanes b, lanes choose_b)
{
    return (lanes)_mm256_blendv_epi8((__m256i)a, (__m256i)b, (__m256i)choose_b);
}

PPI_AVX2_INLINE lanes lanes_mul(lanes a, lanes b)
{
    const wide_lanes product = lanes_product(a, b);
    const lanes high = lanes_narrowed(product, 32);
    return lanes_either((high >> 31) ^ INT32_MAX, lanes_narrowed(product, 16),
                        high >> 15 == high >> 31);
}

PPI_AVX2_INLINE lanes lanes_times_each(lanes a, lanes b)
{
    const ppi_lanes first = (ppi_lanes)a, second = (ppi_lanes)b;
    return (lanes)(ppi_times_lanes(first & 255, second & 255) |
                   ppi_times_lanes(first >> 8, second >> 8) << 8);
}

PPI_AVX2_INLINE lanes lanes_drawn(lanes seeds, ppi_draw draw)
{
    unsigned_lanes bits = (unsigned_lanes)seeds + (uint32_t)draw * 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (lanes)(bits ^ bits >> 16);
}

/* For a value and variance that cannot overflow together. */
PPI_AVX2_INLINE lanes lanes_vary_by(pp_varied varied, lanes bits)
{
    return varied.value + lanes_narrowed(lanes_product(lanes_of(varied.variance), bits), 32) * 2;
}

PPI_AVX2_INLINE lanes lanes_vary(pp_varied varied, const ppi_word *seeds, ppi_draw draw)
{
    return varied.variance ? lanes_vary_by(varied, lanes_drawn(lanes_load(seeds), draw))
                           : lanes_of(varied.value);
}

#endif
