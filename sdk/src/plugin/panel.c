/* Panels are opaque, since blending one would take much of a frame on the GP2X. */
#include "panel.h"

#include "current.h"

#include <protoplay/draw.h>
#include <protoplay/palette.h>

void ppi_fill_tile(pp_canvas *canvas, int x, int y, int width, int height, pp_color color)
{
    pp_fill_rect(canvas, x + 1, y, width - 2, 1, color);
    pp_fill_rect(canvas, x, y + 1, width, height - 2, color);
    pp_fill_rect(canvas, x + 1, y + height - 1, width - 2, 1, color);
}

void ppi_draw_panel(pp_canvas *canvas, pp_rect box, pp_color accent)
{
    ppi_fill_tile(canvas, box.x, box.y, box.width, box.height + 2, PP_INK);
    pp_draw_rect(canvas, box.x + 2, box.y + 2, box.width - 4, box.height - 4, PP_STONE);
    for (int corner = 0; corner < 4; corner++)
        ppi_fill_tile(canvas, corner & 1 ? box.x + box.width - 5 : box.x + 1,
                      corner & 2 ? box.y + box.height - 5 : box.y + 1, 4, 4, accent);
}

void ppi_draw_raised(pp_canvas *canvas, pp_rect box, int depth, pp_color color)
{
    ppi_fill_tile(canvas, box.x, box.y, box.width, box.height,
                  pp_mix_colors(color, PP_WINE, PP_HALF));
    ppi_fill_tile(canvas, box.x, box.y, box.width, box.height - depth, color);
    pp_fill_rect(canvas, box.x + 2, box.y + 1, box.width - 4, 1,
                 pp_mix_colors(color, PP_WHITE, PP_HALF));
}

void ppi_draw_arrow(pp_canvas *canvas, pp_vec base, int size, int way, pp_color color)
{
    for (int row = 0; row < size; row++) {
        const int reach = size - 1 - row;
        pp_fill_rect(canvas, base.x - reach, base.y + row * way, 2 * reach + 1, 1, color);
    }
}

pp_rect ppi_area_or_canvas(pp_rect area)
{
    if (area.width > 0 && area.height > 0)
        return area;
    return (pp_rect){0, 0, ppi_host->context->width, ppi_host->context->height};
}
