/* Text, buttons and the widgets that choose one of a few things. */
#include "toolkit.h"

#include <protoplay/format.h>

/* A button that was only clicked leaves Enter and Space to the dialog or the tool. */
static bool take_activation(pp_ui *ui, const ppi_control *control)
{
    if (!control->activated && !(control->focused && ui->focus.shows && ui->input.accept))
        return false;
    ppi_ui_settle(ui);
    return true;
}

static int count_names(const char *const *names)
{
    int count = 0;
    while (names[count])
        count++;
    return count;
}

static bool choose(pp_ui *ui, int *chosen, int choice)
{
    const bool differs = *chosen != choice;
    *chosen = choice;
    return ppi_ui_report(ui, differs);
}

void pp_ui_label(pp_ui *ui, const char *text)
{
    const ppi_span all = ppi_whole(text);
    const pp_rect box = ppi_ui_cell(ui, ppi_span_width(all) + 2, PPI_ROW);
    ppi_ui_write(ui, all, ppi_inset(box, 1, 0), PP_MIST, PP_ALIGN_LEFT);
}

void pp_ui_text(pp_ui *ui, const char *text, pp_ui_tone tone)
{
    static const pp_color colors[] = {PP_MIST, PP_STEEL, PP_YELLOW, PP_CORAL};
    const pp_color color = colors[pp_clamp((int)tone, 0, PP_COUNT(colors) - 1)];
    const ppi_ui_container *top = ppi_ui_top(ui);
    if (top->kind == PPI_BAR) {
        const pp_rect box = ppi_ui_cell(ui, ppi_span_width(ppi_whole(text)), PPI_ROW);
        ppi_ui_write(ui, ppi_whole(text), box, color, PP_ALIGN_LEFT);
        return;
    }
    const int room = top->row_count ? top->row_widths[top->row_index] : top->inner.width;
    const int width = pp_max(room - 2, 1);
    const int height = pp_measure_text(text, &(pp_text_style){.wrap_width = width}).y;
    const pp_rect box = ppi_ui_cell(ui, room, height + 1);
    ppi_ui_write_lines(ui, text, (pp_rect){box.x + 1, box.y + 1, width, height}, color);
}

/* ---- Buttons ---- */

static void draw_button_content(pp_ui *ui, pp_ui_icon icon, const char *label, pp_rect box,
                                pp_color color)
{
    const ppi_span text = ppi_shown(label);
    const int width = PPI_ICON_SIZE + PPI_PADDING + ppi_span_width(text);
    if (icon == PP_ICON_NONE) {
        ppi_ui_write(ui, text, ppi_inset(box, 2, 0), color, PP_ALIGN_CENTER);
    } else if (text.start == text.end || width + PPI_PADDING > box.width) {
        ppi_ui_icon(ui, icon, box, color);
        if (text.start != text.end && !*text.end)
            pp_ui_tip(ui, label);
    } else {
        ppi_cut_left(&box, (box.width - width) / 2);
        ppi_ui_icon(ui, icon, ppi_cut_left(&box, PPI_ICON_SIZE), color);
        ppi_cut_left(&box, PPI_PADDING);
        ppi_ui_write(ui, text, box, color, PP_ALIGN_LEFT);
    }
}

bool ppi_ui_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit, int flags)
{
    const int text_width = ppi_span_width(ppi_shown(label));
    const int icon_width = icon == PP_ICON_NONE ? 9 : PP_UI_ICON_WIDTH + (text_width ? 4 : 0);
    pp_rect box = ppi_ui_cell(ui, text_width + icon_width, PPI_ROW);
    const ppi_control button = ppi_ui_control(ui, label, box, flags);
    const bool is_down = button.dragging && button.hovered;
    /* In a bar a row of icons is calmer without a face behind each. */
    const bool is_flat = ppi_ui_top(ui)->kind == PPI_BAR && icon != PP_ICON_NONE;
    if (lit)
        ppi_ui_face(ui, box, button.hovered ? PPI_HOVERED_CHOSEN_COLOR : PPI_CHOSEN_COLOR, is_down);
    else if (!is_flat || button.hovered)
        ppi_ui_face(ui, box, button.hovered && !is_flat ? PPI_HOVERED_COLOR : PP_SLATE, is_down);
    box.y += is_down;
    draw_button_content(ui, icon, label, box,
                        is_flat && !lit && !button.hovered ? PP_MIST : PP_WHITE);
    return take_activation(ui, &button);
}

bool pp_ui_button(pp_ui *ui, const char *label)
{
    return ppi_ui_button(ui, PP_ICON_NONE, label, false, 0);
}

bool pp_ui_icon_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit)
{
    return ppi_ui_button(ui, icon, label, lit, 0);
}

bool pp_ui_tool_button(pp_ui *ui, pp_ui_icon icon, const char *label, bool lit, const char *tip)
{
    enum { LABELLED_WIDTH = 470 };
    const bool is_narrow = ppi_ui_top(ui)->kind == PPI_BAR && ui->size.x < LABELLED_WIDTH;
    const bool hides_label = is_narrow && icon != PP_ICON_NONE && label[0] != '#';
    const bool is_clicked =
        pp_ui_icon_button(ui, icon, hides_label ? pp_format("##%s", label) : label, lit);
    pp_ui_tip(ui, tip);
    return is_clicked;
}

int pp_ui_gallery(pp_ui *ui, const pp_ui_tile *tiles, int count, int columns, int height)
{
    int chosen = -1;
    for (int first = 0; first < count && columns > 0; first += columns) {
        for (int is_button = 0; is_button < 2; is_button++) {
            pp_ui_row(ui, columns, NULL);
            for (int i = first; i < first + columns; i++) {
                if (i >= count) {
                    pp_ui_space(ui, 1);
                    continue;
                }
                if (is_button ? pp_ui_button(ui, tiles[i].name)
                              : pp_ui_picture(ui, tiles[i].picture, height))
                    chosen = i;
                pp_ui_tip(ui, tiles[i].tip);
            }
        }
    }
    return chosen;
}

/* A check box or a radio button: a mark with a label. */
static bool marked_label(pp_ui *ui, const char *label, bool is_on, bool is_round)
{
    enum { MARK = 11 };
    const ppi_span text = ppi_shown(label);
    pp_rect box = ppi_ui_cell(ui, MARK + 2 * PPI_PADDING + ppi_span_width(text), PPI_ROW);
    const ppi_control control = ppi_ui_control(ui, label, box, 0);
    const pp_rect mark = {box.x + 1, box.y + 1, MARK, MARK};
    const int radius = is_round ? MARK : 2;
    const pp_color lit = control.hovered ? PPI_HOVERED_CHOSEN_COLOR : PPI_CHOSEN_COLOR;
    const pp_color unlit = control.hovered ? PP_STEEL : PP_STONE;
    ppi_ui_fill(ui, mark, radius, is_on ? lit : unlit);
    if (!is_on)
        ppi_ui_fill(ui, ppi_inset(mark, 1, 1), radius - 1, PPI_WELL_COLOR);
    else if (is_round)
        ppi_ui_fill(ui, ppi_inset(mark, 3, 3), radius, PP_WHITE);
    else
        ppi_ui_icon(ui, PP_ICON_CHECK, mark, PP_WHITE);
    ppi_cut_left(&box, MARK + PPI_PADDING + 1);
    ppi_ui_write(ui, text, box, control.hovered ? PP_WHITE : PP_MIST, PP_ALIGN_LEFT);
    return take_activation(ui, &control);
}

bool pp_ui_checkbox(pp_ui *ui, const char *label, bool *value)
{
    const bool flipped = marked_label(ui, label, *value, false);
    *value ^= flipped;
    return ppi_ui_report(ui, flipped);
}

bool pp_ui_radio(pp_ui *ui, const char *label, int *value, int option)
{
    return marked_label(ui, label, *value == option, true) && choose(ui, value, option);
}

bool pp_ui_section(pp_ui *ui, const char *title, bool open_at_first)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    if (top->next.y + top->scroll > top->inner.y && top->row_count == 0)
        pp_ui_space(ui, 0);
    pp_rect box = ppi_ui_cell(ui, ppi_span_width(ppi_shown(title)) + 2 * PPI_ROW, PPI_ROW);
    const ppi_control heading = ppi_ui_control(ui, title, box, 0);
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, heading.id);
    memory->choice ^= take_activation(ui, &heading);
    const bool is_open = open_at_first != memory->choice;
    ppi_ui_fill(ui, box, 2, heading.hovered ? PP_SLATE : PPI_HEADING_COLOR);
    ppi_ui_icon(ui, is_open ? PP_ICON_DOWN : PP_ICON_RIGHT, ppi_cut_left(&box, PPI_ROW - 1),
                PP_STEEL);
    ppi_ui_write(ui, ppi_shown(title), ppi_inset(box, 1, 0), PP_WHITE, PPI_BOLD);
    return is_open;
}

/* ---- Tabs and drop-downs ---- */

/* Tabs that open a panel stay in place while the rest of it scrolls. */
static void pin_above(pp_ui *ui, pp_rect tabs)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    pp_rect area = top->clip;
    area.height -= tabs.y + tabs.height + 1 - area.y;
    area.y = tabs.y + tabs.height + 1;
    ppi_ui_begin_column(ui, area, PPI_PADDING, PPI_SCROLL_BAR, PPI_PADDING - 1);
}

/* Each tab gets its name's width and an equal part of what is left or lacking. */
static int draw_tabs(pp_ui *ui, const ppi_control *tabs, int chosen, const char *const *names,
                     int spare)
{
    pp_rect rest = tabs->box;
    ppi_ui_fill(ui, (pp_rect){rest.x, rest.y + rest.height - 1, rest.width, 1}, 0, PP_SLATE);
    int hovered = -1;
    for (int i = 0, left = count_names(names); left > 0; i++, left--) {
        const int extra = spare / left;
        const pp_rect tab = ppi_cut_left(&rest, ppi_span_width(ppi_shown(names[i])) + extra);
        spare -= extra;
        if (tabs->hovered && ppi_ui_points_at(ui, tab))
            hovered = i;
        if (i == chosen) {
            ppi_ui_fill(ui, tab, 2, PPI_HEADING_COLOR);
            ppi_ui_fill(ui, (pp_rect){tab.x, tab.y + tab.height - 2, tab.width, 2}, 0, PP_SKY);
        }
        ppi_ui_write(ui, ppi_shown(names[i]), (pp_rect){tab.x, tab.y, tab.width, PPI_ROW},
                     i == chosen || i == hovered ? PP_WHITE : PP_STEEL, PP_ALIGN_CENTER);
    }
    return hovered;
}

bool pp_ui_tabs(pp_ui *ui, const char *name, int *chosen, const char *const *names)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const int count = count_names(names);
    int widths = 0;
    for (int i = 0; i < count; i++)
        widths += ppi_span_width(ppi_shown(names[i]));
    const bool is_pinned =
        top->kind == PPI_PANEL && top->row_count == 0 && top->next.y + top->scroll == top->inner.y;
    if (is_pinned)
        top->next.y = top->inner.y;
    const pp_rect box = ppi_ui_cell(ui, widths + count * 10, PPI_ROW + 1);
    const ppi_control tabs = ppi_ui_control(ui, name, box, PPI_ADJUSTS);
    const int hovered = draw_tabs(ui, &tabs, *chosen, names, box.width - widths);
    const int step = tabs.focused && ui->focus.shows ? ppi_ui_take_across(ui) : 0;
    int choice = step ? pp_wrap(*chosen + step, count) : *chosen;
    if (tabs.pressed && hovered >= 0)
        choice = hovered;
    if (is_pinned && (choice != *chosen || (tabs.focused && ui->focus.shows)))
        ppi_ui_memory_of(ui, top->id)->scroll = 0;
    if (is_pinned)
        pin_above(ui, box);
    return choose(ui, chosen, choice);
}

bool pp_ui_dropdown(pp_ui *ui, const char *label, int *chosen, const char *const *names)
{
    enum { ARROW = 13 };
    const int count = count_names(names);
    int widest = 0, choice = *chosen;
    for (int i = 0; i < count; i++)
        widest = pp_max(widest, ppi_span_width(ppi_shown(names[i])));
    pp_rect box = ppi_ui_labelled_cell(ui, label, widest + PPI_PADDING + ARROW, PPI_ROW);
    const ppi_control control = ppi_ui_control(ui, label, box, PPI_ADJUSTS);
    const uint32_t menu = ppi_ui_id(control.id, "menu");
    const int step = control.focused && ui->focus.shows ? ppi_ui_take_across(ui) : 0;
    if (step && count > 0)
        choice = pp_clamp(choice + step, 0, count - 1);
    if (take_activation(ui, &control) && count > 0)
        ppi_ui_open_popup(ui, menu);
    if (ppi_ui_begin_popup(ui, menu, pp_max(box.width, widest + 30))) {
        for (int i = 0; i < count; i++)
            if (ppi_ui_menu_item(ui, names[i], i == *chosen))
                choice = i;
        pp_ui_end_popup(ui);
    }
    ppi_ui_face(ui, box, control.hovered ? PPI_HOVERED_COLOR : PP_SLATE, ui->popup == menu);
    ppi_ui_icon(ui, PP_ICON_DOWN, ppi_cut_right(&box, ARROW), PP_MIST);
    ppi_cut_left(&box, PPI_PADDING);
    if (choice >= 0 && choice < count)
        ppi_ui_write(ui, ppi_shown(names[choice]), box, PP_WHITE, PP_ALIGN_LEFT);
    return choose(ui, chosen, choice);
}
