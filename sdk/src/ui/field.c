/* Text fields: the pointer, scrolling and the look. */
#include "toolkit.h"

enum { INSET = 4, BLINK_TICKS = 32, MOST_LINES = 100, WIDEST_CHARACTER = 12 };

static int width_between(const char *text, int from, int to)
{
    return ppi_span_width((ppi_span){text + from, text + to});
}

static pp_rect text_area(pp_rect box)
{
    return (pp_rect){box.x + INSET, box.y + 1, box.width - 2 * INSET, box.height - 3};
}

static pp_vec caret_place(const char *text, int caret)
{
    int line = 0;
    for (int i = 0; i < caret; i++)
        line += text[i] == '\n';
    return (pp_vec){width_between(text, ppi_line_start(text, caret), caret), line * PP_LINE_HEIGHT};
}

static void follow_pointer(pp_ui *ui, const ppi_control *field, const char *text)
{
    const pp_rect area = text_area(field->box);
    const int y = ui->input.pointer.y / ui->scale - area.y + ui->typing.scroll.y;
    int start = 0;
    for (int line = y / PP_LINE_HEIGHT; line > 0 && text[ppi_line_end(text, start)]; line--)
        start = ppi_line_end(text, start) + 1;
    if (!field->pressed && ui->input.clicks > 1)
        return;
    ui->typing.moved_tick = ui->tick;
    ui->typing.caret = ppi_offset_in_line(
        text, start, ui->input.pointer.x / ui->scale - area.x + ui->typing.scroll.x);
    if (field->pressed && !(ui->input.modifiers & PP_SHIFT))
        ui->typing.anchor = ui->typing.caret;
    if (ui->input.clicks == 2) {
        ppi_ui_select_word(ui, text);
    } else if (ui->input.clicks > 2) {
        ui->typing.anchor = start;
        ui->typing.caret = ppi_line_end(text, start);
    }
}

/* The box of the part of a line that lies between two places, which is empty if there is none. */
static pp_rect part_of_line(const char *text, int start, int end, int from, int to, pp_vec at)
{
    if (to <= from || to <= start || from > end)
        return (pp_rect){0};
    from = pp_max(from, start);
    const int width = width_between(text, from, pp_min(to, end)) + (to > end ? 3 : 0);
    return (pp_rect){at.x + width_between(text, start, from), at.y, width, PP_LINE_HEIGHT};
}

static void draw_lines(pp_ui *ui, pp_rect area, const char *text, bool is_typing,
                       const pp_ui_field_options *options)
{
    const pp_vec scroll = is_typing ? ui->typing.scroll : (pp_vec){0, 0};
    const int from = is_typing ? pp_min(ui->typing.caret, ui->typing.anchor) : 0;
    const int to = is_typing ? pp_max(ui->typing.caret, ui->typing.anchor) : 0;
    const int wrong = pp_clamp(options->mistake_at, 0, (int)strlen(text));
    const int wrong_end =
        wrong + (options->mistake ? pp_clamp(options->mistake_length, 0, 65535) : 0);
    pp_vec at = {area.x - scroll.x, area.y - scroll.y};
    for (int start = 0; at.y < area.y + area.height; at.y += PP_LINE_HEIGHT) {
        const int end = ppi_line_end(text, start);
        ppi_ui_fill(ui, part_of_line(text, start, end, from, to, at), 0, PPI_CHOSEN_COLOR);
        const pp_rect mark = part_of_line(text, start, end, wrong, wrong_end, at);
        ppi_ui_fill(ui, mark, 0, pp_with_alpha(PP_RED, 110));
        ppi_ui_fill(ui, (pp_rect){mark.x, mark.y + mark.height - 1, mark.width, 1}, 0, PP_CORAL);
        /* Only what shows is recorded, however long the line. */
        const int first = ppi_offset_in_line(text, start, scroll.x - WIDEST_CHARACTER);
        const int last = ppi_offset_in_line(text, first, area.width + 3 * WIDEST_CHARACTER);
        const pp_rect place = {at.x + width_between(text, start, first), at.y,
                               is_typing ? area.width + 5 * WIDEST_CHARACTER : area.width,
                               PP_LINE_HEIGHT};
        ppi_ui_write(ui, (ppi_span){text + first, text + last}, place, PP_WHITE, PP_ALIGN_LEFT);
        if (!text[end])
            break;
        start = end + 1;
    }
}

static void draw_field(pp_ui *ui, const ppi_control *field, const char *text, bool is_typing,
                       const pp_ui_field_options *options)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const pp_rect clip = top->clip, area = text_area(field->box);
    const pp_color idle = field->hovered ? PP_STONE : PP_SLATE;
    ppi_ui_fill(ui, field->box, 2, options->mistake ? PP_RED : is_typing ? PP_SKY : idle);
    ppi_ui_fill(ui, ppi_inset(field->box, 1, 1), 1, PPI_WELL_COLOR);
    top->clip = pp_rect_intersection(clip, ppi_inset(area, -2, 0));
    if (!text[0] && options->hint)
        ppi_ui_write_lines(ui, options->hint, area, PP_STONE);
    draw_lines(ui, area, text, is_typing, options);
    if (is_typing && (ui->tick - ui->typing.moved_tick) / BLINK_TICKS % 2 == 0) {
        const pp_vec at = pp_vec_sub(caret_place(text, ui->typing.caret), ui->typing.scroll);
        ppi_ui_fill(ui, (pp_rect){area.x + at.x - 1, area.y + at.y + 1, 1, PP_LINE_HEIGHT - 1}, 0,
                    PP_YELLOW);
    }
    top->clip = clip;
}

static void keep_caret_in_sight(pp_ui *ui, const char *text, pp_rect area)
{
    const pp_vec caret = caret_place(text, ui->typing.caret);
    const int room = pp_max(area.width, 1);
    const int margin = pp_min(room / 2, 2 * WIDEST_CHARACTER);
    pp_vec *scroll = &ui->typing.scroll;
    scroll->x = pp_max(pp_clamp(scroll->x, caret.x - room, caret.x - margin), 0);
    scroll->y = pp_max(pp_clamp(scroll->y, caret.y + PP_LINE_HEIGHT - area.height, caret.y), 0);
}

ppi_typing_result ppi_ui_edit_box(pp_ui *ui, const ppi_control *control, char *text, int capacity,
                                  const pp_ui_field_options *options, bool *changed)
{
    ui->typing.seen = true;
    ui->typing.box = pp_rect_intersection(control->box, ppi_ui_top(ui)->clip);
    if (ppi_ui_needs_screen_keyboard(ui))
        ppi_ui_screen_keyboard(ui);
    const ppi_typing_result result = ppi_ui_type(ui, text, capacity, changed);
    if (result == PPI_TYPING && control->dragging)
        follow_pointer(ui, control, text);
    if (result == PPI_TYPING)
        keep_caret_in_sight(ui, text, text_area(control->box));
    draw_field(ui, control, text, result == PPI_TYPING, options);
    return result;
}

static bool starts_typing(pp_ui *ui, const ppi_control *field)
{
    if (!field->focused)
        return false;
    const bool has_arrived = ui->focus.arrived && !ppi_ui_needs_screen_keyboard(ui);
    ui->focus.arrived = false;
    const bool is_for_dialog = ui->input.key == PP_KEY_ENTER && ppi_ui_top(ui)->kind == PPI_DIALOG;
    if (ui->input.accept && !is_for_dialog) {
        ppi_ui_consume(ui);
        return true;
    }
    return field->pressed || has_arrived || ui->input.text[0];
}

bool pp_ui_field(pp_ui *ui, const char *label, char *text, size_t capacity,
                 const pp_ui_field_options *options)
{
    static const pp_ui_field_options plain;
    options = options ? options : &plain;
    const bool is_alone = ppi_ui_top(ui)->row_count == 0 && ppi_ui_top(ui)->kind != PPI_BAR;
    const int lines = pp_clamp(options->lines, 1, MOST_LINES);
    const pp_rect box = ppi_ui_labelled_cell(ui, label, 80, lines * PP_LINE_HEIGHT + 3);
    const ppi_control field = ppi_ui_control(ui, label, box, 0);
    bool changed = false;
    if (ui->typing.id != field.id && starts_typing(ui, &field))
        ppi_ui_start_typing(ui, field.id, text, lines > 1);
    if (field.focused && ui->typing.id == field.id)
        ppi_ui_edit_box(ui, &field, text, capacity < PP_UI_MAX_FIELD ? capacity : PP_UI_MAX_FIELD,
                        options, &changed);
    else
        draw_field(ui, &field, text, false, options);

    if (options->mistake && options->mistake[0] && is_alone) {
        ppi_ui_container *top = ppi_ui_top(ui);
        const pp_rect cell = top->last_cell;
        pp_ui_text(ui, options->mistake, PP_UI_ERROR);
        top->last_id = field.id;
        top->last_cell = cell;
    } else {
        pp_ui_tip(ui, options->mistake);
    }
    return ppi_ui_report(ui, changed);
}
