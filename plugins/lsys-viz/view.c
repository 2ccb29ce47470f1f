/* The view: the camera, the growth's clock, and what is drawn over the picture. */
#include "editor.h"

#include <math.h>

enum { GROWTH_TICKS = 4 * PP_TICKS_PER_SECOND, GENERATION_TICKS = 30, SLOW_TICKS = 20 };

static const double least_zoom = 0.125, most_zoom = 100000, zoom_for_a_notch = 1.25;

void view_fit(editor *e) { e->scene.camera = (camera){.zoom = 1}; }

void view_pan(editor *e, pp_vec pixels)
{
    e->scene.camera.pan.x += pixels.x;
    e->scene.camera.pan.y += pixels.y;
}

void view_zoom(editor *e, int notches, pp_vec pixel)
{
    camera *c = &e->scene.camera;
    if (notches == 0)
        return;
    const double zoom = fmin(fmax(c->zoom * pow(zoom_for_a_notch, notches), least_zoom), most_zoom);
    const point fixed = {pixel.x - e->area.x - e->area.width / 2.0,
                         pixel.y - e->area.y - e->area.height / 2.0};
    *c = (camera){zoom,
                  {fixed.x + (c->pan.x - fixed.x) * zoom / c->zoom,
                   fixed.y + (c->pan.y - fixed.y) * zoom / c->zoom}};
}

bool view_is_slow(const editor *e) { return e->busy_ticks > SLOW_TICKS; }

/* The clock waits for a picture that is slow to come, and then makes up the time. */
static void grow(editor *e)
{
    if (!e->is_growing || stage_is_busy(&e->stage))
        return;
    const int ticks = e->by_generations ? pp_min((e->settings.generations + 1) * GENERATION_TICKS,
                                                 2 * GROWTH_TICKS)
                                        : GROWTH_TICKS;
    e->growth =
        pp_min(e->growth + pp_min(1 + e->last_wait, GENERATION_TICKS / 2) * PP_ONE / ticks, PP_ONE);
    e->is_growing = e->growth < PP_ONE;
}

void view_tick(editor *e, const pp_ui_input *input)
{
    e->area = input->area;
    if (input->held && !input->pressed)
        view_pan(e, input->moved);
    view_zoom(e, input->wheel, input->pointer);
    if (input->double_clicked)
        view_fit(e);
    if (e->mistake.message[0])
        e->is_growing = false;
    grow(e);
}

void view_update(editor *e)
{
    const int last = e->settings.generations;
    const int shown =
        e->by_generations && !e->mistake.message[0] ? e->growth * (last + 1) >> 16 : last;
    e->scene.size = (pp_vec){e->area.width, e->area.height};
    e->scene.growth = e->by_generations ? PP_ONE : e->growth;
    pp_lsystem_note mistake = {0};
    if (!stage_tick(&e->stage, e->text.bytes, shown < last ? shown : -1, &e->scene, &mistake))
        document_note_mistake(e, &mistake);
    e->last_wait = e->busy_ticks;
    e->busy_ticks = stage_is_busy(&e->stage) ? e->busy_ticks + 1 : 0;
}

static void draw_banner(pp_canvas *canvas, pp_rect area, const char *text, pp_color color)
{
    const int scale = pp_ui_scale();
    const pp_text_style style = {.color = color,
                                 .scale = scale,
                                 .align = PP_ALIGN_CENTER,
                                 .wrap_width = pp_max(area.width - 20 * scale, 1)};
    const pp_vec size = pp_measure_text(text, &style);
    const int middle = area.x + area.width / 2;
    pp_fill_round_rect(canvas, middle - size.x / 2 - 5 * scale, area.y + 5 * scale,
                       size.x + 10 * scale, size.y + 4 * scale, 3 * scale,
                       pp_with_alpha(PP_NIGHT, 235));
    pp_draw_text_with(canvas, text, middle, area.y + 7 * scale, &style);
}

void view_draw(const editor *e, pp_canvas *canvas)
{
    const pp_rect area = e->area;
    const figure *f = &e->stage.figure;
    stage_draw(&e->stage, &e->scene, canvas, area);
    if (e->mistake.message[0])
        draw_banner(canvas, area,
                    f->is_surveyed ? "This is the last good drawing" : "Nothing to draw yet",
                    PP_CORAL);
    else if (view_is_slow(e) && !e->is_growing)
        pp_fill_rect(canvas, area.x, area.y, area.width * stage_percent(&e->stage) / 100,
                     2 * pp_ui_scale(), PP_SKY);
    else if (f->is_surveyed && f->extent.segments + f->extent.polygons == 0 && e->growth == PP_ONE)
        draw_banner(canvas, area, "No symbol draws yet. F and G do, or those under Draw", PP_MIST);
}
