#include "app_private.h"

#include "base/viewport.h"
#include "theme.h"

#include <protoplay/draw.h>
#include <protoplay/palette.h>

static pp_vec surface_size(const app *a) { return (pp_vec){a->surface.width, a->surface.height}; }

static pp_rect surface_place(const app *a)
{
    return viewport_on_screen(surface_size(a), platform_get_screen());
}

pp_vec app_pointer_on_surface(const app *a)
{
    if (!a->surface.pixels)
        return (pp_vec){-1, -1};
    return viewport_to_canvas(surface_place(a), surface_size(a), a->pointer);
}

static void present_surface(const app *a)
{
    if (a->surface.pixels)
        platform_present(&a->surface, surface_place(a));
}

/* A dialog of its own is as large as it is over a game of the usual size. */
static void fit_surface_for_dialog(app *a)
{
    theme_fit_surface(&a->surface, platform_get_screen(), (pp_vec){BASE_WIDTH, BASE_HEIGHT});
}

/* How many of the surface's pixels the game covers. */
static pp_vec game_size_on_surface(const app *a)
{
    const pp_rect game = play_place(a->play), whole = surface_place(a);
    return (pp_vec){pp_max((game.width * a->surface.width + whole.width / 2) / whole.width, 1),
                    pp_max((game.height * a->surface.height + whole.height / 2) / whole.height, 1)};
}

static void dim(pp_canvas *canvas)
{
    pp_fill_rect(canvas, 0, 0, canvas->width, canvas->height, pp_with_alpha(PP_BLACK, 150));
}

static void draw_paused_frame(app *a)
{
    fit_surface_for_dialog(a);
    const pp_vec size = game_size_on_surface(a);
    pp_clear(&a->surface, PP_RGB(0, 0, 0));
    theme_stretch(&a->surface, play_frame(a->play),
                  (pp_rect){(a->surface.width - size.x) / 2, (a->surface.height - size.y) / 2,
                            size.x, size.y});
    dim(&a->surface);
}

/* A tool's frame is finer than the dialog's surface and would blur on it, so both go onto a canvas
 * of the screen's size. Returns false if there is no need of that, or no memory for it. */
static bool present_dialog_over_fine_frame(app *a)
{
    fit_surface_for_dialog(a);
    const pp_canvas *frame = play_frame(a->play);
    const pp_rect place = play_place(a->play);
    if (surface_place(a).width <= a->surface.width || game_size_on_surface(a).x >= frame->width)
        return false;
    const platform_screen screen = platform_get_screen();
    pp_canvas layer = pp_canvas_create(PP_PREMULTIPLIED, a->surface.width, a->surface.height);
    pp_canvas whole = pp_canvas_create(PP_PREMULTIPLIED, screen.width, screen.height);
    const bool has_both = layer.pixels && whole.pixels;
    if (has_both) {
        dialog_draw(&a->dialog, &layer);
        theme_stretch(&whole, frame, place);
        dim(&whole);
        theme_stretch(&whole, &layer, surface_place(a));
        platform_present(&whole, (pp_rect){0, 0, screen.width, screen.height});
    }
    pp_canvas_free(&layer);
    pp_canvas_free(&whole);
    return has_both;
}

void app_draw(app *a)
{
    a->needs_drawing = false;
    /* The choice or the keys may just have changed. */
    if (a->state == APP_AT_MENU || app_has_dialog(a))
        app_follow_keys(a);
    if ((app_is_playing(a) || a->state == APP_AWAITING) && !app_has_dialog(a) && developer &&
        developer->workbench->present(app_is_playing(a) ? a->play : NULL))
        return;
    if (app_is_playing(a) && !app_has_dialog(a)) {
        const pp_canvas *frame = play_frame(a->play);
        if (frame->pixels)
            platform_present(frame, play_place(a->play));
        return;
    }
    if (app_is_playing(a) && present_dialog_over_fine_frame(a))
        return;
    if (app_is_playing(a)) {
        draw_paused_frame(a);
    } else if (app_has_dialog(a)) {
        fit_surface_for_dialog(a);
        theme_backdrop(&a->surface);
    } else {
        const platform_screen screen = platform_get_screen();
        theme_fit_surface(&a->surface, screen, menu_size(screen));
        menu_draw(&a->menu, &a->surface);
    }
    if (app_has_dialog(a))
        dialog_draw(&a->dialog, &a->surface);
    present_surface(a);
}

void app_draw_progress(app *a, const char *label, int percent)
{
    enum { WIDTH = 220, HEIGHT = 44 };
    fit_surface_for_dialog(a);
    const pp_rect box = {(a->surface.width - WIDTH) / 2, (a->surface.height - HEIGHT) / 2, WIDTH,
                         HEIGHT};
    theme_backdrop(&a->surface);
    theme_panel(&a->surface, box);
    theme_row_text(&a->surface, label, (pp_rect){box.x + 10, box.y + 8, WIDTH - 20, PP_LINE_HEIGHT},
                   (pp_text_style){.align = PP_ALIGN_CENTER});
    theme_meter(&a->surface, (pp_rect){box.x + 10, box.y + 25, WIDTH - 20, 9}, percent, PP_YELLOW);
    const char *key = prompts_label_in_lists(PP_START);
    theme_hint(&a->surface, (a->surface.width - theme_hint_width(key, "Stop")) / 2,
               box.y + HEIGHT + 10, key, "Stop");
    present_surface(a);
}
