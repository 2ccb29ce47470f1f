#include "paint.h"

/* `cover` is from 0 to FINE. What is painted on is opaque. */
static inline void blend(uint32_t *pixel, pp_color color, int cover)
{
    const uint32_t alpha = ((color >> 24) + 1) * (uint32_t)cover >> FINE_BITS, rest = 256 - alpha;
    const uint32_t outer = ((color & 0xff00ff) * alpha + (*pixel & 0xff00ff) * rest) >> 8;
    const uint32_t green = ((color & 0xff00) * alpha + (*pixel & 0xff00) * rest) >> 8;
    *pixel = 0xff000000u | (outer & 0xff00ff) | (green & 0xff00);
}

static pp_vec turned(pp_vec vector) { return (pp_vec){vector.y, vector.x}; }

/* For a line no steeper than a diagonal: a span across it at each pixel along it. */
static void paint_spans(uint32_t *pixels, pp_vec strides, pp_rect clip, pp_vec from, pp_vec to,
                        int width, pp_color color)
{
    if (from.x > to.x) {
        const pp_vec other = from;
        from = to, to = other;
    }
    const int first = pp_max((from.x + FINE / 2) >> FINE_BITS, clip.x);
    const int end = pp_min((to.x + FINE / 2) >> FINE_BITS, clip.x + clip.width);
    if (first >= end)
        return;
    const pp_fixed slope = pp_div(to.y - from.y, to.x - from.x);
    /* The square root of 1 + slope * slope, nearly. */
    const int half = pp_mul(width, PP_ONE + pp_mul(pp_mul(slope, slope), PP_FIX(0.43))) / 2;
    int64_t exact = (int64_t)from.y * PP_ONE + ((int64_t)first * FINE + FINE / 2 - from.x) *
                                                   (to.y - from.y) / (to.x - from.x) * PP_ONE;
    for (int x = first; x < end; x++, exact += slope * FINE) {
        const int middle = (int)(exact >> 16);
        const int top = pp_max(middle - half, clip.y * FINE);
        const int bottom = pp_min(middle + half, (clip.y + clip.height) * FINE);
        for (int y = top >> FINE_BITS; y * FINE < bottom && top < bottom; y++)
            blend(pixels + x * strides.x + y * strides.y, color,
                  pp_min(bottom, (y + 1) * FINE) - pp_max(top, y * FINE));
    }
}

void paint_line(pp_canvas *canvas, pp_vec from, pp_vec to, int width, pp_color color)
{
    const pp_rect clip = canvas->clip;
    const pp_vec strides = {1, canvas->pitch / 4};
    if (pp_abs(to.x - from.x) >= pp_abs(to.y - from.y))
        paint_spans(canvas->pixels, strides, clip, from, to, width, color);
    else
        paint_spans(canvas->pixels, turned(strides),
                    (pp_rect){clip.y, clip.x, clip.height, clip.width}, turned(from), turned(to),
                    width, color);
}

static bool is_inside(pp_vec pixel, pp_rect clip)
{
    return (uint32_t)(pixel.x - clip.x) < (uint32_t)clip.width &&
           (uint32_t)(pixel.y - clip.y) < (uint32_t)clip.height;
}

void paint_thread(pp_canvas *canvas, pp_vec from, pp_vec to, pp_color color)
{
    if (!is_inside(from, canvas->clip) || !is_inside(to, canvas->clip)) {
        pp_draw_line(canvas, from.x, from.y, to.x, to.y, color);
        return;
    }
    const int row = canvas->pitch / 4, across = pp_abs(to.x - from.x), down = pp_abs(to.y - from.y);
    const int sideways = pp_sign(to.x - from.x), upright = pp_sign(to.y - from.y) * row;
    const int run = pp_max(across, down), rise = pp_min(across, down);
    const int along = across >= down ? sideways : upright;
    uint32_t *pixel = (uint32_t *)canvas->pixels + (ptrdiff_t)from.y * row + from.x;
    for (int i = 0, error = run / 2; i < run; i++) {
        *pixel = color;
        error -= rise;
        pixel += error < 0 ? sideways + upright : along;
        error += error < 0 ? run : 0;
    }
    *pixel = color;
}

void paint_dashes(pp_canvas *canvas, pp_vec from, pp_vec to, int width, pp_color color)
{
    enum { MOST_DASHES = 1000 };
    const int64_t dashes = pp_distance(from, to) / (8 * pp_max(width, FINE));
    const int parts = 2 * pp_min(pp_saturate(dashes), MOST_DASHES) + 1;
    const pp_vec whole = pp_vec_sub(to, from);
    for (int i = 0; i < parts; i += 2)
        paint_line(canvas, pp_vec_add(from, pp_vec_scale(whole, PP_FIX(i) / parts)),
                   pp_vec_add(from, pp_vec_scale(whole, PP_FIX(i + 1) / parts)), width, color);
}

/* Squares are kept in sixteenths of a pixel, so that they fit in 32 bits. */
enum { COARSER = FINE_BITS - 4 };

typedef struct {
    int32_t square, gain;
} circle;

static circle circle_of(int radius)
{
    const int r = pp_max(radius >> COARSER, 1);
    return (circle){r * r, (FINE << COARSER) / (2 * r)};
}

/* Near a circle, the distance from it is the difference of the squares over twice the radius. */
static inline int cover_of(circle c, int32_t square)
{
    return pp_clamp(FINE / 2 + ((c.square - square) * c.gain >> FINE_BITS), 0, FINE);
}

void paint_ring(pp_canvas *canvas, pp_vec center, int inner, int outer, pp_color color)
{
    const int reach = (outer >> FINE_BITS) + 1;
    const pp_rect box = pp_rect_intersection(
        canvas->clip, (pp_rect){(center.x >> FINE_BITS) - reach, (center.y >> FINE_BITS) - reach,
                                2 * reach + 1, 2 * reach + 1});
    if (box.width == 0)
        return;
    const circle rim = circle_of(outer), hole = circle_of(inner);
    for (int y = box.y; y < box.y + box.height; y++) {
        uint32_t *row = (uint32_t *)canvas->pixels + (ptrdiff_t)y * (canvas->pitch / 4);
        const int down = (y * FINE + FINE / 2 - center.y) >> COARSER;
        for (int x = box.x; x < box.x + box.width; x++) {
            const int across = (x * FINE + FINE / 2 - center.x) >> COARSER;
            const int32_t square = across * across + down * down;
            const int cover = cover_of(rim, square) - (inner > 0 ? cover_of(hole, square) : 0);
            if (cover > 0)
                blend(&row[x], color, cover);
        }
    }
}

void paint_disc(pp_canvas *canvas, pp_vec center, int radius, pp_color color)
{
    paint_ring(canvas, center, 0, radius, color);
}

void paint_chevron(pp_canvas *canvas, pp_vec tip, pp_angle heading, int size, int width,
                   pp_color color)
{
    for (int side = -1; side <= 1; side += 2) {
        const pp_vec arm = pp_vec_from_angle(heading + side * PP_DEGREES(140), size);
        paint_line(canvas, tip, pp_vec_add(tip, arm), width, color);
    }
}
