/* Ellipses, rings and arcs. */
#include "oval.h"

#include "../maths/wide.h"
#include "brush.h"
#include "divide.h"

#include <protoplay/draw.h>

/* Up to this size the test of a pixel fits in 64 bits. */
enum { MOST_EXACT = 32767 };

/* A reach and a rise are in half pixels, from the middle of the box to the centre of a pixel. */
static int32_t exact_reach(int32_t width, int32_t height, int32_t rise, int32_t guess)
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

static int64_t vast_reach(int64_t width, int64_t height, int64_t rise)
{
    for (; height >> 32; height >>= 1)
        rise >>= 1;
    const uint64_t sine = ((uint64_t)rise << 31) / (uint64_t)height;
    const int64_t cosine = ppi_square_root((UINT64_C(1) << 62) - sine * sine);
    return ((width >> 16) * cosine + ((width & 0xffff) * cosine >> 16)) >> 15;
}

int64_t ppi_oval_inset(ppi_oval *oval, int64_t y)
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

static pp_vec reversed(pp_vec way) { return (pp_vec){-way.x, -way.y}; }

/* What is left of a row within half a turn clockwise of `way`. A centre on the dividing line goes
 * to the side on its right, or below, so sectors that meet leave no gap and no overlap. */
static stretch cut(stretch row, pp_vec way, const ppi_area *box, int y)
{
    const bool takes_line = way.y < 0 || (way.y == 0 && way.x > 0);
    /* The pixel x is in if 2 * way.y * x is less than this. */
    const int64_t bound = way.x * (2 * (int64_t)y + 1 - box->top - box->bottom) +
                          way.y * (box->left + box->right - 1) + takes_line;
    if (way.y > 0)
        row.right = pp_min(row.right, pp_saturate(-ppi_divide_down(-bound, 2 * (int64_t)way.y)));
    else if (way.y < 0)
        row.left = pp_max(row.left, pp_saturate(ppi_divide_down(-bound, -2 * (int64_t)way.y) + 1));
    else if (bound <= 0)
        row.right = row.left;
    return row;
}

/* ---- Painting ---- */

/* Paints the part of a row that is inside the ellipse and outside its hole, if it has one. */
static void paint_ring_row(const ppi_brush *brush, const ppi_area *box, int y, int64_t inset,
                           int64_t hole_inset, stretch within)
{
    const int left = pp_max(pp_saturate(box->left + inset), within.left);
    const int right = pp_min(pp_saturate(box->right - inset), within.right);
    if (hole_inset < 0 || box->left + hole_inset >= box->right - hole_inset) {
        ppi_paint_row(brush, y, left, right);
        return;
    }
    ppi_paint_row(brush, y, left, pp_min(pp_saturate(box->left + hole_inset), right));
    ppi_paint_row(brush, y, pp_max(pp_saturate(box->right - hole_inset), left), right);
}

/* The hole never reaches the ellipse's outermost pixels, so a ring has no gaps. */
static int64_t hole_inset(ppi_oval *oval, ppi_oval *hole, int y, int64_t inset, int thickness)
{
    const bool is_upper = 2 * (int64_t)y + 1 < oval->area.top + oval->area.bottom;
    int64_t least = ppi_oval_inset(oval, is_upper ? y - 1 : y + 1);
    if (least < 0)
        return -1;
    least += least == inset;
    if (thickness == 1)
        return least;
    const int64_t inner = ppi_oval_inset(hole, y);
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
    const stretch all = {box.left, box.right};
    for (int y = box.top; y < box.bottom; y++) {
        const int64_t inset = ppi_oval_inset(&oval, y);
        const int64_t inner = thickness ? hole_inset(&oval, &hole, y, inset, thickness) : -1;
        if (!part || part->is_whole) {
            paint_ring_row(&brush, &area, y, inset, inner, all);
            continue;
        }
        stretch row = cut(all, part->from, &area, y);
        if (part->is_over_half) {
            paint_ring_row(&brush, &area, y, inset, inner, row);
            row = cut(all, reversed(part->from), &area, y);
        }
        paint_ring_row(&brush, &area, y, inset, inner, cut(row, reversed(part->to), &area, y));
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
