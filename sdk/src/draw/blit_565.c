/* The inner loops for images at their own size on RGB565, shaped for the GP2X's ARM920T. */
#include "blit.h"
#include "spans_armv4.h"

/* A loop in a function of its own has the registers to itself. */
#define APART __attribute__((noinline))

enum {
    SHORT_RUN = 16,        /* pixels for which a call costs about as much as it saves */
    MIN_PAIRED_AREA = 2048 /* that repays making a table of pairs for one drawing */
};

typedef struct {
    const uint32_t *pixels; /* RGB565 for each index */
    const uint32_t *pairs;  /* may be NULL */
    const ppi_ink *inks;
    bool covers;
} palette_tables;

typedef enum { COPY, LOOK_UP, BLEND, ADD } operation;

/* `from` has RGB565 pixels for COPY, and otherwise indices into `table`. */
PPI_INLINE void paint_pixel(operation what, const void *table, uint16_t *to, const void *from,
                            int i, bool nibbles)
{
    if (what == COPY) {
        *to = ((const uint16_t *)from)[i];
        return;
    }
    const uint32_t index = ppi_index_at(from, i, nibbles);
    if (what == LOOK_UP)
        *to = (uint16_t)((const uint32_t *)table)[index];
    else if (what == BLEND)
        *to = (uint16_t)ppi_over_565(*to, ((const ppi_ink *)table)[index]);
    else
        *to = (uint16_t)ppi_add_565(*to, ((const uint32_t *)table)[index]);
}

/* In batches, and then the rest by a jump into straight code. Only the cheapest operations gain
 * enough from a batch of 16 to be worth its room in the instruction cache. */
PPI_INLINE void paint_pixels(operation what, const void *table, uint16_t *to, int step,
                             const uint8_t *from, int count, bool nibbles)
{
    if (!__builtin_constant_p(step)) {
        /* The rarer cases are compiled once for both directions, and kept small. */
        for (int i = 0; i < count; i++)
            paint_pixel(what, table, to + i * step, from, i, nibbles);
        return;
    }
    const int batch = what == COPY || (what == LOOK_UP && !nibbles) ? 16 : 8;
    const int batch_bytes = what == COPY ? batch * 2 : batch >> nibbles;
    for (; count > batch; count -= batch, to += batch * step, from += batch_bytes) {
#pragma GCC unroll 16
        for (int i = 0; i < batch; i++)
            paint_pixel(what, table, to + i * step, from, i, nibbles);
    }
#define FROM(n)                                                                                    \
    __attribute__((fallthrough));                                                                  \
    case n: paint_pixel(what, table, to + ((n)-1) * step, from, (n)-1, nibbles)
    /* clang-format off */
    switch (count) {
    case 16: paint_pixel(what, table, to + 15 * step, from, 15, nibbles);
    FROM(15); FROM(14); FROM(13); FROM(12); FROM(11); FROM(10); FROM(9); FROM(8);
    FROM(7); FROM(6); FROM(5); FROM(4); FROM(3); FROM(2); FROM(1);
    }
    /* clang-format on */
#undef FROM
}

/* ---- From RGB565 ---- */

PPI_INLINE void copy_run(const void *tables, void *to, int step, const void *row, int x, int count,
                         bool soft)
{
    (void)tables, (void)soft;
    const uint16_t *from = (const uint16_t *)row + x;
    if (step == 1 && count > SHORT_RUN)
        ppi_copy_span_565(to, from, count);
    else
        paint_pixels(COPY, NULL, to, step, (const uint8_t *)from, count, false);
}

PPI_INLINE void copy_solid_run(const void *tables, void *to, int step, const void *row, int x,
                               int count, bool soft)
{
    if (!soft)
        copy_run(tables, to, step, row, x, count, soft);
}

PPI_INLINE void blend_soft_run(const void *tables, void *to, int step, const void *row, int x,
                               int count, bool soft)
{
    (void)tables;
    if (soft)
        ppi_over_span_565(to, step, (const uint32_t *)row + x, count);
}

#if PPI_HAS_ARMV4
PPI_INLINE void copy_run_in_step(const void *tables, void *to, int step, const void *row, int x,
                                 int count, bool soft)
{
    (void)tables, (void)step, (void)soft;
    ppi_copy_in_step_armv4(to, (const uint16_t *)row + x, count);
}

APART static void copy_runs_in_step(const ppi_blit *blit, ppi_plane plane)
{
    ppi_walk_runs(blit, plane, 2, 1, copy_run_in_step, NULL);
}
#endif

void ppi_blit_copy_565(const ppi_blit *blit)
{
    const pp_image *image = blit->image;
    const ppi_box *part = &blit->part;
    ppi_plane plane = image->rgb565;
    if (image->shifted565 && ((uintptr_t)blit->to / 2 ^ (uintptr_t)part->left) & 1)
        plane.data = image->shifted565;
    const int width = part->right - part->left;
    if (image->soft) {
        ppi_walk_runs(blit, plane, 2, blit->step, copy_solid_run, NULL);
        ppi_walk_runs(blit, image->colors, 2, blit->step, blend_soft_run, NULL);
    } else if (blit->step < 0) {
        ppi_walk_runs(blit, plane, 2, -1, copy_run, NULL);
    } else if (!image->runs) {
        ppi_copy_box_565(blit->to, blit->pitch,
                         (const uint8_t *)ppi_row_of(&plane, part->top) + part->left * 2,
                         plane.pitch, width, part->bottom - part->top);
#if PPI_HAS_ARMV4
    } else if (image->shifted565 && !(blit->pitch & 2)) {
        copy_runs_in_step(blit, plane);
#endif
    } else {
        ppi_walk_runs(blit, plane, 2, 1, copy_run, NULL);
    }
}

/* ---- From indices ---- */

/* Two pixels for each of `count` bytes. */
static void expand_pairs(uint16_t *to, const uint8_t *from, int count, const uint32_t *pairs)
{
    if ((uintptr_t)to & 2) {
        *to = (uint16_t)pairs[*from];
        ppi_pair *words = (ppi_pair *)(to + 1);
        uint32_t carried = pairs[*from++] >> 16;
#pragma GCC unroll 8
        for (int i = 0; i < count - 1; i++) {
            const uint32_t pair = pairs[from[i]];
            words[i] = carried | pair << 16;
            carried = pair >> 16;
        }
        to[2 * count - 1] = (uint16_t)carried;
        return;
    }
    ppi_pair *words = (ppi_pair *)to;
    for (; count >= 8; count -= 8, words += 8, from += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            words[i] = pairs[from[i]];
    }
    for (int i = 0; i < count; i++)
        words[i] = pairs[from[i]];
}

PPI_INLINE void paint_indices(operation what, const void *table, const uint32_t *pairs,
                              uint16_t *to, int step, const uint8_t *row, int x, int count,
                              bool nibbles)
{
    if (nibbles && x & 1) {
        paint_pixel(what, table, to, row, x++, true);
        if (--count == 0)
            return;
        to += step;
    }
    if (nibbles && step == 1 && pairs && count > SHORT_RUN) {
        expand_pairs(to, row + (x >> 1), count >> 1, pairs);
        if (count & 1)
            paint_pixel(what, table, to + count - 1, row, x + count - 1, true);
    } else {
        paint_pixels(what, table, to, step, row + (x >> nibbles), count, nibbles);
    }
}

PPI_INLINE void look_up_bytes(const void *table, void *to, int step, const void *row, int x,
                              int count, bool soft)
{
    (void)soft;
    paint_indices(LOOK_UP, table, NULL, to, step, row, x, count, false);
}

PPI_INLINE void look_up_nibbles(const void *tables, void *to, int step, const void *row, int x,
                                int count, bool soft)
{
    (void)soft;
    const palette_tables *palette = tables;
    paint_indices(LOOK_UP, palette->pixels, palette->pairs, to, step, row, x, count, true);
}

PPI_INLINE void blend_indices(const palette_tables *palette, void *to, int step, const void *row,
                              int x, int count, bool soft, bool nibbles)
{
    if (soft || !palette->covers)
        paint_indices(BLEND, palette->inks, NULL, to, step, row, x, count, nibbles);
    else
        paint_indices(LOOK_UP, palette->pixels, NULL, to, step, row, x, count, nibbles);
}

PPI_INLINE void blend_bytes(const void *tables, void *to, int step, const void *row, int x,
                            int count, bool soft)
{
    blend_indices(tables, to, step, row, x, count, soft, false);
}

PPI_INLINE void blend_nibbles(const void *tables, void *to, int step, const void *row, int x,
                              int count, bool soft)
{
    blend_indices(tables, to, step, row, x, count, soft, true);
}

PPI_INLINE void add_bytes(const void *table, void *to, int step, const void *row, int x, int count,
                          bool soft)
{
    (void)soft;
    paint_indices(ADD, table, NULL, to, step, row, x, count, false);
}

PPI_INLINE void add_nibbles(const void *table, void *to, int step, const void *row, int x,
                            int count, bool soft)
{
    (void)soft;
    paint_indices(ADD, table, NULL, to, step, row, x, count, true);
}

PPI_INLINE void walk_either_way(const ppi_blit *blit, ppi_run_painter *paint, const void *tables)
{
    if (blit->step == 1)
        ppi_walk_runs(blit, blit->image->indices, 2, 1, paint, tables);
    else
        ppi_walk_runs(blit, blit->image->indices, 2, -1, paint, tables);
}

APART static void look_up(const ppi_blit *blit, const uint32_t *pixels)
{
    const pp_image *image = blit->image;
    if (!image->nibbles) {
        walk_either_way(blit, look_up_bytes, pixels);
        return;
    }
    uint32_t pairs[256];
    palette_tables tables = {pixels, blit->look.shaded ? NULL : image->pairs, NULL, true};
    const int area = (blit->part.right - blit->part.left) * (blit->part.bottom - blit->part.top);
    if (!tables.pairs && blit->step == 1 && area >= MIN_PAIRED_AREA) {
        ppi_make_pairs(pairs, pixels, image->color_count);
        tables.pairs = pairs;
    }
    walk_either_way(blit, look_up_nibbles, &tables);
}

APART static void blend(const ppi_blit *blit, const uint32_t *pixels)
{
    const pp_image *image = blit->image;
    const ppi_blending *look = &blit->look;
    ppi_ink inks[256];
    for (int i = 0; i < image->color_count; i++)
        inks[i] = ppi_ink_of(look->shaded ? ppi_shaded(image->palette[i], &look->shade)
                                          : image->palette[i]);
    const palette_tables tables = {pixels, NULL, inks, ppi_covers(look)};
    if (image->nibbles)
        ppi_walk_runs(blit, image->indices, 2, blit->step, blend_nibbles, &tables);
    else
        ppi_walk_runs(blit, image->indices, 2, blit->step, blend_bytes, &tables);
}

APART static void add_rightwards(const ppi_blit *blit, const uint32_t *pixels)
{
    ppi_walk_runs(blit, blit->image->indices, 2, 1, add_bytes, pixels);
}

APART static void add(const ppi_blit *blit, const uint32_t *pixels)
{
    if (blit->image->nibbles)
        ppi_walk_runs(blit, blit->image->indices, 2, blit->step, add_nibbles, pixels);
    else
        ppi_walk_runs(blit, blit->image->indices, 2, blit->step, add_bytes, pixels);
}

void ppi_blit_indexed_565(const ppi_blit *blit)
{
    const pp_image *image = blit->image;
    const ppi_blending *look = &blit->look;
    const uint32_t *pixels = image->palette565;
    const bool adds = look->blend == PP_BLEND_ADD;
    uint32_t shaded[256];
    if (look->shaded && (adds || ppi_covers(look))) {
        ppi_shade_span_to_565(shaded, image->palette, image->color_count, &look->shade);
        pixels = shaded;
    }
    if (adds && blit->step == 1 && !image->nibbles)
        add_rightwards(blit, pixels);
    else if (adds)
        add(blit, pixels);
    else if (image->soft || !ppi_covers(look))
        blend(blit, pixels);
    else
        look_up(blit, pixels);
}
