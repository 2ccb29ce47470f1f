/* What ppi_move_particle does, to eight particles at once, for emitters that `glide`. It leaves out
 * the saturation, and so stops at any particle that is far enough out to need it. */
#include "motion.h"

#if PPI_HAS_AVX2
#include "lanes.h"

#define FAR (1u << 30)

typedef struct {
    lanes_vec place, velocity;
    lanes age;
} block;

/* What is the same for a whole run. It is a copy because a store to the pool might alias it. */
typedef struct {
    int32_t seconds, loss;
    pp_vec gravity, wind;
    pp_varied radial, tangential;
} forces;

PPI_AVX2_INLINE lanes during(lanes rate, int32_t seconds)
{
    return lanes_narrowed(lanes_product(rate, lanes_of(seconds)), 32);
}

/* Of the low halves as signed numbers, plus that of the high halves. */
PPI_AVX2_INLINE lanes product_of_halves(lanes a, lanes b)
{
    return (lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

/* The leading zeros less one, or more than 31 for zero, read from a float's exponent. With the
 * second highest bit cleared, no rounding can raise that. */
PPI_AVX2_INLINE __m256i spare_bits(__m256i bits)
{
    const __m256 number = _mm256_cvtepi32_ps(_mm256_andnot_si256(_mm256_srli_epi32(bits, 1), bits));
    return (__m256i)(127 + 30 - ((unsigned_lanes)number >> 23));
}

/* The first half of ppi_unit: the larger part brought to 15 bits, x in the low half and y in the
 * high. */
PPI_AVX2_INLINE lanes normalised(__m256i x, __m256i y)
{
    const __m256i spare = spare_bits(_mm256_abs_epi32(x) | _mm256_abs_epi32(y));
    return (lanes)_mm256_blend_epi16(_mm256_srli_epi32(_mm256_sllv_epi32(x, spare), 16),
                                     _mm256_sllv_epi32(y, spare), 0xaa);
}

/* What ppi_unit takes from its table, worked out: that is quicker than eight loads. Both steps are
 * exactly rounded, so every processor gives the table's numbers. */
PPI_AVX2_INLINE lanes root_guess(lanes normal)
{
    const __m256i entry = _mm256_srli_epi32((__m256i)product_of_halves(normal, normal), 24);
    const __m256 root = _mm256_sqrt_ps(_mm256_cvtepi32_ps(entry) + 0.5f);
    return (lanes)_mm256_cvtps_epi32((float)(1 << 17) / root);
}

/* 2^29 / its length. That is below 2^15, so it fits a signed half. */
PPI_AVX2_INLINE lanes inverse_length(lanes normal, lanes guess)
{
    const wide_lanes product =
        lanes_unsigned_product(product_of_halves(normal, normal), product_of_halves(guess, guess));
    const lanes error = lanes_narrowed(product, 32) >> 10;
    return (lanes)((unsigned_lanes)guess * (unsigned_lanes)(3 * PP_ONE - error) >> 17);
}

PPI_AVX2_INLINE lanes_vec turned(lanes_vec vector, lanes_vec unit)
{
    const wide_lanes xx = lanes_product(vector.x, unit.x), yy = lanes_product(vector.y, unit.y);
    const wide_lanes xy = lanes_product(vector.x, unit.y), yx = lanes_product(vector.y, unit.x);
    return (lanes_vec){lanes_narrowed((wide_lanes){xx.even - yy.even, xx.odd - yy.odd}, 16),
                       lanes_narrowed((wide_lanes){xy.even + yx.even, xy.odd + yx.odd}, 16)};
}

PPI_AVX2_INLINE lanes slowed(lanes velocity, pp_fixed wind, int32_t loss)
{
    return velocity - lanes_narrowed(lanes_product(velocity - wind, lanes_of(loss)), 24);
}

/* Negative where a part is beyond FAR. Within it, and with gentle forces, no sum overflows. */
PPI_AVX2_INLINE lanes too_far(lanes_vec vector)
{
    return (lanes)(((unsigned_lanes)vector.x + FAR) | ((unsigned_lanes)vector.y + FAR));
}

PPI_AVX2_INLINE lanes_vec load_vec(const ppi_word *w, ptrdiff_t stride, ppi_array x)
{
    return (lanes_vec){lanes_load(w + x * stride), lanes_load(w + (x + 1) * stride)};
}

/* Asks for a share of the next batch: the processor sees no need while it only calculates. */
PPI_AVX2_INLINE void fetch_ahead(const ppi_word *w, ptrdiff_t n, int block_index)
{
    const ppi_word *line = w + PPI_BATCH + block_index / 2 * 2 * PPI_LANES + block_index % 2 * n;
#pragma GCC unroll 5
    for (int field = 0; field < PPI_ARRAYS; field += 2)
        __builtin_prefetch(line + field * n);
}

/* The radial and tangential force on each of some blocks. As one loop it would be a chain of
 * results too long for the processor to overlap one block with the next. */
PPI_AVX2_INLINE void find_pushes(lanes_vec *pushes, const forces *f, const ppi_word *w, ptrdiff_t n,
                                 int blocks)
{
    lanes normals[BLOCKS], inverses[BLOCKS];
    for (int i = 0; i < blocks; i++) {
        const lanes_vec place = load_vec(w + i * PPI_LANES, n, PPI_X);
        const lanes_vec centre = load_vec(w + i * PPI_LANES, n, PPI_CENTRE_X);
        normals[i] = normalised(_mm256_sub_epi32((__m256i)place.x, (__m256i)centre.x),
                                _mm256_sub_epi32((__m256i)place.y, (__m256i)centre.y));
    }
    /* A zero vector stays zero whatever the guess. */
    for (int i = 0; i < blocks; i++) {
        inverses[i] = root_guess(normals[i]);
        fetch_ahead(w, n, i);
    }
    for (int i = 0; i < blocks; i++)
        inverses[i] = inverse_length(normals[i], inverses[i]);
    for (int i = 0; i < blocks; i++) {
        const unsigned_lanes seeds = (unsigned_lanes)lanes_load(w + PPI_SEED * n + i * PPI_LANES);
        const lanes_vec force = {lanes_vary_by(f->radial, (lanes)seeds),
                                 lanes_vary_by(f->tangential, (lanes)(seeds << PPI_FORCE_BITS))};
        pushes[i] =
            turned(force, (lanes_vec){product_of_halves(normals[i], inverses[i]) >> 13,
                                      product_of_halves(normals[i], inverses[i] << 16) >> 13});
    }
}

/* Returns false, with nothing done, if the block needs the plain code. `push` may be NULL. */
PPI_AVX2_INLINE bool move_block(block *b, const forces *f, const lanes_vec *push, const ppi_word *w,
                                ptrdiff_t n)
{
    const lanes_vec place = load_vec(w, n, PPI_X);
    const lanes_vec centre = push ? load_vec(w, n, PPI_CENTRE_X) : place;
    lanes_vec velocity = load_vec(w, n, PPI_VX);
    if (lanes_signs(too_far(place) | too_far(centre) | too_far(velocity)))
        return false;
    lanes_vec force = {lanes_of(f->gravity.x), lanes_of(f->gravity.y)};
    if (push)
        force = (lanes_vec){force.x + push->x, force.y + push->y};
    velocity.x += during(force.x, f->seconds);
    velocity.y += during(force.y, f->seconds);
    if (f->loss)
        velocity = (lanes_vec){slowed(velocity.x, f->wind.x, f->loss),
                               slowed(velocity.y, f->wind.y, f->loss)};
    *b = (block){
        {place.x + during(velocity.x, f->seconds), place.y + during(velocity.y, f->seconds)},
        velocity,
        (lanes)((unsigned_lanes)lanes_load(w + PPI_AGE * n) + ppi_age_of(f->seconds))};
    return true;
}

/* The fields that a step changes come from the block, and the others from the pool. */
PPI_AVX2_INLINE lanes field_of(const block *b, const ppi_word *w, ptrdiff_t n, ppi_array field)
{
    switch (field) {
    case PPI_X: return b->place.x;
    case PPI_Y: return b->place.y;
    case PPI_VX: return b->velocity.x;
    case PPI_VY: return b->velocity.y;
    case PPI_AGE: return b->age;
    default: return lanes_load(w + field * n);
    }
}

PPI_AVX2_INLINE void store_all(ppi_word *to, const block *b, const ppi_word *w, ptrdiff_t n)
{
    lanes_store(to + PPI_X * n, b->place.x);
    lanes_store(to + PPI_Y * n, b->place.y);
    lanes_store(to + PPI_VX * n, b->velocity.x);
    lanes_store(to + PPI_VY * n, b->velocity.y);
    lanes_store(to + PPI_AGE * n, b->age);
    if (to == w)
        return;
    lanes_store(to + PPI_CENTRE_X * n, lanes_load(w + PPI_CENTRE_X * n));
    lanes_store(to + PPI_CENTRE_Y * n, lanes_load(w + PPI_CENTRE_Y * n));
    lanes_store(to + PPI_LIFE * n, lanes_load(w + PPI_LIFE * n));
    lanes_store(to + PPI_PACE * n, lanes_load(w + PPI_PACE * n));
    lanes_store(to + PPI_SEED * n, lanes_load(w + PPI_SEED * n));
}

/* Returns how many live on. Nothing is written past them, since a game's state is hashed whole. */
PPI_AVX2_INLINE int store_living(ppi_word *to, const block *b, const ppi_word *w, ptrdiff_t n,
                                 unsigned living)
{
    uint32_t order = 0; /* four bits for each */
    int count = 0;
    for (; living; living &= living - 1)
        order |= (uint32_t)__builtin_ctz(living) << 4 * count++;
    const lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    const __m256i from = (__m256i)(lanes_of((int32_t)order) >> numbers * 4);
#pragma GCC unroll 10
    for (int field = 0; field < PPI_ARRAYS; field++)
        _mm256_maskstore_epi32(
            (int *)(to + field * n), (__m256i)(numbers < count),
            _mm256_permutevar8x32_epi32((__m256i)field_of(b, w, n, (ppi_array)field), from));
    return count;
}

/* Returns how many of the blocks it moved. */
PPI_AVX2_INLINE int move_blocks(const forces *f, const lanes_vec *pushes, const ppi_word *w,
                                ptrdiff_t n, int blocks, ppi_word **to)
{
    int i = 0;
    for (block b; i < blocks && move_block(&b, f, pushes ? pushes + i : NULL, w, n);
         i++, w += PPI_LANES) {
        const unsigned living =
            lanes_signs((unsigned_lanes)b.age < (unsigned_lanes)lanes_load(w + PPI_LIFE * n));
        if (__builtin_expect(living == (1 << PPI_LANES) - 1, 1)) {
            store_all(*to, &b, w, n);
            *to += PPI_LANES;
        } else {
            *to += store_living(*to, &b, w, n, living);
        }
    }
    return i;
}

PPI_AVX2_INLINE int glide(const forces *f, bool pushed, ppi_arrays arrays, int first, int end,
                          int *kept)
{
    ppi_word *to = arrays.words + *kept;
    for (int moved = BLOCKS; moved == BLOCKS; first += moved * PPI_LANES) {
        const ppi_word *w = arrays.words + first;
        const int blocks = pp_min((end - first) / PPI_LANES, BLOCKS);
        lanes_vec pushes[BLOCKS];
        if (pushed)
            find_pushes(pushes, f, w, arrays.stride, blocks);
        moved = move_blocks(f, pushed ? pushes : NULL, w, arrays.stride, blocks, &to);
    }
    *kept = (int)(to - arrays.words);
    return first;
}

PPI_AVX2 int ppi_glide_avx2(const ppi_stage *stage, ppi_arrays arrays, int first, int end,
                            int *kept)
{
    const pp_emitter *given = &stage->emitter->given;
    const forces f = {stage->seconds, ppi_drag_loss(given, stage->seconds),
                      given->gravity, given->wind,
                      given->radial,  given->tangential};
    const int start = *kept;
    const int reached = stage->emitter->pushed ? glide(&f, true, arrays, first, end, kept)
                                               : glide(&f, false, arrays, first, end, kept);
    for (int i = start; i < pp_min(*kept, first); i++)
        arrays.tags[i] = (ppi_tag)stage->tag;
    return reached;
}

PPI_AVX2 int ppi_skip_tag_avx2(const ppi_tag *tags, int first, int end)
{
    enum { AT_ONCE = sizeof(lanes) / sizeof *tags };
    const lanes pairs = (lanes)_mm256_set1_epi16((short)tags[first]);
    while (end - first > AT_ONCE && !lanes_signs(lanes_load(tags + first + 1) != pairs))
        first += AT_ONCE;
    return first;
}
#endif
