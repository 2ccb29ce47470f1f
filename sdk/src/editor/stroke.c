/* The work for each pixel is in whole numbers, since the handheld has no FPU. */
#include <protoplay/editor.h>

#include <math.h>

/* Lengths are in 1/FINE pixels, and so is coverage. */
enum { FINE_BITS = 8, FINE = 1 << FINE_BITS, LARGEST_RADIUS = 8000, ROOTS = 16 * FINE };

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
    const uint32_t amount = most + (most >> 7);
    const uint32_t ink = ((solid & 0xff00ff) * amount >> 8 & 0xff00ff) |
                         ((solid & 0xff00) * amount >> 8 & 0xff00) | most << 24;
    *pixel = has >= had ? ink : mixed(*pixel, ink, has * reciprocals[had] >> 8);
}

typedef struct {
    int32_t outer; /* from the middle line to where nothing is covered */
    int32_t gain;  /* 2 to the 31st over that */
} outline;

typedef struct {
    pp_vec from, direction; /* the second has a length of PP_ONE */
    int32_t length;
    outline rim, hole; /* the second may be all zero */
    uint32_t solid, alpha;
    bool has_flat_ends;
} capsule;

static outline outline_of(int radius)
{
    const int32_t outer = pp_max(radius, FINE / 2) + FINE / 2;
    return (outline){outer, (int32_t)((1u << 31) / (uint32_t)outer)};
}

/* How far inside it a point lies, which is exact only between 0 and FINE. */
static inline int depth_in(outline o, int32_t beyond, int32_t aside)
{
    if (beyond <= 0)
        return o.outer - aside;
    if (beyond >= o.outer)
        return 0;
    const int64_t square = (int64_t)beyond * beyond + (int64_t)aside * aside;
    if (square < ROOTS * FINE)
        return o.outer - roots[square >> FINE_BITS];
    /* Near a large circle, the distance from it is the difference of squares over the diameter. */
    const int64_t inside = ((int64_t)o.outer * o.outer - square) >> FINE_BITS;
    if (inside <= 0)
        return 0;
    return inside > 2 * o.outer ? FINE : (int)(inside * o.gain >> 24);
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
        const int32_t beyond = at < 0 ? -at : at - c->length;
        if (off >= c->rim.outer || (beyond > 0 && c->has_flat_ends))
            continue;
        int amount = pp_min(depth_in(c->rim, beyond, off), FINE);
        if (c->hole.outer)
            amount -= pp_clamp(depth_in(c->hole, beyond, off), 0, FINE);
        if (amount > 0)
            cover(&row[x], c->solid, (c->alpha * (uint32_t)amount + FINE / 2) >> FINE_BITS);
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
    const pp_rect clip = canvas->clip;
    const int outer = c->rim.outer;
    const int left = pp_min(c->from.x, to.x), right = pp_max(c->from.x, to.x);
    const int top = pp_max((pp_min(c->from.y, to.y) - outer + FINE / 2) >> FINE_BITS, clip.y);
    const int bottom =
        pp_min((pp_max(c->from.y, to.y) + outer + FINE / 2) >> FINE_BITS, clip.y + clip.height);
    const bool slants = right - left > 2 * FINE && pp_abs(to.y - c->from.y) > 2 * FINE;
    const int64_t slope = slants ? (int64_t)(to.x - c->from.x) * PP_ONE / (to.y - c->from.y) : 0;
    const int64_t spread = (slope < 0 ? -slope : slope) * outer >> 16;
    int work = 0;
    for (int y = top; y < bottom; y++) {
        int64_t low = left, high = right;
        if (slants) {
            const int64_t middle = c->from.x + (slope * (y * FINE + FINE / 2 - c->from.y) >> 16);
            low = middle - spread > low ? middle - spread : low;
            high = middle + spread < high ? middle + spread : high;
        }
        const int first = pp_max(pp_saturate((low - outer + FINE / 2) >> FINE_BITS), clip.x);
        const int end =
            pp_min(pp_saturate((high + outer + FINE / 2) >> FINE_BITS), clip.x + clip.width);
        if (first < end)
            stroke_row((uint32_t *)canvas->pixels + (ptrdiff_t)y * (canvas->pitch / 4), c, y, first,
                       end);
        work += 2 + pp_max(end - first, 0);
    }
    return work;
}

static int radius_of(double width)
{
    return width < 2 * LARGEST_RADIUS ? (int)(width * (FINE / 2.0)) : LARGEST_RADIUS * FINE;
}

int pp_draw_stroke(pp_canvas *canvas, pp_stroke stroke)
{
    pp_stroke *s = &stroke;
    const int radius = radius_of(s->width), margin = (radius >> FINE_BITS) + 2;
    if (!cut(&s->from_x, &s->from_y, &s->to_x, &s->to_y, -margin, canvas->width + margin) ||
        !cut(&s->from_y, &s->from_x, &s->to_y, &s->to_x, -margin, canvas->height + margin) ||
        !(fabs(s->from_x) + fabs(s->to_x) + fabs(s->from_y) + fabs(s->to_y) <
          8.0 * PP_MAX_CANVAS_SIDE))
        return 0;
    if (!reciprocals[1])
        make_tables();
    const pp_vec end = {(int)(s->to_x * FINE), (int)(s->to_y * FINE)};
    capsule c = {.from = {(int)(s->from_x * FINE), (int)(s->from_y * FINE)},
                 .direction = {PP_ONE, 0},
                 .rim = outline_of(radius),
                 .hole = s->hollow > 0 ? outline_of(radius_of(s->hollow)) : (outline){0, 0},
                 .solid = s->color,
                 .has_flat_ends = s->has_flat_ends};
    /* A line thinner than a pixel is a fainter one. */
    c.alpha = (s->color >> 24) * (uint32_t)pp_clamp(2 * radius, 0, FINE) >> FINE_BITS;
    const int64_t across = end.x - c.from.x, down = end.y - c.from.y;
    const double length = sqrt((double)(across * across + down * down));
    c.length = (int32_t)length;
    if (c.length > 0) {
        const double unit = PP_ONE / length;
        c.direction = (pp_vec){(int32_t)((double)across * unit), (int32_t)((double)down * unit)};
    }
    return 40 + stroke_rows(canvas, &c, end);
}
