/* What all controls share: the pointer, the focus, and moving the focus by key and pad. */
#include "toolkit.h"

bool ppi_ui_is_live(const pp_ui *ui)
{
    const ppi_ui_container *top = &ui->containers[ui->depth];
    return top->layer >= pp_max(ui->modal_layer, ui->next_modal_layer) && !top->is_hidden;
}

bool ppi_ui_hovers(const pp_ui *ui, pp_rect box)
{
    const ppi_ui_container *top = &ui->containers[ui->depth];
    return ui->hovered_region == top->id && ppi_ui_is_live(ui) && ppi_ui_points_at(ui, box) &&
           ppi_ui_points_at(ui, top->clip);
}

static int index_of(const pp_ui *ui, uint32_t id)
{
    for (int i = 0; i < ui->widget_count; i++)
        if (ui->widgets[i].id == id)
            return i;
    return -1;
}

/* A label that repeats gets another id each time, in order. */
static uint32_t add_widget(pp_ui *ui, const char *label, pp_rect box, int flags)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    uint32_t id = ppi_ui_id(top->id, label);
    while (index_of(ui, id) >= 0)
        id = ppi_ui_id(id, "+");
    if (ui->widget_count == PP_UI_MAX_WIDGETS) {
        ui->overflowed = true;
        return 0;
    }
    ui->widgets[ui->widget_count++] = (ppi_ui_widget){
        .id = id,
        .container = top->id,
        .box = {(int16_t)box.x, (int16_t)box.y, (int16_t)box.width, (int16_t)box.height},
        .layer = (uint8_t)top->layer,
        .flags = (uint8_t)(flags | (top->disabled ? PPI_DISABLED : 0) |
                           (top->kind == PPI_BAR ? PPI_IN_A_BAR : 0))};
    return id;
}

static void set_focus(pp_ui *ui, uint32_t id)
{
    ui->focus.id = id;
    ui->focus.moved = true;
}

void pp_ui_focus_next(pp_ui *ui) { ui->focus.goes_to_next = true; }

static void scroll_into_sight(pp_ui *ui, pp_rect box)
{
    const ppi_ui_container *top = ppi_ui_top(ui);
    if (top->kind != PPI_PANEL && top->kind != PPI_DIALOG && top->kind != PPI_POPUP)
        return;
    const int margin = PPI_ROW + PPI_PADDING;
    const int above = top->clip.y - (box.y - margin);
    const int below = box.y + box.height + margin - (top->clip.y + top->clip.height);
    if (above > 0 || below > 0)
        ppi_ui_memory_of(ui, top->id)->scroll = top->scroll + (above > 0 ? -above : below);
}

static void follow_pointer(pp_ui *ui, ppi_control *control, int flags)
{
    const uint32_t buttons = flags & PPI_STEERS ? ~0u : PPI_LEFT_CLICK;
    control->hovered =
        (!ui->active || ui->active == control->id) && ppi_ui_hovers(ui, control->box);
    control->pressed = control->hovered && ui->input.pressed & buttons;
    if (control->pressed && !ui->active) {
        ui->active = control->id;
        ui->active_is_view = flags & PPI_IS_VIEW;
        ui->drag_from = ui->input.pointer;
        ui->dragged = false;
        if (!(flags & PPI_NO_FOCUS))
            ui->focus.id = control->id;
    }
    if (ui->active != control->id)
        return;
    ui->active_seen = control->dragging = true;
    ui->dragged |= pp_distance(ui->input.pointer, ui->drag_from) >= 2 * ui->scale;
    control->activated = control->hovered && ui->input.released & PPI_LEFT_CLICK;
}

static void follow_steering(pp_ui *ui, const ppi_control *control)
{
    const pp_rect box = pp_rect_intersection(control->box, ppi_ui_top(ui)->clip);
    if (control->focused && ui->input.button == PP_A) {
        const pp_rect pixels = ppi_ui_pixels(ui, box);
        if (!pp_point_in_rect(ui->input.pointer, pixels))
            ui->input.pointer = (pp_vec){pixels.x + pixels.width / 2, pixels.y + pixels.height / 2};
        ui->steered = control->id;
        ui->input.has_pointer = true;
        ppi_ui_consume(ui);
    }
    if (ui->steered == control->id) {
        ui->steering_box = box;
        ui->steered_seen = true;
    }
}

static void show_focus(pp_ui *ui, pp_rect box, bool is_view)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const bool was_disabled = top->disabled;
    top->disabled = false;
    ppi_ui_outline(ui, is_view ? box : ppi_inset(box, -1, -1),
                   was_disabled ? PP_STONE : PPI_FOCUS_COLOR);
    top->disabled = was_disabled;
}

ppi_control ppi_ui_control(pp_ui *ui, const char *label, pp_rect box, int flags)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    ppi_control control = {.id = add_widget(ui, label, box, flags), .box = box};
    if (!control.id)
        return control;
    if (!(flags & PPI_NO_FOCUS)) {
        top->last_id = control.id;
        top->last_box = box;
        if (ui->focus.goes_to_next) {
            set_focus(ui, control.id);
            ui->focus.arrived = true;
            ui->focus.goes_to_next = false;
        }
    }
    if (top->disabled)
        pp_ui_tip(ui, ui->tip.reason);
    else
        follow_pointer(ui, &control, flags);
    const bool has_focus = ui->focus.id == control.id && ppi_ui_is_live(ui);
    if (has_focus && ui->focus.moved) {
        scroll_into_sight(ui, box);
        ui->focus.moved = false;
    }
    if (has_focus && ui->focus.shows && !(flags & PPI_NO_RING))
        show_focus(ui, box, flags & PPI_IS_VIEW);
    control.focused = has_focus && !top->disabled;
    if (flags & PPI_STEERS)
        follow_steering(ui, &control);
    return control;
}

/* ---- Moving the focus ---- */

static bool can_focus(const pp_ui *ui, int index)
{
    const ppi_ui_widget *widget = &ui->widgets[index];
    /* A pad stops on a disabled control, since it has no other way to learn the reason. */
    const int barred = PPI_NO_FOCUS | (ui->input.uses_pad ? 0 : PPI_DISABLED);
    return widget->layer >= ui->modal_layer && !(widget->flags & barred);
}

/* The next that can have the focus, going round; -1 if there is none. */
static int neighbour(const pp_ui *ui, int index, int step)
{
    for (int i = 0; i < ui->widget_count; i++) {
        index = pp_wrap(index + step, ui->widget_count);
        if (can_focus(ui, index))
            return index;
    }
    return -1;
}

static bool share_line(const pp_ui *ui, int first, int second)
{
    const ppi_ui_widget *a = &ui->widgets[first], *b = &ui->widgets[second];
    return a->box.y == b->box.y &&
           (a->container == b->container || a->flags & b->flags & PPI_IN_A_BAR);
}

/* The widget of the next line that is nearest to this one. Left and right cannot leave a widget
 * that they adjust, so up and down visit such ones in turn. */
static int next_line(const pp_ui *ui, int from, int step)
{
    int found = neighbour(ui, from, step);
    const bool adjusts = ui->widgets[from].flags & PPI_ADJUSTS;
    for (int i = 0; i < ui->widget_count && found >= 0 && !adjusts && share_line(ui, found, from);
         i++)
        found = neighbour(ui, found, step);
    if (found < 0 || share_line(ui, found, from))
        return found;
    const int x = ui->widgets[from].box.x, first = found;
    for (int i = first; i >= 0 && share_line(ui, i, first);) {
        if (ui->widgets[i].flags & PPI_ADJUSTS)
            return first;
        if (pp_abs(ui->widgets[i].box.x - x) < pp_abs(ui->widgets[found].box.x - x))
            found = i;
        i = neighbour(ui, i, step);
        if (i == first)
            break;
    }
    return found;
}

static int next_container(const pp_ui *ui, int from)
{
    int found = from;
    for (int i = 0; i < ui->widget_count && found >= 0; i++) {
        found = neighbour(ui, found, 1);
        if (found >= 0 && ui->widgets[found].container != ui->widgets[from].container &&
            !share_line(ui, found, from))
            break;
    }
    return found;
}

static int destination(const pp_ui *ui, int from)
{
    const int move = ui->input.move;
    if (ui->input.key == PP_KEY_TAB)
        return neighbour(ui, from, ui->input.modifiers & PP_SHIFT ? -1 : 1);
    if (ui->input.button == PP_Y)
        return next_container(ui, from);
    if (move == PP_UP || move == PP_DOWN)
        return next_line(ui, from, move == PP_UP ? -1 : 1);
    const int found = neighbour(ui, from, move == PP_LEFT ? -1 : 1);
    return found >= 0 && share_line(ui, found, from) ? found : -1;
}

/* Where the focus goes when its widget has gone, or a window has opened over it. */
static int replacement(const pp_ui *ui)
{
    const int before = index_of(ui, ui->focus.by_layer[ui->modal_layer]);
    if (before >= 0 && can_focus(ui, before))
        return before;
    for (int i = pp_min(ui->focus.index, ui->widget_count - 1); ui->focus.id && i >= 0; i--)
        if (ui->widgets[i].container == ui->focus.container && can_focus(ui, i))
            return i;
    if (ui->modal_layer == 0)
        return -1;
    for (int i = 0; i < ui->widget_count; i++)
        if (ui->widgets[i].flags & PPI_PREFERRED && can_focus(ui, i))
            return i;
    return neighbour(ui, -1, 1);
}

static bool wants_to_move(const pp_ui *ui)
{
    const bool is_tab = ui->input.key == PP_KEY_TAB && !(ui->input.modifiers & (PP_CTRL | PP_ALT));
    const bool is_arrow = ui->input.move != PPI_NO_BUTTON && (ui->focus.shows || ui->modal_layer);
    return !ui->typing.id && (is_tab || is_arrow || ui->input.button == PP_Y);
}

void ppi_ui_update_focus(pp_ui *ui)
{
    int index = index_of(ui, ui->focus.id);
    if (index < 0 || ui->widgets[index].layer < ui->modal_layer) {
        index = replacement(ui);
        ui->focus.moved = ui->focus.shows || ui->modal_layer > 0;
    }
    ui->focus.arrived &= ui->focus.moved;
    if (wants_to_move(ui) || (index < 0 && ui->input.button == PP_A)) {
        const int back = ui->input.key == PP_KEY_TAB && ui->input.modifiers & PP_SHIFT;
        const int found =
            index < 0 ? neighbour(ui, back ? 0 : -1, back ? -1 : 1) : destination(ui, index);
        index = found >= 0 ? found : index;
        ui->focus.shows = ui->focus.moved = true;
        ui->focus.arrived = ui->input.key == PP_KEY_TAB;
        ui->adjusting = false;
    } else if (ui->input.back && ui->modal_layer == 0) {
        /* Escape gives the keys back to the tool, and B goes back to the first bar. */
        index = ui->input.uses_pad ? neighbour(ui, -1, 1) : -1;
        ui->focus.shows = ui->input.uses_pad;
    }
    ui->focus.id = index < 0 ? 0 : ui->widgets[index].id;
    ui->focus.container = index < 0 ? 0 : ui->widgets[index].container;
    ui->focus.index = index;
    ui->focus.goes_to_next = false;
    for (int layer = ui->modal_layer; layer < PP_COUNT(ui->focus.by_layer); layer++)
        ui->focus.by_layer[layer] = layer == ui->modal_layer ? ui->focus.id : 0;
}

pp_ui_input pp_ui_view(pp_ui *ui, const char *name, pp_rect box)
{
    ppi_ui_top(ui)->last_cell = box;
    const ppi_control view = ppi_ui_control(ui, name, box, PPI_STEERS | PPI_IS_VIEW);
    const pp_rect screen = {0, 0, ui->screen.x, ui->screen.y};
    ppi_ui_top(ui)->last_box =
        (pp_rect){ui->input.pointer.x / ui->scale, ui->input.pointer.y / ui->scale, 0, 0};
    return (pp_ui_input){
        .area = pp_rect_intersection(ppi_ui_pixels(ui, box), screen),
        .pointer = ui->input.pointer,
        /* The way to the place of a press is no part of the drag. */
        .moved = view.pressed ? (pp_vec){0, 0} : ui->input.moved,
        .hovered = view.hovered,
        .double_clicked = view.pressed && ui->input.clicks == 2,
        .pressed = view.dragging ? ui->input.pressed : 0,
        .held = view.dragging ? ui->input.held : 0,
        .released = view.dragging ? ui->input.released : 0,
        .modifiers = ui->input.modifiers,
        .wheel = view.hovered ? ui->input.wheel : 0,
    };
}
