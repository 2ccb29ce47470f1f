/* Shapes. Each covers a pixel at most once, so a translucent colour comes out even. */
#ifndef PROTOPLAY_DRAW_H
#define PROTOPLAY_DRAW_H

#include "canvas.h"

PPI_BEGIN_C

/* Sets all of the clip rectangle to `color`, alpha included, without blending. */
void pp_clear(pp_canvas *canvas, pp_color color);

/* One pixel. */
void pp_draw_pixel(pp_canvas *canvas, int x, int y, pp_color color);

/* A line one pixel wide that includes both ends. */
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

/* A polygon of any shape, with corners in whole pixels. Filling covers the pixels whose centres
 * are inside by the even-odd rule, so polygons that share an edge leave no gap and no overlap.
 * The outline is a line along each edge. */
void pp_fill_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color);
void pp_draw_polygon(pp_canvas *canvas, const pp_vec *corners, int count, pp_color color);

PPI_END_C

#endif
