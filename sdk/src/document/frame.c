/* The frame that editors share: tool bar, side panel, view, status line and questions. */
#include "../plugin/current.h"
#include "editor.h"

#include <protoplay/format.h>
#include <protoplay/input.h>
#include <protoplay/run.h>

enum { DEFAULT_PANEL_WIDTH = 156, CORNER_WIDTH = PP_UI_ICON_WIDTH + 6, LABELLED_BAR_WIDTH = 760 };

/* The panel takes an eighth of what a screen has beyond the usual width, up to a limit. */
enum { USUAL_WIDTH = 480, MOST_GROWTH = 48 };

/* ---- The tool bar ---- */

/* The name shows only where the screen is wide, and is otherwise in the tooltip alone. */
static bool tool_button(pp_ui *ui, pp_ui_icon icon, const char *name, const char *tip)
{
    const bool has_room = pp_ui_size(ui).x >= LABELLED_BAR_WIDTH;
    if (!has_room)
        pp_ui_row(ui, 1, (const int[]){PP_UI_ICON_WIDTH - 2 * pp_ui_is_compact(ui)});
    const bool is_clicked = pp_ui_icon_button(ui, icon, name, false);
    pp_ui_tip(ui, tip);
    return is_clicked;
}

static void command_button(pp_document *doc, pp_ui_icon icon, const char *name, const char *tip,
                           ppi_command command)
{
    if (tool_button(&doc->ui, icon, name, tip))
        doc->own->command = command;
}

static void recent_menu(pp_document *doc)
{
    pp_ui *ui = &doc->ui;
    pp_ui_disable(ui, ppi_recent(0)[0] ? NULL : "Recent files: there are none yet");
    if (tool_button(ui, PP_ICON_RECENT, "Recent", "Recent files"))
        pp_ui_open_popup(ui, "recent");
    pp_ui_disable(ui, NULL);
    if (!pp_ui_begin_popup(ui, "recent", 160))
        return;
    for (int i = 0; ppi_recent(i)[0]; i++) {
        if (pp_ui_menu_item(ui, pp_file_name(ppi_recent(i))))
            pp_document_open(doc, ppi_recent(i));
        pp_ui_tip(ui, ppi_recent(i));
    }
    pp_ui_end_popup(ui);
}

static void file_buttons(pp_document *doc, const pp_document_type *type)
{
    pp_ui *ui = &doc->ui;
    const struct ppi_document *own = doc->own;
    command_button(doc, PP_ICON_NEW, "New", pp_format("New %s (Ctrl+N)", type->noun), PPI_DO_NEW);
    command_button(doc, PP_ICON_OPEN, "Open", "Open (Ctrl+O)", PPI_DO_OPEN);
    recent_menu(doc);
    command_button(doc, PP_ICON_SAVE, "Save", "Save (Ctrl+S)", PPI_DO_SAVE);
    command_button(doc, PP_ICON_SAVE_AS, "Save as", "Save as (Ctrl+Shift+S)", PPI_DO_SAVE_AS);
    pp_ui_separator(ui);
    const bool can_undo = own->has_changes || ppi_history_can_go(&own->history, -1);
    pp_ui_disable(ui, can_undo ? NULL : "Nothing to undo");
    command_button(doc, PP_ICON_UNDO, "Undo", "Undo (Ctrl+Z, or L)", PPI_DO_UNDO);
    pp_ui_disable(ui, ppi_history_can_go(&own->history, 1) ? NULL : "Nothing to redo");
    command_button(doc, PP_ICON_REDO, "Redo", "Redo (Ctrl+Shift+Z, or R)", PPI_DO_REDO);
    pp_ui_disable(ui, NULL);
    pp_ui_separator(ui);
}

/* Close has a bar of its own over the tool bar's end, so that a tool cannot crowd it out. */
static void end_tool_bar(pp_document *doc)
{
    pp_ui *ui = &doc->ui;
    pp_ui_end_bar(ui);
    pp_ui_begin_bar(ui, "corner",
                    (pp_rect){pp_ui_size(ui).x - CORNER_WIDTH, 0, CORNER_WIDTH, PP_UI_BAR_HEIGHT});
    if (pp_ui_icon_button(ui, PP_ICON_CLOSE, "##close", false))
        doc->own->command = PPI_DO_CLOSE;
    pp_ui_tip(ui, "Close (Ctrl+Q)");
    pp_ui_end_bar(ui);
}

/* ---- The parts ---- */

static void end_part(pp_document *doc)
{
    if (doc->own->part == PPI_IN_TOOL_BAR)
        end_tool_bar(doc);
    else if (doc->own->part == PPI_IN_PANEL)
        pp_ui_end_panel(&doc->ui);
    else if (doc->own->part == PPI_IN_BAR)
        pp_ui_end_bar(&doc->ui);
    doc->own->part = PPI_IN_NOTHING;
}

void pp_document_begin(pp_document *doc, const pp_document_type *type, void *user)
{
    (void)user;
    pp_ui *ui = &doc->ui;
    struct ppi_document *own = doc->own;
    pp_ui_begin(ui, pp_screen_size(), pp_ui_scale());
    const pp_vec size = pp_ui_size(ui);
    own->panel_width = type->panel_width > 0 ? type->panel_width : DEFAULT_PANEL_WIDTH;
    own->panel_width += pp_clamp((size.x - USUAL_WIDTH) / 8, 0, MOST_GROWTH);
    own->view =
        (pp_rect){0, PP_UI_BAR_HEIGHT, size.x, size.y - PP_UI_BAR_HEIGHT - PP_UI_STATUS_HEIGHT};
    own->status[0] = '\0';
    own->part = PPI_IN_TOOL_BAR;
    pp_ui_begin_bar(ui, "tools", (pp_rect){0, 0, size.x, PP_UI_BAR_HEIGHT});
    pp_ui_row(ui, 1, (const int[]){PP_UI_ICON_WIDTH - 2 * pp_ui_is_compact(ui)});
    own->is_folded ^= pp_ui_icon_button(ui, PP_ICON_PANEL, "##panel", false);
    pp_ui_tip(ui, "Show or fold the panel (F9, or Select)");
    file_buttons(doc, type);
}

bool pp_document_panel(pp_document *doc)
{
    struct ppi_document *own = doc->own;
    end_part(doc);
    if (own->is_folded)
        return false;
    pp_rect box = own->view;
    box.width = pp_min(own->panel_width, box.width);
    own->view.x += box.width;
    own->view.width -= box.width;
    pp_ui_begin_panel(&doc->ui, "panel", box);
    own->part = PPI_IN_PANEL;
    return true;
}

void pp_document_bar(pp_document *doc)
{
    struct ppi_document *own = doc->own;
    end_part(doc);
    own->view.height -= PP_UI_BAR_HEIGHT;
    pp_rect box = own->view;
    box.y += box.height;
    box.height = PP_UI_BAR_HEIGHT;
    pp_ui_begin_bar(&doc->ui, "bar", box);
    own->part = PPI_IN_BAR;
}

pp_ui_input pp_document_view(pp_document *doc)
{
    pp_rect *view = &doc->own->view;
    end_part(doc);
    view->width = pp_max(view->width, 1);
    view->height = pp_max(view->height, 1);
    return pp_ui_view(&doc->ui, "view", *view);
}

/* ---- Questions ---- */

static void ask_about_work(pp_document *doc)
{
    static const ppi_command answers[] = {PPI_DO_SAVE, PPI_DO_DISCARD, PPI_DO_CANCEL};
    bool stays = true;
    const int choice =
        ppi_ask(&doc->ui, "Save the changes?", 0, &stays,
                pp_format("\"%s\" has changes that are not saved.", pp_document_name(doc)),
                (const char *const[]){"Save", "Discard", "Cancel", NULL});
    if (!stays)
        doc->own->command = choice >= 0 ? answers[choice] : PPI_DO_CANCEL;
}

/* Escape does not answer this one, so that it is not waved away unread. */
static void offer_autosave(pp_document *doc, const pp_document_type *type)
{
    static const ppi_command answers[] = {PPI_DO_RECOVER, PPI_DO_FORGET, PPI_DO_POSTPONE};
    const char *name = doc->own->offered;
    const int choice =
        ppi_ask(&doc->ui, "Recover unsaved work?", 0, NULL,
                name[0] ? pp_format("Changes to \"%s\" were left unsaved last time.", name)
                        : pp_format("An untitled %s was left unsaved last time.", type->noun),
                (const char *const[]){"Recover", "Discard", "Later", NULL});
    doc->own->has_answered_offer = choice >= 0;
    if (choice >= 0)
        doc->own->command = answers[choice];
}

static void offer_reload(pp_document *doc)
{
    const int choice =
        ppi_ask(&doc->ui, "The file has changed", 0, &doc->own->is_outdated,
                pp_format("Another program has changed \"%s\", and there are unsaved changes here.",
                          pp_document_name(doc)),
                (const char *const[]){"Reload", "Keep mine", NULL});
    if (choice >= 0)
        doc->own->command = choice == 0 ? PPI_DO_RELOAD : PPI_DO_KEEP_MINE;
}

/* The first answer, which Enter gives, is the one that keeps both. */
static void ask_about_conflict(pp_document *doc)
{
    static const ppi_command answers[] = {PPI_DO_SAVE_AS, PPI_DO_RELOAD, PPI_DO_OVERWRITE,
                                          PPI_DO_CANCEL};
    bool stays = true;
    const int choice =
        ppi_ask(&doc->ui, "Save over the changed file?", 280, &stays,
                pp_format("Another program has changed \"%s\". Overwriting it loses that change.",
                          pp_document_name(doc)),
                (const char *const[]){"Save as", "Reload", "Overwrite", "Cancel", NULL});
    if (!stays)
        doc->own->command = choice >= 0 ? answers[choice] : PPI_DO_CANCEL;
}

static void run_chooser(pp_document *doc)
{
    const bool was_open = doc->chooser.is_open;
    doc->own->chosen = pp_chooser_tick(&doc->chooser, &doc->ui);
    if (was_open && !doc->chooser.is_open && !doc->own->chosen)
        doc->own->command = PPI_DO_CANCEL;
}

/* ---- The tick's end ---- */

static void take_shortcuts(pp_document *doc)
{
    static const struct {
        pp_key key;
        uint32_t modifiers;
        ppi_command command;
    } keys[] = {
        {PP_KEY_N, PP_CTRL, PPI_DO_NEW},  {PP_KEY_O, PP_CTRL, PPI_DO_OPEN},
        {PP_KEY_S, PP_CTRL, PPI_DO_SAVE}, {PP_KEY_S, PP_CTRL | PP_SHIFT, PPI_DO_SAVE_AS},
        {PP_KEY_Z, PP_CTRL, PPI_DO_UNDO}, {PP_KEY_Z, PP_CTRL | PP_SHIFT, PPI_DO_REDO},
        {PP_KEY_Y, PP_CTRL, PPI_DO_REDO}, {PP_KEY_Q, PP_CTRL, PPI_DO_CLOSE},
    };
    pp_ui *ui = &doc->ui;
    /* In the middle of a drag the tool may be holding on to a part of the data. */
    if (ui->active)
        return;
    for (int i = 0; i < PP_COUNT(keys); i++)
        if (pp_ui_shortcut(ui, keys[i].key, keys[i].modifiers))
            doc->own->command = keys[i].command;
    doc->own->is_folded ^= pp_ui_pad_shortcut(ui, PP_SELECT) || pp_ui_shortcut(ui, PP_KEY_F9, 0);
}

/* L and R act when they are let go, and not if they were part of the L + R + Start that quits. */
static void take_shoulders(pp_document *doc)
{
    struct ppi_document *own = doc->own;
    if (pp_ui_pad_shortcut(&doc->ui, PP_L))
        own->shoulder_command = PPI_DO_UNDO;
    if (pp_ui_pad_shortcut(&doc->ui, PP_R))
        own->shoulder_command = PPI_DO_REDO;
    own->has_chord |= pp_held(PP_L) && pp_held(PP_R);
    if (pp_held(PP_L) || pp_held(PP_R))
        return;
    if (own->shoulder_command && !own->has_chord && !own->is_asking && !doc->ui.active)
        own->command = own->shoulder_command;
    own->shoulder_command = PPI_DO_NOTHING;
    own->has_chord = false;
}

static void show_status(pp_document *doc)
{
    struct ppi_document *own = doc->own;
    const pp_vec size = pp_ui_size(&doc->ui);
    own->notice_ticks -= own->notice_ticks > 0;
    pp_ui_status_line(&doc->ui,
                      (pp_rect){0, size.y - PP_UI_STATUS_HEIGHT, size.x, PP_UI_STATUS_HEIGHT},
                      pp_document_name(doc), pp_document_is_unsaved(doc),
                      own->notice_ticks > 0 ? own->notice : own->status);
}

static void place_caret(const pp_ui *ui)
{
    const pp_caret_table *table = ppi_host->extension(ppi_host, PP_CARET_EXTENSION);
    const pp_rect box = ui->typing.caret_box;
    if (table && ui->typing.id)
        table->place(ppi_host, box.x * ui->scale, box.y * ui->scale, box.width * ui->scale,
                     box.height * ui->scale);
}

void pp_document_end(pp_document *doc, const pp_document_type *type, void *user)
{
    const ppi_editor e = {doc, doc->own, type, user};
    end_part(doc);
    show_status(doc);
    take_shortcuts(doc);
    take_shoulders(doc);
    if (e.own->is_asking)
        ask_about_work(doc);
    run_chooser(doc);
    /* The dialog closes between two offers, or the second would start on the first one's answer. */
    if (e.own->is_offering && !e.own->has_answered_offer)
        offer_autosave(doc, type);
    else
        e.own->has_answered_offer = false;
    if (e.own->is_outdated)
        offer_reload(doc);
    if (e.own->is_in_conflict)
        ask_about_conflict(doc);
    ppi_ask(&doc->ui, e.own->alert_title, 280, &e.own->is_alerting, e.own->alert_text,
            (const char *const[]){"OK", NULL});
    pp_ui_end(&doc->ui);
    if (pp_ui_copied(&doc->ui))
        pp_set_clipboard(pp_ui_copied(&doc->ui));
    place_caret(&doc->ui);
    if (!pp_ui_is_editing(&doc->ui))
        ppi_commit(&e);
    ppi_follow_file(&e);
    ppi_obey(&e);
    ppi_autosave_tick(&e);
}

/* What the user did last may take a tick or two to show. */
static bool is_left_alone(const pp_document *doc)
{
    enum { SETTLING_TICKS = 3 };
    const pp_context *context = ppi_host->context;
    uint32_t held = context->pads[0].down;
    for (int i = 0; i < PP_COUNT(context->keys); i++)
        held |= context->keys[i];
    return !held && doc->ui.tick - doc->own->input_tick > SETTLING_TICKS;
}

void pp_document_rest(pp_document *doc)
{
    const pp_ui *ui = &doc->ui;
    const pp_rest_table *table = ppi_host->extension(ppi_host, PP_REST_EXTENSION);
    const uint32_t look = ppi_fingerprint((const char *)ui->commands,
                                          (size_t)ui->command_count * sizeof *ui->commands) ^
                          ppi_fingerprint(ui->text, (size_t)ui->text_length);
    if (table && is_left_alone(doc) && look == doc->own->rested_look &&
        ui->tick == doc->own->rested_tick + 1)
        table->rest(ppi_host);
    doc->own->rested_look = look;
    doc->own->rested_tick = ui->tick;
}
