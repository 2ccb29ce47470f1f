/* Shapes. Each covers a pixel at most once, so a translucent colour comes out even. */
#ifndef PROTOPLAY_DRAW_H
#define PROTOPLAY_DRAW_H

#include "image.h"

PPI_BEGIN_C

/* How wide lines and outlines are from now on, from 1 to PP_MAX_CANVAS_SIDE. A line gets round
 * ends, a polygon round corners, and any other outline grows inwards. Each render starts with 1. */
void pp_set_line_width(pp_canvas *canvas, int width);

/* How shapes, gradients and triangles are blended from now on; an image has its own option. Each
 * render starts with PP_BLEND_ALPHA. */
void pp_set_blend(pp_canvas *canvas, pp_blend blend);

/* Sets all of the clip rectangle to `color`, alpha included, without blending. */
void pp_clear(pp_canvas *canvas, pp_color color);

/* One pixel. */
void pp_draw_pixel(pp_canvas *canvas, int x, int y, pp_color color);

/* A line that includes both ends. */
void pp_draw_line(pp_canvas *canvas, int x0, int y0, int x1, int y1, pp_color color);

/* A rectangle by its top left and size, filled or as its outermost pixels. */
void pp_fill_rect(pp_canvas *canvas, int x, int y, int width, int height, pp_color color);
void pp_draw_rect(pp_canvas *canvas, int x, int y, int width, int height, pp_color color);

/* A filled rectangle whose corners are rounded with the given radius, or the most that fits. */
void pp_fill_round_rect(pp_canvas *canvas, int x, int y, int width, int height, int radius,
                        pp_color color);

/* A circle about a pixel, 2 * radius + 1 pixels across, filled or as its outermost pixels. */
void pp_fill_circle(pp_canvas *canvas, int x, int y, int radius, pp_color color);
void pp_draw_circle(pp_canvas *canvas, int x, int y, int radius, pp_color color);

/* The same, with a radius across and one down. */
void pp_fill_ellipse(pp_canvas *canvas, int x, int y, int radius_x, int radius_y, pp_color color);
void pp_draw_ellipse(pp_canvas *canvas, int x, int y, int radius_x, int radius_y, pp_color color);

/* The part of a circle from the direction `from` on through `sweep`, clockwise unless that is
 * negative: a slice of pie, or of the outline. Slices that meet leave no gap and no overlap. */
void pp_fill_arc(pp_canvas *canvas, int x, int y, int radius, pp_angle from, pp_angle sweep,
                 pp_color color);
void pp_draw_arc(pp_canvas *canvas, int x, int y, int radius, pp_angle from, pp_angle sweep,
                 pp_color color);

/* A polygon of any shape, with corners in whole pixels. Filling covers the pixels whose centres
 * are inside by the even-odd rule, so polygons that share an edge leave no gap and no overlap.
 * The outline is a line along each edge. */
void pp_fill_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color);
void pp_draw_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color);

/* A rectangle whose colour goes from `from` to `to` in a direction: 0 is from left to right, and
 * PP_DEGREES(90) from top to bottom. */
void pp_fill_gradient(pp_canvas *canvas, int x, int y, int width, int height, pp_angle direction,
                      pp_color from, pp_color to);

/* A circle whose colour goes from `inner` at its middle to `outer` at its rim. */
void pp_fill_radial_gradient(pp_canvas *canvas, int x, int y, int radius, pp_color inner,
                             pp_color outer);

/* A triangle's corner. */
typedef struct pp_vertex {
    pp_vec position; /* pp_fixed, of which a sixteenth of a pixel counts */
    pp_color color;  /* multiplies the texture, if there is one; default white */
    pp_vec texel;    /* pp_fixed pixels from the texture's top left; beyond its edges it repeats */
} pp_vertex;

/* A triangle for each three of `count` corners, whose colours and texels are spread evenly across
 * it. `texture` may be NULL. Triangles that share an edge leave no gap and no overlap. */
void pp_fill_triangles(pp_canvas *canvas, const pp_vertex *corners, int count,
                       const pp_image *texture);

PPI_END_C

#endif
