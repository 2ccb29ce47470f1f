/* Products of 64 bits, and the little else that only fixed-point motion needs. Not public. */
#ifndef PPI_PRODUCTS_H
#define PPI_PRODUCTS_H

#include "vector.h"

/* A 64-bit value for each lane, in the order that suits the processor. SSE2 multiplies only without
 * signs, which leaves the high words too great by `excess`. */
typedef struct {
    longs first, second;
    words excess;
} wide_lanes;

#if defined(X86)
VECTOR_INLINE native odd_lanes(lanes values) { return X86(shuffle_epi32)((native)values, 0xf5); }
#endif

VECTOR_INLINE wide_lanes unsigned_product(lanes a, lanes b)
{
#if defined(X86)
    return (wide_lanes){(longs)X86(mul_epu32)((native)a, (native)b),
                        (longs)X86(mul_epu32)(odd_lanes(a), odd_lanes(b)),
                        {0}};
#elif defined(__aarch64__)
    return (wide_lanes){(longs)vmull_u32(vget_low_u32((uint32x4_t)a), vget_low_u32((uint32x4_t)b)),
                        (longs)vmull_high_u32((uint32x4_t)a, (uint32x4_t)b),
                        {0}};
#else
    return (wide_lanes){(longs)wasm_u64x2_extmul_low_u32x4((native)a, (native)b),
                        (longs)wasm_u64x2_extmul_high_u32x4((native)a, (native)b),
                        {0}};
#endif
}

/* `b_is_negative` has all ones where it is. A caller that knows that `b` never is saves work. */
VECTOR_INLINE wide_lanes signed_product(lanes a, lanes b, lanes b_is_negative)
{
    (void)b_is_negative;
#if PPI_WIDTH > 16
    return (wide_lanes){(longs)X86(mul_epi32)((native)a, (native)b),
                        (longs)X86(mul_epi32)(odd_lanes(a), odd_lanes(b)),
                        {0}};
#elif defined(X86)
    wide_lanes product = unsigned_product(a, b);
    product.excess = (words)(a >> 31 & b) + (words)(b_is_negative & a);
    return product;
#elif defined(__aarch64__)
    return (wide_lanes){(longs)vmull_s32(vget_low_s32((int32x4_t)a), vget_low_s32((int32x4_t)b)),
                        (longs)vmull_high_s32((int32x4_t)a, (int32x4_t)b),
                        {0}};
#else
    return (wide_lanes){(longs)wasm_i64x2_extmul_low_i32x4((native)a, (native)b),
                        (longs)wasm_i64x2_extmul_high_i32x4((native)a, (native)b),
                        {0}};
#endif
}

VECTOR_INLINE wide_lanes product_of(lanes a, lanes b) { return signed_product(a, b, b >> 31); }

/* For a `b` that is not negative. */
VECTOR_INLINE wide_lanes multiple_of(lanes a, lanes b) { return signed_product(a, b, lanes_of(0)); }

VECTOR_INLINE wide_lanes wide_sum(wide_lanes a, wide_lanes b)
{
    return (wide_lanes){a.first + b.first, a.second + b.second, a.excess + b.excess};
}

VECTOR_INLINE wide_lanes wide_difference(wide_lanes a, wide_lanes b)
{
    return (wide_lanes){a.first - b.first, a.second - b.second, a.excess - b.excess};
}

/* (int32_t)(value >> shift), for a shift from 1 to 32. */
VECTOR_INLINE lanes narrowed(wide_lanes value, int shift)
{
    const longs second = value.second << (32 - shift);
#if PPI_WIDTH == 64
    return (lanes)_mm512_mask_shuffle_epi32((native)second, 0x5555,
                                            (native)(value.first << (32 - shift)), 0xf5);
#elif PPI_WIDTH == 32
    const native first =
        shift == 32 ? odd_lanes((lanes)value.first) : (native)(value.first >> shift);
    return (lanes)_mm256_blend_epi32(first, (native)second, 0xaa);
#elif defined(X86)
    const floats both = _mm_shuffle_ps((floats)(value.first << (32 - shift)), (floats)second, 0xdd);
    return (lanes)((words)_mm_shuffle_epi32((native)both, 0xd8) - (value.excess << (32 - shift)));
#elif defined(__aarch64__)
    return (lanes)vuzp2q_u32((uint32x4_t)(value.first << (32 - shift)), (uint32x4_t)second);
#else
    return __builtin_shufflevector((lanes)(value.first << (32 - shift)), (lanes)second, 1, 3, 5, 7);
#endif
}

VECTOR_INLINE words magnitudes_of(lanes values)
{
#if PPI_WIDTH > 16
    return (words)X86(abs_epi32)((native)values);
#else
    return (words)(values ^ values >> 31) - (words)(values >> 31);
#endif
}

/* Shifts each lane left by a count of its own, up to 30. */
VECTOR_INLINE words shifted_left(words values, words counts)
{
#if PPI_WIDTH > 16 || defined(__aarch64__)
    return values << counts;
#else
    return values * (words) __builtin_convertvector((floats)((counts + 127) << 23), lanes);
#endif
}

VECTOR_INLINE floats square_roots(floats values)
{
#if defined(X86)
    return X86(sqrt_ps)(values);
#elif defined(__aarch64__)
    return (floats)vsqrtq_f32((float32x4_t)values);
#else
    return (floats)wasm_f32x4_sqrt((native)values);
#endif
}

#endif
