/* The curve and gradient editors. Both edit a pp_curve: a gradient's values are its colours. */
#include "toolkit.h"

enum { CURVE_HEIGHT = 52, GRADIENT_HEIGHT = 24, REACH = 5, INSET = 5, NOTHING = -1 };

_Static_assert(PP_MAX_CURVE_POINTS == PP_MAX_GRADIENT_STOPS, "one editor serves both");

typedef struct {
    pp_curve curve;
    const pp_gradient *gradient; /* NULL for a curve */
    pp_fixed low, high;
    pp_rect plot; /* in pixels */
    ppi_control control;
    int selected, hovered;
} editor;

/* Dragged values are whole hundredths of a power of ten, so that they read well in a file. */
static pp_fixed tidy(pp_fixed value, int parts)
{
    const int64_t count = ((int64_t)value * parts + PP_HALF) >> 16;
    return pp_saturate((count * PP_ONE + (count < 0 ? -parts : parts) / 2) / parts);
}

static pp_vec place_of(const editor *e, pp_curve_point point)
{
    const int64_t span = (int64_t)e->high - e->low;
    const int64_t rise = (int64_t)pp_clamp(point.value, e->low, e->high) - e->low;
    const int x = e->plot.x + pp_mul(e->plot.width, pp_clamp(point.at, 0, PP_ONE));
    const int bottom = e->plot.y + e->plot.height;
    return (pp_vec){x, e->gradient ? bottom : bottom - (int)(rise * e->plot.height / span)};
}

static pp_curve_point point_at(const editor *e, pp_vec pixel)
{
    const pp_fixed across = pp_clamp(pp_div(pixel.x - e->plot.x, e->plot.width), 0, PP_ONE);
    const pp_fixed at = tidy(across, 100);
    if (e->gradient)
        return (pp_curve_point){at, (pp_fixed)ppi_bare_color(pp_gradient_at(e->gradient, at))};
    const pp_fixed up = pp_div(e->plot.y + e->plot.height - pixel.y, e->plot.height);
    const pp_fixed value = pp_lerp(e->low, e->high, pp_clamp(up, 0, PP_ONE));
    const int parts = (int64_t)e->high - e->low >= PP_FIX(50) ? 1 : 100;
    return (pp_curve_point){at, pp_clamp(tidy(value, parts), e->low, e->high)};
}

static int point_near(const editor *e, pp_vec pixel, int reach)
{
    int nearest = NOTHING;
    for (int i = 0; i < e->curve.count; i++) {
        const pp_vec place = place_of(e, e->curve.points[i]);
        const int64_t distance =
            e->gradient ? pp_abs(place.x - pixel.x) : pp_distance(place, pixel);
        if (distance <= reach) {
            nearest = i;
            reach = (int)distance;
        }
    }
    return nearest;
}

/* Puts the selected point back in order, and keeps it selected. */
static void place_selected(editor *e, pp_curve_point point)
{
    pp_curve_point *points = e->curve.points;
    int i = e->selected;
    for (; i > 0 && points[i - 1].at > point.at; i--)
        points[i] = points[i - 1];
    for (; i + 1 < e->curve.count && points[i + 1].at < point.at; i++)
        points[i] = points[i + 1];
    points[i] = point;
    e->selected = i;
}

static void add_point(editor *e, pp_curve_point point)
{
    if (e->curve.count == PP_MAX_CURVE_POINTS)
        return;
    e->selected = e->curve.count++;
    place_selected(e, point);
}

static void remove_point(editor *e, int index)
{
    if (e->curve.count <= 1)
        return;
    e->curve.count--;
    for (int i = index; i < e->curve.count; i++)
        e->curve.points[i] = e->curve.points[i + 1];
    e->curve.points[e->curve.count] = (pp_curve_point){0};
    e->selected = pp_min(index, e->curve.count - 1);
}

static void follow_pointer(pp_ui *ui, editor *e)
{
    const pp_vec pointer = ui->input.pointer;
    e->hovered = e->control.hovered ? point_near(e, pointer, REACH * ui->scale) : NOTHING;
    if (e->control.pressed) {
        const bool is_left = ui->input.pressed & PPI_LEFT_CLICK;
        ui->drag_value = is_left && (e->hovered != NOTHING || e->curve.count < PP_MAX_CURVE_POINTS);
        if (is_left && e->hovered != NOTHING)
            e->selected = e->hovered;
        else if (is_left)
            add_point(e, point_at(e, pointer));
        else if (e->hovered != NOTHING && ui->input.pressed & PPI_RIGHT_CLICK)
            remove_point(e, e->hovered);
    } else if (e->control.dragging && ui->dragged && ui->drag_value && e->curve.count > 0) {
        pp_curve_point point = point_at(e, pointer);
        if (e->gradient)
            point.value = e->curve.points[e->selected].value;
        place_selected(e, point);
    }
}

/* Left and right choose a point; with Shift the arrows move it. */
static void follow_keys(pp_ui *ui, editor *e)
{
    const int move = ui->input.move;
    if (ui->input.key == PP_KEY_DELETE || ui->input.key == PP_KEY_BACKSPACE) {
        remove_point(e, e->selected);
        ppi_ui_consume(ui);
    } else if (ui->input.key == PP_KEY_INSERT) {
        const pp_vec here = place_of(e, e->curve.points[e->selected]);
        const bool is_last = e->selected == e->curve.count - 1;
        const int other = pp_max(e->selected + (is_last ? -1 : 1), 0);
        const pp_vec there = place_of(e, e->curve.points[other]);
        add_point(e, point_at(e, (pp_vec){(here.x + there.x) / 2, (here.y + there.y) / 2}));
        ppi_ui_consume(ui);
    } else if (move != PPI_NO_BUTTON && ui->input.modifiers & PP_SHIFT) {
        pp_curve_point point = e->curve.points[e->selected];
        const int across = (move == PP_RIGHT) - (move == PP_LEFT);
        const int64_t up = ((move == PP_UP) - (move == PP_DOWN)) * ((int64_t)e->high - e->low) / 50;
        if (across)
            point.at = pp_clamp(tidy(point.at + across * (PP_ONE / 50), 100), 0, PP_ONE);
        else if (!e->gradient)
            point.value = pp_clamp(tidy(pp_saturate(point.value + up), 100), e->low, e->high);
        place_selected(e, point);
        ui->adjusting = true;
        ppi_ui_consume(ui);
    } else {
        e->selected = pp_clamp(e->selected + ppi_ui_take_across(ui), 0, e->curve.count - 1);
    }
}

static void run_editor(pp_ui *ui, editor *e, const char *label, pp_rect box, pp_rect plot)
{
    e->plot = ppi_ui_pixels(ui, plot);
    e->plot.width = pp_max(e->plot.width, 1);
    e->curve.count = pp_clamp(e->curve.count, 0, PP_MAX_CURVE_POINTS);
    e->control = ppi_ui_control(ui, label, box, PPI_STEERS | PPI_ADJUSTS);
    ppi_ui_memory *memory = ppi_ui_memory_of(ui, e->control.id);
    e->selected = pp_clamp(memory->choice, 0, pp_max(e->curve.count - 1, 0));
    follow_pointer(ui, e);
    if (e->control.focused && e->curve.count > 0)
        follow_keys(ui, e);
    memory->choice = e->selected;
}

/* ---- Curves ---- */

static void draw_slope(pp_ui *ui, pp_rect plot, pp_vec from, pp_vec to, int base)
{
    ppi_ui_command *command = ppi_ui_record(ui, PPI_SLOPE, ppi_inset(plot, -1, -1), PP_SKY);
    if (!command)
        return;
    command->box = (ppi_ui_box){(int16_t)from.x, (int16_t)from.y, (int16_t)to.x, (int16_t)to.y};
    command->data = (uint32_t)base;
}

static const char *hundredths(pp_fixed value)
{
    const int64_t count = ((value < 0 ? -(int64_t)value : value) * 100 + PP_HALF) >> 16;
    return pp_format("%s%d.%02d", value < 0 ? "-" : "", (int)(count / 100), (int)(count % 100));
}

static void draw_curve(pp_ui *ui, const editor *e, const char *label)
{
    const pp_rect plot = e->plot, box = e->control.box;
    ppi_ui_fill(ui, box, 2, PPI_WELL_COLOR);
    for (int i = 0; i <= 4; i++) {
        const int x = plot.x + plot.width * i / 4, y = plot.y + plot.height * i / 4;
        ppi_ui_record(ui, PPI_FILL, (pp_rect){x, plot.y, 1, plot.height}, PPI_HEADING_COLOR);
        if (i % 2 == 0)
            ppi_ui_record(ui, PPI_FILL, (pp_rect){plot.x, y, plot.width, 1}, PPI_HEADING_COLOR);
    }
    const int base = place_of(e, (pp_curve_point){0, 0}).y;
    pp_vec from = place_of(e, (pp_curve_point){0, pp_curve_at(&e->curve, -1)});
    for (int i = 0; i <= e->curve.count; i++) {
        const pp_vec to = i < e->curve.count ? place_of(e, e->curve.points[i])
                                             : (pp_vec){plot.x + plot.width, from.y};
        draw_slope(ui, plot, from, to, base);
        from = to;
    }
    for (int i = 0; i < e->curve.count; i++) {
        const bool is_chosen = e->control.focused && i == e->selected;
        ppi_ui_knob(ui, place_of(e, e->curve.points[i]), i == e->hovered ? 4 : 3, PP_INK,
                    is_chosen ? PPI_FOCUS_COLOR : PP_WHITE);
    }
    pp_rect heading = {box.x + PPI_PADDING, box.y, box.width - 2 * PPI_PADDING, PPI_ROW};
    const int shown = e->hovered != NOTHING && !e->control.dragging ? e->hovered : e->selected;
    if ((e->control.focused || e->hovered != NOTHING) && shown < e->curve.count) {
        const pp_curve_point point = e->curve.points[shown];
        const ppi_span reading = ppi_whole(pp_format("%s at %d%%", hundredths(point.value),
                                                     pp_round(pp_mul(point.at, PP_FIX(100)))));
        ppi_ui_write(ui, reading, ppi_cut_right(&heading, ppi_span_width(reading)), PP_STEEL,
                     PP_ALIGN_RIGHT);
    }
    ppi_ui_write(ui, ppi_shown(label), heading, PP_MIST, PP_ALIGN_LEFT);
}

bool pp_ui_curve(pp_ui *ui, const char *label, pp_curve *curve, pp_fixed low, pp_fixed high)
{
    const pp_rect box = ppi_ui_cell(ui, 100, CURVE_HEIGHT);
    const pp_rect plot = {box.x + INSET, box.y + PPI_ROW + 1, box.width - 2 * INSET,
                          box.height - PPI_ROW - 1 - INSET};
    low = pp_min(low, PP_FIXED_MAX - 1);
    editor e = {.curve = *curve, .low = low, .high = pp_max(high, low + 1)};
    run_editor(ui, &e, label, box, plot);
    if (pp_rects_overlap(box, ppi_ui_top(ui)->clip))
        draw_curve(ui, &e, label);
    const bool changed = memcmp(curve, &e.curve, sizeof *curve) != 0;
    *curve = e.curve;
    return ppi_ui_report(ui, changed);
}

/* ---- Gradients ---- */

static void draw_gradient(pp_ui *ui, const editor *e, bool has_alpha)
{
    const pp_color solid = has_alpha ? 0 : 0xff000000u;
    pp_rect rest = e->plot;
    ppi_ui_fill(ui, e->control.box, 2, PPI_WELL_COLOR);
    if (has_alpha)
        ppi_ui_record(ui, PPI_CHEQUERS, rest, PP_STONE);
    pp_color from = e->curve.count ? (pp_color)e->curve.points[0].value : PP_RGB(255, 255, 255);
    for (int i = 0; i < e->curve.count; i++) {
        const pp_color to = (pp_color)e->curve.points[i].value;
        ppi_ui_ramp(ui, ppi_cut_left(&rest, place_of(e, e->curve.points[i]).x - rest.x),
                    from | solid, to | solid);
        from = to;
    }
    ppi_ui_ramp(ui, rest, from | solid, from | solid);
    for (int i = 0; i < e->curve.count; i++) {
        pp_vec at = place_of(e, e->curve.points[i]);
        at.y += 2 * ui->scale;
        const pp_color rim = i == e->hovered ? PP_WHITE : PP_STEEL;
        ppi_ui_knob(ui, at, 5, PP_INK, i == e->selected ? PPI_FOCUS_COLOR : rim);
        ppi_ui_knob(ui, at, 3, PP_INK, (pp_color)e->curve.points[i].value | 0xff000000u);
    }
}

/* The selected stop's colour and a way to remove it, with the gradient's label. */
static void stop_controls(pp_ui *ui, editor *e, const char *label, bool has_alpha)
{
    pp_color color = (pp_color)e->curve.points[e->selected].value;
    pp_ui_row(ui, 2, (const int[]){0, PP_UI_ICON_WIDTH});
    if (pp_ui_color(ui, label, &color, has_alpha))
        e->curve.points[e->selected].value = (pp_fixed)color;
    pp_ui_tip(ui, "The colour of the chosen stop");
    const bool is_last = e->curve.count == 1 && !ppi_ui_top(ui)->disabled;
    if (is_last)
        pp_ui_disable(ui, "A gradient needs at least one stop");
    if (pp_ui_icon_button(ui, PP_ICON_REMOVE, "Remove the stop", false))
        remove_point(e, e->selected);
    if (is_last)
        pp_ui_disable(ui, NULL);
}

bool pp_ui_gradient(pp_ui *ui, const char *label, pp_gradient *gradient, bool has_alpha)
{
    pp_gradient copy = *gradient;
    copy.count = pp_clamp(copy.count, 0, PP_MAX_GRADIENT_STOPS);
    editor e = {.curve = {.count = copy.count}, .gradient = &copy, .high = PP_ONE};
    for (int i = 0; i < PP_MAX_GRADIENT_STOPS; i++)
        e.curve.points[i] = (pp_curve_point){copy.stops[i].at, (pp_fixed)copy.stops[i].color};
    const pp_rect box = ppi_ui_cell(ui, 100, GRADIENT_HEIGHT);
    run_editor(ui, &e, label, box,
               (pp_rect){box.x + INSET, box.y + 3, box.width - 2 * INSET, box.height - 11});
    draw_gradient(ui, &e, has_alpha);
    if (e.curve.count > 0)
        stop_controls(ui, &e, label, has_alpha);
    ppi_ui_top(ui)->last_id = e.control.id;
    ppi_ui_top(ui)->last_cell = box;

    copy.count = e.curve.count;
    for (int i = 0; i < PP_MAX_GRADIENT_STOPS; i++)
        copy.stops[i] = (pp_gradient_stop){e.curve.points[i].at, (pp_color)e.curve.points[i].value};
    const bool changed = memcmp(gradient, &copy, sizeof copy) != 0;
    *gradient = copy;
    return ppi_ui_report(ui, changed);
}
