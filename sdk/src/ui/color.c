/* The colour picker. It keeps hue, saturation and brightness while it is open, since a grey has
 * lost its hue. Each runs from 0 to PP_ONE. */
#include "toolkit.h"

#include <stdio.h>

enum { PICKER_WIDTH = 152, SHADES_HEIGHT = 64, STRIP_HEIGHT = 9, SECTORS = 6 };

static const pp_color hues[SECTORS + 1] = {0xffff0000, 0xffffff00, 0xff00ff00, 0xff00ffff,
                                           0xff0000ff, 0xffff00ff, 0xffff0000};

static pp_color pure_hue(pp_fixed hue)
{
    const int sector = pp_min(pp_floor(hue * SECTORS), SECTORS - 1);
    return pp_mix_colors(hues[sector], hues[sector + 1], hue * SECTORS - sector * PP_ONE);
}

static void write_hex(char text[12], pp_color color, bool has_alpha)
{
    const unsigned alpha = color >> 24, rest = color & 0xffffff;
    if (has_alpha && alpha != 255)
        snprintf(text, 12, "#%06X%02X", rest, alpha);
    else
        snprintf(text, 12, "#%06X", rest);
}

/* #RGB, #RRGGBB or #RRGGBBAA, with or without the sign. */
static bool read_hex(const char *text, pp_color *color)
{
    text += strspn(text, " #");
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length + strspn(text + length, " ")] || (length != 3 && length != 6 && length != 8))
        return false;
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++) {
        const uint32_t digit = (uint32_t)(text[i] <= '9' ? text[i] - '0' : (text[i] | 32) - 87);
        value = length == 3 ? value << 8 | digit * 17 : value << 4 | digit;
    }
    *color = length == 8 ? value >> 8 | value << 24 : value | 0xff000000u;
    return true;
}

static void take_color(pp_ui *ui, pp_color color)
{
    const int red = color >> 16 & 255, green = color >> 8 & 255, blue = color & 255;
    const int most = pp_max(red, pp_max(green, blue));
    const int spread = most - pp_min(red, pp_min(green, blue));
    ui->picker.color = color;
    ui->picker.brightness = pp_div(most, 255);
    ui->picker.saturation = pp_div(spread, most);
    if (spread == 0)
        return;
    int turn = most == green ? blue - red + 2 * spread : red - green + 4 * spread;
    if (most == red)
        turn = green - blue;
    ui->picker.hue = pp_wrap(pp_div(turn, SECTORS * spread), PP_ONE);
}

static pp_color picked_color(const pp_ui *ui, pp_color old)
{
    const pp_color pale =
        pp_mix_colors(PP_RGB(255, 255, 255), pure_hue(ui->picker.hue), ui->picker.saturation);
    return pp_with_alpha(pp_mix_colors(PP_RGB(0, 0, 0), pale, ui->picker.brightness),
                         (int)(old >> 24));
}

static pp_fixed share_of(int pixel, int start, int length)
{
    return pp_clamp(pp_div(pixel - start, pp_max(length - 1, 1)), 0, PP_ONE);
}

static bool shades(pp_ui *ui, pp_color color)
{
    const pp_rect box = ppi_ui_cell(ui, 0, SHADES_HEIGHT), area = ppi_ui_pixels(ui, box);
    const ppi_control square = ppi_ui_control(ui, "##shades", box, PPI_STEERS);
    if (square.dragging) {
        ui->picker.saturation = share_of(ui->input.pointer.x, area.x, area.width);
        ui->picker.brightness = PP_ONE - share_of(ui->input.pointer.y, area.y, area.height);
    }
    ppi_ui_record(ui, PPI_SHADES, area, pure_hue(ui->picker.hue));
    const pp_vec at = {area.x + pp_mul(area.width - 1, ui->picker.saturation),
                       area.y + pp_mul(area.height - 1, PP_ONE - ui->picker.brightness)};
    ppi_ui_knob(ui, at, 4, PP_BLACK, PP_WHITE);
    ppi_ui_knob(ui, at, 3, PP_WHITE, pp_with_alpha(color, 255));
    return square.dragging;
}

/* Works a strip whose colours the caller has drawn. */
static bool strip(pp_ui *ui, const char *name, pp_rect box, pp_fixed *value)
{
    const pp_rect area = ppi_ui_pixels(ui, box);
    const ppi_control control = ppi_ui_control(ui, name, box, PPI_ADJUSTS);
    const int step = control.focused ? ppi_ui_take_across(ui) : 0;
    ui->adjusting |= step != 0;
    *value = control.dragging ? share_of(ui->input.pointer.x, area.x, area.width)
                              : pp_clamp(*value + step * (PP_ONE / 48), 0, PP_ONE);
    const pp_rect grip = {box.x + pp_mul(box.width - 1, *value) - 2, box.y - 1, 5, box.height + 2};
    ppi_ui_fill(ui, grip, 2, PP_BLACK);
    ppi_ui_fill(ui, ppi_inset(grip, 1, 1), 1, PP_WHITE);
    return control.dragging || step;
}

static bool hue_strip(pp_ui *ui)
{
    const pp_rect box = ppi_inset(ppi_ui_cell(ui, 0, STRIP_HEIGHT + 2), 0, 1);
    pp_rect rest = ppi_ui_pixels(ui, box);
    for (int i = 0; i < SECTORS; i++)
        ppi_ui_ramp(ui, ppi_cut_left(&rest, rest.width / (SECTORS - i)), hues[i], hues[i + 1]);
    return strip(ui, "##hue", box, &ui->picker.hue);
}

static pp_color alpha_strip(pp_ui *ui, pp_color color)
{
    const pp_rect box = ppi_inset(ppi_ui_cell(ui, 0, STRIP_HEIGHT + 2), 0, 1);
    ppi_ui_record(ui, PPI_CHEQUERS, ppi_ui_pixels(ui, box), PP_STEEL);
    ppi_ui_ramp(ui, ppi_ui_pixels(ui, box), pp_with_alpha(color, 0), pp_with_alpha(color, 255));
    pp_fixed alpha = pp_div((int)(color >> 24), 255);
    return strip(ui, "##alpha", box, &alpha) ? pp_with_alpha(color, pp_round(alpha * 255)) : color;
}

static pp_color hex_field(pp_ui *ui, pp_color color, bool has_alpha)
{
    char *text = ui->picker.hex;
    pp_color typed;
    if (!ui->typing.id)
        write_hex(text, color, has_alpha);
    pp_ui_row(ui, 2, (const int[]){36, 0});
    ppi_ui_swatch(ui, ppi_ui_cell(ui, 0, PPI_ROW), color);
    const pp_ui_field_options options = {.mistake = read_hex(text, &typed) ? NULL : ""};
    const bool was_changed = ui->changed, was_uncommitted = ui->uncommitted;
    const bool is_typed = pp_ui_field(ui, "##hex", text, sizeof ui->picker.hex, &options);
    pp_ui_tip(ui, has_alpha ? "#RRGGBB, or #RRGGBBAA with alpha" : "#RRGGBB");
    /* Half a code is no change of the colour. */
    ui->changed = was_changed;
    ui->uncommitted = was_uncommitted;
    if (!is_typed || !read_hex(text, &typed))
        return color;
    return has_alpha ? typed : pp_with_alpha(typed, (int)(color >> 24));
}

static pp_color run_picker(pp_ui *ui, pp_color color, bool has_alpha)
{
    if (color != ui->picker.color)
        take_color(ui, color);
    const bool is_shaded = shades(ui, color);
    if (hue_strip(ui) || is_shaded)
        color = picked_color(ui, color);
    if (has_alpha)
        color = alpha_strip(ui, color);
    ui->picker.color = color;
    return hex_field(ui, color, has_alpha);
}

bool pp_ui_color(pp_ui *ui, const char *label, pp_color *color, bool has_alpha)
{
    pp_rect box = ppi_ui_labelled_cell(ui, label, 2 * PPI_ROW, PPI_ROW);
    const ppi_control swatch = ppi_ui_control(ui, label, box, 0);
    const uint32_t picker = ppi_ui_id(swatch.id, "picker");
    const pp_color before = *color;
    if (swatch.activated || (swatch.focused && ui->focus.shows && ui->input.accept))
        ppi_ui_open_popup(ui, picker);
    if (ppi_ui_begin_popup(ui, picker, PICKER_WIDTH)) {
        *color = ppi_bare_color(run_picker(ui, *color, has_alpha));
        pp_ui_end_popup(ui);
    }
    char hex[12];
    write_hex(hex, *color, has_alpha);
    ppi_ui_face(ui, box, swatch.hovered ? PPI_HOVERED_COLOR : PP_SLATE, ui->popup == picker);
    box.height--;
    const int width = ppi_span_width(ppi_whole(hex)) + PPI_PADDING;
    if (box.width >= width + PPI_ROW)
        ppi_ui_write(ui, ppi_whole(hex), ppi_cut_right(&box, width + 1), PP_MIST, PP_ALIGN_CENTER);
    ppi_ui_swatch(ui, ppi_inset(box, 2, 2), has_alpha ? *color : pp_with_alpha(*color, 255));
    return ppi_ui_report(ui, *color != before);
}
