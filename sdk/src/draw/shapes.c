/* Rectangles and circles. */
#include "../maths/wide.h"
#include "brush.h"

#include <protoplay/draw.h>

/* Up to this radius a circle's edge is found by stepping; beyond it, steps could be too many. */
enum { SMALL_RADIUS = 512 };

void pp_clear(pp_canvas *canvas, pp_color color)
{
    const bool narrow = canvas->format == PP_RGB565;
    const uint32_t pixel = ppi_premultiply(color);
    const ppi_brush brush = {canvas,
                             ppi_clip_of(canvas),
                             narrow ? PPI_SET_565 : PPI_SET_32,
                             narrow ? ppi_to_565(pixel) : pixel,
                             {0, 0}};
    if (!ppi_box_is_empty(&brush.clip))
        ppi_paint_box(&brush, &brush.clip);
}

void pp_draw_pixel(pp_canvas *canvas, int x, int y, pp_color color)
{
    ppi_brush brush;
    const int left = pp_saturate((int64_t)x - canvas->camera.x);
    const int top = pp_saturate((int64_t)y - canvas->camera.y);
    if (ppi_brush_start(&brush, canvas, color) && left >= brush.clip.left &&
        left < brush.clip.right && top >= brush.clip.top && top < brush.clip.bottom)
        ppi_paint_pixel(&brush, ppi_pixel_address(canvas, left, top));
}

void pp_fill_rect(pp_canvas *canvas, int x, int y, int width, int height, pp_color color)
{
    ppi_brush brush;
    const int64_t left = (int64_t)x - canvas->camera.x, top = (int64_t)y - canvas->camera.y;
    if (ppi_brush_start(&brush, canvas, color))
        ppi_paint_clipped(&brush, left, top, left + width, top + height);
}

void pp_draw_rect(pp_canvas *canvas, int x, int y, int width, int height, pp_color color)
{
    ppi_brush brush;
    if (width <= 2 || height <= 2) {
        pp_fill_rect(canvas, x, y, width, height, color);
    } else if (ppi_brush_start(&brush, canvas, color)) {
        const int64_t left = (int64_t)x - canvas->camera.x, right = left + width;
        const int64_t top = (int64_t)y - canvas->camera.y, bottom = top + height;
        ppi_paint_clipped(&brush, left, top, right, top + 1);
        ppi_paint_clipped(&brush, left, top + 1, left + 1, bottom - 1);
        ppi_paint_clipped(&brush, right - 1, top + 1, right, bottom - 1);
        ppi_paint_clipped(&brush, left, bottom - 1, right, bottom);
    }
}

/* How far a circle reaches sideways on the row `rise` from its middle; -1 beyond its top.
 * It holds the pixels with x^2 + y^2 < radius^2 + radius, and the one in the middle. */
static int reach_at(int radius, uint32_t rise, int guess)
{
    if (rise > (uint32_t)radius)
        return -1;
    if (radius > SMALL_RADIUS)
        return (int)ppi_square_root((uint64_t)radius * radius + radius - 1 - (uint64_t)rise * rise);
    const int room = radius * radius + radius - 1 - (int)(rise * rise);
    int reach = pp_max(guess, 0);
    while (reach > 0 && reach * reach > room)
        reach--;
    while ((reach + 1) * (reach + 1) <= room)
        reach++;
    return reach;
}

/* The middles of a round shape's corners; they are all the same pixel for a circle. */
typedef struct {
    int64_t left, top, right, bottom;
} corners;

static void paint_round(const ppi_brush *brush, const corners *at, int radius, bool hollow)
{
    const ppi_box box = ppi_box_within(&brush->clip, at->left - radius, at->top - radius,
                                       at->right + radius + 1, at->bottom + radius + 1);
    if (ppi_box_is_empty(&box))
        return;
    int reach = 0;
    for (int y = box.top; y < box.bottom; y++) {
        if (y >= at->top && y < at->bottom) {
            /* Between a rectangle's corners, every row is the same. */
            const ppi_box straight = {box.left, y, box.right,
                                      ppi_clamp_wide(at->bottom, y, box.bottom)};
            ppi_paint_box(brush, &straight);
            y = straight.bottom - 1;
            continue;
        }
        const uint32_t rise = y < at->top      ? (uint32_t)(at->top - y)
                              : y > at->bottom ? (uint32_t)(y - at->bottom)
                                               : 0;
        reach = reach_at(radius, rise, reach);
        const int left = pp_saturate(at->left - reach), right = pp_saturate(at->right + reach + 1);
        const int hole = hollow ? pp_min(reach_at(radius, rise + 1, reach), reach - 1) : -1;
        if (hole < 0) {
            ppi_paint_row(brush, y, left, right);
        } else {
            ppi_paint_row(brush, y, left, pp_saturate(at->left - hole));
            ppi_paint_row(brush, y, pp_saturate(at->right + hole + 1), right);
        }
    }
}

void pp_fill_round_rect(pp_canvas *canvas, int x, int y, int width, int height, int radius,
                        pp_color color)
{
    ppi_brush brush;
    if (width <= 0 || height <= 0 || !ppi_brush_start(&brush, canvas, color))
        return;
    radius = pp_clamp(radius, 0, (pp_min(width, height) - 1) / 2);
    const int64_t left = (int64_t)x - canvas->camera.x, top = (int64_t)y - canvas->camera.y;
    const corners at = {left + radius, top + radius, left + width - 1 - radius,
                        top + height - 1 - radius};
    paint_round(&brush, &at, radius, false);
}

static void paint_circle(const pp_canvas *canvas, int x, int y, int radius, pp_color color,
                         bool hollow)
{
    ppi_brush brush;
    const int64_t left = (int64_t)x - canvas->camera.x, top = (int64_t)y - canvas->camera.y;
    if (radius >= 0 && ppi_brush_start(&brush, canvas, color))
        paint_round(&brush, &(corners){left, top, left, top}, radius, hollow);
}

void pp_fill_circle(pp_canvas *canvas, int x, int y, int radius, pp_color color)
{
    paint_circle(canvas, x, y, radius, color, false);
}

void pp_draw_circle(pp_canvas *canvas, int x, int y, int radius, pp_color color)
{
    paint_circle(canvas, x, y, radius, color, true);
}
