/* Scaled, turned and smooth images with vectors: rows are sampled, and then mixed as any others.
 * Places keep the plain loops' 32 bits of fraction, so that they fall on the same pixels. Not
 * public. */
#ifndef PPI_VECTOR_WARP_H
#define PPI_VECTOR_WARP_H

#include "vector_mix.h"

/* The part of the image that is drawn. */
typedef struct {
    const uint8_t *pixels;
    int pitch, pixel_bytes;
    int width, height;
} source;

/* ---- Upright: every row takes the same columns ---- */

typedef struct {
    words places[MAX_COLUMNS / LANES];    /* of each vector's pixels in its window */
    int32_t windows[MAX_COLUMNS / LANES]; /* the byte of a row at which each starts */
    int32_t x[MAX_COLUMNS + 2 * LANES];
    int count;
    bool has_windows; /* a vector's pixels are never further apart than a vector is wide */
} columns;

/* Finishes columns whose `x` is filled in. */
VECTOR_LOOP void find_windows(columns *c, int count, const source *from, uint64_t across)
{
    const int size = from->pixel_bytes, at_once = size == 2 ? 2 * LANES : LANES;
    c->count = count;
    store(c->x + count, words_of((uint32_t)c->x[count - 1]));
    store(c->x + count + LANES, words_of((uint32_t)c->x[count - 1]));
    c->has_windows = can_permute(size) && across + (UINT64_C(1) << 32) <= UINT64_C(2) << 32;
    const int last_start = pp_max(from->width - at_once, 0);
    for (int i = 0, x = 0; c->has_windows && x < count; i++, x += at_once) {
        const int start = pp_min(pp_min(c->x[x], c->x[x + at_once - 1]), last_start);
        const words places = load(c->x + x) - (uint32_t)start;
        c->windows[i] = start * size;
        c->places[i] = places;
        if (size == 2)
            c->places[i] =
                (words)halves_from(places, load(c->x + x + LANES) - (uint32_t)start, false);
    }
}

VECTOR_INLINE void pick_as(uint8_t *to, const uint8_t *row, const columns *c, int width, int size)
{
    const int vectors = (c->count * size + WIDTH - 1) / WIDTH;
    if (can_permute(size) && c->has_windows) {
        const int bytes = width * size;
        for (int i = 0; i < vectors; i++)
            store(to + i * WIDTH,
                  permuted(bytes >= WIDTH ? load(row + c->windows[i]) : load_some(row, bytes),
                           c->places[i], size));
        return;
    }
    for (int i = 0; i < vectors; i++) {
        const int32_t *x = c->x + i * (WIDTH / size);
#pragma GCC unroll 32
        for (int j = 0; j < WIDTH / size; j++)
            memcpy(to + i * WIDTH + j * size, row + (ptrdiff_t)x[j] * size, (size_t)size);
    }
}

/* Those columns of a row, in whole vectors of pixels that have `to_bytes`. */
VECTOR_LOOP void pick_row(uint8_t *to, int to_bytes, const source *from, uint32_t y,
                          const columns *c)
{
    const uint8_t *row = from->pixels + (ptrdiff_t)y * from->pitch;
    if (from->pixel_bytes == 4) {
        pick_as(to, row, c, from->width, 4);
        return;
    }
    _Alignas(WIDTH) uint8_t narrow[MAX_COLUMNS * 2];
    pick_as(to_bytes == 2 ? to : narrow, row, c, from->width, 2);
    if (to_bytes == 4)
        widen_row(to, narrow, c->count);
}

VECTOR_INLINE bool is_opaque(const uint8_t *row, int bytes)
{
    if (bytes < WIDTH || row[3] != 255)
        return false;
    words all = load(row + bytes - WIDTH);
    for (int at = 0; at + WIDTH < bytes; at += WIDTH)
        all &= load(row + at);
    return signs_of(all >> 24 == 255) == ALL_SIGNS;
}

/* Nothing is known of a canvas, but most are opaque, and such rows need only be copied. */
VECTOR_INLINE void choose_form(batch *b, const source *from, uint32_t y, const columns *c)
{
    const int first = pp_min(c->x[0], c->x[c->count - 1]),
              last = pp_max(c->x[0], c->x[c->count - 1]);
    const uint8_t *row = from->pixels + (ptrdiff_t)y * from->pitch + first * 4;
    const source_form form = is_opaque(row, (last + 1 - first) * 4) ? OPAQUE_PIXELS : COLORS;
    if (form != b->form)
        batch_flush(b);
    b->form = form;
}

/* A row of the image is picked once, however many of the canvas's it lands on. */
VECTOR_LOOP void scale_nearest(batch *b, const ppi_warp *w, const source *from, int to_bytes)
{
    columns c;
    for (int i = 0; i < w->width; i++)
        c.x[i] = (int32_t)((w->at.x + (uint64_t)i * w->across.x) >> 32);
    find_windows(&c, w->width, from, w->across.x);
    const bool may_copy =
        !w->look.narrow && is_as_it_is(&w->look) && w->image->soft && !w->image->runs;
    uint64_t at = w->at.y;
    for (int top = 0, bottom = 0; top < w->height; top = bottom) {
        const uint32_t y = (uint32_t)(at >> 32);
        for (; bottom < w->height && at >> 32 == y; bottom++)
            at += w->down.y;
        if (y >= (uint32_t)from->height)
            continue;
        if (may_copy)
            choose_form(b, from, y, &c);
        pick_row(
            batch_add(b, w->to + top * w->pitch, w->pitch, w->width, bottom - top, to_bytes, 0),
            to_bytes, from, y, &c);
    }
}

/* Rows that have been mixed across are kept, the even and the odd one, while they are needed. */
typedef struct {
    columns first, second;
    words shares[MAX_COLUMNS / LANES], rows[2][MAX_COLUMNS / LANES];
    uint32_t kept[2];
} smoother;

VECTOR_INLINE const words *smooth_row(smoother *s, const source *from, uint32_t y)
{
    words *row = s->rows[y & 1], second[MAX_COLUMNS / LANES];
    if (s->kept[y & 1] == y)
        return row;
    s->kept[y & 1] = y;
    pick_row((uint8_t *)row, 4, from, y, &s->first);
    pick_row((uint8_t *)second, 4, from, y, &s->second);
    for (int i = 0; i * LANES < s->first.count; i++)
        row[i] = between(row[i], second[i], (halves)s->shares[i]);
    return row;
}

VECTOR_LOOP void scale_smoothly(batch *b, const ppi_warp *w, const source *from)
{
    smoother s;
    s.kept[0] = s.kept[1] = UINT32_MAX;
    s.shares[(w->width - 1) / LANES] = words_of(0);
    for (int i = 0; i < w->width; i++) {
        const ppi_neighbours x =
            ppi_neighbours_of(w->at.x + (uint64_t)i * w->across.x, (uint32_t)from->width);
        s.first.x[i] = (int32_t)x.first;
        s.second.x[i] = (int32_t)x.second;
        s.shares[i / LANES][i % LANES] = x.share * 0x10001;
    }
    find_windows(&s.first, w->width, from, w->across.x);
    find_windows(&s.second, w->width, from, w->across.x);
    uint64_t at = w->at.y;
    for (int row = 0; row < w->height; row++, at += w->down.y) {
        if (at >> 32 >= (uint64_t)from->height)
            continue;
        const ppi_neighbours y = ppi_neighbours_of(at, (uint32_t)from->height);
        const words *above = smooth_row(&s, from, y.first), *below = smooth_row(&s, from, y.second);
        uint8_t *to = batch_add(b, w->to + row * w->pitch, 0, w->width, 1, 4, 0);
        for (int i = 0; i * LANES < w->width; i++)
            store(to + i * WIDTH, between(above[i], below[i], halves_of(y.share)));
    }
}

/* Leaves out the columns at either side that miss the image. */
VECTOR_INLINE void trim_columns(ppi_warp *w, uint64_t width)
{
    for (; w->width > 0 && w->at.x >> 32 >= width; w->width--, w->at.x += w->across.x)
        w->to += w->look.narrow ? 2 : 4;
    while (w->width > 0 && (w->at.x + (uint64_t)(w->width - 1) * w->across.x) >> 32 >= width)
        w->width--;
}

/* ---- Turned ---- */

/* Places along one axis. The fraction has its top bit flipped, so that a carry out of it shows in
 * a signed comparison, which is all that some processors have. */
typedef struct {
    words whole, fraction;
} places;

VECTOR_INLINE places places_along(uint64_t step)
{
    places p;
    for (int i = 0; i < LANES; i++) {
        p.whole[i] = (uint32_t)((uint64_t)i * step >> 32);
        p.fraction[i] = (uint32_t)((uint64_t)i * step) ^ 0x80000000u;
    }
    return p;
}

VECTOR_INLINE places moved(places p, uint64_t by)
{
    const words fraction = p.fraction + (uint32_t)by;
    return (places){p.whole + (uint32_t)(by >> 32) - (words)((lanes)fraction < (lanes)p.fraction),
                    fraction};
}

/* The steps along a row that may be inside the image on one axis are from `first` up to `end`, and
 * both change by `slope` from row to row. Rounding cannot show, since each lane is tested too. */
typedef struct {
    double first, end, slope;
} reach;

VECTOR_INLINE reach reach_of(uint64_t at, uint64_t across, uint64_t down, int size)
{
    const double per_step = across ? 1 / (double)(int64_t)across : 1 << 30;
    const double start = -((double)(int64_t)at + 0.5) * per_step,
                 end = start + size * 0x1p32 * per_step;
    const double slope = -(double)(int64_t)down * per_step;
    return per_step > 0 ? (reach){start - 0.01, end + 0.01, slope}
                        : (reach){end - 0.01, start + 0.01, slope};
}

VECTOR_INLINE double greater(double a, double b) { return a > b ? a : b; }
VECTOR_INLINE double lesser(double a, double b) { return a < b ? a : b; }

VECTOR_INLINE words indices_of(words x, words y, const source *from)
{
    return (words)product_of_halves(
        (lanes)(x | y << 16),
        lanes_of((int32_t)(1 | (uint32_t)(from->pitch / from->pixel_bytes) << 16)));
}

VECTOR_INLINE words colors_at(const source *from, const int32_t *indices)
{
    if (from->pixel_bytes == 2)
        return from_565(look_up(from->pixels, 2, 2, indices));
    return look_up(from->pixels, 4, 4, indices);
}

VECTOR_INLINE words are_inside(places x, places y, const source *from)
{
    const words beyond = x.whole | y.whole | ((uint32_t)from->width - 1 - x.whole) |
                         ((uint32_t)from->height - 1 - y.whole);
    return (words)(~(lanes)beyond >> 31);
}

/* As ppi_neighbours_of, but any place gives pixels of the image. */
typedef struct {
    words first, second;
    halves share;
} neighbours;

VECTOR_INLINE neighbours neighbours_of(places p, int size)
{
    const lanes first = (lanes)p.whole + ((lanes)p.fraction >> 31), last = lanes_of(size - 1);
    return (neighbours){(words)lanes_min(lanes_max(first, lanes_of(0)), last),
                        (words)lanes_min(lanes_max(first + 1, lanes_of(0)), last),
                        top_bytes(p.fraction)};
}

VECTOR_INLINE words mixed_along(const source *from, neighbours x, words y)
{
    int32_t first[LANES], second[LANES];
    store(first, indices_of(x.first, y, from));
    store(second, indices_of(x.second, y, from));
    return between(colors_at(from, first), colors_at(from, second), x.share);
}

VECTOR_INLINE words smooth_colors(const source *from, places x, places y)
{
    const neighbours sides = neighbours_of(x, from->width), rows = neighbours_of(y, from->height);
    return between(mixed_along(from, sides, rows.first), mixed_along(from, sides, rows.second),
                   rows.share);
}

/* The batch has masks for the pixels that are inside the image, and `indices` has where they are.
 * One long loop for all of its rows keeps many loads going at once. */
VECTOR_INLINE void fetch_and_flush(batch *b, const int32_t *indices, const source *from,
                                   bool smooth)
{
    for (int at = 0, end = b->used; !smooth && at < end; at += WIDTH)
        store(b->pixels + at, load(b->pixels + at) & colors_at(from, indices + at / 4));
    batch_flush(b);
}

VECTOR_INLINE void turn_as(batch *b, const ppi_warp *shared, source from, bool smooth)
{
    const ppi_warp w = *shared;
    const int pixel_bytes = w.look.narrow ? 2 : 4;
    const places along_x = places_along(w.across.x), along_y = places_along(w.across.y);
    const reach x = reach_of(w.at.x, w.across.x, w.down.x, from.width);
    const reach y = reach_of(w.at.y, w.across.y, w.down.y, from.height);
    _Alignas(WIDTH) int32_t indices[BATCH_BYTES / 4];
    ppi_place at = w.at;
    for (int row = 0; row < w.height; row++, at.x += w.down.x, at.y += w.down.y) {
        const double low = greater(greater(x.first + row * x.slope, y.first + row * y.slope), -0.5);
        const double high =
            lesser(lesser(x.end + row * x.slope, y.end + row * y.slope), w.width - 0.5);
        if (low > high)
            continue;
        /* What is outside the image is transparent, so whole vectors can be drawn. */
        const int start = (int)(low + 1), rounded = ((int)(high + 1) - start + LANES - 1) & -LANES;
        const int first = pp_max(pp_min(start, w.width - rounded), 0),
                  count = pp_min(rounded, w.width);
        if (batch_lacks(b, rounded * 4))
            fetch_and_flush(b, indices, &from, smooth);
        uint8_t *to = w.to + row * w.pitch + first * pixel_bytes;
        int32_t *found = indices + b->used / 4;
        uint8_t *colors = batch_add(b, to, 0, count, 1, 4, 0);
        places u = moved(along_x, at.x + (uint64_t)first * w.across.x);
        places v = moved(along_y, at.y + (uint64_t)first * w.across.y);
        for (int i = 0; i < count; i += LANES) {
            const words inside = are_inside(u, v, &from);
            __builtin_prefetch(to + i * pixel_bytes, 1);
            store(colors + i * 4, smooth ? inside & smooth_colors(&from, u, v) : inside);
            store(found + i, indices_of(u.whole, v.whole, &from) & inside);
            u = moved(u, w.across.x * LANES);
            v = moved(v, w.across.y * LANES);
        }
    }
    fetch_and_flush(b, indices, &from, smooth);
}

VECTOR_LOOP void turn(batch *b, const ppi_warp *w, const source *from)
{
    if (w->smooth)
        turn_as(b, w, *from, true);
    else if (from->pixel_bytes == 2)
        turn_as(b, w, (source){from->pixels, from->pitch, 2, from->width, from->height}, false);
    else
        turn_as(b, w, (source){from->pixels, from->pitch, 4, from->width, from->height}, false);
}

/* ---- Choosing ---- */

/* Under 256 pixels, so that no place on a canvas overflows a lane. */
VECTOR_INLINE bool is_modest(ppi_place step)
{
    const uint64_t most = UINT64_C(256) << 32;
    return step.x + most < 2 * most && step.y + most < 2 * most;
}

VECTOR_LOOP bool draw_warp(const ppi_warp *warp)
{
    const pp_image *image = warp->image;
    const bool upright = !warp->across.y && !warp->down.x;
    const source_form ready = upright && !warp->smooth ? form_of_565(image, &warp->look) : COLORS;
    const bool is_565 = ready != COLORS || !image->colors.data;
    const ppi_plane *plane = is_565 ? &image->rgb565 : &image->colors;
    const int size = is_565 ? 2 : 4;
    if ((ready == COLORS && is_565 && image->indices.data) || !is_modest(warp->across) ||
        !is_modest(warp->down) || plane->pitch % size || pp_abs(plane->pitch) > INT16_MAX * size)
        return false;
    const ppi_box *part = &warp->part;
    const source from = {(const uint8_t *)ppi_row_of(plane, part->top) + part->left * size,
                         plane->pitch, size, part->right - part->left, part->bottom - part->top};
    source_form form = ready != COLORS ? ready : form_of_colors(image, &warp->look, !upright);
    if (form == KEYED_32 && warp->smooth)
        form = SOFT_32;
    batch b;
    batch_start(&b, form, &warp->look);
    for (int left = 0; left < warp->width; left += MAX_COLUMNS) {
        ppi_warp strip = *warp;
        strip.to += left * (warp->look.narrow ? 2 : 4);
        strip.width = pp_min(warp->width - left, MAX_COLUMNS);
        strip.at.x += (uint64_t)left * warp->across.x;
        strip.at.y += (uint64_t)left * warp->across.y;
        if (!upright) {
            turn(&b, &strip, &from);
            continue;
        }
        trim_columns(&strip, (uint64_t)from.width);
        if (strip.width > 0 && warp->smooth)
            scale_smoothly(&b, &strip, &from);
        else if (strip.width > 0)
            scale_nearest(&b, &strip, &from, ready != COLORS ? 2 : 4);
    }
    batch_flush(&b);
    return true;
}

#endif
