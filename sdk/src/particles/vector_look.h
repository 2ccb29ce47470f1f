/* What look.c does, for a vector of particles at once. Not public. */
#ifndef PPI_VECTOR_LOOK_H
#define PPI_VECTOR_LOOK_H

#include "lanes.h"

VECTOR_INLINE lanes share_lived(const ppi_word *w, ptrdiff_t n)
{
    const wide_lanes product =
        unsigned_product(lanes_load(w + PPI_AGE * n), lanes_load(w + PPI_PACE * n));
    return lanes_min(narrowed(product, 24), lanes_of(PP_ONE - 1));
}

VECTOR_INLINE lanes width_of(const pp_emitter *given, const ppi_word *seeds, lanes share)
{
    const lanes width = lanes_max(lanes_vary(given->size, seeds, PPI_DRAW_SIZE), lanes_of(0));
    if (!given->has_end_size)
        return width;
    const lanes end = lanes_max(lanes_vary(given->end_size, seeds, PPI_DRAW_END_SIZE), lanes_of(0));
    return width + narrowed(product_of(end - width, share), 16);
}

VECTOR_INLINE void find_colors(uint32_t *colors, const ppi_run *run, const ppi_word *seeds,
                               const int32_t *steps, int count)
{
    const ppi_emitter *emitter = run->emitter;
    const bool random = emitter->given.random_color;
    int32_t drawn[PPI_BATCH];
    for (int i = 0; random && i < count; i += LANES)
        store(drawn + i, lanes_drawn(load(seeds + i), PPI_DRAW_GRADIENT) >> 24);
    for (int i = 0; i < count; i += LANES)
        store(colors + i, look_up(emitter->colors, 4, 4, (random ? drawn : steps) + i));
    /* Each alpha is read as the top byte of a word, which starts inside the emitter too. */
    const char *alphas = (const char *)emitter + offsetof(ppi_emitter, alphas) - 3;
    for (int i = 0; emitter->given.alpha_curve.count && i < count; i += LANES)
        store(colors + i,
              times_each(load(colors + i), look_up(alphas, 1, 4, steps + i) | 0xffffff));
    for (int i = 0; run->slot->tint && i < count; i += LANES)
        store(colors + i, times_each(load(colors + i), words_of(run->slot->tint)));
}

VECTOR_INLINE void work_out(const ppi_run *run, const ppi_word *w, int count, ppi_look *looks)
{
    const ppi_emitter *emitter = run->emitter;
    const ptrdiff_t n = run->arrays.stride;
    const ppi_word *seeds = w + PPI_SEED * n;
    int32_t steps[PPI_BATCH], widths[PPI_BATCH];
    uint32_t colors[PPI_BATCH];
    for (int i = 0; i < count; i += LANES) {
        const lanes share = share_lived(w + i, n);
        lanes_store(steps + i, share >> 8);
        lanes_store(widths + i, width_of(&emitter->given, seeds + i, share));
    }
    for (int i = 0; emitter->given.size_curve.count && i < count; i += LANES)
        lanes_store(widths + i, lanes_mul(lanes_load(widths + i),
                                          (lanes)look_up(emitter->sizes, 4, 4, steps + i)));
    find_colors(colors, run, seeds, steps, count);
    for (int i = 0; i < count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            looks[i + lane] = (ppi_look){widths[i + lane], colors[i + lane]};
}

VECTOR_INLINE void copy_by_age(const ppi_run *run, const ppi_word *w, int count, ppi_look *looks)
{
    const ppi_look *const table = run->emitter->looks;
    int32_t steps[PPI_BATCH];
    for (int i = 0; i < count; i += LANES)
        lanes_store(steps + i, share_lived(w + i, run->arrays.stride) >> 8);
    for (int i = 0; i < count; i += LANES)
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++)
            looks[i + lane] = table[steps[i + lane]];
}

VECTOR_LOOP int find_looks(const ppi_run *run, int first, int count, ppi_look *looks)
{
    count -= count % LANES;
    if (run->emitter->alike && !run->slot->tint)
        copy_by_age(run, run->arrays.words + first, count, looks);
    else
        work_out(run, run->arrays.words + first, count, looks);
    return count;
}

#endif
