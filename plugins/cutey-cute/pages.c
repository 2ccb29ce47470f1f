/* Two pages that take the side panel's place: the preview's settings, and an import's report. */
#include "editor.h"
#include "load.h"

static void background_choice(pp_ui *ui, view *v)
{
    static const char *const names[] = {"Night", "Black", "Grey", "White", "Sky", "Other", NULL};
    static const pp_color colors[] = {PP_INK, PP_RGB(0, 0, 0), PP_RGB(128, 128, 128),
                                      PP_RGB(255, 255, 255), PP_SKY};
    int chosen = 0;
    while (chosen < PP_COUNT(colors) && colors[chosen] != v->background)
        chosen++;
    bool changed = pp_ui_dropdown(ui, "Background", &chosen, names) && chosen < PP_COUNT(colors);
    pp_ui_tip(ui, "What the effect is shown against");
    if (changed)
        v->background = colors[chosen];
    changed |= pp_ui_color(ui, "Its colour", &v->background, false);
    pp_ui_tip(ui, "Match the background to your game's");
    if (changed)
        pp_store_int("background", (int32_t)v->background);
    if (pp_ui_checkbox(ui, "Chequered", &v->chequered))
        pp_store_int("chequered", v->chequered);
    pp_ui_tip(ui, "A pattern shows how much the particles hide");
}

void preview_page(editor *e)
{
    static const char *const paths[] = {"Still", "To and fro", "Circle", "Figure of 8", NULL};
    pp_ui *ui = &e->doc.ui;
    transport *t = &e->transport;
    background_choice(ui, &e->view);
    if (pp_ui_checkbox(ui, "Grid and handles", &e->view.guides))
        pp_store_int("guides", e->view.guides);
    pp_ui_tip(ui, "The grid, the emitter's shape and the obstacles (H)");
    pp_ui_separator(ui);
    if (pp_ui_dropdown(ui, "Carry it", &t->sway, paths)) {
        view_fit(e);
        transport_restart(t);
    }
    pp_ui_tip(ui, "Move the effect as a game would. This is for the preview alone");
    bool fixed = !t->seed_varies;
    if (pp_ui_checkbox(ui, "Fixed seed", &fixed))
        t->seed_varies = !fixed;
    pp_ui_tip(ui, "Every replay is the same, so that only your edits show");
    const pp_ui_range seeds = {.low = 1, .high = 100, .least = 1, .most = TRANSPORT_MAX_SEED};
    if (pp_ui_slider_int(ui, "Seed", &t->seed, &seeds)) {
        t->seed_varies = false;
        transport_redo(t);
    }
    pp_ui_tip(ui, "Picks the random numbers, for exports too");
    pp_ui_separator(ui);
    if (pp_ui_button(ui, "Close"))
        e->page = PAGE_EFFECT;
    pp_ui_tip(ui, "Back to the effect (Escape)");
}

void import_page(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    if (e->import_notes.text[0]) {
        pp_ui_text(ui, "Not carried over as it was:", PP_UI_PLAIN);
        pp_ui_text(ui, e->import_notes.text, PP_UI_WARNING);
    } else {
        pp_ui_text(ui, "Everything was carried over.", PP_UI_PLAIN);
    }
    pp_ui_separator(ui);
    pp_ui_text(ui, "Engines differ on which way is up. If this looks upside down:", PP_UI_QUIET);
    if (pp_ui_button(ui, "Flip top to bottom")) {
        load_flip(&e->effect);
        document_edited(e, EDIT_STRUCTURE);
    }
    pp_ui_tip(ui, "Mirror all motion, and leave the textures upright");
    pp_ui_separator(ui);
    pp_ui_text(ui, "Save will ask for a new name, and leave the original as it is.", PP_UI_QUIET);
    if (pp_ui_icon_button(ui, PP_ICON_CHECK, "Edit the effect", false))
        e->page = PAGE_EFFECT;
    pp_ui_tip(ui, "Go on to the emitter's settings");
}
