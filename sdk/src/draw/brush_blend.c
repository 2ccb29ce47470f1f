/* The canvas's own settings for shapes, and painting in a blend other than the usual. */
#include "brush.h"
#include "spans.h"

#include <protoplay/draw.h>

void pp_set_line_width(pp_canvas *canvas, int width)
{
    canvas->extra_line_width = pp_clamp(width, 1, PP_MAX_CANVAS_SIDE) - 1;
}

void pp_set_blend(pp_canvas *canvas, pp_blend blend)
{
    canvas->blend = (unsigned)blend <= PP_BLEND_SUBTRACT ? (int)blend : PP_BLEND_ALPHA;
}

void ppi_blend_colors(const pp_canvas *canvas, void *to, const uint32_t *colors, int count)
{
    ppi_blend_span_for(canvas->format == PP_RGB565, (pp_blend)canvas->blend)(to, 1, colors, count);
}

void ppi_blend_color(const pp_canvas *canvas, void *to, uint32_t color, int width, int height)
{
    ppi_blend_box(to, canvas->pitch, width, height, canvas->format == PP_RGB565,
                  (pp_blend)canvas->blend, color);
}
