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

/* It leaves room for a scroll bar, so that the rows are the same with one and without. */
static int wrap_width(pp_rect box, const pp_ui_field_options *options)
{
    return options->max_lines > 0 ? pp_max(box.width - INSET - PPI_SCROLL_BAR, 1) : 0;
}

static pp_vec caret_place(const pp_ui *ui, const char *text)
{
    const ppi_row row = ppi_row_holding(text, ui->typing.caret, ui->typing.wrap);
    return (pp_vec){ppi_x_in_row(text, row, ui->typing.caret), row.index * PP_LINE_HEIGHT};
}

static pp_rect caret_box(const pp_ui *ui, const char *text, pp_rect area)
{
    const pp_vec at = pp_vec_sub(caret_place(ui, text), ui->typing.scroll);
    return (pp_rect){area.x + at.x - 1, area.y + at.y + 1, 1, PP_LINE_HEIGHT - 1};
}

static void follow_pointer(pp_ui *ui, const ppi_control *field, const char *text)
{
    const pp_rect area = text_area(field->box);
    const int y = ui->input.pointer.y / ui->scale - area.y + ui->typing.scroll.y;
    const ppi_row row = ppi_nth_row(text, y / PP_LINE_HEIGHT, ui->typing.wrap);
    if (!field->pressed && ui->input.clicks > 1)
        return;
    ui->typing.moved_tick = ui->tick;
    ui->typing.caret = ppi_offset_in_row(
        text, row, ui->input.pointer.x / ui->scale - area.x + ui->typing.scroll.x);
    if (field->pressed && !(ui->input.modifiers & PP_SHIFT))
        ui->typing.anchor = ui->typing.caret;
    if (ui->input.clicks == 2) {
        ppi_ui_select_word(ui, text);
    } else if (ui->input.clicks > 2) {
        ui->typing.anchor = ppi_line_start(text, row.start);
        ui->typing.caret = ppi_line_end(text, row.start);
    }
}

/* The box of the part of a row that lies between two places, which is empty if there is none. */
static pp_rect part_of_row(const char *text, ppi_row row, int from, int to, pp_vec at)
{
    const bool ends_line = !text[row.end] || text[row.end] == '\n';
    if (to <= from || to <= row.start || from >= row.end + ends_line)
        return (pp_rect){0};
    from = pp_max(from, row.start);
    const int width =
        width_between(text, from, pp_min(to, row.end)) + (to > row.end && ends_line ? 3 : 0);
    return (pp_rect){at.x + ppi_x_in_row(text, row, from), at.y, width, PP_LINE_HEIGHT};
}

/* Only what shows is recorded, however long the line. */
static void write_row(pp_ui *ui, const char *text, ppi_row row, pp_vec at, pp_rect area,
                      int shown_width, const pp_ui_field_options *options)
{
    const int left = area.x - at.x, reach = left + shown_width + 2 * WIDEST_CHARACTER;
    const int first = ppi_offset_in_row(text, row, left - WIDEST_CHARACTER);
    const int last = options->max_lines > 0 ? row.end : ppi_offset_in_row(text, row, reach);
    const int line = ppi_line_start(text, row.start);
    const int comment = options->dims_comments
                            ? pp_clamp(line + (int)strcspn(text + line, "#\n"), first, last)
                            : last;
    const int edges[] = {first, comment, last};
    for (int i = 0; i < 2; i++)
        if (edges[i] < edges[i + 1])
            ppi_ui_write(ui, (ppi_span){text + edges[i], text + edges[i + 1]},
                         (pp_rect){at.x + ppi_x_in_row(text, row, edges[i]), at.y, area.width,
                                   PP_LINE_HEIGHT},
                         i == 0 ? PP_WHITE : PP_STEEL, PP_ALIGN_LEFT);
}

static void draw_rows(pp_ui *ui, pp_rect box, const char *text, bool is_typing, pp_vec scroll,
                      const pp_ui_field_options *options)
{
    const int from = is_typing ? pp_min(ui->typing.caret, ui->typing.anchor) : 0;
    const int to = is_typing ? pp_max(ui->typing.caret, ui->typing.anchor) : 0;
    const int wrong = pp_clamp(options->mistake_at, 0, (int)strlen(text));
    const int wrong_end =
        wrong + (options->mistake ? pp_clamp(options->mistake_length, 0, 65535) : 0);
    const int wrap = wrap_width(box, options);
    pp_rect area = text_area(box);
    /* A field that is not being typed in ends a long line with dots. */
    area.width += is_typing ? 5 * WIDEST_CHARACTER : 0;
    for (ppi_row row = ppi_nth_row(text, scroll.y / PP_LINE_HEIGHT, wrap);;
         row = ppi_next_row(text, row, wrap)) {
        const pp_vec at = {area.x - scroll.x, area.y - scroll.y + row.index * PP_LINE_HEIGHT};
        ppi_ui_fill(ui, part_of_row(text, row, from, to, at), 0, PPI_CHOSEN_COLOR);
        const pp_rect mark = part_of_row(text, row, wrong, wrong_end, at);
        ppi_ui_fill(ui, mark, 0, pp_with_alpha(PP_RED, 110));
        ppi_ui_fill(ui, (pp_rect){mark.x, mark.y + mark.height - 1, mark.width, 1}, 0, PP_CORAL);
        write_row(ui, text, row, at, area, text_area(box).width, options);
        if (!text[row.end] || at.y + PP_LINE_HEIGHT >= area.y + area.height)
            break;
    }
}

static void draw_field(pp_ui *ui, const ppi_control *field, const char *text, bool is_typing,
                       pp_vec scroll, const pp_ui_field_options *options)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const pp_rect clip = top->clip, area = text_area(field->box);
    const pp_color idle = field->hovered ? PP_STONE : PP_SLATE;
    const pp_color rim = is_typing ? PP_SKY : idle;
    ppi_ui_fill(ui, field->box, 2, options->mistake ? PP_RED : rim);
    ppi_ui_fill(ui, ppi_inset(field->box, 1, 1), 1, PPI_WELL_COLOR);
    top->clip = pp_rect_intersection(clip, ppi_inset(area, -2, 0));
    if (!text[0] && options->hint)
        ppi_ui_write_lines(ui, options->hint, area, PP_STONE);
    draw_rows(ui, field->box, text, is_typing, scroll, options);
    if (is_typing && (ui->tick - ui->typing.moved_tick) / BLINK_TICKS % 2 == 0)
        ppi_ui_fill(ui, ui->typing.caret_box, 0, PP_YELLOW);
    top->clip = clip;
}

static void keep_caret_in_sight(pp_ui *ui, const char *text, pp_rect area)
{
    const pp_vec caret = caret_place(ui, text);
    const int room = pp_max(area.width, 1);
    const int margin = pp_min(room / 2, 2 * WIDEST_CHARACTER);
    pp_vec *scroll = &ui->typing.scroll;
    scroll->x =
        ui->typing.wrap ? 0 : pp_max(pp_clamp(scroll->x, caret.x - room, caret.x - margin), 0);
    scroll->y = pp_max(pp_clamp(scroll->y, caret.y + PP_LINE_HEIGHT - area.height, caret.y), 0);
}

ppi_typing_result ppi_ui_edit_box(pp_ui *ui, const ppi_control *control, char *text, int capacity,
                                  const pp_ui_field_options *options, bool *changed)
{
    ui->typing.seen = true;
    ui->typing.wrap = wrap_width(control->box, options);
    ui->typing.box = pp_rect_intersection(control->box, ppi_ui_top(ui)->clip);
    if (ppi_ui_needs_screen_keyboard(ui))
        ppi_ui_screen_keyboard(ui);
    const ppi_typing_result result = ppi_ui_type(ui, text, capacity, changed);
    if (result == PPI_TYPING && control->dragging)
        follow_pointer(ui, control, text);
    /* Between keys, one that wraps may be scrolled away from its caret. */
    if (result == PPI_TYPING && (!ui->typing.wrap || ui->typing.moved_tick == ui->tick))
        keep_caret_in_sight(ui, text, text_area(control->box));
    if (result == PPI_TYPING)
        ui->typing.caret_box = caret_box(ui, text, text_area(control->box));
    draw_field(ui, control, text, result == PPI_TYPING,
               result == PPI_TYPING || ui->typing.wrap ? ui->typing.scroll : (pp_vec){0, 0},
               options);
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

static bool work_field(pp_ui *ui, const ppi_control *field, char *text, size_t capacity,
                       int32_t *scroll, const pp_ui_field_options *options)
{
    bool changed = false;
    if (ui->typing.id != field->id && starts_typing(ui, field))
        ppi_ui_start_typing(ui, field->id, text, options->lines > 1);
    if (!field->focused || ui->typing.id != field->id) {
        draw_field(ui, field, text, false, (pp_vec){0, scroll ? *scroll : 0}, options);
        return false;
    }
    if (scroll)
        ui->typing.scroll.y = *scroll;
    ppi_ui_edit_box(ui, field, text, capacity < PP_UI_MAX_FIELD ? capacity : PP_UI_MAX_FIELD,
                    options, &changed);
    if (scroll)
        *scroll = ui->typing.scroll.y;
    return changed;
}

/* Its height depends on its width, which is known only once it has a place: so it remembers. */
static bool growing_field(pp_ui *ui, const char *label, char *text, size_t capacity,
                          const pp_ui_field_options *options)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, ppi_ui_id(top->id + 1, label));
    const int rows = ppi_nth_row(text, INT32_MAX, memory->size).index + 1;
    const int lines =
        pp_clamp(pp_max(pp_min(rows, options->max_lines), options->lines), 1, MOST_LINES);
    const pp_rect box = ppi_ui_labelled_cell(ui, label, 80, lines * PP_LINE_HEIGHT + 3);
    pp_rect beside_bar = box;
    beside_bar.width -= rows > lines ? PPI_SCROLL_BAR : 0;
    ppi_control field = ppi_ui_control(ui, label, beside_bar, 0);
    field.box = box;
    memory->size = wrap_width(box, options);
    const bool changed = work_field(ui, &field, text, capacity, &memory->scroll, options);
    const int rows_now = changed ? ppi_nth_row(text, INT32_MAX, memory->size).index + 1 : rows;
    const bool will_fit = rows_now <= options->max_lines;
    ppi_ui_scroll_bar(ui, memory, box, will_fit ? 0 : rows_now * PP_LINE_HEIGHT + 3);
    top->last_id = field.id;
    return changed;
}

static bool fixed_field(pp_ui *ui, const char *label, char *text, size_t capacity,
                        const pp_ui_field_options *options)
{
    const int lines = pp_clamp(options->lines, 1, MOST_LINES);
    const pp_rect box = ppi_ui_labelled_cell(ui, label, 80, lines * PP_LINE_HEIGHT + 3);
    const ppi_control field = ppi_ui_control(ui, label, box, 0);
    return work_field(ui, &field, text, capacity, NULL, options);
}

bool pp_ui_field(pp_ui *ui, const char *label, char *text, size_t capacity,
                 const pp_ui_field_options *options)
{
    static const pp_ui_field_options plain;
    options = options ? options : &plain;
    const bool is_alone = ppi_ui_top(ui)->row_count == 0 && ppi_ui_top(ui)->kind != PPI_BAR;
    const bool changed = options->max_lines > 0 ? growing_field(ui, label, text, capacity, options)
                                                : fixed_field(ui, label, text, capacity, options);
    if (options->mistake && options->mistake[0] && is_alone) {
        ppi_ui_container *top = ppi_ui_top(ui);
        const pp_rect cell = top->last_cell;
        const uint32_t id = top->last_id;
        pp_ui_text(ui, options->mistake, PP_UI_ERROR);
        top->last_id = id;
        top->last_cell = cell;
    } else {
        pp_ui_tip(ui, options->mistake);
    }
    return ppi_ui_report(ui, changed);
}
