/* Panels, bars, rows and scrolling. */
#include "toolkit.h"

enum { WHEEL_UNITS = 3 * (PPI_ROW + PPI_GAP), SHORTEST_THUMB = 12, BAR_PADDING = 3 };

uint32_t ppi_ui_id(uint32_t parent, const char *name)
{
    const uint32_t id = (pp_hash_text(name) ^ parent) * 2654435761u + (parent >> 15);
    return id ? id : 1;
}

ppi_ui_memory *ppi_ui_memory_of(pp_ui *ui, uint32_t id)
{
    ppi_ui_memory *memory = ui->memories;
    for (int i = 0; i < PP_COUNT(ui->memories) && memory->id != id; i++)
        if (ui->memories[i].id == id || ui->memories[i].last_used < memory->last_used)
            memory = &ui->memories[i];
    if (memory->id != id) {
        ui->overflowed |= memory->last_used == ui->tick;
        *memory = (ppi_ui_memory){.id = id, .is_fresh = true};
    } else if (memory->last_used != ui->tick) {
        memory->is_fresh = memory->last_used != ui->tick - 1;
    }
    memory->last_used = ui->tick;
    return memory;
}

ppi_ui_container *ppi_ui_push(pp_ui *ui, int kind, uint32_t id, pp_rect box, int layer)
{
    if (ui->depth + 1 < PP_COUNT(ui->containers)) {
        ui->depth++;
    } else {
        ui->too_deep++;
        ui->overflowed = true;
    }
    if (kind != PPI_OVERLAY && ui->region_count == PP_UI_MAX_CONTAINERS)
        ui->overflowed = true;
    else if (kind != PPI_OVERLAY)
        ui->regions[ui->region_count++] = (ppi_ui_region){id, box, layer};
    ppi_ui_container *top = ppi_ui_top(ui);
    *top = (ppi_ui_container){.id = id,
                              .kind = kind,
                              .layer = layer,
                              .box = box,
                              .clip = ui->containers[0].clip,
                              .inner = box,
                              .next = {box.x, box.y}};
    return top;
}

void ppi_ui_pop(pp_ui *ui)
{
    if (ui->too_deep > 0)
        ui->too_deep--;
    else if (ui->depth > 0)
        ui->depth--;
}

/* ---- Places ---- */

static void end_row(ppi_ui_container *top)
{
    if (top->row_index > 0 && top->kind != PPI_BAR)
        top->next = (pp_vec){top->inner.x, top->next.y + top->row_height + PPI_GAP};
    top->row_count = top->row_index = top->row_height = 0;
}

void pp_ui_row(pp_ui *ui, int count, const int *widths)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    end_row(top);
    ui->overflowed |= count > PP_COUNT(top->row_widths);
    top->row_count = count = pp_clamp(count, 0, PP_COUNT(top->row_widths));
    int spare = top->inner.x + top->inner.width - top->next.x - (count - 1) * PPI_GAP, shares = 0;
    for (int i = 0; i < count; i++) {
        top->row_widths[i] = widths ? pp_clamp(widths[i], 0, PP_MAX_CANVAS_SIDE) : 0;
        spare -= top->row_widths[i];
        shares += top->row_widths[i] == 0;
    }
    for (int i = 0; i < count && shares > 0; i++) {
        if (top->row_widths[i] == 0) {
            top->row_widths[i] = pp_max(spare, 0) / shares--;
            spare -= top->row_widths[i];
        }
    }
}

pp_rect ppi_ui_cell(pp_ui *ui, int width, int height)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    if (top->row_count > 0)
        width = top->row_widths[top->row_index];
    else if (top->kind != PPI_BAR)
        width = top->inner.width;
    const pp_rect cell = {top->next.x, top->next.y, width, height};
    top->next.x += width + PPI_GAP;
    top->row_height = pp_max(top->row_height, height);
    if (++top->row_index >= top->row_count)
        end_row(top);
    /* So that what is not a control can have a tooltip too. */
    top->last_id = (top->id ^ (uint32_t)cell.y << 16 ^ (uint32_t)cell.x) | 1;
    return top->last_cell = top->last_box = cell;
}

pp_rect ppi_ui_labelled_cell(pp_ui *ui, const char *label, int width, int height)
{
    const ppi_span text = ppi_shown(label);
    const ppi_ui_container *top = ppi_ui_top(ui);
    const bool is_alone = top->kind != PPI_BAR && top->row_count == 0;
    int label_width = text.start == text.end ? 0 : ppi_span_width(text) + PPI_PADDING;
    pp_rect cell = ppi_ui_cell(ui, label_width + width, height);
    /* Labels that are short enough line their controls up. */
    if (label_width > 0 && is_alone)
        label_width = pp_max(label_width, pp_min(cell.width * 3 / 8, 56));
    pp_rect place = ppi_cut_left(&cell, pp_min(label_width, cell.width * 2 / 3));
    place.height = PPI_ROW;
    ppi_ui_write(ui, text, ppi_inset(place, 1, 0), PP_MIST, PP_ALIGN_LEFT);
    return cell;
}

void pp_ui_space(pp_ui *ui, int size) { ppi_ui_cell(ui, size, size); }

void pp_ui_separator(pp_ui *ui)
{
    if (ppi_ui_top(ui)->kind == PPI_BAR)
        ppi_ui_fill(ui, ppi_inset(ppi_ui_cell(ui, 3, PPI_ROW), 1, 1), 0, PP_SLATE);
    else
        ppi_ui_fill(ui, ppi_inset(ppi_ui_cell(ui, 3, 3), 0, 1), 0, PP_SLATE);
}

/* ---- Scrolling ---- */

void ppi_ui_scroll_bar(pp_ui *ui, ppi_ui_memory *memory, pp_rect area, int content)
{
    const int most = pp_max(content - area.height, 0);
    if (most > 0 && ui->input.wheel && ppi_ui_hovers(ui, area)) {
        memory->scroll -= ui->input.wheel * pp_min(WHEEL_UNITS, area.height / 2);
        ui->input.wheel = 0;
    }
    memory->scroll = pp_clamp(memory->scroll, 0, most);
    const pp_rect track = ppi_inset(ppi_cut_right(&area, PPI_SCROLL_BAR), 0, 2);
    if (most == 0 || track.height <= SHORTEST_THUMB)
        return;
    const int length = pp_max(track.height * area.height / content, SHORTEST_THUMB);
    const int travel = pp_max(track.height - length, 1);
    const int offset = (int)((int64_t)memory->scroll * travel / most);
    const ppi_control bar = ppi_ui_control(ui, "##scroll", track, PPI_NO_FOCUS);
    const int pointer = ui->input.pointer.y - track.y * ui->scale;
    if (bar.pressed) {
        const int grip = pointer - offset * ui->scale;
        ui->drag_value = grip >= 0 && grip < length * ui->scale ? grip : length * ui->scale / 2;
    }
    if (bar.dragging)
        memory->scroll =
            pp_clamp(pp_saturate((int64_t)(pointer - ui->drag_value) * most / (travel * ui->scale)),
                     0, most);
    ppi_ui_fill(ui, (pp_rect){track.x + 2, track.y + offset, 3, length}, 1,
                bar.hovered || bar.dragging ? PP_MIST : PP_STONE);
}

void ppi_ui_begin_column(pp_ui *ui, pp_rect area, int left, int right, int top_padding)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    top->scroll = ppi_ui_memory_of(ui, top->id)->scroll;
    top->clip = area;
    top->inner = (pp_rect){area.x + left, area.y + top_padding, area.width - left - right,
                           area.height - top_padding};
    top->next = (pp_vec){top->inner.x, top->inner.y - top->scroll};
}

void ppi_ui_end_column(pp_ui *ui)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, top->id);
    end_row(top);
    top->disabled = false;
    const int padding = top->inner.y - top->clip.y;
    memory->size = top->next.y + top->scroll - PPI_GAP - top->clip.y + padding;
    ppi_ui_scroll_bar(ui, memory, top->clip, memory->size);
}

void pp_ui_begin_panel(pp_ui *ui, const char *name, pp_rect box)
{
    ppi_ui_push(ui, PPI_PANEL, ppi_ui_id(0, name), box, PPI_LAYER_PANEL);
    ppi_ui_fill(ui, box, 0, PPI_PANEL_COLOR);
    if (box.x + box.width < ui->size.x)
        ppi_ui_fill(ui, (pp_rect){box.x + box.width - 1, box.y, 1, box.height}, 0, PP_BLACK);
    if (box.x > 0)
        ppi_ui_fill(ui, (pp_rect){box.x, box.y, 1, box.height}, 0, PP_BLACK);
    ppi_ui_begin_column(ui, ppi_inset(box, 1, 0), PPI_PADDING, PPI_SCROLL_BAR, PPI_PADDING);
}

void pp_ui_end_panel(pp_ui *ui)
{
    ppi_ui_end_column(ui);
    ppi_ui_pop(ui);
}

/* ---- Bars ---- */

static ppi_ui_container *begin_strip(pp_ui *ui, const char *name, pp_rect box)
{
    ppi_ui_container *top = ppi_ui_push(ui, PPI_BAR, ppi_ui_id(0, name), box, PPI_LAYER_PANEL);
    top->clip = box;
    ppi_ui_fill(ui, box, 0, PPI_BAR_COLOR);
    ppi_ui_fill(ui, (pp_rect){box.x, box.y > 0 ? box.y : box.height - 1, box.width, 1}, 0,
                PP_BLACK);
    return top;
}

void pp_ui_begin_bar(pp_ui *ui, const char *name, pp_rect box)
{
    ppi_ui_container *top = begin_strip(ui, name, box);
    top->inner = ppi_inset(box, BAR_PADDING, (box.height - PPI_ROW) / 2);
    top->next = (pp_vec){top->inner.x, top->inner.y};
}

void pp_ui_end_bar(pp_ui *ui) { ppi_ui_pop(ui); }

void pp_ui_status_line(pp_ui *ui, pp_rect box, const char *left, bool marked, const char *message)
{
    begin_strip(ui, "##status", box);
    pp_rect rest = ppi_inset((pp_rect){box.x, box.y + 1, box.width, box.height}, PPI_PADDING, 0);
    const ppi_span name = ppi_whole(left ? left : "");
    ppi_ui_write(ui, name, ppi_cut_left(&rest, pp_min(ppi_span_width(name), box.width / 2)),
                 PP_WHITE, PP_ALIGN_LEFT);
    const pp_rect mark = ppi_cut_left(&rest, 12);
    if (marked)
        ppi_ui_fill(ui, (pp_rect){mark.x + 3, mark.y + mark.height / 2 - 3, 5, 5}, 2, PP_ORANGE);
    if (ui->steered)
        message = "A: click   X: right click   L, R: wheel   B: leave";
    ppi_ui_write(ui, ppi_whole(message ? message : ""), rest, PP_STEEL, PP_ALIGN_RIGHT);
    ppi_ui_pop(ui);
}
