/* The start and end of a tick, and the tooltip. */
#include "toolkit.h"

enum { MOST_SCALE = 16, TIP_DELAY_TICKS = 36, PAD_TIP_DELAY_TICKS = 90, TIP_WIDTH = 180 };
enum { TIP_DISMISSED = -1, SMALLEST_ROOMY_WIDTH = 400 };

void pp_ui_begin(pp_ui *ui, pp_vec screen, int scale)
{
    ui->tick++;
    ui->scale = scale = pp_clamp(scale, 1, MOST_SCALE);
    ui->screen = (pp_vec){pp_clamp(screen.x, 1, PP_MAX_CANVAS_SIDE),
                          pp_clamp(screen.y, 1, PP_MAX_CANVAS_SIDE)};
    ui->size = (pp_vec){(ui->screen.x + scale - 1) / scale, (ui->screen.y + scale - 1) / scale};
    ppi_ui_take_input(ui);

    ui->overflowed = ui->queue.overflowed;
    ui->queue.overflowed = false;
    ui->region_count = ui->widget_count = ui->command_count = ui->text_length = 0;
    ui->depth = ui->too_deep = ui->dialog_count = ui->next_modal_layer = 0;
    ui->active_seen = ui->steered_seen = ui->popup_seen = ui->typing.seen = false;
    ui->changed = ui->finished = ui->typing.copied = false;
    ui->tip.candidate = 0;
    const pp_rect all = {0, 0, ui->size.x, ui->size.y};
    ui->containers[0] = (ppi_ui_container){.box = all, .clip = all, .inner = all};

    /* Holding an arrow on a slider is one edit, which anything else ends. */
    const bool acts = ui->input.key || ui->input.button != PPI_NO_BUTTON || ui->input.pressed;
    if ((!ui->queue.held_key && !ui->input.directions) || (acts && ui->input.move == PPI_NO_BUTTON))
        ui->adjusting = false;
}

pp_vec pp_ui_size(const pp_ui *ui) { return ui->size; }
bool pp_ui_is_compact(const pp_ui *ui) { return ui->size.x < SMALLEST_ROOMY_WIDTH; }
bool pp_ui_changed(const pp_ui *ui) { return ui->changed; }
bool pp_ui_is_editing(const pp_ui *ui) { return ui->active || ui->typing.id || ui->adjusting; }
bool pp_ui_edit_finished(const pp_ui *ui) { return ui->finished; }

const char *pp_ui_copied(const pp_ui *ui)
{
    return ui->typing.copied ? ui->typing.clipboard : NULL;
}

bool ppi_ui_report(pp_ui *ui, bool changed)
{
    ui->changed |= changed;
    ui->uncommitted |= changed;
    return changed;
}

/* ---- Tooltips ---- */

void pp_ui_tip(pp_ui *ui, const char *text)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    const bool is_meant = ui->input.uses_pad ? top->last_id == ui->focus.id && !ui->steered
                                             : ppi_ui_hovers(ui, top->last_cell);
    if (!is_meant || !ppi_ui_is_live(ui) || !text || !text[0])
        return;
    ui->tip.candidate = top->last_id;
    ui->tip.box = top->last_cell;
    if (!top->disabled || text == ui->tip.reason)
        pp_copy_text(ui->tip.text, sizeof ui->tip.text, text);
}

void pp_ui_disable(pp_ui *ui, const char *reason)
{
    ppi_ui_top(ui)->disabled = reason;
    if (reason)
        pp_copy_text(ui->tip.reason, sizeof ui->tip.reason, reason);
}

static void show_tip(pp_ui *ui)
{
    const pp_rect near = ui->tip.box;
    const pp_vec size = pp_measure_text(ui->tip.text, &(pp_text_style){.wrap_width = TIP_WIDTH});
    pp_rect box = {near.x, near.y + near.height + 3, size.x + 2 * PPI_PADDING, size.y + 4};
    if (box.y + box.height > ui->size.y)
        box.y = near.y - box.height - 3;
    if (near.height > ui->size.y / 2)
        box.y = near.y + PPI_PADDING;
    box.x = pp_clamp(box.x, 2, ui->size.x - box.width - 2);
    ppi_ui_fill(ui, ppi_inset(box, -1, -1), 3, PP_BLACK);
    ppi_ui_fill(ui, box, 2, PP_CREAM);
    ppi_ui_write_lines(ui, ui->tip.text, (pp_rect){box.x + PPI_PADDING, box.y + 2, TIP_WIDTH, 0},
                       PP_INK);
}

static void update_tip(pp_ui *ui)
{
    if (ui->tip.candidate != ui->tip.id) {
        ui->tip.id = ui->tip.candidate;
        ui->tip.ticks = 0;
    }
    if (ui->active || ui->typing.id == ui->tip.id || ui->changed || ui->input.wheel)
        ui->tip.ticks = TIP_DISMISSED;
    if (!ui->tip.id || ui->tip.ticks == TIP_DISMISSED)
        return;
    if (ui->tip.ticks < (ui->input.uses_pad ? PAD_TIP_DELAY_TICKS : TIP_DELAY_TICKS))
        ui->tip.ticks++;
    else
        show_tip(ui);
}

static void show_steered_pointer(pp_ui *ui)
{
    const pp_vec at = ui->input.pointer;
    const int scale = ui->scale;
    const pp_rect arms[] = {{at.x - 6 * scale, at.y, 4 * scale, scale},
                            {at.x + 3 * scale, at.y, 4 * scale, scale},
                            {at.x, at.y - 6 * scale, scale, 4 * scale},
                            {at.x, at.y + 3 * scale, scale, 4 * scale}};
    for (int i = 0; i < PP_COUNT(arms); i++) {
        ppi_ui_record(ui, PPI_FILL, ppi_inset(arms[i], -scale, -scale), PP_BLACK);
        ppi_ui_record(ui, PPI_FILL, arms[i], PP_WHITE);
    }
}

bool pp_ui_end(pp_ui *ui)
{
    ui->depth = 0;
    if (!ui->active_seen || !ui->input.held)
        ui->active = 0;
    if (!ui->steered_seen || ui->next_modal_layer != ui->modal_layer)
        ui->steered = 0;
    if (!ui->popup_seen)
        ui->popup = 0;
    if (!ui->typing.seen || ui->input.commit || ui->typing.id != ui->focus.id)
        ui->typing.id = 0;
    ui->modal_layer = ui->next_modal_layer;
    ppi_ui_update_focus(ui);
    ui->finished = ui->uncommitted && !pp_ui_is_editing(ui);
    ui->uncommitted &= !ui->finished;

    ppi_ui_push(ui, PPI_OVERLAY, 0, ui->containers[0].box, PPI_LAYER_TIP);
    update_tip(ui);
    if (ui->steered)
        show_steered_pointer(ui);
    ppi_ui_pop(ui);
    return !ui->overflowed;
}
