/* Recording what a tick's widgets look like. */
#include "../draw/text_layout.h"
#include "toolkit.h"

static int16_t narrow(int32_t value) { return (int16_t)pp_clamp(value, INT16_MIN, INT16_MAX); }

static ppi_ui_box pack(pp_rect box)
{
    return (ppi_ui_box){narrow(box.x), narrow(box.y), narrow(box.width), narrow(box.height)};
}

static pp_color dimmed(const pp_ui *ui, pp_color color)
{
    if (!ui->containers[ui->depth].disabled)
        return color;
    return pp_mix_colors(color, pp_with_alpha(PPI_PANEL_COLOR, (int)(color >> 24)), PP_ONE * 3 / 5);
}

static bool can_show(const pp_ui *ui, pp_rect pixels)
{
    const ppi_ui_container *top = &ui->containers[ui->depth];
    return !top->is_hidden && pp_rects_overlap(pixels, ppi_ui_pixels(ui, top->clip));
}

ppi_ui_command *ppi_ui_record(pp_ui *ui, ppi_ui_shape shape, pp_rect pixels, pp_color color)
{
    if (!can_show(ui, pixels))
        return NULL;
    if (ui->command_count == PP_UI_MAX_COMMANDS) {
        ui->overflowed = true;
        return NULL;
    }
    const ppi_ui_container *top = ppi_ui_top(ui);
    ppi_ui_command *command = &ui->commands[ui->command_count++];
    *command = (ppi_ui_command){.kind = (uint8_t)shape,
                                .layer = (uint8_t)top->layer,
                                .box = pack(pixels),
                                .clip = pack(ppi_ui_pixels(ui, top->clip)),
                                .color = dimmed(ui, color)};
    return command;
}

/* The same with room for `size` bytes, which the command's `data` finds again. */
static ppi_ui_command *record_with_bytes(pp_ui *ui, ppi_ui_shape shape, pp_rect pixels,
                                         pp_color color, size_t size)
{
    if (size > (size_t)(PP_UI_MAX_TEXT - ui->text_length)) {
        ui->overflowed |= can_show(ui, pixels);
        return NULL;
    }
    ppi_ui_command *command = ppi_ui_record(ui, shape, pixels, color);
    if (command) {
        command->data = (uint32_t)ui->text_length;
        ui->text_length += (int)size;
    }
    return command;
}

static void fill_pixels(pp_ui *ui, pp_rect pixels, int radius, pp_color color)
{
    ppi_ui_command *command = ppi_ui_record(ui, PPI_FILL, pixels, color);
    if (command)
        command->style = (uint8_t)pp_min(radius, UINT8_MAX);
}

void ppi_ui_fill(pp_ui *ui, pp_rect box, int radius, pp_color color)
{
    fill_pixels(ui, ppi_ui_pixels(ui, box), radius * ui->scale, color);
}

void ppi_ui_outline(pp_ui *ui, pp_rect box, pp_color color)
{
    ppi_ui_record(ui, PPI_OUTLINE, ppi_ui_pixels(ui, box), color);
}

void ppi_ui_ramp(pp_ui *ui, pp_rect pixels, pp_color from, pp_color to)
{
    ppi_ui_command *command = ppi_ui_record(ui, PPI_RAMP, pixels, from);
    if (command)
        command->data = dimmed(ui, to);
}

void ppi_ui_icon(pp_ui *ui, pp_ui_icon icon, pp_rect box, pp_color color)
{
    const pp_rect place = {box.x + (box.width - PPI_ICON_SIZE) / 2,
                           box.y + (box.height - PPI_ICON_SIZE) / 2, PPI_ICON_SIZE, PPI_ICON_SIZE};
    ppi_ui_command *command = ppi_ui_record(ui, PPI_ICON, ppi_ui_pixels(ui, place), color);
    if (command)
        command->style = (uint8_t)icon;
}

void ppi_ui_knob(pp_ui *ui, pp_vec pixel, int radius, pp_color rim, pp_color color)
{
    const int reach = radius * ui->scale;
    const pp_rect disc = {pixel.x - reach, pixel.y - reach, 2 * reach + 1, 2 * reach + 1};
    fill_pixels(ui, disc, reach, rim);
    fill_pixels(ui, ppi_inset(disc, ui->scale, ui->scale), reach, color);
}

void ppi_ui_face(pp_ui *ui, pp_rect box, pp_color color, bool is_down)
{
    const pp_color shade = pp_mix_colors(color, PP_BLACK, is_down ? PP_ONE / 4 : PP_ONE * 3 / 5);
    ppi_ui_fill(ui, box, 2, shade);
    box.height--;
    if (!is_down)
        ppi_ui_fill(ui, box, 2, color);
}

void ppi_ui_window(pp_ui *ui, pp_rect box)
{
    ppi_ui_fill(ui, (pp_rect){box.x - 1, box.y - 1, box.width + 2, box.height + 4}, 4, PP_BLACK);
    ppi_ui_fill(ui, box, 3, PP_SLATE);
    ppi_ui_fill(ui, ppi_inset(box, 1, 1), 2, PPI_PANEL_COLOR);
}

void ppi_ui_swatch(pp_ui *ui, pp_rect box, pp_color color)
{
    if (color >> 24 != 255)
        ppi_ui_record(ui, PPI_CHEQUERS, ppi_ui_pixels(ui, box), PP_STEEL);
    ppi_ui_fill(ui, box, 0, color);
}

bool pp_ui_picture(pp_ui *ui, const pp_canvas *picture, int height)
{
    const pp_rect box = ppi_ui_cell(ui, height, height);
    pp_rect room = ppi_ui_pixels(ui, ppi_inset(box, 1, 1));
    const bool is_clicked = ppi_ui_control(ui, "##picture", box, PPI_NO_FOCUS).activated;
    ppi_ui_fill(ui, box, 2, PPI_WELL_COLOR);
    if (!picture || !picture->pixels || room.width <= 0 || room.height <= 0)
        return is_clicked;
    const pp_fixed zoom =
        pp_min(pp_div(room.width, picture->width), pp_div(room.height, picture->height));
    const pp_vec size = {pp_max(pp_mul(picture->width, zoom), 1),
                         pp_max(pp_mul(picture->height, zoom), 1)};
    room = (pp_rect){room.x + (room.width - size.x) / 2, room.y + (room.height - size.y) / 2,
                     size.x, size.y};
    ppi_ui_record(ui, PPI_CHEQUERS, room, PP_SLATE);
    const ppi_ui_command *command = record_with_bytes(ui, PPI_PICTURE, room, 0, sizeof *picture);
    if (command)
        memcpy(ui->text + command->data, picture, sizeof *picture);
    return is_clicked;
}

/* ---- Text ---- */

ppi_span ppi_whole(const char *text) { return (ppi_span){text, text + strlen(text)}; }

ppi_span ppi_shown(const char *label)
{
    const char *hidden = strstr(label, "##");
    return hidden ? (ppi_span){label, hidden} : ppi_whole(label);
}

/* Shortens the text to what fits, and returns the room that this takes. */
static int take_fitting(ppi_span *text, int room, int bold)
{
    int used = 0;
    for (const char *next = text->start; next < text->end;) {
        const char *before = next;
        const int advance = *next == '\n' ? room + 1 : ppi_advance(ppi_next_glyph(&next), bold);
        if (advance > room - used) {
            text->end = before;
            break;
        }
        used += advance;
    }
    return used;
}

int ppi_span_width(ppi_span text) { return take_fitting(&text, INT32_MAX / 2, 0); }

void ppi_ui_write(pp_ui *ui, ppi_span text, pp_rect box, pp_color color, int style)
{
    box.y += (box.height - PP_LINE_HEIGHT) / 2;
    box.height = PP_LINE_HEIGHT;
    if (text.start == text.end || !can_show(ui, ppi_ui_pixels(ui, box)))
        return;
    const int bold = (style & PPI_BOLD) != 0, room = box.width + 1;
    ppi_span kept = text;
    int width = take_fitting(&kept, room, bold);
    const char *ending = kept.end < text.end ? "..." : "";
    if (*ending) {
        const int dots = 3 * ppi_advance(ppi_glyph_of('.'), bold);
        width = take_fitting(&kept, room - dots, bold) + dots;
    }
    box.x += (room - width) * (style & ~PPI_BOLD) / 2;
    box.width = width;
    const size_t length = (size_t)(kept.end - kept.start), ending_size = strlen(ending) + 1;
    ppi_ui_command *command =
        record_with_bytes(ui, PPI_TEXT, ppi_ui_pixels(ui, box), color, length + ending_size);
    if (!command)
        return;
    command->style = (uint8_t)bold;
    memcpy(ui->text + command->data, kept.start, length);
    memcpy(ui->text + command->data + length, ending, ending_size);
}

void ppi_ui_write_lines(pp_ui *ui, const char *text, pp_rect box, pp_color color)
{
    ppi_layout layout = ppi_layout_start(text, &(pp_text_style){.wrap_width = box.width});
    box.height = PP_LINE_HEIGHT;
    for (ppi_text_line line; ppi_layout_line(&layout, &line); box.y += PP_LINE_HEIGHT)
        ppi_ui_write(ui, (ppi_span){line.start, line.end}, box, color, PP_ALIGN_LEFT);
}
