/* Gradients. Colours are mixed premultiplied, so one that fades to nothing has no dark fringe. */
#include "brush.h"
#include "oval.h"
#include "ramp.h"

#include <protoplay/draw.h>

#include <string.h>

/* `share` is how far a pixel is from `from` towards `to`, with 48 bits of fraction. */
static ppi_color_ramp ramp_between(pp_color from, pp_color to, ppi_ramp share)
{
    ppi_color_ramp ramp;
    for (int i = 0; i < 4; i++) {
        const int32_t start = ppi_ramp_channel(ppi_premultiply(from), i);
        const uint64_t rise =
            (uint64_t)((ppi_ramp_channel(ppi_premultiply(to), i) - start) / PP_ONE);
        ramp.channels[i] = (ppi_ramp){((uint64_t)start << 32) + rise * share.origin,
                                      rise * share.across, rise * share.down};
    }
    return ramp;
}

/* From 0 at the area's hindmost pixel to 1 at its foremost. */
static ppi_ramp share_along(const ppi_area *area, pp_vec way)
{
    const int64_t length = (area->right - 1 - area->left) * pp_abs(way.x) +
                           (area->bottom - 1 - area->top) * pp_abs(way.y);
    if (length == 0)
        return (ppi_ramp){0, 0, 0};
    const uint64_t across = (uint64_t)(way.x * (INT64_C(1) << 46) / length) * 4;
    const uint64_t down = (uint64_t)(way.y * (INT64_C(1) << 46) / length) * 4;
    const uint64_t x = (uint64_t)(way.x < 0 ? area->right - 1 : area->left);
    const uint64_t y = (uint64_t)(way.y < 0 ? area->bottom - 1 : area->top);
    return (ppi_ramp){0 - x * across - y * down, across, down};
}

static void paint_even_rows(const pp_canvas *canvas, const ppi_color_ramp *ramp, ppi_box box)
{
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t color;
        ppi_brush brush;
        ppi_ramp_colors(&color, ramp, box.left, y, 1);
        if (ppi_brush_start_premultiplied(&brush, canvas, color))
            ppi_paint_row(&brush, y, box.left, box.right);
    }
}

static void paint_even_columns(const pp_canvas *canvas, const ppi_color_ramp *ramp, ppi_box box)
{
    uint32_t colors[PPI_RAMP_RUN];
    for (int x = box.left, count; x < box.right; x += count) {
        count = ppi_ramp_run(x, box.right);
        ppi_ramp_colors(colors, ramp, x, box.top, count);
        for (int y = box.top; y < box.bottom; y++)
            ppi_blend_colors(canvas, ppi_pixel_address(canvas, x, y), colors, count);
    }
}

/* The same, if nothing shows through. */
static void copy_first_row(const pp_canvas *canvas, const ppi_color_ramp *ramp, ppi_box box)
{
    ppi_paint_ramp(canvas, ramp, true, box.top, box.left, box.right);
    uint8_t *first = ppi_pixel_address(canvas, box.left, box.top);
    const int halves = (box.right - box.left) * (canvas->format == PP_RGB565 ? 1 : 2);
    for (int y = 1; y < box.bottom - box.top; y++)
        memcpy(first + (ptrdiff_t)y * canvas->pitch, first, (size_t)halves * 2);
}

void pp_fill_gradient(pp_canvas *canvas, int x, int y, int width, int height, pp_angle direction,
                      pp_color from, pp_color to)
{
    const ppi_area area = ppi_zoomed_area(canvas, x, y, width, height);
    const ppi_box clip = ppi_clip_of(canvas);
    const ppi_box box = ppi_box_within(&clip, area.left, area.top, area.right, area.bottom);
    if (ppi_box_is_empty(&box))
        return;
    const pp_vec way = {pp_cos(direction), pp_sin(direction)};
    const ppi_color_ramp ramp = ramp_between(from, to, share_along(&area, way));
    const bool is_opaque = (from & to) >> 24 == 255;
    if (way.x == 0)
        paint_even_rows(canvas, &ramp, box);
    else if (way.y == 0 && is_opaque && canvas->blend == PP_BLEND_ALPHA)
        copy_first_row(canvas, &ramp, box);
    else if (way.y == 0)
        paint_even_columns(canvas, &ramp, box);
    else
        for (int row = box.top; row < box.bottom; row++)
            ppi_paint_ramp(canvas, &ramp, is_opaque, row, box.left, box.right);
}

/* ---- Radial ---- */

/* A distance from the middle counts 128ths of one of the rings into which the circle is cut. */
enum { RING = 128, MOST_RINGS = 255 };

typedef struct {
    uint32_t colors[MOST_RINGS + 1];
    int rings;
    int64_t per_half_x, per_half_y; /* the distance of half a pixel, with 40 bits of fraction */
    ppi_area area;
} glow;

static uint32_t squared(int64_t distance)
{
    const uint32_t whole = (uint32_t)((distance < 0 ? -distance : distance) >> 40);
    return whole * whole;
}

/* Neighbours are in nearly the same ring, so stepping from one to the next spares a square root. */
static void color_row(const glow *g, uint32_t *colors, int x, int y, int count, int *last_ring)
{
    const uint32_t rise = squared((2 * y + 1 - g->area.top - g->area.bottom) * g->per_half_y);
    int64_t reach = (2 * x + 1 - g->area.left - g->area.right) * g->per_half_x;
    int ring = *last_ring;
    for (int i = 0; i < count; i++, reach += 2 * g->per_half_x) {
        /* (ring + 1/2)^2 is ring * (ring + 1) + 1/4. */
        const int square = (int)((rise + squared(reach) + RING * RING * 3 / 4) / (RING * RING));
        while (ring > 0 && ring * (ring - 1) >= square)
            ring--;
        while (ring * (ring + 1) < square)
            ring++;
        colors[i] = g->colors[pp_min(ring, g->rings)];
    }
    *last_ring = ring;
}

static void start_glow(glow *g, pp_color inner, pp_color outer)
{
    const int64_t width = g->area.right - g->area.left, height = g->area.bottom - g->area.top;
    g->rings = ppi_clamp_wide(8 * width, 1, MOST_RINGS);
    g->per_half_x = ((int64_t)g->rings * RING << 40) / width;
    g->per_half_y = ((int64_t)g->rings * RING << 40) / height;
    const ppi_ramp share = {0, (UINT64_C(1) << 48) / (uint32_t)g->rings, 0};
    const ppi_color_ramp ramp = ramp_between(inner, outer, share);
    ppi_ramp_colors(g->colors, &ramp, 0, 0, g->rings + 1);
}

void pp_fill_radial_gradient(pp_canvas *canvas, int x, int y, int radius, pp_color inner,
                             pp_color outer)
{
    ppi_oval oval = {ppi_oval_area(canvas, x, y, radius, radius), 0};
    const ppi_area area = oval.area;
    const ppi_box clip = ppi_clip_of(canvas);
    const ppi_box box = ppi_box_within(&clip, area.left, area.top, area.right, area.bottom);
    if (radius < 0 || ppi_box_is_empty(&box))
        return;
    glow g;
    g.area = area;
    start_glow(&g, inner, outer);
    uint32_t colors[PPI_RAMP_RUN];
    int ring = g.rings;
    for (int row = box.top; row < box.bottom; row++) {
        /* The row as far below the middle as this one is above it has the same colours. */
        const int twin = pp_saturate(area.top + area.bottom - 1 - row);
        if (twin >= box.top && twin < row)
            continue;
        const int64_t inset = ppi_oval_inset(&oval, row);
        const int right = pp_min(pp_saturate(area.right - inset), box.right);
        for (int at = pp_max(pp_saturate(area.left + inset), box.left), count; at < right;
             at += count) {
            count = pp_min(right - at, PP_COUNT(colors));
            color_row(&g, colors, at, row, count, &ring);
            ppi_blend_colors(canvas, ppi_pixel_address(canvas, at, row), colors, count);
            if (twin > row && twin < box.bottom)
                ppi_blend_colors(canvas, ppi_pixel_address(canvas, at, twin), colors, count);
        }
    }
}
