/* Mixing boxes of pixels into the canvas, which is how all drawing with vectors ends. A whole box
 * is drawn, transparent pixels too: that costs less than following an image's runs. Not public. */
#ifndef PPI_VECTOR_MIX_H
#define PPI_VECTOR_MIX_H

#include "loops.h"
#include "vector_pixel.h"

typedef struct {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t pitch, from_pitch;
    int row_bytes, height; /* on the canvas */
} area;

/* Draws so many bytes of the canvas, which were `below`: the constant WIDTH, or fewer. */
typedef void mixer(const void *recipe, uint8_t *to, words below, const uint8_t *from, int bytes);

/* A mixer with what it needs. The source has `spread` bytes for each of the canvas's. */
typedef struct {
    mixer *mix;
    const void *recipe;
    int spread;
    bool is_light; /* it does so little that the loop round it would show in the time */
} mixing;

#define LINE 64 /* bytes, of the cache */
enum { FEW_ROWS = 32, LONG_ROW = 8 * LINE };

VECTOR_INLINE void mix_at(mixing m, const area *a, ptrdiff_t at, words below)
{
    m.mix(m.recipe, a->to + at, below, a->from + at * m.spread, WIDTH);
}

VECTOR_INLINE void next_row(area *a)
{
    a->height--;
    a->to += a->pitch;
    a->from += a->from_pitch;
}

/* A small sprite goes a column of vectors at a time, which takes the fewest branches. */
VECTOR_INLINE void sweep_columns(mixing m, area whole)
{
    for (ptrdiff_t at = 0; at < whole.row_bytes; at += WIDTH)
        for (area a = whole; a.height > 0; next_row(&a))
            mix_at(m, &a, at, load(a.to + at));
}

/* The last vector of a row overlaps the one before. Its pixels are read first, so that none is
 * blended twice. In long rows so does the first, and then those between each fill a line. */
VECTOR_INLINE void sweep_rows(mixing m, area a)
{
    const ptrdiff_t head = WIDTH == LINE && a.row_bytes >= LONG_ROW ? -(uintptr_t)a.to % WIDTH : 0;
    const ptrdiff_t last = a.row_bytes - WIDTH;
    for (; a.height > 0; next_row(&a)) {
        const words at_first = load(a.to), at_last = load(a.to + last);
        ptrdiff_t at = head;
        for (; WIDTH < LINE && m.is_light && at + LINE - WIDTH < last; at += LINE) {
#pragma GCC unroll 4
            for (int i = 0; i < LINE; i += WIDTH)
                mix_at(m, &a, at + i, load(a.to + at + i));
        }
        for (; at < last; at += WIDTH)
            mix_at(m, &a, at, load(a.to + at));
        mix_at(m, &a, last, at_last);
        if (head)
            mix_at(m, &a, 0, at_first);
    }
}

/* Compiled anew for each mixer. */
VECTOR_INLINE void sweep(const area *areas, int count, mixing m)
{
    for (; count > 0; count--, areas++) {
        area a = *areas;
        if (a.row_bytes < WIDTH) {
            for (; a.height > 0; next_row(&a))
                m.mix(m.recipe, a.to, load_some(a.to, a.row_bytes), a.from, a.row_bytes);
        } else if (a.row_bytes <= 2 * LINE && a.row_bytes % WIDTH == 0 && a.height > 3 &&
                   a.height <= FEW_ROWS) {
            sweep_columns(m, a);
        } else {
            sweep_rows(m, a);
        }
    }
}

/* ---- From pixels that are ready ---- */

VECTOR_INLINE void copy(const void *recipe, uint8_t *to, words below, const uint8_t *from,
                        int bytes)
{
    (void)recipe, (void)below;
    store_some(to, bytes, load_some(from, bytes));
}

VECTOR_INLINE void key_565(const void *recipe, uint8_t *to, words below, const uint8_t *from,
                           int bytes)
{
    (void)recipe;
    store_unless(to, bytes, below, load_some(from, bytes), 2, PPI_HOLE);
}

VECTOR_INLINE void key_32(const void *recipe, uint8_t *to, words below, const uint8_t *from,
                          int bytes)
{
    (void)recipe;
    store_unless(to, bytes, below, load_some(from, bytes), 4, 0);
}

VECTOR_INLINE void ink(const void *recipe, uint8_t *to, words below, const uint8_t *from, int bytes)
{
    const ptrdiff_t next = *(const ptrdiff_t *)recipe;
    const channels inks = {(halves)load(from), (halves)load(from + next),
                           (halves)load(from + 2 * next), (halves)load(from + 3 * next)};
    store_some(to, bytes, (words)over_565((halves)below, inks, false));
}

/* ---- From colours ---- */

typedef struct {
    pp_blend blend;
    bool shaded, flashes;
    const shade_565 *narrow;
    const shade_32 *wide;
} recipe;

VECTOR_INLINE void blend_565(const void *how, uint8_t *to, words below, const uint8_t *from,
                             int bytes)
{
    const recipe *r = how;
    const bool has_second = 2 * bytes > WIDTH;
    const words first = has_second ? load(from) : load_some(from, 2 * bytes);
    const words second = has_second ? load_some(from + WIDTH, 2 * bytes - WIDTH) : first;
    store_some(to, bytes,
               (words)blended_565((halves)below, channels_of(first, second),
                                  r->shaded ? r->narrow : NULL, r->flashes, r->blend));
}

VECTOR_INLINE void blend_32(const void *how, uint8_t *to, words below, const uint8_t *from,
                            int bytes)
{
    const recipe *r = how;
    words colors = load_some(from, bytes);
    if (r->shaded)
        colors = shaded_32(colors, r->wide, r->flashes);
    store_some(to, bytes, blended_32(below, colors, r->blend));
}

/* An image's colours are never brighter than their alpha, which spares a test. */
VECTOR_INLINE void lay_32(const void *how, uint8_t *to, words below, const uint8_t *from, int bytes)
{
    (void)how;
    store_some(to, bytes, over_32(below, load_some(from, bytes)));
}

/* A test inside the loop would show in the time, so the usual looks have loops of their own. */
VECTOR_INLINE void sweep_colors(const area *areas, int count, int spread, mixer *mix, recipe r)
{
    if (r.flashes || r.blend > PP_BLEND_ADD)
        sweep(areas, count,
              (mixing){mix, &(recipe){r.blend, r.shaded, true, r.narrow, r.wide}, spread, false});
    else if (r.blend == PP_BLEND_ADD && r.shaded)
        sweep(areas, count,
              (mixing){mix, &(recipe){PP_BLEND_ADD, true, false, r.narrow, r.wide}, spread, false});
    else if (r.blend == PP_BLEND_ADD)
        sweep(areas, count, (mixing){mix, &(recipe){.blend = PP_BLEND_ADD}, spread, false});
    else if (r.shaded)
        sweep(
            areas, count,
            (mixing){mix, &(recipe){PP_BLEND_ALPHA, true, false, r.narrow, r.wide}, spread, false});
    else
        sweep(areas, count, (mixing){mix, &(recipe){.blend = PP_BLEND_ALPHA}, spread, false});
}

static const ppi_shade no_shade;

VECTOR_LOOP void mix_colors_565(const area *areas, int count, const ppi_blending *look)
{
    const ppi_shade *shade = look->shaded ? &look->shade : &no_shade;
    const shade_565 spread = shade_565_of(shade);
    sweep_colors(areas, count, 2, blend_565,
                 (recipe){look->blend, look->shaded, shade->flash_green, &spread, NULL});
}

VECTOR_LOOP void mix_colors_32(const area *areas, int count, const ppi_blending *look)
{
    const ppi_shade *shade = look->shaded ? &look->shade : &no_shade;
    const shade_32 spread = shade_32_of(shade);
    sweep_colors(areas, count, 1, blend_32,
                 (recipe){look->blend, look->shaded, shade->flash_green, NULL, &spread});
}

/* What a source's pixels are. All but COLORS are in the canvas's format, and are laid over it. */
typedef enum { COLORS, OPAQUE_PIXELS, KEYED_565, KEYED_32, SOFT_32 } source_form;

VECTOR_INLINE void sweep_pixels(const area *areas, int count, source_form form)
{
    if (form == OPAQUE_PIXELS)
        sweep(areas, count, (mixing){copy, NULL, 1, true});
    else if (form == KEYED_565)
        sweep(areas, count, (mixing){key_565, NULL, 1, true});
    else if (form == KEYED_32)
        sweep(areas, count, (mixing){key_32, NULL, 1, true});
    else
        sweep(areas, count, (mixing){lay_32, NULL, 1, false});
}

VECTOR_LOOP void mix_pixels(const area *areas, int count, source_form form)
{
    sweep_pixels(areas, count, form);
}

VECTOR_INLINE void mix_areas(const area *areas, int count, source_form form,
                             const ppi_blending *look)
{
    if (form != COLORS)
        mix_pixels(areas, count, form);
    else if (look->narrow)
        mix_colors_565(areas, count, look);
    else
        mix_colors_32(areas, count, look);
}

VECTOR_INLINE bool is_as_it_is(const ppi_blending *look)
{
    return !look->shaded && look->blend == PP_BLEND_ALPHA;
}

/* The quickest form in which an image's colours can be drawn. With `gaps`, some that are
 * transparent will be put among them. */
VECTOR_INLINE source_form form_of_colors(const pp_image *image, const ppi_blending *look, bool gaps)
{
    if (look->narrow || !is_as_it_is(look))
        return COLORS;
    if (image->soft)
        return image->runs ? SOFT_32 : COLORS;
    return image->runs || gaps ? KEYED_32 : OPAQUE_PIXELS;
}

/* The same for its RGB565 pixels; COLORS if they will not do. */
VECTOR_INLINE source_form form_of_565(const pp_image *image, const ppi_blending *look)
{
    if (!look->narrow || !is_as_it_is(look) || !image->rgb565.data || image->soft)
        return COLORS;
    if (!image->runs)
        return OPAQUE_PIXELS;
    return image->has_holes ? KEYED_565 : COLORS;
}

/* ---- Rows that have to be made first ---- */

enum { MAX_COLUMNS = 2048, BATCH_BYTES = MAX_COLUMNS * 4 + 2 * WIDTH, BATCH_ROWS = 64 };

/* They are mixed many at a time, since a mixer takes a while to start. */
typedef struct {
    _Alignas(WIDTH) uint8_t pixels[BATCH_BYTES];
    area areas[BATCH_ROWS];
    int count, used;
    source_form form;
    const ppi_blending *look;
} batch;

VECTOR_INLINE void batch_start(batch *b, source_form form, const ppi_blending *look)
{
    b->count = b->used = 0;
    b->form = form;
    b->look = look;
}

VECTOR_INLINE void batch_flush(batch *b)
{
    mix_areas(b->areas, b->count, b->form, b->look);
    b->count = b->used = 0;
}

/* For a row of up to so many bytes, and the rest of its last vector. */
VECTOR_INLINE bool batch_lacks(const batch *b, int bytes)
{
    return b->count == BATCH_ROWS || b->used + bytes > BATCH_BYTES;
}

/* Room for a row that is to be drawn `height` times, from `to` on. It is rounded up to whole
 * vectors, and `before` bytes in front of it may be written too. */
VECTOR_INLINE uint8_t *batch_add(batch *b, uint8_t *to, ptrdiff_t pitch, int width, int height,
                                 int from_bytes, int before)
{
    const int room = before + ((width * from_bytes + WIDTH - 1) & -WIDTH);
    if (batch_lacks(b, room))
        batch_flush(b);
    uint8_t *row = b->pixels + b->used + before;
    b->areas[b->count++] = (area){to, row, pitch, 0, width * (b->look->narrow ? 2 : 4), height};
    b->used += room;
    return row;
}

/* RGB565 to colours, in whole vectors of `to`. */
VECTOR_INLINE void widen_row(uint8_t *to, const uint8_t *from, int count)
{
    int x = 0;
    for (; x + 2 * LANES <= count; x += LANES)
        store(to + x * 4, from_565(words_from(load(from + x * 2))));
    for (; x < count; x += LANES)
        store(to + x * 4, from_565(words_from(load_some(from + x * 2, (count - x) * 2))));
}

#endif
