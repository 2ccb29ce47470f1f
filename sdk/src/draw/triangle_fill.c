/* A game's triangles: flat, shaded between their corners, or textured. */
#include "texture.h"
#include "triangle.h"
#include "zoom.h"

#include <protoplay/draw.h>

#define WHITE 0xffffffffu

/* More than a ramp's error, so that a centre on the line between two texels takes the second. */
enum { TEXEL_BIAS = 256 };

/* Returns false if the corner is so far off that no part of its triangle can show. */
static bool place_corner(const pp_canvas *canvas, pp_vec at, pp_vec *corner)
{
    const int64_t zoom = ppi_zoom_of(canvas), half = 1 << 27;
    const int64_t x = ((at.x * zoom + half) >> 28) + ppi_zoomed_x(canvas, 0) * PPI_SUBPIXELS;
    const int64_t y = ((at.y * zoom + half) >> 28) + ppi_zoomed_y(canvas, 0) * PPI_SUBPIXELS;
    *corner = (pp_vec){pp_saturate(x), pp_saturate(y)};
    return pp_max(pp_abs(corner->x), pp_abs(corner->y)) <= PPI_FARTHEST_CORNER;
}

static void fill_flat(const pp_canvas *canvas, ppi_triangle *triangle, pp_color color)
{
    ppi_brush brush;
    if (!ppi_brush_start(&brush, canvas, color))
        return;
    for (ppi_row row; ppi_triangle_next(triangle, &row);)
        ppi_paint_row(&brush, row.y, row.left, row.right);
}

static void fill_shaded(const pp_canvas *canvas, ppi_triangle *triangle, const uint32_t colors[3])
{
    ppi_color_ramp ramp;
    ppi_triangle_colors(triangle, colors, &ramp);
    const bool is_opaque = (colors[0] & colors[1] & colors[2]) >> 24 == 255;
    for (ppi_row row; ppi_triangle_next(triangle, &row);)
        ppi_paint_ramp(canvas, &ramp, is_opaque, row.y, row.left, row.right);
}

static bool leaves_texture(const pp_vertex *corners, const pp_image *texture)
{
    bool leaves = false;
    for (int i = 0; i < 3; i++)
        leaves |= (uint32_t)corners[i].texel.x > (uint32_t)texture->width << 16 ||
                  (uint32_t)corners[i].texel.y > (uint32_t)texture->height << 16;
    return leaves;
}

static void fill_textured(const pp_canvas *canvas, ppi_triangle *triangle, const uint32_t colors[3],
                          const pp_vertex *at, const pp_image *texture)
{
    const ppi_ramp across =
        ppi_triangle_ramp(triangle, at[0].texel.x, at[1].texel.x, at[2].texel.x);
    const ppi_ramp down = ppi_triangle_ramp(triangle, at[0].texel.y, at[1].texel.y, at[2].texel.y);
    const bool repeats = leaves_texture(at, texture);
    const bool is_tinted = (colors[0] & colors[1] & colors[2]) != WHITE;
    ppi_color_ramp tint;
    if (is_tinted)
        ppi_triangle_colors(triangle, colors, &tint);
    const bool stores = !texture->soft && !texture->runs && !is_tinted &&
                        canvas->format != PP_RGB565 && canvas->blend == PP_BLEND_ALPHA;
    uint32_t texels[PPI_RAMP_RUN], tints[PPI_RAMP_RUN];
    for (ppi_row row; ppi_triangle_next(triangle, &row);) {
        for (int x = row.left, count; x < row.right; x += count) {
            count = ppi_ramp_run(x, row.right);
            const ppi_texture_walk walk = {ppi_ramp_at(&across, x, row.y) + TEXEL_BIAS,
                                           ppi_ramp_at(&down, x, row.y) + TEXEL_BIAS,
                                           ppi_ramp_step(&across), ppi_ramp_step(&down)};
            void *to = ppi_pixel_address(canvas, x, row.y);
            ppi_sample_texture(stores ? to : texels, count, texture, walk, repeats);
            if (is_tinted) {
                ppi_ramp_colors(tints, &tint, x, row.y, count);
                ppi_tint_colors(texels, tints, count);
            }
            if (!stores)
                ppi_blend_colors(canvas, to, texels, count);
        }
    }
}

static void fill_triangle(const pp_canvas *canvas, const ppi_box *clip, const pp_vertex *at,
                          const pp_image *texture)
{
    pp_vec corners[3];
    uint32_t colors[3];
    for (int i = 0; i < 3; i++) {
        if (!place_corner(canvas, at[i].position, &corners[i]))
            return;
        colors[i] = at[i].color ? ppi_premultiply(at[i].color) : WHITE;
    }
    ppi_triangle triangle;
    if (!ppi_triangle_start(&triangle, corners, clip))
        return;
    if (texture)
        fill_textured(canvas, &triangle, colors, at, texture);
    else if (colors[0] == colors[1] && colors[0] == colors[2])
        fill_flat(canvas, &triangle, at->color ? at->color : WHITE);
    else
        fill_shaded(canvas, &triangle, colors);
}

void pp_fill_triangles(pp_canvas *canvas, const pp_vertex *corners, int count,
                       const pp_image *texture)
{
    const ppi_box clip = ppi_clip_of(canvas);
    for (; count >= 3; count -= 3, corners += 3)
        fill_triangle(canvas, &clip, corners, texture);
}
