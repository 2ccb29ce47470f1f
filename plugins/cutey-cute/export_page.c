/* The export dialog. It takes the side panel's place, so that the preview can show the frame. */
#include "controls.h"

#include <string.h>

enum { FORMAT_SHEET, FORMAT_TIFF_SHEET, FORMAT_PNG_FRAMES, FORMAT_TIFF_FRAMES, FORMAT_GIF };
enum { FIRST_FPS = 30, MOST_FPS = 120, MOST_FRAMES = 10000 };

static const char *const format_names[] = {"PNG sheet",   "TIFF sheet", "PNG frames",
                                           "TIFF frames", "GIF",        NULL};
static const char *const extensions[] = {".png", ".tiff .tif", ".png", ".tiff .tif", ".gif"};

static bool is_sheet(int format) { return format <= FORMAT_TIFF_SHEET; }
static bool is_frames(int format) { return !is_sheet(format) && format != FORMAT_GIF; }

pp_rect export_frame(const export_form *form)
{
    const export_settings *s = form->settings.has_origin ? &form->settings : &form->report.used;
    return (pp_rect){-s->origin.x, -s->origin.y, s->size.x, s->size.y};
}

void export_set_frame(export_form *form, pp_rect frame)
{
    form->settings.has_origin = true;
    form->settings.origin = (pp_vec){-frame.x, -frame.y};
    form->settings.size = (pp_vec){pp_clamp(frame.width, 1, EXPORT_MAX_SIDE),
                                   pp_clamp(frame.height, 1, EXPORT_MAX_SIDE)};
}

void export_open(editor *e)
{
    export_form *form = &e->export;
    if (!form->settings.fps)
        form->settings =
            (export_settings){.fps = FIRST_FPS, .zoom = PP_ONE, .loop = !e->transport.ends};
    form->is_stale = true;
    form->result.text[0] = '\0';
    e->page = PAGE_EXPORT;
    /* An export stands still and has one seed. */
    transport *t = &e->transport;
    t->seed_varies = false;
    if (t->sway != SWAY_NONE || t->place.x || t->place.y) {
        t->sway = SWAY_NONE;
        view_fit(e);
        transport_redo(t);
    }
}

/* A slider that shows the exporter's choice until the user makes one. */
static void count_slider(editor *e, const char *label, int *setting, int used,
                         const pp_ui_range *range, const char *tip)
{
    int32_t value = *setting ? *setting : used;
    if (pp_ui_slider_int(&e->doc.ui, label, &value, range)) {
        *setting = value;
        e->export.is_stale = true;
    }
    pp_ui_tip(&e->doc.ui, tip);
}

static void time_controls(editor *e, export_form *form)
{
    pp_ui *ui = &e->doc.ui;
    export_settings *s = &form->settings;
    const int fastest = form->format == FORMAT_GIF ? PP_MAX_GIF_RATE : MOST_FPS;
    s->fps = pp_min(s->fps, fastest);
    count_slider(e, "Frame rate", &s->fps, 0,
                 &(pp_ui_range){1, pp_min(fastest, 60), .least = 1, .most = fastest, .unit = "/s"},
                 "Frames a second. The effect keeps its speed");
    count_slider(e, "Frames", &s->frames, form->report.used.frames,
                 &(pp_ui_range){1, 240, .least = 1, .most = MOST_FRAMES},
                 "How many frames are written");
    /* The report is not renewed during an edit, and typing the number shown would change nothing.
     */
    const int frames = s->frames ? s->frames : form->report.used.frames;
    if (is_sheet(form->format))
        count_slider(e, "Columns", &s->columns, export_usual_columns(frames),
                     &(pp_ui_range){1, 32, .least = 1, .most = MOST_FRAMES},
                     "Frames in each row of the sheet");
    form->is_stale |= pp_ui_slider(ui, "Start at", &s->skip,
                                   RANGE(0, 5, 0, EXPORT_MAX_SKIP, .unit = "s", .curved = true));
    pp_ui_tip(ui, "Seconds of the effect that pass before the first frame");
    form->is_stale |= pp_ui_checkbox(ui, "Seamless loop", &s->loop);
    pp_ui_tip(ui, "The first frame follows on from the last");
}

static void frame_controls(pp_ui *ui, export_form *form)
{
    export_settings *s = &form->settings;
    const pp_ui_range side = {1, 512, .least = 1, .most = EXPORT_MAX_SIDE, .unit = "px"};
    const pp_rect before = export_frame(form);
    pp_rect frame = before;
    bool fits = !s->has_origin;
    bool changed = pp_ui_checkbox(ui, "Fit the frame to the effect", &fits);
    pp_ui_tip(ui, "Just as large as it must be. Or drag the frame and its corner in the preview");
    if (changed && fits) {
        s->has_origin = changed = false;
        s->size = s->origin = (pp_vec){0, 0};
        form->is_stale = true;
    }
    changed |= pp_ui_slider_int(ui, "Width", &frame.width, &side);
    pp_ui_tip(ui, "The width of one frame");
    changed |= pp_ui_slider_int(ui, "Height", &frame.height, &side);
    pp_ui_tip(ui, "The height of one frame");
    if (changed) {
        /* Halving each keeps the middle in place over any number of steps. */
        frame.x += before.width / 2 - frame.width / 2;
        frame.y += before.height / 2 - frame.height / 2;
        export_set_frame(form, frame);
    }
    const pp_ui_range scales = {PP_ONE / 4,  PP_FIX(4),  PP_ONE / 20,
                                PP_ONE / 16, PP_FIX(16), .unit = "x"};
    form->is_stale |= pp_ui_slider(ui, "Scale", &s->zoom, &scales);
    pp_ui_tip(ui, "Draw the effect larger or smaller");
    pp_ui_checkbox(ui, "With the background", &form->opaque);
    pp_ui_tip(ui, "On the preview's background colour, and not transparent");
}

static void summary(pp_ui *ui, const export_form *form)
{
    const pp_rect frame = export_frame(form), needed = form->report.needed;
    const export_settings *used = &form->report.used;
    if (form->problem.message[0]) {
        pp_ui_text(ui, form->problem.message, PP_UI_ERROR);
        return;
    }
    if (!used->frames || !used->columns)
        return;
    const int hundredths = used->frames * 100 / used->fps;
    const int columns = pp_min(used->columns, used->frames);
    const char *text = pp_format("%d.%02d s", hundredths / 100, hundredths % 100);
    if (is_sheet(form->format))
        text = pp_format("%s; sheet of %d x %d", text, columns * (int)frame.width,
                         (used->frames + columns - 1) / columns * (int)frame.height);
    else if (is_frames(form->format))
        text = pp_format("%s in %d files", text, used->frames);
    pp_ui_text(ui, text, PP_UI_QUIET);
    if (needed.width == 0)
        pp_ui_text(ui, "The effect draws nothing in these frames.", PP_UI_WARNING);
    else if (export_cuts_off(frame, needed))
        pp_ui_text(ui,
                   pp_format("The frame cuts the effect off. All of it takes %d x %d.",
                             (int)needed.width, (int)needed.height),
                   PP_UI_WARNING);
}

static void choose_file(editor *e)
{
    const int format = e->export.format;
    const char *suggestion = pp_format("%s%s%.*s", pp_file_stem(pp_document_name(&e->doc)),
                                       is_frames(format) ? "-%03d" : "",
                                       (int)strcspn(extensions[format], " "), extensions[format]);
    pp_document_choose(&e->doc, CHOOSE_EXPORT,
                       &(pp_chooser_options){.title = "Export as",
                                             .extensions = extensions[format],
                                             .path = suggestion,
                                             .saving = true});
}

void export_page(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    export_form *form = &e->export;
    pp_error why;
    const bool can = pp_has_codecs(&why);
    if (!can)
        pp_ui_text(ui, pp_format("No export here: %s.", why.message), PP_UI_WARNING);
    pp_ui_disable(ui, can ? NULL : why.message);
    form->is_stale |= pp_ui_dropdown(ui, "Format", &form->format, format_names);
    pp_ui_tip(ui, "A PNG sheet comes with the .cfg that a game loads as a sprite");
    time_controls(e, form);
    pp_ui_separator(ui);
    frame_controls(ui, form);
    pp_ui_separator(ui);
    pp_ui_row(ui, 2, NULL);
    if (pp_ui_tool_button(ui, PP_ICON_EXPORT, "Export...", true,
                          "Choose a name, and write the file"))
        choose_file(e);
    pp_ui_disable(ui, NULL);
    if (pp_ui_button(ui, "Close"))
        e->page = PAGE_EFFECT;
    pp_ui_tip(ui, "Back to the effect (Escape)");
    summary(ui, form);
    if (form->result.text[0])
        pp_ui_text(ui, form->result.text, PP_UI_PLAIN);
}

static bool run(editor *e, const char *path, export_report *report, pp_error *error)
{
    export_settings settings = e->export.settings;
    settings.seed = (uint32_t)e->transport.seed;
    settings.background = e->export.opaque ? e->view.background : 0;
    return export_effect(&e->running, e->source, path, &settings, report, error);
}

/* The chooser has asked about the name that was typed, and not about the files that it stands for.
 */
static void take_name(export_form *form, const char *chosen)
{
    const char *dot = strrchr(chosen, '.');
    pp_copy_text(form->path, sizeof form->path, chosen);
    if (is_frames(form->format) && dot && !strchr(pp_file_name(chosen), '%'))
        pp_copy_text(form->path + (dot - chosen), sizeof form->path - (size_t)(dot - chosen),
                     pp_format("-%%03d%s", dot));
    /* Where the measuring was stopped, it is not known how many there will be. */
    form->existing = export_count_existing(
        form->path, form->problem.message[0] ? EXPORT_MAX_FRAMES : form->report.used.frames);
    form->is_asking = form->existing > 0;
    form->may_write = !form->is_asking;
}

void export_question(editor *e)
{
    pp_ui *ui = &e->doc.ui;
    export_form *form = &e->export;
    if (!pp_ui_begin_dialog(ui, "Replace the files?", 0, &form->is_asking))
        return;
    pp_ui_text(ui,
               pp_format("%d of the files \"%s\" %s already. What %s will be lost.", form->existing,
                         pp_file_name(form->path), form->existing == 1 ? "exists" : "exist",
                         form->existing == 1 ? "it holds" : "they hold"),
               PP_UI_PLAIN);
    const int choice = pp_ui_dialog_buttons(ui, (const char *const[]){"Replace", "Cancel", NULL});
    form->is_asking &= choice < 0;
    form->may_write = choice == 0;
    pp_ui_end_dialog(ui);
}

static void write_files(editor *e)
{
    export_form *form = &e->export;
    const char *path = form->path;
    export_report report;
    pp_error error;
    form->result.text[0] = '\0';
    if (!run(e, path, &report, &error)) {
        pp_document_alert(&e->doc, "Cannot export", error.message);
        return;
    }
    notes_add(&form->result, "Wrote %s%s", pp_file_name(path),
              form->format == FORMAT_SHEET ? " and its .cfg" : "");
    pp_document_say(&e->doc, form->result.text);
    if (report.warnings.text[0])
        notes_add(&form->result, "%s", report.warnings.text);
}

void export_tick(editor *e)
{
    export_form *form = &e->export;
    const char *chosen = pp_document_chosen(&e->doc, CHOOSE_EXPORT);
    if (chosen)
        take_name(form, chosen);
    if (form->may_write)
        write_files(e);
    form->may_write = false;

    /* Measuring plays every frame, so it waits for the end of a drag. */
    form->is_stale |= form->report.used.seed != (uint32_t)e->transport.seed;
    if (e->page != PAGE_EXPORT || !form->is_stale || pp_ui_is_editing(&e->doc.ui) ||
        !pp_has_codecs(NULL))
        return;
    form->is_stale = false;
    form->problem.message[0] = '\0';
    run(e, NULL, &form->report, &form->problem);
}
