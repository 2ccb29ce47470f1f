/* Dialogs and popups. Each is as high as its widgets were in the tick before, so it spends its
 * first tick hidden, being measured. */
#include "toolkit.h"

enum { DIALOG_WIDTH = 232, TITLE_HEIGHT = 18, DIALOG_PADDING = 8, POPUP_WIDTH = 120, MARGIN = 3 };

static ppi_ui_container *begin_window(pp_ui *ui, int kind, ppi_ui_memory *memory, pp_rect box,
                                      int layer)
{
    const bool parent_is_hidden = ppi_ui_top(ui)->is_hidden;
    ppi_ui_container *top = ppi_ui_push(ui, kind, memory->id, box, layer);
    top->is_hidden = memory->is_fresh || parent_is_hidden;
    if (memory->is_fresh) {
        memory->scroll = 0;
        ppi_ui_settle(ui);
    }
    ui->next_modal_layer = pp_max(ui->next_modal_layer, layer);
    return top;
}

/* Blending is dear on a handheld, so what the dialog will cover is left out. */
static void dim_around(pp_ui *ui, pp_rect box)
{
    const int right = box.x + box.width, bottom = box.y + box.height;
    const pp_rect sides[] = {{0, 0, ui->size.x, box.y},
                             {0, box.y, box.x, box.height},
                             {right, box.y, ui->size.x - right, box.height},
                             {0, bottom, ui->size.x, ui->size.y - bottom}};
    for (int i = 0; i < PP_COUNT(sides); i++)
        ppi_ui_fill(ui, sides[i], 0, pp_with_alpha(PP_BLACK, 144));
}

bool pp_ui_begin_dialog(pp_ui *ui, const char *title, int width, bool *open)
{
    if (open && !*open)
        return false;
    int layer = PPI_LAYER_DIALOG + 2 * ui->dialog_count++;
    if (layer + 1 >= PPI_LAYER_KEYBOARD) {
        ui->overflowed = true;
        return false;
    }
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, ppi_ui_id(PPI_DIALOG, title));
    width = pp_min(width > 0 ? width : DIALOG_WIDTH, ui->size.x - 2 * MARGIN);
    const int height = pp_min(TITLE_HEIGHT + memory->size + 1, ui->size.y - 2 * MARGIN);
    const pp_rect box = {(ui->size.x - width) / 2, (ui->size.y - height) * 2 / 5, width, height};
    begin_window(ui, PPI_DIALOG, memory, box, layer)->open = open;
    dim_around(ui, ppi_inset(box, 2, 2));
    ppi_ui_window(ui, box);
    const pp_rect heading = {box.x, box.y, box.width, TITLE_HEIGHT};
    ppi_ui_fill(ui, heading, 3, PP_SLATE);
    ppi_ui_fill(ui, (pp_rect){box.x, box.y + TITLE_HEIGHT - 4, box.width, 4}, 0, PP_SLATE);
    ppi_ui_write(ui, ppi_shown(title), ppi_inset(heading, DIALOG_PADDING, 0), PP_WHITE, PPI_BOLD);
    const pp_rect body = {box.x + 1, box.y + TITLE_HEIGHT, width - 2, height - TITLE_HEIGHT - 1};
    ppi_ui_begin_column(ui, body, DIALOG_PADDING - 1, DIALOG_PADDING - 1, DIALOG_PADDING - 1);
    return true;
}

void pp_ui_end_dialog(pp_ui *ui)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    ppi_ui_end_column(ui);
    if (ui->input.back && ppi_ui_is_live(ui)) {
        if (top->open)
            *top->open = false;
        ppi_ui_settle(ui);
    }
    ppi_ui_pop(ui);
}

int pp_ui_dialog_buttons(pp_ui *ui, const char *const *labels)
{
    enum { MOST = 6, NARROWEST = 50 };
    int widths[MOST + 1] = {0}, count = 0, chosen = -1;
    for (; count < MOST && labels[count]; count++)
        widths[count + 1] = pp_max(ppi_span_width(ppi_shown(labels[count])) + 12, NARROWEST);
    pp_ui_row(ui, 0, NULL);
    pp_ui_space(ui, PPI_GAP);
    pp_ui_row(ui, count + 1, widths);
    pp_ui_space(ui, 0);
    for (int i = 0; i < count; i++)
        if (ppi_ui_button(ui, PP_ICON_NONE, labels[i], i == 0, i == 0 ? PPI_PREFERRED : 0))
            chosen = i;
    if (ui->input.accept && ui->input.key == PP_KEY_ENTER && ppi_ui_is_live(ui) &&
        !ppi_ui_top(ui)->disabled) {
        ppi_ui_settle(ui);
        chosen = 0;
    }
    return chosen;
}

/* ---- Popups ---- */

void ppi_ui_open_popup(pp_ui *ui, uint32_t id)
{
    ui->popup = id;
    ui->popup_seen = true;
    ui->popup_anchor = ppi_ui_top(ui)->last_box;
}

void pp_ui_open_popup(pp_ui *ui, const char *name)
{
    ppi_ui_open_popup(ui, ppi_ui_id(ppi_ui_top(ui)->id + PPI_POPUP, name));
}

/* Under the anchor if it fits, else over it, else wherever it does. */
static pp_rect popup_place(const pp_ui *ui, int width, int height)
{
    const pp_rect anchor = ui->popup_anchor;
    pp_rect box = {anchor.x, anchor.y + anchor.height + 1, pp_min(width, ui->size.x - 2 * MARGIN),
                   pp_min(height, ui->size.y - 2 * MARGIN)};
    const int lowest = ui->size.y - MARGIN - box.height;
    if (box.y > lowest)
        box.y = anchor.y - box.height - MARGIN >= MARGIN ? anchor.y - box.height - MARGIN : lowest;
    box.x = pp_clamp(box.x, MARGIN, ui->size.x - MARGIN - box.width);
    return box;
}

bool ppi_ui_begin_popup(pp_ui *ui, uint32_t id, int width)
{
    if (ui->popup != id)
        return false;
    ui->popup_seen = true;
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, id);
    const pp_rect box = popup_place(ui, width > 0 ? width : POPUP_WIDTH, memory->size + 2);
    const int layer = pp_clamp(ppi_ui_top(ui)->layer + 1, PPI_LAYER_POPUP, PPI_LAYER_KEYBOARD - 1);
    begin_window(ui, PPI_POPUP, memory, box, layer);
    ppi_ui_window(ui, box);
    const bool scrolls = memory->size + 2 > box.height;
    ppi_ui_begin_column(ui, ppi_inset(box, 1, 1), MARGIN, scrolls ? PPI_SCROLL_BAR : MARGIN,
                        MARGIN);
    return true;
}

bool pp_ui_begin_popup(pp_ui *ui, const char *name, int width)
{
    return ppi_ui_begin_popup(ui, ppi_ui_id(ppi_ui_top(ui)->id + PPI_POPUP, name), width);
}

void pp_ui_end_popup(pp_ui *ui)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    ppi_ui_end_column(ui);
    const bool clicks_outside =
        ui->input.pressed && !ui->typing.id && !ppi_ui_points_at(ui, top->box);
    if (ppi_ui_is_live(ui) && (clicks_outside || ui->input.back || ui->input.accept)) {
        ui->popup = 0;
        ppi_ui_settle(ui);
    }
    ppi_ui_pop(ui);
}

bool ppi_ui_menu_item(pp_ui *ui, const char *label, bool is_chosen)
{
    pp_rect box = ppi_ui_cell(ui, ppi_span_width(ppi_shown(label)), PPI_ROW - PPI_GAP - 1);
    box = ppi_inset(box, 0, -1);
    const ppi_control item =
        ppi_ui_control(ui, label, box, PPI_NO_RING | (is_chosen ? PPI_PREFERRED : 0));
    if (item.hovered && (ui->input.moved.x || ui->input.moved.y))
        ui->focus.id = item.id;
    if (ui->focus.id == item.id)
        ppi_ui_fill(ui, box, 2, PPI_CHOSEN_COLOR);
    if (is_chosen)
        ppi_ui_icon(ui, PP_ICON_CHECK, ppi_cut_right(&box, 11), PP_YELLOW);
    ppi_ui_write(ui, ppi_shown(label), ppi_inset(box, 3, 0), PP_WHITE, PP_ALIGN_LEFT);
    if (!item.activated && !(item.focused && ui->input.accept))
        return false;
    ui->popup = 0;
    ppi_ui_settle(ui);
    return true;
}

bool pp_ui_menu_item(pp_ui *ui, const char *label) { return ppi_ui_menu_item(ui, label, false); }
