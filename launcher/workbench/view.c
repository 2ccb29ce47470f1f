/* Puts the picture together: the game, and over it a layer with the panel and the cards. */
#include "bench.h"

#include "screens/theme.h"
#include "viewport.h"

#include <protoplay/draw.h>
#include <protoplay/image.h>

static pp_canvas screen, layer;

int view_scale(void) { return viewport_tool_scale(platform_get_screen()); }

pp_vec view_size(void)
{
    const platform_screen size = platform_get_screen();
    const int scale = view_scale();
    return (pp_vec){(size.width + scale - 1) / scale, (size.height + scale - 1) / scale};
}

void view_free(void)
{
    pp_canvas_free(&screen);
    pp_canvas_free(&layer);
}

pp_rect workbench_room(void)
{
    const platform_screen size = platform_get_screen();
    if (!desk.shows_panel)
        return (pp_rect){0, 0, size.width, size.height};
    const pp_rect room = panel_room(view_size());
    return (pp_rect){0, 0, room.width * view_scale(), room.height * view_scale()};
}

static void fit(pp_canvas *canvas, pp_pixel_format format, pp_vec size)
{
    if (canvas->width == size.x && canvas->height == size.y)
        return;
    pp_canvas_free(canvas);
    *canvas = pp_canvas_create(format, size.x, size.y);
}

static void draw_layer(const play *p, const bench *b)
{
    const bool has_panel = b && desk.shows_panel;
    pp_clear(&layer, 0);
    if (!p)
        theme_backdrop(&layer);
    cards_draw(p, &layer,
               has_panel ? panel_room(view_size()) : (pp_rect){0, 0, layer.width, layer.height});
    if (has_panel)
        panel_draw(b, &layer);
}

bool workbench_present(const play *p)
{
    const bench *b = p && p->on_bench ? p->bench : NULL;
    if (p && !(b && desk.shows_panel) && !cards_are_needed(p))
        return false;
    const platform_screen size = platform_get_screen();
    fit(&screen, PP_PREMULTIPLIED, (pp_vec){size.width, size.height});
    fit(&layer, PP_PREMULTIPLIED, view_size());
    if (!screen.pixels)
        return !p;

    pp_clear(&screen, PP_RGB(0, 0, 0));
    if (p)
        theme_stretch(&screen, play_frame(p), play_place(p));
    draw_layer(p, b);
    const pp_fixed scale = view_scale() * PP_ONE;
    pp_draw_canvas(&screen, &layer, 0, 0, &(pp_draw_options){.scale_x = scale, .scale_y = scale});
    platform_present(&screen, (pp_rect){0, 0, screen.width, screen.height});
    return true;
}
