/* From the coordinates that a game draws in to canvas pixels, through camera and zoom. Not public.
 *
 * Each coordinate is zoomed and rounded by itself, before the camera is taken off. So things that
 * touch in the world touch on the canvas, and none changes size as the camera moves. */
#ifndef PPI_ZOOM_H
#define PPI_ZOOM_H

#include "pixel.h"

/* As a ppi_box, before it is clipped. */
typedef struct ppi_area {
    int64_t left, top, right, bottom;
} ppi_area;

PPI_INLINE pp_fixed ppi_zoom_of(const pp_canvas *canvas) { return PP_ONE + canvas->extra_zoom; }

PPI_INLINE int64_t ppi_zoomed(const pp_canvas *canvas, int64_t length)
{
    return (length * ppi_zoom_of(canvas) + PP_HALF) >> 16;
}

/* Where a coordinate lands, along an axis with this camera and centre of zoom. */
int64_t ppi_zoomed_along(const pp_canvas *canvas, int64_t at, int camera, int center);

/* Where the left or top edge of a pixel lands. */
PPI_INLINE int64_t ppi_zoomed_x(const pp_canvas *canvas, int64_t x)
{
    if (!canvas->extra_zoom)
        return x - canvas->camera.x;
    return ppi_zoomed_along(canvas, x, canvas->camera.x, canvas->zoom_center.x);
}

PPI_INLINE int64_t ppi_zoomed_y(const pp_canvas *canvas, int64_t y)
{
    if (!canvas->extra_zoom)
        return y - canvas->camera.y;
    return ppi_zoomed_along(canvas, y, canvas->camera.y, canvas->zoom_center.y);
}

PPI_INLINE ppi_area ppi_zoomed_area(const pp_canvas *canvas, int64_t x, int64_t y, int64_t width,
                                    int64_t height)
{
    return (ppi_area){ppi_zoomed_x(canvas, x), ppi_zoomed_y(canvas, y),
                      ppi_zoomed_x(canvas, x + width), ppi_zoomed_y(canvas, y + height)};
}

/* The pixels of the world that reach the clip, less the camera. */
pp_rect ppi_unzoomed_clip(const pp_canvas *canvas);

/* Whether there is no zoom, and outlines are a pixel wide. */
PPI_INLINE bool ppi_is_hairline(const pp_canvas *canvas)
{
    return !(canvas->extra_zoom | canvas->extra_line_width);
}

/* In canvas pixels: from 1 to PP_MAX_CANVAS_SIDE. */
int ppi_line_width(const pp_canvas *canvas);

/* The same pixels and clip, with no camera, zoom, line width or blend. */
pp_canvas ppi_plain_canvas(const pp_canvas *canvas);

#endif
