#include "zoom.h"

#include "brush.h"

void pp_set_zoom(pp_canvas *canvas, pp_fixed zoom)
{
    const ppi_box clip = ppi_clip_of(canvas);
    canvas->extra_zoom = pp_clamp(zoom, PP_MIN_ZOOM, PP_MAX_ZOOM) - PP_ONE;
    canvas->zoom_center = (pp_vec){0, 0};
    if (!ppi_box_is_empty(&clip))
        canvas->zoom_center = (pp_vec){(clip.left + clip.right) / 2, (clip.top + clip.bottom) / 2};
}

int64_t ppi_zoomed_along(const pp_canvas *canvas, int64_t at, int camera, int center)
{
    return ppi_zoomed(canvas, at) - ppi_zoomed(canvas, (int64_t)camera + center) + center;
}

/* With a pixel of either kind to spare for rounding; `way` is -1 or 1. */
static int unzoomed_edge(const pp_canvas *canvas, int edge, int center, int way)
{
    return center + (edge - center + way) * PP_ONE / ppi_zoom_of(canvas) + way;
}

pp_rect ppi_unzoomed_clip(const pp_canvas *canvas)
{
    ppi_box box = ppi_clip_of(canvas);
    if (ppi_box_is_empty(&box))
        return (pp_rect){0};
    const pp_vec center = canvas->zoom_center;
    if (canvas->extra_zoom)
        box = (ppi_box){unzoomed_edge(canvas, box.left, center.x, -1),
                        unzoomed_edge(canvas, box.top, center.y, -1),
                        unzoomed_edge(canvas, box.right, center.x, 1),
                        unzoomed_edge(canvas, box.bottom, center.y, 1)};
    return (pp_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

int ppi_line_width(const pp_canvas *canvas)
{
    return ppi_clamp_wide(ppi_zoomed(canvas, (int64_t)canvas->extra_line_width + 1), 1,
                          PP_MAX_CANVAS_SIDE);
}

pp_canvas ppi_plain_canvas(const pp_canvas *canvas)
{
    pp_canvas plain = *canvas;
    plain.camera = (pp_vec){0, 0};
    plain.extra_zoom = plain.extra_line_width = 0;
    plain.blend = 0;
    return plain;
}
