/* The tool bar, the time line and the status line, and the keys that do the same. */
#include "controls.h"

static void toggle_guides(view *v)
{
    v->guides = !v->guides;
    pp_store_int("guides", v->guides);
}

static void toggle_export(editor *e)
{
    if (e->page == PAGE_EXPORT)
        e->page = PAGE_EFFECT;
    else
        export_open(e);
}

void tool_bar(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    const bool is_wide = pp_ui_size(ui).x >= 450;
    if (pp_ui_button(ui, "Presets"))
        gallery_open(e);
    pp_ui_tip(ui, "Start from one of ten effects (Ctrl+P)");
    if (pp_ui_icon_button(ui, PP_ICON_EXPORT, is_wide ? "Export" : "##export",
                          e->page == PAGE_EXPORT))
        toggle_export(e);
    pp_ui_tip(ui, "Write a sprite sheet, frames or a GIF (Ctrl+E)");
    pp_ui_separator(ui);
    if (pp_ui_icon_button(ui, PP_ICON_GRID, is_wide ? "Preview" : "##preview",
                          e->page == PAGE_PREVIEW))
        e->page = e->page == PAGE_PREVIEW ? PAGE_EFFECT : PAGE_PREVIEW;
    pp_ui_tip(ui, "The background, the seed and other settings of the preview");
    if (pp_ui_icon_button(ui, PP_ICON_HANDHELD, is_wide ? "GP2X" : "##handheld", e->view.handheld))
        e->view.handheld = !e->view.handheld;
    pp_ui_tip(ui, "Show it as a GP2X would: 320 x 240 in 16-bit colour (G)");
    if (control_icon(ui, PP_ICON_FIT, is_wide ? "Fit" : "##fit", NULL,
                     "Show all of the effect (F)"))
        view_fit(e);
}

void time_bar(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    transport *t = &e->transport;
    if (control_icon(ui, PP_ICON_RESTART, "##restart", NULL, "Restart (R)"))
        transport_restart(t);
    if (control_icon(ui, t->paused ? PP_ICON_PLAY : PP_ICON_PAUSE, "##play", NULL,
                     "Simulate or pause (Space, or X on a pad)"))
        t->paused = !t->paused;
    if (control_icon(ui, PP_ICON_STEP, "##step", NULL,
                     "One tick forward (the full stop; the comma goes back)"))
        transport_seek(t, t->target + 1);

    const int32_t shown = t->ends ? pp_min(t->target, t->span) : t->target;
    pp_fixed time = pp_saturate((int64_t)shown * 100 / PP_TICKS_PER_SECOND * PP_ONE / 100);
    const pp_ui_range range = {.high = t->span * PP_ONE / PP_TICKS_PER_SECOND,
                               .step = PP_ONE / 50,
                               .most = PP_FIX(600),
                               .unit = "s"};
    pp_ui_row(ui, 2, (const int[]){0, PP_UI_ICON_WIDTH});
    if (pp_ui_slider(ui, "Time", &time, &range))
        transport_seek(t, (int32_t)(((int64_t)time * PP_TICKS_PER_SECOND + PP_HALF) >> 16));
    pp_ui_tip(ui, "Drag to scrub");
    if (control_icon(ui, PP_ICON_DICE, "##dice", NULL, "Try another seed")) {
        t->seed = (t->seed + pp_random(0, 97)) % 100 + 1;
        transport_redo(t);
    }
}

static const char *hint_for(int handle_under_pointer)
{
    switch (handle_under_pointer) {
    case HANDLE_NONE: return NULL;
    case HANDLE_EFFECT: return "Drag to carry the effect about, as a game would";
    case HANDLE_OFFSET: return "Drag to set this emitter's offset";
    case HANDLE_FRAME: return "Drag to move the frame";
    case HANDLE_FRAME_CORNER: return "Drag to resize the frame";
    default: return "Drag to move this obstacle";
    }
}

void status_line(editor *e)
{
    const transport *t = &e->transport;
    const pp_particle_counts counts =
        t->playback.pool ? pp_particles_count(t->playback.pool) : (pp_particle_counts){0};
    const char *text = pp_format("%d alive", counts.alive);
    if (!pp_ui_is_compact(&e->doc.ui))
        text = pp_format("%s   seed %d   zoom %d%%", text, (int)t->seed,
                         (int)pp_mul(view_zoom(&e->view), 100));
    const char *note = hint_for(e->view.hovered);
    if (counts.dropped)
        note = "There is no room for more particles";
    else if (painter_is_coarse(e->view.painter))
        note = "Drawn coarsely, to keep up";
    pp_document_status(&e->doc, note ? pp_format("%d alive   %s", counts.alive, note) : text);
    pp_watch("alive", counts.alive);
    pp_watch("born", (int32_t)counts.born);
}

void shortcuts(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    transport *t = &e->transport;
    if (pp_ui_shortcut(ui, PP_KEY_SPACE, 0) || pp_ui_pad_shortcut(ui, PP_X))
        t->paused = !t->paused;
    if (pp_ui_shortcut(ui, PP_KEY_R, 0))
        transport_restart(t);
    if (pp_ui_shortcut(ui, PP_KEY_PERIOD, 0))
        transport_seek(t, t->target + 1);
    if (pp_ui_shortcut(ui, PP_KEY_COMMA, 0))
        transport_seek(t, t->target - 1);
    if (pp_ui_shortcut(ui, PP_KEY_F, 0))
        view_fit(e);
    if (pp_ui_shortcut(ui, PP_KEY_G, 0))
        e->view.handheld = !e->view.handheld;
    if (pp_ui_shortcut(ui, PP_KEY_H, 0))
        toggle_guides(&e->view);
    if (pp_ui_shortcut(ui, PP_KEY_P, PP_CTRL))
        gallery_open(e);
    if (pp_ui_shortcut(ui, PP_KEY_E, PP_CTRL))
        toggle_export(e);
    if (e->page != PAGE_EFFECT && pp_ui_shortcut(ui, PP_KEY_ESCAPE, 0))
        e->page = PAGE_EFFECT;
}
