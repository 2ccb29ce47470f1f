#include "dialog.h"

#include "prompts.h"
#include "theme.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/palette.h>

enum { PADDING = 8, METER_WIDTH = 72, TEXT_LINES = 13, HINT_HEIGHT = 18, VALUE_GAP = 8 };
enum { NARROW = 196, WIDE = 280 };

pp_rect dialog_meter_box(const dialog_row *row)
{
    return (pp_rect){row->box.x + row->box.width - METER_WIDTH - 6,
                     row->box.y + (row->box.height - 8) / 2, METER_WIDTH, 7};
}

static const char *keys_of(const dialog *d, pp_button button)
{
    const keymap *map = settings_keys(d->settings, d->plugin);
    const uint8_t *keys = map->keys[d->layout][button];
    const char *text = prompts_key(keys[0]);
    for (int i = 1; i < KEYS_PER_BUTTON && keys[i]; i++)
        text = pp_format("%s, %s", text, prompts_key(keys[i]));
    if (button == PP_A && keymap_enter_is_a(map, d->layout))
        return keys[0] ? pp_format("%s, Enter", text) : "Enter";
    return text;
}

/* Arrows show that there is more to choose from than the other side of a switch. */
static const char *game_value(const pause_row *row)
{
    return row->choices > 2 ? pp_format("< %s >", row->value) : row->value;
}

static const char *value_of(const dialog *d, const dialog_row *row, bool chosen)
{
    static const char *const layouts[LAYOUT_COUNT] = {"< one player >", "< player 1 of 2 >",
                                                      "< player 2 of 2 >"};
    switch (row->kind) {
    case ROW_FULL_SCREEN: return d->settings->full_screen ? "on" : "off";
    case ROW_GAME: return game_value(row->own);
    case ROW_LAYOUT: return layouts[d->layout];
    case ROW_BUTTON: return chosen && d->awaits_key ? "press a key..." : keys_of(d, row->button);
    default: return "";
    }
}

static void draw_row(const dialog *d, pp_canvas *canvas, const dialog_row *row, bool chosen)
{
    const pp_rect text = {row->box.x + 6, row->box.y, row->box.width - 12, row->box.height};
    if (chosen)
        theme_highlight(canvas, row->box, d->awaits_key ? PP_MINT : PP_YELLOW);
    pp_rect label = text;
    if (row->kind == ROW_GAME)
        label.width -= pp_measure_text(game_value(row->own), NULL).x + VALUE_GAP;
    theme_row_text(canvas, row->label, label, (pp_text_style){.color = chosen ? PP_INK : PP_WHITE});
    theme_row_text(canvas, value_of(d, row, chosen), text,
                   (pp_text_style){.color = chosen ? PP_INK : PP_SKY, .align = PP_ALIGN_RIGHT});
    if (row->kind == ROW_SOUND || row->kind == ROW_MUSIC)
        theme_meter(canvas, dialog_meter_box(row),
                    row->kind == ROW_SOUND ? d->settings->sound_volume : d->settings->music_volume,
                    chosen ? PP_WHITE : PP_SKY);
}

static void draw_hints(const dialog *d, pp_canvas *canvas, int y)
{
    const char *first_key = prompts_label_in_lists(PP_START),
               *first = d->plugin ? "Resume" : "Back";
    const char *second_key = prompts_label_in_lists(PP_SELECT);
    const char *second = d->plugin && d->way_back ? "Leave" : "Quit";
    const int width =
        theme_hint_width(first_key, first) + 12 + theme_hint_width(second_key, second);
    const int x = theme_hint(canvas, (canvas->width - width) / 2, y, first_key, first);
    theme_hint(canvas, x, y, second_key, second);
}

static int panel_width(const dialog *d)
{
    int width = d->text.message[0] ? WIDE : NARROW;
    for (const dialog_row *row = d->rows; row < d->rows + d->count; row++)
        if (row->kind == ROW_GAME)
            width =
                pp_max(width, pp_measure_text(row->label, NULL).x + VALUE_GAP +
                                  pp_measure_text(game_value(row->own), NULL).x + 2 * PADDING + 12);
    /* One of two widths, so that it does not breathe as a choice is stepped through. */
    return width > NARROW ? WIDE : NARROW;
}

void dialog_draw(dialog *d, pp_canvas *canvas)
{
    const bool is_notice = d->page == PAGE_NOTICE;
    const int width = panel_width(d);
    const pp_text_style body = {
        .color = PP_MIST, .wrap_width = width - 2 * PADDING - 12, .max_lines = TEXT_LINES};
    const int title_height = d->page == PAGE_MAIN ? 2 * PP_LINE_HEIGHT + 4 : PP_LINE_HEIGHT + 6;
    char text[LABELLED_SIZE];
    if (d->page == PAGE_CONTROLS)
        labels_apply(prompts_labels(), d->text.message, text, sizeof text);
    else
        pp_copy_text(text, sizeof text, d->text.message);
    const int text_height = text[0] ? pp_measure_text(text, &body).y + PADDING : 0;
    const int hint_height = d->page == PAGE_MAIN ? HINT_HEIGHT : 0;
    const int around_rows = 2 * PADDING + title_height + text_height + hint_height;
    const int row_height = pp_clamp((canvas->height - around_rows - 4) / d->count, PP_LINE_HEIGHT,
                                    d->page == PAGE_KEYS ? 14 : 16);
    const int height = around_rows + d->count * row_height;
    const pp_rect box = {(canvas->width - width) / 2, (canvas->height - height) / 2, width, height};

    theme_panel(canvas, box);
    int y = box.y + PADDING;
    pp_draw_text_with(canvas, d->title, canvas->width / 2, y - 2,
                      &(pp_text_style){.color = is_notice ? PP_CORAL : PP_YELLOW,
                                       .shadow = PP_BLACK,
                                       .bold = true,
                                       .scale = d->page == PAGE_MAIN ? 2 : 1,
                                       .align = PP_ALIGN_CENTER,
                                       .wrap_width = width - PADDING,
                                       .max_lines = 1});
    y += title_height;
    pp_draw_text_with(canvas, text, box.x + PADDING + 6, y, &body);
    y += text_height;
    for (int i = 0; i < d->count && !d->deaf_until; i++, y += row_height) {
        d->rows[i].box = (pp_rect){box.x + PADDING, y, width - 2 * PADDING, row_height};
        draw_row(d, canvas, &d->rows[i], i == d->chosen);
    }
    if (hint_height)
        draw_hints(d, canvas, y + 6);
}
