#include "../core/ascii.h"
#include "toolkit.h"

enum { ITEM_HEIGHT = 13, DEFAULT_ROWS = 5, MOST_ITEMS = 1 << 24, MOST_SEARCHED = 10000 };

static const char *item_text(const pp_ui_items *items, int index)
{
    const char *text = items->names ? items->names[index] : items->text(items->user, index);
    return text ? text : "";
}

static int next_starting_with(const pp_ui_items *items, int count, int from, char letter)
{
    for (int i = 1; i <= pp_min(count, MOST_SEARCHED); i++)
        if (ppi_lower(item_text(items, (from + i) % count)[0]) == ppi_lower(letter))
            return (from + i) % count;
    return from;
}

/* Up from the first item and down from the last are left for moving the focus. */
static int follow_keys(pp_ui *ui, const pp_ui_items *items, int count, int rows, int selected)
{
    const int key = ui->input.key, move = ui->input.move;
    int wanted = selected;
    if (move == PP_UP || move == PP_DOWN)
        wanted += move == PP_UP ? -1 : 1;
    else if (key == PP_KEY_PAGE_UP || key == PP_KEY_PAGE_DOWN)
        wanted += key == PP_KEY_PAGE_UP ? -rows : rows;
    else if (move != PPI_NO_BUTTON)
        wanted += move == PP_LEFT ? -rows : rows;
    else if (key == PP_KEY_HOME || key == PP_KEY_END)
        wanted = key == PP_KEY_HOME ? 0 : count - 1;
    else if (ui->input.text[0] && ui->modal_layer > 0)
        wanted = next_starting_with(items, count, selected, ui->input.text[0]);
    if (wanted == selected || (selected < 0 && move == PP_UP))
        return selected;
    wanted = pp_clamp(wanted, 0, count - 1);
    if (wanted != selected || ui->input.repeats || !ui->input.uses_pad)
        ppi_ui_consume(ui);
    return wanted;
}

static void draw_item(pp_ui *ui, const pp_ui_items *items, int index, pp_rect row, bool is_selected)
{
    ppi_span text = ppi_whole(item_text(items, index));
    if (items->folders) {
        const bool is_folder = text.end > text.start && text.end[-1] == '/';
        text.end -= is_folder;
        ppi_cut_left(&row, 2);
        ppi_ui_icon(ui, is_folder ? PP_ICON_FOLDER : PP_ICON_NEW, ppi_cut_left(&row, 11),
                    is_folder ? PP_SAND : PP_MIST);
    }
    ppi_ui_write(ui, text, ppi_inset(row, 3, 0), is_selected ? PP_WHITE : PP_MIST, PP_ALIGN_LEFT);
}

static void draw_items(pp_ui *ui, const pp_ui_items *items, int count, pp_rect area, int scroll,
                       int selected, int hovered)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const pp_rect clip = top->clip;
    top->clip = pp_rect_intersection(clip, area);
    for (int i = scroll / ITEM_HEIGHT; i < count && i * ITEM_HEIGHT < scroll + area.height; i++) {
        const pp_rect row = {area.x, area.y + i * ITEM_HEIGHT - scroll, area.width, ITEM_HEIGHT};
        if (i == selected || i == hovered)
            ppi_ui_fill(ui, row, 2, i == selected ? PPI_CHOSEN_COLOR : PP_NIGHT);
        draw_item(ui, items, i, row, i == selected);
    }
    top->clip = clip;
}

pp_ui_list_result pp_ui_list(pp_ui *ui, const char *name, int *selected, const pp_ui_items *items)
{
    const int count = pp_clamp(items->count, 0, MOST_ITEMS);
    const int rows = items->rows > 0 ? pp_min(items->rows, 1000) : DEFAULT_ROWS;
    const pp_rect box = ppi_ui_cell(ui, 80, rows * ITEM_HEIGHT + 2);
    pp_rect area = ppi_inset(box, 1, 1);
    if (count > rows)
        area.width -= PPI_SCROLL_BAR;
    const ppi_control list = ppi_ui_control(ui, name, box, PPI_ADJUSTS);
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, list.id);
    const int before = *selected >= 0 && *selected < count ? *selected : -1;
    int choice = before, hovered = -1;
    if (list.hovered && ppi_ui_points_at(ui, area))
        hovered = (ui->input.pointer.y / ui->scale - area.y + memory->scroll) / ITEM_HEIGHT;
    if (list.pressed && hovered >= 0 && hovered < count)
        choice = hovered;
    else if (list.pressed && ppi_ui_points_at(ui, (pp_rect){area.x + area.width, box.y,
                                                            PPI_SCROLL_BAR + 1, box.height}))
        ui->active = 0; /* that press is the scroll bar's */
    if (list.focused && count > 0)
        choice = follow_keys(ui, items, count, rows, choice);

    /* The selection is brought into sight when it moves, whoever moved it. */
    if (memory->size != count || memory->is_fresh)
        memory->scroll = pp_min(memory->scroll, pp_max(choice, 0) * ITEM_HEIGHT);
    if (choice >= 0 && (choice != memory->choice || memory->size != count || memory->is_fresh))
        memory->scroll = pp_clamp(memory->scroll, (choice + 1) * ITEM_HEIGHT - area.height,
                                  choice * ITEM_HEIGHT);
    memory->choice = choice;
    memory->size = count;
    ppi_ui_fill(ui, box, 2, PPI_WELL_COLOR);
    ppi_ui_scroll_bar(ui, memory, ppi_inset(box, 1, 1), count * ITEM_HEIGHT);
    draw_items(ui, items, count, area, memory->scroll, choice, hovered);

    const bool is_double = list.pressed && ui->input.clicks == 2 && hovered == choice;
    if (choice != before)
        *selected = choice;
    ppi_ui_report(ui, choice != before);
    if (choice >= 0 && (is_double || (list.focused && ui->input.accept))) {
        ppi_ui_settle(ui);
        ui->input.clicks = 0;
        return PP_LIST_OPENED;
    }
    return choice != before ? PP_LIST_SELECTED : PP_LIST_IDLE;
}
