/* Sliders. They reckon in thousandths, so that what is typed and what is shown are exact. */
#include "toolkit.h"

#include <stdio.h>

enum { THOUSAND = 1000, TRACK_END = 1 << 20, NUMBER_SIZE = 32 };

typedef struct {
    int64_t low, high, step, least, most;
    bool curved, is_whole;
    const char *unit;
} scale;

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    if (value < low)
        return low;
    return value > high ? high : value;
}

static int64_t divide_rounding(int64_t value, int64_t by)
{
    return (value + (value < 0 ? -by : by) / 2) / by;
}

static int64_t thousandths(int32_t value, bool is_whole)
{
    const int64_t product = (int64_t)value * THOUSAND;
    return is_whole ? product : divide_rounding(product, PP_ONE);
}

static scale scale_of(const pp_ui_range *range, bool is_whole)
{
    const bool has_limits = range->least < range->most;
    const int32_t high = pp_max(range->low, range->high);
    scale s = {thousandths(range->low, is_whole),
               thousandths(high, is_whole),
               thousandths(range->step, is_whole),
               thousandths(has_limits ? pp_min(range->least, range->low) : range->low, is_whole),
               thousandths(has_limits ? pp_max(range->most, high) : high, is_whole),
               range->curved,
               is_whole,
               range->unit ? range->unit : ""};
    if (s.step <= 0)
        for (s.step = is_whole ? THOUSAND : 1;
             !is_whole && s.step * (s.curved ? 10000 : 1000) <= s.high - s.low;)
            s.step *= 10;
    return s;
}

/* ---- Between a value and its place on the track ---- */

static int64_t warp(const scale *s, int64_t value)
{
    if (!s->curved)
        return value;
    const int64_t square = (value < 0 ? -value : value) << 16;
    int64_t root = 0;
    for (int64_t bit = 1 << 29; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return value < 0 ? -root : root;
}

static int32_t place_of(const scale *s, int64_t value)
{
    const int64_t low = warp(s, s->low), span = warp(s, s->high) - low;
    if (span == 0)
        return 0;
    return (int32_t)((warp(s, clamp(value, s->low, s->high)) - low) * TRACK_END / span);
}

static int64_t value_at(const scale *s, int32_t place)
{
    if (place <= 0 || place >= TRACK_END)
        return place <= 0 ? s->low : s->high;
    const int64_t low = warp(s, s->low);
    int64_t value = low + (warp(s, s->high) - low) * place / TRACK_END;
    if (s->curved)
        value = value * (value < 0 ? -value : value) / 65536;
    return clamp(divide_rounding(value, s->step) * s->step, s->low, s->high);
}

/* ---- Text ---- */

static void format_number(char text[NUMBER_SIZE], int64_t value, const char *unit)
{
    const int64_t size = value < 0 ? -value : value;
    int length = snprintf(text, NUMBER_SIZE, "%s%lu.%03d", value < 0 ? "-" : "",
                          (unsigned long)(size / THOUSAND), (int)(size % THOUSAND));
    while (text[length - 1] == '0')
        length--;
    length -= text[length - 1] == '.';
    const bool is_sign = unit[0] == '%' || unit[0] == '/' || strncmp(unit, "\xc2\xb0", 2) == 0;
    if (unit[0] && unit[0] != ' ' && !is_sign)
        text[length++] = ' ';
    pp_copy_text(text + length, (size_t)(NUMBER_SIZE - length), unit);
}

/* Takes spaces, a sign, a point or a comma, and the unit. Digits past a thousandth are rounded. */
static bool parse_number(const char *text, const char *unit, int64_t *value)
{
    const int64_t huge = (int64_t)1 << 48;
    text += strspn(text, " ");
    const size_t minus = strncmp(text, "\xe2\x88\x92", 3) == 0 ? 3 : *text == '-';
    text += minus ? minus : *text == '+';
    int64_t size = 0; /* in ten-thousandths */
    int digits = 0;
    for (; *text >= '0' && *text <= '9'; text++, digits++)
        size = clamp(size * 10 + (*text - '0') * 10000, 0, huge);
    if (*text == '.' || *text == ',')
        for (int worth = THOUSAND; *++text >= '0' && *text <= '9'; worth /= 10, digits++)
            size += (*text - '0') * worth;
    text += strspn(text, " ");
    unit += strspn(unit, " ");
    *value = divide_rounding(minus ? -size : size, 10);
    return digits > 0 && (!*text || strcmp(text, unit) == 0);
}

/* ---- The widget ---- */

static int64_t type_number(pp_ui *ui, const ppi_control *slider, const scale *s, int64_t value)
{
    char *text = ui->typing.number;
    int64_t typed;
    bool changed;
    const pp_ui_field_options options = {
        .mistake = text[0] && !parse_number(text, s->unit, &typed) ? "" : NULL};
    if (ppi_ui_edit_box(ui, slider, text, NUMBER_SIZE, &options, &changed) != PPI_ENTERED ||
        strcmp(text, ui->typing.before) == 0 || !parse_number(text, s->unit, &typed))
        return value;
    if (s->is_whole)
        typed = divide_rounding(typed, THOUSAND) * THOUSAND;
    return clamp(typed, s->least, s->most);
}

/* A drag moves the value from where it is, and a click puts it at the pointer. */
static int64_t drag(pp_ui *ui, const ppi_control *slider, const scale *s, int64_t value)
{
    const pp_rect track = ppi_ui_pixels(ui, slider->box);
    const int64_t per_pixel = TRACK_END / pp_max(track.width, 1);
    if (slider->pressed) {
        ui->drag_value = place_of(s, value);
    } else {
        const int64_t moved = ui->input.moved.x * per_pixel;
        ui->drag_value =
            pp_saturate(ui->drag_value + (ui->input.modifiers & PP_SHIFT ? moved / 10 : moved));
    }
    if (ui->dragged)
        return value_at(s, ui->drag_value);
    if (slider->activated)
        return value_at(s, (int32_t)((ui->input.pointer.x - track.x) * per_pixel));
    return value;
}

/* A tap moves one step; a key that is held crosses the track in a few seconds. */
static int64_t adjust(pp_ui *ui, const scale *s, int64_t value)
{
    const bool repeats = ui->input.repeats;
    const int direction = ppi_ui_take_across(ui);
    if (!direction)
        return value;
    ui->adjusting = true;
    int64_t next = divide_rounding(value, s->step) * s->step;
    if ((next - value) * direction <= 0)
        next += direction * s->step;
    const int64_t far = value_at(s, place_of(s, value) + direction * (TRACK_END / 64));
    if (repeats && (far - next) * direction > 0 && value >= s->low && value <= s->high)
        next = far;
    return clamp(next, value < s->low ? value : s->low, value > s->high ? value : s->high);
}

static void draw_slider(pp_ui *ui, const ppi_control *slider, const char *label, const scale *s,
                        int64_t value)
{
    ppi_ui_container *top = ppi_ui_top(ui);
    const pp_rect clip = top->clip, box = slider->box;
    if (!pp_rects_overlap(box, clip))
        return;
    const bool is_lit = slider->hovered || slider->dragging;
    const int at = (int)((int64_t)place_of(s, value) * box.width / TRACK_END);
    const int zero = s->low < 0 ? (int)((int64_t)place_of(s, 0) * box.width / TRACK_END) : 0;
    ppi_ui_fill(ui, box, 2, is_lit ? PPI_HOVERED_WELL_COLOR : PPI_WELL_COLOR);
    top->clip = pp_rect_intersection(
        clip, (pp_rect){box.x + pp_min(at, zero), box.y, pp_abs(at - zero), box.height});
    ppi_ui_fill(ui, box, 2, is_lit ? PPI_CHOSEN_COLOR : PPI_FILL_COLOR);
    top->clip = clip;
    const int tick = box.x + pp_clamp(at - 1, 1, box.width - 3);
    ppi_ui_fill(ui, (pp_rect){tick, box.y + box.height - 2, 2, 2}, 0, PP_SKY);

    char number[NUMBER_SIZE];
    format_number(number, value, s->unit);
    pp_rect text = ppi_inset(box, PPI_PADDING, 0);
    const int width = pp_min(ppi_span_width(ppi_whole(number)), text.width);
    ppi_ui_write(ui, ppi_whole(number), ppi_cut_right(&text, width), PP_WHITE, PP_ALIGN_RIGHT);
    text.width -= 2;
    ppi_ui_write(ui, ppi_shown(label), text, is_lit ? PP_WHITE : PP_MIST, PP_ALIGN_LEFT);
}

static bool starts_typing(pp_ui *ui, const ppi_control *slider, const scale *s, int64_t value)
{
    char number[NUMBER_SIZE];
    if (slider->activated && !ui->dragged) {
        pp_rect box = slider->box;
        format_number(number, value, s->unit);
        const int width = pp_max(ppi_span_width(ppi_whole(number)), 12) + 2 * PPI_PADDING;
        return ppi_ui_points_at(ui, ppi_cut_right(&box, width));
    }
    if (slider->focused && ui->input.accept && (ui->focus.shows || ui->modal_layer == 0)) {
        ppi_ui_consume(ui);
        return true;
    }
    return slider->focused && ui->input.text[0] && strchr("0123456789-.,", ui->input.text[0]);
}

static bool run_slider(pp_ui *ui, const char *label, int32_t *stored, const scale *s)
{
    const pp_rect box = ppi_ui_cell(ui, ppi_span_width(ppi_shown(label)) + 56, PPI_ROW);
    ppi_control slider = ppi_ui_control(ui, label, box, PPI_ADJUSTS);
    const int64_t before = thousandths(*stored, s->is_whole);
    int64_t value = before;
    if (ui->typing.id != slider.id && starts_typing(ui, &slider, s, value)) {
        format_number(ui->typing.number, value, "");
        ppi_ui_start_typing(ui, slider.id, ui->typing.number, false);
        slider.dragging = false;
    }
    if (slider.focused && ui->typing.id == slider.id) {
        const ppi_span name = ppi_shown(label);
        const int width = pp_min(ppi_span_width(name) + 2 * PPI_PADDING, box.width - 40);
        if (name.start != name.end && width > 0)
            ppi_ui_write(ui, name, ppi_inset(ppi_cut_left(&slider.box, width), PPI_PADDING, 0),
                         PP_MIST, PP_ALIGN_LEFT);
        value = type_number(ui, &slider, s, value);
    } else {
        if (slider.dragging)
            value = drag(ui, &slider, s, value);
        else if (slider.focused)
            value = adjust(ui, s, value);
        draw_slider(ui, &slider, label, s, value);
    }
    if (value != before)
        *stored =
            pp_saturate(s->is_whole ? value / THOUSAND : divide_rounding(value * PP_ONE, THOUSAND));
    return ppi_ui_report(ui, value != before);
}

bool pp_ui_slider(pp_ui *ui, const char *label, pp_fixed *value, const pp_ui_range *range)
{
    const scale s = scale_of(range, false);
    return run_slider(ui, label, value, &s);
}

bool pp_ui_slider_int(pp_ui *ui, const char *label, int32_t *value, const pp_ui_range *range)
{
    const scale s = scale_of(range, true);
    return run_slider(ui, label, value, &s);
}
