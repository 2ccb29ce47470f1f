/* Ellipses, rings and arcs. */
#include "oval.h"

#include "../maths/wide.h"
#include "brush.h"
#include "divide.h"

#include <protoplay/draw.h>

/* Up to this size the test of a pixel fits in 64 bits. */
enum { MOST_EXACT = 32767 };

/* A reach and a rise are in half pixels, from the middle of the box to the centre of a pixel. */
PPI_INLINE int32_t exact_reach(int32_t width, int32_t height, int32_t rise, int32_t guess)
{
    /* The 5 takes off the pixels that would stand out as corners on a small circle. */
    const int32_t least = pp_min(width, height), height_squared = height * height;
    const int64_t room = (int64_t)(width * width) * (height_squared - rise * rise) -
                         (least >= 3 ? 5 * (int64_t)(least * least) : 0);
    int32_t reach = guess | (~width & 1);
    while (reach > 1 && (int64_t)(reach * reach) * height_squared > room)
        reach -= 2;
    while ((int64_t)((reach + 2) * (reach + 2)) * height_squared <= room)
        reach += 2;
    return reach;
}

__attribute__((noinline)) static int64_t vast_reach(int64_t width, int64_t height, int64_t rise)
{
    for (; height >> 32; height >>= 1)
        rise >>= 1;
    const uint64_t sine = ((uint64_t)rise << 31) / (uint64_t)height;
    const int64_t cosine = ppi_square_root((UINT64_C(1) << 62) - sine * sine);
    return ((width >> 16) * cosine + ((width & 0xffff) * cosine >> 16)) >> 15;
}

PPI_INLINE int64_t inset_of(ppi_oval *oval, int64_t y)
{
    const ppi_area *box = &oval->area;
    const int64_t width = box->right - box->left, height = box->bottom - box->top;
    if (y < box->top || y >= box->bottom || width <= 0)
        return -1;
    const int64_t rise = 2 * y + 1 - box->top - box->bottom;
    if (width > MOST_EXACT || height > MOST_EXACT) {
        const int64_t reach = vast_reach(width, height, rise < 0 ? -rise : rise);
        return (width - (reach ? reach : 1)) / 2;
    }
    oval->reach = exact_reach((int32_t)width, (int32_t)height, (int32_t)rise, oval->reach);
    return (width - 1 - oval->reach) / 2;
}

int64_t ppi_oval_inset(ppi_oval *oval, int64_t y) { return inset_of(oval, y); }

ppi_area ppi_oval_area(const pp_canvas *canvas, int x, int y, int radius_x, int radius_y)
{
    ppi_area area = ppi_zoomed_area(canvas, (int64_t)x - radius_x, (int64_t)y - radius_y,
                                    2 * (int64_t)radius_x + 1, 2 * (int64_t)radius_y + 1);
    area.right += area.right == area.left;
    area.bottom += area.bottom == area.top;
    return area;
}

/* ---- Sectors ---- */

typedef struct {
    int left, right;
} stretch;

typedef struct {
    pp_vec from, to; /* directions */
    bool is_whole, is_over_half;
} sector;

static sector sector_of(pp_angle from, pp_angle sweep)
{
    const uint32_t size = (uint32_t)pp_abs(sweep);
    const uint32_t start = (uint32_t)from + (sweep < 0 ? (uint32_t)sweep : 0);
    return (sector){pp_vec_from_angle((pp_angle)(start % PP_ONE), PP_ONE),
                    pp_vec_from_angle((pp_angle)((start + size) % PP_ONE), PP_ONE), size >= PP_ONE,
                    size > PP_HALF};
}

/* The line through the middle in one direction, followed down from row to row. */
typedef struct {
    int64_t x; /* the first pixel on its right; for a level line, positive on its clockwise side */
    int32_t step, rest, error, height;
    bool has_right_side; /* what is within half a turn clockwise of it lies on its right */
} radius_line;

/* A centre on the line counts as on its right, or below, so sectors that meet leave no gap and no
 * overlap. */
static radius_line line_along(pp_vec way, const ppi_area *box, int y)
{
    const int64_t rise = 2 * (int64_t)y + 1 - box->top - box->bottom;
    if (way.y == 0)
        return (radius_line){
            .x = way.x > 0 ? rise + 1 : -rise, .step = 2 * pp_sign(way.x), .error = -1};
    const int32_t height = 2 * pp_abs(way.y), width = 2 * way.x * pp_sign(way.y);
    const int64_t sum = width / 2 * rise + height / 2 * (box->left + box->right + 1) - 1;
    const int64_t x = ppi_divide_down(sum, height);
    const int32_t step = (int32_t)ppi_divide_down(width, height);
    return (radius_line){
        x, step, width - step * height, (int32_t)(sum - x * height) - height, height, way.y < 0};
}

PPI_INLINE void step_down(radius_line *line)
{
    line->error += line->rest;
    const bool carries = line->error >= 0;
    line->error -= carries ? line->height : 0;
    line->x += line->step + carries;
}

/* What is left of a row on the line's clockwise side, or on the other. */
PPI_INLINE stretch cut(stretch row, const radius_line *line, bool clockwise)
{
    if (line->height == 0)
        row.right = (line->x > 0) == clockwise ? row.right : row.left;
    else if (line->has_right_side == clockwise)
        row.left = pp_max(row.left, pp_saturate(line->x));
    else
        row.right = pp_min(row.right, pp_saturate(line->x));
    return row;
}

/* ---- Painting ---- */

/* Paints the part of a row that is inside the ellipse and outside its hole, if it has one. */
PPI_INLINE void paint_ring_row(const ppi_brush *brush, int y, stretch row, stretch hole)
{
    const int first_end = pp_min(hole.left, row.right), second_start = pp_max(hole.right, row.left);
    if (row.left < first_end)
        ppi_paint_row(brush, y, row.left, first_end);
    if (second_start < row.right)
        ppi_paint_row(brush, y, second_start, row.right);
}

static stretch inset_by(const ppi_area *box, int64_t inset)
{
    return (stretch){pp_saturate(box->left + inset), pp_saturate(box->right - inset)};
}

/* The hole never reaches the ellipse's outermost pixels, so a ring has no gaps. */
PPI_INLINE int64_t hole_inset(ppi_oval *oval, ppi_oval *hole, int y, int64_t inset, int thickness)
{
    const bool is_upper = 2 * (int64_t)y + 1 < oval->area.top + oval->area.bottom;
    int64_t least = inset_of(oval, is_upper ? y - 1 : y + 1);
    if (least < 0)
        return -1;
    least += least == inset;
    if (thickness == 1)
        return least;
    const int64_t inner = inset_of(hole, y);
    if (inner < 0)
        return -1;
    return inner + thickness > least ? inner + thickness : least;
}

/* A thickness of 0 fills it. */
static void paint_oval(const pp_canvas *canvas, ppi_area area, int thickness, const sector *part,
                       pp_color color)
{
    ppi_brush brush;
    if (!ppi_brush_start(&brush, canvas, color))
        return;
    const ppi_box box = ppi_box_within(&brush.clip, area.left, area.top, area.right, area.bottom);
    if (ppi_box_is_empty(&box))
        return;
    ppi_oval oval = {area, 0};
    ppi_oval hole = {{area.left + thickness, area.top + thickness, area.right - thickness,
                      area.bottom - thickness},
                     0};
    const bool is_cut = part && !part->is_whole;
    radius_line from = {0}, to = {0};
    if (is_cut) {
        from = line_along(part->from, &area, box.top);
        to = line_along(part->to, &area, box.top);
    }
    for (int y = box.top; y < box.bottom; y++) {
        const int64_t inset = inset_of(&oval, y);
        const int64_t inner = thickness ? hole_inset(&oval, &hole, y, inset, thickness) : -1;
        const stretch row = inset_by(&area, inset);
        stretch gap = inset_by(&area, inner);
        if (inner < 0 || gap.left >= gap.right)
            gap = (stretch){row.right, row.right};
        if (!is_cut) {
            paint_ring_row(&brush, y, row, gap);
            continue;
        }
        if (part->is_over_half)
            paint_ring_row(&brush, y, cut(row, &from, true), gap);
        paint_ring_row(&brush, y, cut(cut(row, &from, !part->is_over_half), &to, false), gap);
        step_down(&from);
        step_down(&to);
    }
}

void pp_fill_ellipse(pp_canvas *canvas, int x, int y, int radius_x, int radius_y, pp_color color)
{
    if (radius_x >= 0 && radius_y >= 0)
        paint_oval(canvas, ppi_oval_area(canvas, x, y, radius_x, radius_y), 0, NULL, color);
}

void pp_draw_ellipse(pp_canvas *canvas, int x, int y, int radius_x, int radius_y, pp_color color)
{
    if (radius_x >= 0 && radius_y >= 0)
        paint_oval(canvas, ppi_oval_area(canvas, x, y, radius_x, radius_y), ppi_line_width(canvas),
                   NULL, color);
}

void pp_fill_arc(pp_canvas *canvas, int x, int y, int radius, pp_angle from, pp_angle sweep,
                 pp_color color)
{
    const sector part = sector_of(from, sweep);
    if (radius >= 0)
        paint_oval(canvas, ppi_oval_area(canvas, x, y, radius, radius), 0, &part, color);
}

void pp_draw_arc(pp_canvas *canvas, int x, int y, int radius, pp_angle from, pp_angle sweep,
                 pp_color color)
{
    const sector part = sector_of(from, sweep);
    if (radius >= 0)
        paint_oval(canvas, ppi_oval_area(canvas, x, y, radius, radius), ppi_line_width(canvas),
                   &part, color);
}
