/* Lines and polygons. Each edge is entered where the clip begins, at the pixel that a walk from
 * its end would have reached, so clipping never moves it. */
#include "../maths/wide.h"
#include "brush.h"
#include "divide.h"
#include "wide_line.h"
#include "zoom.h"

#include <protoplay/draw.h>

typedef struct {
    int64_t x, y;
} point;

PPI_INLINE point on_canvas(const pp_canvas *canvas, pp_vec corner)
{
    if (!canvas->extra_zoom)
        return (point){(int64_t)corner.x - canvas->camera.x, (int64_t)corner.y - canvas->camera.y};
    /* The sums below have room for two points that are less than 2^32 apart. */
    return (point){pp_saturate(ppi_zoomed_x(canvas, corner.x)),
                   pp_saturate(ppi_zoomed_y(canvas, corner.y))};
}

/* ---- Lines ---- */

/* The part of a line that is in a box: `count` pixels from (x, y). */
typedef struct {
    int x, y, count;
    pp_vec along, aside; /* the step at every pixel, and the one taken as well now and then */
    uint32_t run, rise, error;
} walk;

PPI_INLINE bool steps_aside(walk *line)
{
    const bool aside = line->error >= line->run - line->rise;
    line->error += aside ? line->rise - line->run : line->rise;
    return aside;
}

/* For a line that is no steeper than a diagonal. */
static bool start_flat_walk(walk *line, point from, point to, const ppi_box *box)
{
    if (from.x > to.x) {
        const point other = from;
        from = to, to = other;
    }
    const int side = to.y < from.y ? -1 : 1;
    const ppi_box seen = ppi_box_within(box, from.x, side > 0 ? from.y : to.y, to.x + 1,
                                        (side > 0 ? to.y : from.y) + 1);
    if (ppi_box_is_empty(&seen))
        return false;
    line->run = (uint32_t)(to.x - from.x);
    line->rise = ppi_magnitude(to.y - from.y);

    /* After n pixels the line has stepped aside (n * rise + run / 2) / run times. */
    const uint32_t half = line->run / 2;
    uint64_t first = (uint64_t)(seen.left - from.x), end = (uint64_t)(seen.right - from.x);
    const uint64_t enters = (uint64_t)(side > 0 ? seen.top - from.y : from.y - seen.bottom + 1);
    const uint64_t leaves = enters + (uint64_t)(seen.bottom - seen.top);
    if (enters > 0) {
        const uint64_t n = ppi_divide(enters * line->run - half + line->rise - 1, line->rise);
        first = n > first ? n : first;
    }
    if (leaves <= line->rise) {
        const uint64_t n = ppi_divide(leaves * line->run - half + line->rise - 1, line->rise);
        end = n < end ? n : end;
    }
    if (first >= end)
        return false;
    const uint64_t sum = first * line->rise + half, steps = first ? ppi_divide(sum, line->run) : 0;
    line->error = (uint32_t)(sum - steps * line->run);
    line->x = (int)(from.x + (int64_t)first);
    line->y = (int)(from.y + side * (int64_t)steps);
    line->count = (int)(end - first);
    line->along = (pp_vec){1, 0};
    line->aside = (pp_vec){0, side};
    return true;
}

static bool start_walk(walk *line, point from, point to, const ppi_box *box)
{
    if (ppi_magnitude(to.x - from.x) >= ppi_magnitude(to.y - from.y))
        return start_flat_walk(line, from, to, box);
    const ppi_box turned = {box->top, box->left, box->bottom, box->right};
    if (!start_flat_walk(line, (point){from.y, from.x}, (point){to.y, to.x}, &turned))
        return false;
    const int x = line->y;
    line->y = line->x;
    line->x = x;
    line->along = (pp_vec){0, 1};
    line->aside = (pp_vec){line->aside.y, 0};
    return true;
}

/* The walk and the brush are copies, which no store can change, so they stay in registers. */
PPI_INLINE void paint_walk(ppi_brush brush, ppi_stroke stroke, walk line)
{
    const pp_canvas *canvas = brush.canvas;
    const ptrdiff_t size = canvas->format == PP_RGB565 ? 2 : 4;
    const ptrdiff_t along = line.along.x * size + line.along.y * canvas->pitch;
    const ptrdiff_t diagonal = along + line.aside.x * size + line.aside.y * canvas->pitch;
    uint8_t *address = ppi_pixel_address(canvas, line.x, line.y);
    brush.stroke = stroke;
    for (;;) {
        ppi_paint_pixel(&brush, address);
        if (--line.count == 0)
            break;
        address += steps_aside(&line) ? diagonal : along;
    }
}

static bool is_inside(point at, const ppi_box *box)
{
    return at.x >= box->left && at.x < box->right && at.y >= box->top && at.y < box->bottom;
}

/* What start_walk gives for a line that needs no clipping, as most do. */
PPI_INLINE walk whole_walk(pp_vec from, pp_vec to)
{
    const int across = pp_abs(to.x - from.x), down = pp_abs(to.y - from.y);
    const bool is_flat = across >= down, turns = is_flat ? from.x > to.x : from.y > to.y;
    const pp_vec start = turns ? to : from, end = turns ? from : to;
    const uint32_t run = (uint32_t)pp_max(across, down), rise = (uint32_t)pp_min(across, down);
    const pp_vec aside = {is_flat ? 0 : pp_sign(end.x - start.x),
                          is_flat ? pp_sign(end.y - start.y) : 0};
    return (walk){start.x, start.y, (int)run + 1, {is_flat, !is_flat}, aside, run, rise, run / 2};
}

static void paint_line(const ppi_brush *brush, point from, point to)
{
    walk line, clipped;
    if (is_inside(from, &brush->clip) && is_inside(to, &brush->clip))
        line = whole_walk((pp_vec){(int)from.x, (int)from.y}, (pp_vec){(int)to.x, (int)to.y});
    else if (start_walk(&clipped, from, to, &brush->clip))
        line = clipped;
    else
        return;
    if (brush->stroke == PPI_SET_565)
        paint_walk(*brush, PPI_SET_565, line);
    else if (brush->stroke == PPI_SET_32)
        paint_walk(*brush, PPI_SET_32, line);
    else
        paint_walk(*brush, brush->stroke, line);
}

static bool has_wide_lines(const pp_canvas *canvas)
{
    return !ppi_is_hairline(canvas) && ppi_line_width(canvas) > 1;
}

static void paint_wide_row(void *brush, int y, int left, int right)
{
    ppi_paint_row(brush, y, left, right);
}

static void paint_any_line(ppi_brush *brush, pp_vec from, pp_vec to)
{
    const pp_canvas *canvas = brush->canvas;
    if (has_wide_lines(canvas))
        ppi_walk_wide_line(canvas, from, to, &brush->clip, paint_wide_row, brush);
    else
        paint_line(brush, on_canvas(canvas, from), on_canvas(canvas, to));
}

void pp_draw_line(pp_canvas *canvas, int x0, int y0, int x1, int y1, pp_color color)
{
    ppi_brush brush;
    if (ppi_brush_start(&brush, canvas, color))
        paint_any_line(&brush, (pp_vec){x0, y0}, (pp_vec){x1, y1});
}

/* ---- Polygons ---- */

/* A polygon is drawn in bands of as many rows as this has room for, at a bit for each pixel.
 * So it may have any number of corners, and needs neither sorting nor the heap. */
enum { BAND_WORDS = 2 * (PP_MAX_CANVAS_SIDE / 32 + 1) };

typedef struct {
    ppi_box box;
    int row_words;
    uint32_t bits[BAND_WORDS];
} band;

static uint32_t *word_at(band *rows, int x, int y)
{
    return &rows->bits[(y - rows->box.top) * rows->row_words + ((x - rows->box.left) >> 5)];
}

static uint32_t bit_at(const band *rows, int x) { return 1u << ((x - rows->box.left) & 31); }

/* Flips, on each row, the bit of the first pixel whose centre is at or right of the edge. */
static void mark_crossings(band *rows, point from, point to)
{
    const point upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    const int top = ppi_clamp_wide(upper.y, rows->box.top, rows->box.bottom);
    const int bottom = ppi_clamp_wide(lower.y, rows->box.top, rows->box.bottom);
    if (top == bottom)
        return;
    const int64_t across = lower.x - upper.x, down = lower.y - upper.y, skipped = top - upper.y;
    const int64_t slope = ppi_divide_down(across, down), slope_rest = across - slope * down;

    /* x is upper.x + (across * (2 * skipped + 1) + down - 1) / (2 * down), taken in parts
     * because that product can need 65 bits. */
    const uint64_t rests = (uint64_t)slope_rest * (uint64_t)skipped;
    const uint64_t whole = ppi_divide(rests, (uint64_t)down);
    int64_t error = 2 * (int64_t)(rests - whole * (uint64_t)down) + across + down - 1;
    const int64_t more = ppi_divide_down(error, 2 * down);
    int64_t x = upper.x + slope * skipped + (int64_t)whole + more;
    error = (error - more * 2 * down) / 2 - down;

    for (int y = top; y < bottom; y++) {
        const int column = ppi_clamp_wide(x, rows->box.left, rows->box.right);
        *word_at(rows, column, y) ^= bit_at(rows, column);
        x += slope;
        error += slope_rest;
        if (error >= 0) {
            error -= down;
            x++;
        }
    }
}

static void mark_line(band *rows, point from, point to)
{
    walk line;
    if (!start_walk(&line, from, to, &rows->box))
        return;
    for (; line.count > 0; line.count--) {
        *word_at(rows, line.x, line.y) |= bit_at(rows, line.x);
        const bool aside = steps_aside(&line);
        line.x += line.along.x + aside * line.aside.x;
        line.y += line.along.y + aside * line.aside.y;
    }
}

static void mark_wide_row(void *user, int y, int left, int right)
{
    band *rows = user;
    for (int count; left < right; left += count) {
        const int skipped = (left - rows->box.left) & 31;
        count = pp_min(right - left, 32 - skipped);
        *word_at(rows, left, y) |= UINT32_MAX >> (32 - count) << skipped;
    }
}

static void mark_edge(band *rows, const pp_canvas *canvas, pp_vec from, pp_vec to, bool outline)
{
    if (!outline)
        mark_crossings(rows, on_canvas(canvas, from), on_canvas(canvas, to));
    else if (has_wide_lines(canvas))
        ppi_walk_wide_line(canvas, from, to, &rows->box, mark_wide_row, rows);
    else
        mark_line(rows, on_canvas(canvas, from), on_canvas(canvas, to));
}

/* By a de Bruijn sequence, since ARMv4 cannot count zeros. */
static int lowest_bit(uint32_t word)
{
    static const uint8_t places[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                       15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                       16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return places[(word & -word) * 0x077cb531u >> 27];
}

/* The bits are the pixels of an outline, or else the places where a filling starts or stops. */
static void paint_band_row(const ppi_brush *brush, band *rows, int y, bool outline)
{
    const uint32_t *words = word_at(rows, rows->box.left, y);
    uint32_t before = 0;
    int start = -1;
    for (int i = 0; i < rows->row_words; i++) {
        uint32_t changes = outline ? words[i] ^ (words[i] << 1 | before >> 31) : words[i];
        before = words[i];
        for (; changes; changes &= changes - 1) {
            const int x = rows->box.left + i * 32 + lowest_bit(changes);
            if (start >= 0)
                ppi_paint_row(brush, y, start, x);
            start = start >= 0 ? -1 : x;
        }
    }
}

static ppi_box bounds(const ppi_brush *brush, const pp_vec *corners, int count)
{
    pp_vec least = corners[0], most = corners[0];
    for (int i = 1; i < count; i++) {
        least = (pp_vec){pp_min(least.x, corners[i].x), pp_min(least.y, corners[i].y)};
        most = (pp_vec){pp_max(most.x, corners[i].x), pp_max(most.y, corners[i].y)};
    }
    const point from = on_canvas(brush->canvas, least), to = on_canvas(brush->canvas, most);
    const int pen = has_wide_lines(brush->canvas) ? ppi_line_width(brush->canvas) + 1 : 0;
    return ppi_box_within(&brush->clip, from.x - pen, from.y - pen, to.x + 1 + pen, to.y + 1 + pen);
}

static void paint_polygon(const ppi_brush *brush, const pp_vec *corners, int count, bool outline)
{
    const ppi_box box = bounds(brush, corners, count);
    if (ppi_box_is_empty(&box) || box.right - box.left > PP_MAX_CANVAS_SIDE)
        return;
    band rows;
    rows.box = box;
    rows.row_words = (box.right - box.left) / 32 + 1; /* with a bit for the right edge */
    const int height = BAND_WORDS / rows.row_words;
    for (; rows.box.top < box.bottom; rows.box.top += height) {
        rows.box.bottom = pp_min(rows.box.top + height, box.bottom);
        for (int i = 0; i < (rows.box.bottom - rows.box.top) * rows.row_words; i++)
            rows.bits[i] = 0;
        for (int i = 0, last = count - 1; i < count; last = i++)
            mark_edge(&rows, brush->canvas, corners[last], corners[i], outline);
        for (int y = rows.box.top; y < rows.box.bottom; y++)
            paint_band_row(brush, &rows, y, outline);
    }
}

void pp_fill_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color)
{
    ppi_brush brush;
    if (count >= 3 && ppi_brush_start(&brush, canvas, color))
        paint_polygon(&brush, corners, count, false);
}

void pp_draw_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color)
{
    ppi_brush brush;
    if (count < 1 || !ppi_brush_start(&brush, canvas, color))
        return;
    if (color < 0xff000000 || canvas->blend != PP_BLEND_ALPHA) {
        /* Lines drawn one by one would show darker where they meet. */
        paint_polygon(&brush, corners, count, true);
        return;
    }
    for (int i = 0, last = count - 1; i < count; last = i++)
        paint_any_line(&brush, corners[last], corners[i]);
}
