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

PPI_AVX2_INLINE lanes width_of(const pp_emitter *given, const ppi_word *seeds, lanes share)
{
    const lanes width = lanes_max(lanes_vary(given->size, seeds, PPI_DRAW_SIZE), lanes_of(0));
    if (!given->has_end_size)
        return width;
    const lanes end = lanes_max(lanes_vary(given->end_size, seeds, PPI_DRAW_END_SIZE), lanes_of(0));
    return width + lanes_narrowed(lanes_product(end - width, share), 16);
}

PPI_AVX2_INLINE void find_colors(lanes *colors, const ppi_run *run, const ppi_word *seeds,
                                 const lanes *steps, int blocks)
{
    const ppi_emitter *emitter = run->emitter;
    const bool random = emitter->given.random_color;
    for (int i = 0; random && i < blocks; i++)
        colors[i] = (lanes)((unsigned_lanes)lanes_drawn(lanes_load(seeds + i * PPI_LANES),
                                                        PPI_DRAW_GRADIENT) >>
                            24);
    for (int i = 0; i < blocks; i++)
        colors[i] = lanes_look_up(emitter->colors, sizeof(pp_color), (random ? colors : steps) + i);
    /* Each alpha is read as the top byte of a word, which starts inside the emitter too. */
    const char *alphas = (const char *)emitter + offsetof(ppi_emitter, alphas) - 3;
    for (int i = 0; emitter->given.alpha_curve.count && i < blocks; i++)
        colors[i] = lanes_times_each(colors[i], lanes_look_up(alphas, 1, steps + i) | 0xffffff);
    for (int i = 0; run->slot->tint && i < blocks; i++)
        colors[i] = lanes_times_each(colors[i], lanes_of((int32_t)run->slot->tint));
}

PPI_AVX2_INLINE void work_out(const ppi_run *run, const ppi_word *w, int blocks, ppi_look *looks)
{
    const ppi_emitter *emitter = run->emitter;
    const ptrdiff_t n = run->arrays.stride;
    const ppi_word *seeds = w + PPI_SEED * n;
    lanes steps[BLOCKS], widths[BLOCKS], colors[BLOCKS];
    for (int i = 0; i < blocks; i++) {
        const lanes share = share_lived(w + i * PPI_LANES, n);
        steps[i] = share >> 8;
        widths[i] = width_of(&emitter->given, seeds + i * PPI_LANES, share);
    }
    for (int i = 0; emitter->given.size_curve.count && i < blocks; i++)
        widths[i] =
            lanes_mul(widths[i], lanes_look_up(emitter->sizes, sizeof(pp_fixed), steps + i));
    find_colors(colors, run, seeds, steps, blocks);
    for (int i = 0; i < blocks; i++, looks += PPI_LANES) {
        const __m256i low = _mm256_unpacklo_epi32((__m256i)widths[i], (__m256i)colors[i]);
        const __m256i high = _mm256_unpackhi_epi32((__m256i)widths[i], (__m256i)colors[i]);
        _mm256_storeu2_m128i((void *)(looks + 4), (void *)looks, low);
        _mm256_storeu2_m128i((void *)(looks + 6), (void *)(looks + 2), high);
    }
}

PPI_AVX2_INLINE void copy_by_age(const ppi_run *run, const ppi_word *w, int blocks, ppi_look *looks)
{
    const ppi_look *const table = run->emitter->looks;
    lanes steps[BLOCKS];
    for (int i = 0; i < blocks; i++)
        steps[i] = share_lived(w + i * PPI_LANES, run->arrays.stride) >> 8;
    for (int i = 0; i < blocks; i++, looks += PPI_LANES)
#pragma GCC unroll 8
        for (int lane = 0; lane < PPI_LANES; lane++)
            looks[lane] = table[steps[i][lane]];
}

PPI_AVX2 int ppi_find_looks_avx2(const ppi_run *run, int first, int count, ppi_look *looks)
{
    const int blocks = count / PPI_LANES;
    if (run->emitter->alike && !run->slot->tint)
        copy_by_age(run, run->arrays.words + first, blocks, looks);
    else
        work_out(run, run->arrays.words + first, blocks, looks);
    return blocks * PPI_LANES;
}
#endif
