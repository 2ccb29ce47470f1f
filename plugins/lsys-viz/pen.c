/* The work for each pixel is in whole numbers, since the handheld has no FPU. */
#include "pen.h"

#include <math.h>

/* Lengths are in 1/FINE pixels, and so is coverage. */
enum { FINE_BITS = 8, FINE = 1 << FINE_BITS, LARGEST_RADIUS = 8000, ROOTS = 16 * FINE };

static inline uint32_t scaled(uint32_t pixel, uint32_t amount)
{
    return ((pixel & 0xff00ff) * amount >> 8 & 0xff00ff) |
           ((pixel >> 8 & 0xff00ff) * amount & 0xff00ff00u);
}

/* From 0..255 to 0..FINE. */
static inline uint32_t alpha_of(uint32_t pixel) { return (pixel >> 24) + (pixel >> 31); }

static inline uint32_t over(uint32_t above, uint32_t below)
{
    return above + scaled(below, FINE - alpha_of(above));
}

static uint32_t premultiplied(pp_color color)
{
    return (scaled(color, alpha_of(color)) & 0xffffff) | (color & 0xff000000u);
}

static uint32_t *row_of(const pp_canvas *canvas, int y)
{
    return (uint32_t *)canvas->pixels + (ptrdiff_t)y * (canvas->pitch / 4);
}

void pen_compose(pp_canvas *canvas, const pp_canvas *layer, pp_color background)
{
    const uint32_t ground = premultiplied(background),
                   opaque = ground >= 0xff000000u ? ground & 0xff000000u : 0;
    for (int y = 0; y < canvas->height; y++) {
        const uint32_t *from = row_of(layer, y);
        uint32_t *to = row_of(canvas, y);
        for (int x = 0; x < canvas->width; x++)
            to[x] = from[x] ? over(from[x], ground) | opaque : ground;
    }
}

/* ---- Strokes ---- */

static uint16_t roots[ROOTS];     /* of a square in 1/FINE square pixels */
static uint32_t reciprocals[256]; /* 65536 over the index */

static void make_tables(void)
{
    for (int i = 0, root = 0; i < ROOTS; i++) {
        while (root * root < i * FINE)
            root++;
        roots[i] = (uint16_t)root;
    }
    for (uint32_t i = 1; i < 256; i++)
        reciprocals[i] = 65536 / i;
}

/* Rounded, so that mixing a colour with itself leaves it as it is. */
static inline uint32_t mixed(uint32_t a, uint32_t b, uint32_t share_of_b)
{
    const uint32_t rest = FINE - share_of_b;
    return (((a & 0xff00ff) * rest + (b & 0xff00ff) * share_of_b + 0x800080) >> 8 & 0xff00ff) |
           (((a >> 8 & 0xff00ff) * rest + (b >> 8 & 0xff00ff) * share_of_b + 0x800080) &
            0xff00ff00u);
}

/* The pixel is covered as far as the fuller of the two covers it, and the new ink takes its share
 * of that. `has` is from 0 to 255. */
static inline void cover(uint32_t *pixel, uint32_t solid, uint32_t has)
{
    const uint32_t had = *pixel >> 24, most = has > had ? has : had;
    const uint32_t ink = (scaled(solid, most + (most >> 7)) & 0xffffff) | most << 24;
    *pixel = has >= had ? ink : mixed(*pixel, ink, has * reciprocals[had] >> 8);
}

typedef struct {
    pp_vec from, direction; /* the second has a length of PP_ONE */
    int32_t length, outer;  /* from the middle line to where nothing is covered */
    int32_t rim_gain;
    uint32_t solid, alpha;
} capsule;

static inline int cover_near_end(const capsule *c, int32_t beyond, int32_t aside)
{
    if (beyond >= c->outer)
        return 0;
    const int64_t square = (int64_t)beyond * beyond + (int64_t)aside * aside;
    if (square < ROOTS * FINE)
        return c->outer - roots[square >> FINE_BITS];
    /* Near a large circle, the distance from it is the difference of squares over the diameter. */
    const int64_t inside = ((int64_t)c->outer * c->outer - square) >> FINE_BITS;
    return inside <= 0 ? 0 : inside > 2 * c->outer ? FINE : (int)(inside * c->rim_gain >> 24);
}

static void stroke_row(uint32_t *row, const capsule *c, int y, int first, int end)
{
    const int64_t across = first * FINE + FINE / 2 - c->from.x;
    const int64_t down = y * FINE + FINE / 2 - c->from.y;
    int64_t along = across * c->direction.x + down * c->direction.y;
    int64_t aside = across * c->direction.y - down * c->direction.x;
    for (int x = first; x < end; x++) {
        const int32_t at = (int32_t)(along >> 16), off = pp_abs((int32_t)(aside >> 16));
        along += c->direction.x * FINE;
        aside += c->direction.y * FINE;
        if (off >= c->outer)
            continue;
        const int32_t beyond = at < 0 ? -at : at - c->length;
        const int amount = beyond > 0 ? cover_near_end(c, beyond, off) : c->outer - off;
        if (amount > 0)
            cover(&row[x], c->solid,
                  (c->alpha * (uint32_t)pp_min(amount, FINE) + FINE / 2) >> FINE_BITS);
    }
}

/* Cuts a line off where its first coordinate leaves low..high. False if nothing is left. */
static bool cut(double *a, double *a_other, double *b, double *b_other, double low, double high)
{
    if (!(*a >= low || *b >= low) || !(*a <= high || *b <= high))
        return false;
    for (int end = 0; end < 2; end++) {
        double *near = end ? b : a, *other = end ? b_other : a_other;
        if (*near >= low && *near <= high)
            continue;
        const double edge = *near < low ? low : high;
        *other += (edge - *near) * (*b_other - *a_other) / (*b - *a);
        *near = edge;
    }
    return true;
}

static int stroke_rows(pp_canvas *canvas, const capsule *c, pp_vec to)
{
    const int left = pp_min(c->from.x, to.x), right = pp_max(c->from.x, to.x);
    const int top = pp_max((pp_min(c->from.y, to.y) - c->outer + FINE / 2) >> FINE_BITS, 0);
    const int bottom =
        pp_min((pp_max(c->from.y, to.y) + c->outer + FINE / 2) >> FINE_BITS, canvas->height);
    const bool slants = right - left > 2 * FINE && pp_abs(to.y - c->from.y) > 2 * FINE;
    const int64_t slope = slants ? (int64_t)(to.x - c->from.x) * PP_ONE / (to.y - c->from.y) : 0;
    const int64_t spread = (slope < 0 ? -slope : slope) * c->outer >> 16;
    int work = 0;
    for (int y = top; y < bottom; y++) {
        int64_t low = left, high = right;
        if (slants) {
            const int64_t middle = c->from.x + (slope * (y * FINE + FINE / 2 - c->from.y) >> 16);
            low = middle - spread > low ? middle - spread : low;
            high = middle + spread < high ? middle + spread : high;
        }
        const int first = pp_max(pp_saturate((low - c->outer + FINE / 2) >> FINE_BITS), 0);
        const int end =
            pp_min(pp_saturate((high + c->outer + FINE / 2) >> FINE_BITS), canvas->width);
        if (first < end)
            stroke_row(row_of(canvas, y), c, y, first, end);
        work += 2 + pp_max(end - first, 0);
    }
    return work;
}

int pen_stroke(pp_canvas *canvas, point from, point to, double width, pp_color color)
{
    const int radius =
        width < 2 * LARGEST_RADIUS ? (int)(width * (FINE / 2.0)) : LARGEST_RADIUS * FINE;
    const int margin = (radius >> FINE_BITS) + 2;
    if (!cut(&from.x, &from.y, &to.x, &to.y, -margin, canvas->width + margin) ||
        !cut(&from.y, &from.x, &to.y, &to.x, -margin, canvas->height + margin) ||
        !(fabs(from.x) + fabs(to.x) + fabs(from.y) + fabs(to.y) < 8.0 * PP_MAX_CANVAS_SIDE))
        return 0;
    if (!reciprocals[1])
        make_tables();
    const pp_vec end = {(int)(to.x * FINE), (int)(to.y * FINE)};
    capsule c = {.from = {(int)(from.x * FINE), (int)(from.y * FINE)},
                 .direction = {PP_ONE, 0},
                 .outer = pp_max(radius, FINE / 2) + FINE / 2,
                 .solid = color};
    /* A line thinner than a pixel is a fainter one. */
    c.alpha = (color >> 24) * (uint32_t)pp_clamp(2 * radius, 0, FINE) >> FINE_BITS;
    c.rim_gain = (int32_t)((1u << 31) / (uint32_t)c.outer);
    const int64_t across = end.x - c.from.x, down = end.y - c.from.y;
    const double length = sqrt((double)(across * across + down * down));
    c.length = (int32_t)length;
    if (c.length > 0) {
        const double unit = PP_ONE / length;
        c.direction = (pp_vec){(int32_t)((double)across * unit), (int32_t)((double)down * unit)};
    }
    return 40 + stroke_rows(canvas, &c, end);
}

/* ---- Polygons ----
 * A pixel has a bit for each of its samples, one on each of as many rows. An edge flips the bit
 * where it crosses such a row, and a sweep from the left then tells what is inside. */

enum { SAMPLES = 16 };

static double held(double value, double low, double high)
{
    return value > low ? value < high ? value : high : low;
}

static int mark_edge(uint16_t *marks, pp_rect box, point from, point to)
{
    static const uint8_t offsets[SAMPLES] = {1, 8, 4, 15, 11, 2, 6, 14, 10, 3, 7, 12, 0, 9, 5, 13};
    const point upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    const int rows = box.height * SAMPLES;
    const double top = (upper.y - box.y) * SAMPLES, bottom = (lower.y - box.y) * SAMPLES;
    const int first = (int)(held(top, 0, rows) + 0.5), end = (int)(held(bottom, 0, rows) + 0.5);
    if (first >= end)
        return 1;
    const double slope = (lower.x - upper.x) / (bottom - top), far = 1e8;
    int64_t x = (int64_t)(held(upper.x - box.x + (first + 0.5 - top) * slope, -far, far) * PP_ONE);
    const int64_t step = (int64_t)(held(slope, -far, far) * PP_ONE);
    for (int row = first; row < end; row++, x += step) {
        const int64_t column = (x + offsets[row % SAMPLES] * (PP_ONE / SAMPLES)) >> 16;
        if (column < box.width)
            marks[row / SAMPLES * box.width + (column > 0 ? column : 0)] ^= 1u << row % SAMPLES;
    }
    return 4 + (end - first) / 2;
}

static pp_rect box_around(const pp_canvas *canvas, const point *corners, int count)
{
    pp_vec low = {canvas->width, canvas->height}, high = {0, 0};
    for (int i = 0; i < count; i++) {
        const int x = (int)held(corners[i].x + 1, 0, canvas->width + 1);
        const int y = (int)held(corners[i].y + 1, 0, canvas->height + 1);
        low = (pp_vec){pp_min(low.x, pp_max(x - 1, 0)), pp_min(low.y, pp_max(y - 1, 0))};
        high = (pp_vec){pp_max(high.x, pp_min(x, canvas->width)),
                        pp_max(high.y, pp_min(y, canvas->height))};
    }
    return (pp_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

int pen_fill(pp_canvas *canvas, const point *corners, int count, pp_color color)
{
    const pp_rect box = box_around(canvas, corners, count);
    if (box.width <= 0 || box.height <= 0)
        return count;
    uint16_t *marks = pp_alloc((size_t)box.width * (size_t)box.height * sizeof *marks);
    if (!marks)
        return count;
    int64_t work = 50 + (int64_t)box.width * box.height / 2;
    for (int i = 0; i < count; i++)
        work += mark_edge(marks, box, corners[i], corners[i + 1 < count ? i + 1 : 0]);
    const uint32_t ink = premultiplied(color);
    for (int y = 0; y < box.height; y++) {
        uint32_t *row = row_of(canvas, box.y + y) + box.x, inside = 0, part = 0;
        for (int x = 0; x < box.width; x++) {
            if (marks[y * box.width + x]) {
                inside ^= marks[y * box.width + x];
                part = scaled(ink, (uint32_t)__builtin_popcount(inside) * (FINE / SAMPLES));
            }
            if (part)
                row[x] = over(part, row[x]);
        }
    }
    pp_free(marks);
    return work < INT32_MAX / 2 ? (int)work : INT32_MAX / 2;
}
