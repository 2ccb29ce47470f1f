/* Drawing the recorded commands. All is in pixels here. */
#include "../draw/zoom.h"
#include "toolkit.h"

#include <protoplay/draw.h>
#include <protoplay/image.h>

static pp_rect unpack(ppi_ui_box box) { return (pp_rect){box.x, box.y, box.width, box.height}; }

static void draw_outline(pp_canvas *canvas, pp_rect box, int scale, pp_color color)
{
    const int across = box.width - 2 * scale, down = box.height - 2 * scale;
    pp_fill_rect(canvas, box.x + scale, box.y, across, scale, color);
    pp_fill_rect(canvas, box.x + scale, box.y + scale + down, across, scale, color);
    pp_fill_rect(canvas, box.x, box.y + scale, scale, down, color);
    pp_fill_rect(canvas, box.x + scale + across, box.y + scale, scale, down, color);
}

static void draw_ramp(pp_canvas *canvas, pp_rect box, pp_color from, pp_color to)
{
    const pp_fixed step = PP_ONE / box.width;
    for (int x = 0; x < box.width; x++)
        pp_fill_rect(canvas, box.x + x, box.y, 1, box.height,
                     pp_mix_colors(from, to, x * step + step / 2));
}

/* In cells, because a handheld has no time to mix a colour for each pixel. */
static void draw_shades(pp_canvas *canvas, pp_rect box, int scale, pp_color hue)
{
    const int cell = scale == 1 ? 3 : scale;
    const pp_fixed across = PP_ONE / box.width, down = PP_ONE / box.height;
    for (int x = 0; x < box.width; x += cell) {
        const pp_color top = pp_mix_colors(PP_RGB(255, 255, 255), hue, x * across);
        for (int y = 0; y < box.height; y += cell)
            pp_fill_rect(canvas, box.x + x, box.y + y, pp_min(cell, box.width - x),
                         pp_min(cell, box.height - y),
                         pp_mix_colors(top, PP_RGB(0, 0, 0), y * down));
    }
}

static void draw_chequers(pp_canvas *canvas, pp_rect box, int scale, pp_color color)
{
    const int cell = 4 * scale;
    pp_fill_rect(canvas, box.x, box.y, box.width, box.height,
                 pp_mix_colors(color, PP_BLACK, PP_ONE / 3));
    for (int y = 0, shift = 0; y < box.height; y += cell, shift = cell - shift)
        for (int x = shift; x < box.width; x += 2 * cell)
            pp_fill_rect(canvas, box.x + x, box.y + y, pp_min(cell, box.width - x),
                         pp_min(cell, box.height - y), color);
}

static void draw_slope(pp_canvas *canvas, const ppi_ui_command *command, int scale)
{
    const pp_vec from = {command->box.x, command->box.y};
    const pp_vec to = {command->box.width, command->box.height};
    const int columns = pp_max(to.x - from.x, 1), base = (int)command->data;
    const pp_fixed rise = pp_div(to.y - from.y, columns);
    for (int i = 0; i < columns; i++) {
        const int here = from.y + pp_round(rise * i), next = from.y + pp_round(rise * (i + 1));
        const int top = pp_min(here, next), height = pp_abs(next - here);
        if (to.x > from.x)
            pp_fill_rect(canvas, from.x + i, pp_min(here, base), 1, pp_abs(base - here),
                         pp_with_alpha(command->color, 48));
        pp_fill_rect(canvas, from.x + i - scale / 2, top - scale / 2, scale,
                     pp_max(height, 1) + scale - 1, command->color);
    }
}

static void draw_picture(pp_canvas *canvas, pp_rect box, const char *bytes)
{
    pp_canvas picture;
    memcpy(&picture, bytes, sizeof picture);
    pp_draw_canvas(canvas, &picture, box.x, box.y,
                   &(pp_draw_options){.scale = PP_SCALE(pp_div(box.width, picture.width),
                                                        pp_div(box.height, picture.height))});
}

static void draw_command(const pp_ui *ui, pp_canvas *canvas, const ppi_ui_command *command)
{
    const pp_rect box = unpack(command->box);
    const pp_color color = command->color;
    const int scale = ui->scale;
    pp_set_clip(canvas, unpack(command->clip));
    switch ((ppi_ui_shape)command->kind) {
    case PPI_FILL:
        if (command->style)
            pp_fill_round_rect(canvas, box.x, box.y, box.width, box.height, command->style, color);
        else
            pp_fill_rect(canvas, box.x, box.y, box.width, box.height, color);
        break;
    case PPI_OUTLINE: draw_outline(canvas, box, scale, color); break;
    case PPI_TEXT:
        pp_draw_text_with(canvas, ui->text + command->data, box.x, box.y,
                          &(pp_text_style){.color = color, .scale = scale, .bold = command->style});
        break;
    case PPI_ICON:
        ppi_draw_icon(canvas, (pp_ui_icon)command->style, (pp_vec){box.x, box.y}, scale, color);
        break;
    case PPI_RAMP: draw_ramp(canvas, box, color, command->data); break;
    case PPI_SHADES: draw_shades(canvas, box, scale, color); break;
    case PPI_CHEQUERS: draw_chequers(canvas, box, scale, color); break;
    case PPI_SLOPE: draw_slope(canvas, command, scale); break;
    case PPI_PICTURE: draw_picture(canvas, box, ui->text + command->data); break;
    }
}

static void draw_overflow(pp_canvas *canvas, int scale)
{
    pp_reset_clip(canvas);
    pp_fill_rect(canvas, 0, canvas->height - PPI_ROW * scale, canvas->width, PPI_ROW * scale,
                 PP_RED);
    pp_draw_text_with(canvas, "Too much for the toolkit's buffers: some is left out",
                      PPI_PADDING * scale, canvas->height - (PPI_ROW - 1) * scale,
                      &(pp_text_style){.scale = scale});
}

void pp_ui_draw(const pp_ui *ui, pp_canvas *canvas)
{
    pp_canvas own = ppi_plain_canvas(canvas);
    uint32_t layers = 0;
    for (int i = 0; i < ui->command_count; i++)
        layers |= 1u << ui->commands[i].layer;
    for (int layer = 0; layer <= PPI_LAYER_TIP; layer++)
        for (int i = 0; layers >> layer & 1 && i < ui->command_count; i++)
            if (ui->commands[i].layer == layer)
                draw_command(ui, &own, &ui->commands[i]);
    if (ui->overflowed)
        draw_overflow(&own, ui->scale);
}
