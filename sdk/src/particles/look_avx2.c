/* What look.c does, for eight particles at once. */
#include "look.h"

#if PPI_HAS_AVX2
#include "lanes.h"

PPI_AVX2_INLINE lanes share_lived(const ppi_word *w, ptrdiff_t n)
{
    const wide_lanes product =
        lanes_unsigned_product(lanes_load(w + PPI_AGE * n), lanes_load(w + PPI_PACE * n));
    return lanes_min(lanes_narrowed(product, 24), lanes_of(PP_ONE - 1));
}

PPI_AVX2_INLINE lanes width_of(const ppi_emitter *emitter, const ppi_word *seeds, lanes share)
{
    const pp_emitter *given = &emitter->given;
    lanes width = lanes_max(lanes_vary(given->size, seeds, PPI_DRAW_SIZE), lanes_of(0));
    if (given->has_end_size) {
        const lanes end =
            lanes_max(lanes_vary(given->end_size, seeds, PPI_DRAW_END_SIZE), lanes_of(0));
        width += lanes_narrowed(lanes_product(end - width, share), 16);
    }
    return given->size_curve.count ? lanes_mul(width, lanes_look_up(emitter->sizes, share >> 8))
                                   : width;
}

PPI_AVX2_INLINE lanes color_of(const ppi_emitter *emitter, pp_color tint, const ppi_word *seeds,
                               lanes step)
{
    const lanes place =
        emitter->given.random_color
            ? (lanes)((unsigned_lanes)lanes_drawn(lanes_load(seeds), PPI_DRAW_GRADIENT) >> 24)
            : step;
    lanes color = lanes_look_up(emitter->colors, place);
    if (emitter->given.alpha_curve.count) {
        /* Each byte is fetched in its word, so that nothing past the table is read. */
        const unsigned_lanes word = (unsigned_lanes)lanes_look_up(emitter->alphas, step >> 2);
        color = lanes_times_each(color, (lanes)(word << (~step & 3) * 8) | 0xffffff);
    }
    return tint ? lanes_times_each(color, lanes_of((int32_t)tint)) : color;
}

PPI_AVX2 int ppi_find_looks_avx2(const ppi_run *run, int first, int count, ppi_look *looks)
{
    const ppi_emitter *emitter = run->emitter;
    const pp_color tint = run->slot->tint;
    const ptrdiff_t n = run->arrays.stride;
    const ppi_word *w = run->arrays.words + first;
    int done = 0;
    for (; count - done >= PPI_LANES; done += PPI_LANES, w += PPI_LANES) {
        const lanes share = share_lived(w, n);
        const __m256i widths = (__m256i)width_of(emitter, w + PPI_SEED * n, share);
        const __m256i colors = (__m256i)color_of(emitter, tint, w + PPI_SEED * n, share >> 8);
        const __m256i low = _mm256_unpacklo_epi32(widths, colors);
        const __m256i high = _mm256_unpackhi_epi32(widths, colors);
        _mm256_storeu2_m128i((void *)(looks + done + 4), (void *)(looks + done), low);
        _mm256_storeu2_m128i((void *)(looks + done + 6), (void *)(looks + done + 2), high);
    }
    return done;
}
#endif
