#include "../draw/zoom.h"
#include "panel.h"

#include <protoplay/draw.h>
#include <protoplay/input.h>
#include <protoplay/menu.h>
#include <protoplay/palette.h>
#include <protoplay/sound.h>

enum {
    MARGIN = 4,  /* between the area and the panel */
    PADDING = 8, /* between the panel's edge and the rows */
    INDENT = 8,  /* between a row's edge and its text */
    ROW_SPACING = 7,
    ARROW_STRIP = 10,
    LEAST_WIDTH = 112,
    FIRST_REPEAT_TICKS = 20,
    REPEAT_TICKS = 5,
    BOUNCE_TICKS = 4,
    TICK_CYCLE = 1 << 16
};

/* What the pointer has done since its button went down on a row. */
enum { GRIP_NONE, GRIP_PRESSING, GRIP_DRAGGING };

typedef struct {
    pp_rect panel, rows;
    pp_text_style item_style, title_style;
    int count, shown, row_height;
} menu_layout;

static pp_text_style on_one_line(pp_text_style style, int width)
{
    style.wrap_width = pp_max(width, 1);
    style.max_lines = 1;
    return style;
}

static menu_layout lay_out(const pp_menu_card *card)
{
    const pp_rect area = ppi_area_or_canvas(card->area);
    const int room = area.width - 2 * (MARGIN + PADDING + INDENT);
    menu_layout layout = {.item_style = on_one_line(card->style, room)};
    layout.title_style = layout.item_style;
    layout.title_style.bold = !card->style.font;
    layout.title_style.align = PP_ALIGN_CENTER;
    layout.row_height = pp_measure_text("", &layout.item_style).y + ROW_SPACING;

    int widest = pp_measure_text(card->title, &layout.title_style).x;
    for (; card->items && card->items[layout.count]; layout.count++)
        widest = pp_max(widest, pp_measure_text(card->items[layout.count], &layout.item_style).x);
    const int width =
        pp_max(widest + 2 * (PADDING + INDENT), pp_min(LEAST_WIDTH, area.width - 2 * MARGIN));

    int above = PADDING + (card->title ? layout.row_height : 0), below = PADDING;
    const int tallest = area.height - 2 * MARGIN;
    layout.shown = layout.count;
    if (layout.count > pp_max((tallest - above - below) / layout.row_height, 1)) {
        above += ARROW_STRIP;
        below += ARROW_STRIP;
        layout.shown = pp_max((tallest - above - below) / layout.row_height, 1);
    }
    const int height = above + layout.shown * layout.row_height + below;
    layout.panel = (pp_rect){area.x + (area.width - width) / 2, area.y + (area.height - height) / 2,
                             width, height};
    layout.rows = (pp_rect){layout.panel.x + PADDING, layout.panel.y + above, width - 2 * PADDING,
                            layout.shown * layout.row_height};
    return layout;
}

static bool is_disabled(const pp_menu_card *card, int item)
{
    return card->disabled && card->disabled[item];
}

/* The items may have changed since the last tick, and the game may have set `current`. */
static void bring_into_view(pp_menu *menu, const menu_layout *layout)
{
    menu->current = pp_clamp(menu->current, 0, pp_max(layout->count - 1, 0));
    menu->first =
        pp_clamp(menu->first, menu->current - pp_max(layout->shown - 1, 0), menu->current);
    menu->first = pp_clamp(menu->first, 0, layout->count - layout->shown);
}

/* ---- Input ---- */

static void play(const char *sound)
{
    if (sound)
        pp_play(sound);
}

/* A press goes round the ends, but a held direction stops at them. */
static void follow_directions(pp_menu *menu, const menu_layout *layout, int player)
{
    const int pressed = pp_player_pressed(player, PP_DOWN) - pp_player_pressed(player, PP_UP);
    const int held = pp_player_held(player, PP_DOWN) - pp_player_held(player, PP_UP);
    if (pressed) {
        menu->current = pp_wrap(menu->current + pressed, layout->count);
        menu->held_ticks = 1;
    } else if (!held) {
        menu->held_ticks = 0;
    } else if (menu->held_ticks > 0 && ++menu->held_ticks > FIRST_REPEAT_TICKS) {
        menu->current += held;
        menu->held_ticks -= REPEAT_TICKS;
    }
}

/* PP_MENU_WAITING if the point is on none. */
static int item_at(const pp_menu *menu, const menu_layout *layout, pp_vec point)
{
    if (!pp_point_in_rect(point, layout->rows))
        return PP_MENU_WAITING;
    return menu->first + (point.y - layout->rows.y) / layout->row_height;
}

static void scroll_to(pp_menu *menu, const menu_layout *layout, int first)
{
    menu->first = pp_clamp(first, 0, layout->count - layout->shown);
    menu->current = pp_clamp(menu->current, menu->first, menu->first + layout->shown - 1);
}

static void press_pointer(pp_menu *menu, const menu_layout *layout, pp_vec pointer)
{
    const pp_rect rows = layout->rows;
    if (pp_point_in_rect(pointer, rows)) {
        menu->current = item_at(menu, layout, pointer);
        menu->grip = GRIP_PRESSING;
        menu->grip_y = pointer.y;
        menu->grip_first = menu->first;
    } else if (pp_point_in_rect(pointer, layout->panel)) {
        const int way = (pointer.y >= rows.y + rows.height) - (pointer.y < rows.y);
        scroll_to(menu, layout, menu->first + way * pp_max(layout->shown - 1, 1));
    }
}

/* An item is picked when the button comes up on it, so that a finger can drag the menu instead.
 * Returns whether one was. */
static bool follow_pointer(pp_menu *menu, const menu_layout *layout)
{
    const pp_vec pointer = pp_pointer();
    const bool has_moved = pointer.x != menu->pointer.x || pointer.y != menu->pointer.y;
    if (pp_pressed(PP_MOUSE1))
        press_pointer(menu, layout, pointer);
    if (menu->grip == GRIP_NONE) {
        if (has_moved && item_at(menu, layout, pointer) >= 0)
            menu->current = item_at(menu, layout, pointer);
        return false;
    }
    const int rows_dragged = (menu->grip_y - pointer.y) / layout->row_height;
    if (rows_dragged != 0)
        menu->grip = GRIP_DRAGGING;
    if (menu->grip == GRIP_DRAGGING)
        scroll_to(menu, layout, menu->grip_first + rows_dragged);
    if (pp_held(PP_MOUSE1) && !pp_released(PP_MOUSE1))
        return false;
    const bool was_pressing = menu->grip == GRIP_PRESSING;
    menu->grip = GRIP_NONE;
    return was_pressing && item_at(menu, layout, pointer) == menu->current;
}

/* Returns whether the current item was picked. */
static bool take_input(pp_menu *menu, const pp_menu_card *card, const menu_layout *layout,
                       bool is_open)
{
    const int before = menu->current;
    const bool is_clicked = is_open && card->player == 0 && follow_pointer(menu, layout);
    if (!is_clicked)
        follow_directions(menu, layout, card->player);
    bring_into_view(menu, layout);
    if (menu->current != before) {
        menu->moved_ticks = BOUNCE_TICKS;
        play(card->move_sound);
    }
    return is_open && (is_clicked || pp_player_pressed(card->player, PP_A)) &&
           !is_disabled(card, menu->current);
}

int pp_update_menu(pp_menu *menu, const pp_menu_card *card)
{
    const menu_layout layout = lay_out(card);
    const bool is_open = menu->ticks > 0;
    menu->ticks = menu->ticks % TICK_CYCLE + 1;
    menu->moved_ticks -= menu->moved_ticks > 0;
    bring_into_view(menu, &layout);
    const bool is_picked = layout.count > 0 && take_input(menu, card, &layout, is_open);
    menu->pointer = pp_pointer();
    const bool goes_back = is_open && pp_player_pressed(card->player, PP_B);
    if (!is_picked && !goes_back)
        return PP_MENU_WAITING;
    /* The next call may be the first of another visit. */
    *menu = (pp_menu){.current = menu->current, .first = menu->first};
    if (!is_picked)
        return PP_MENU_BACK;
    play(card->pick_sound);
    return menu->current;
}

/* ---- Drawing ---- */

static void draw_item(pp_canvas *canvas, const char *text, pp_rect row, const pp_text_style *style)
{
    int x = row.x + INDENT;
    if (style->align == PP_ALIGN_CENTER)
        x = row.x + row.width / 2;
    else if (style->align == PP_ALIGN_RIGHT)
        x = row.x + row.width - INDENT;
    pp_draw_text_with(canvas, text, x, row.y + ROW_SPACING / 2, style);
}

static void draw_rows(pp_canvas *canvas, const pp_menu *menu, const pp_menu_card *card,
                      const menu_layout *layout, pp_color accent)
{
    for (int place = 0; place < layout->shown; place++) {
        const int item = menu->first + place;
        pp_rect row = layout->rows;
        row.y += place * layout->row_height;
        row.height = layout->row_height;
        pp_text_style style = layout->item_style;
        if (is_disabled(card, item))
            style.color = PP_STONE;
        if (item == menu->current) {
            const int sunk = menu->grip == GRIP_PRESSING ? 2 : 0, swell = menu->moved_ticks;
            row.y += sunk;
            ppi_draw_raised(
                canvas, (pp_rect){row.x - swell, row.y, row.width + 2 * swell, row.height - sunk},
                3 - sunk, is_disabled(card, item) ? PP_STONE : accent);
            row.y -= 1;
            style.color = PP_INK;
            style.outline = style.shadow = 0;
        }
        draw_item(canvas, card->items[item], row, &style);
    }
}

static void draw_scroll_arrows(pp_canvas *canvas, const pp_menu *menu, const menu_layout *layout,
                               pp_color accent)
{
    const pp_rect rows = layout->rows;
    const int middle = rows.x + rows.width / 2, gap = 4 + (menu->ticks >> 4 & 1);
    if (menu->first > 0)
        ppi_draw_arrow(canvas, (pp_vec){middle, rows.y - gap}, 4, -1, accent);
    if (menu->first + layout->shown < layout->count)
        ppi_draw_arrow(canvas, (pp_vec){middle, rows.y + rows.height + gap}, 4, 1, accent);
}

void pp_draw_menu(pp_canvas *canvas, const pp_menu *menu, const pp_menu_card *card)
{
    const pp_canvas before = *canvas;
    const pp_color accent = card->accent ? card->accent : PP_YELLOW;
    menu_layout layout = lay_out(card);
    pp_menu seen = *menu;
    bring_into_view(&seen, &layout);
    *canvas = ppi_plain_canvas(canvas);
    ppi_draw_panel(canvas, layout.panel, accent);
    layout.title_style.color = accent;
    layout.title_style.shadow = PP_WINE;
    pp_draw_text_with(canvas, card->title, layout.panel.x + layout.panel.width / 2,
                      layout.panel.y + PADDING, &layout.title_style);
    draw_rows(canvas, &seen, card, &layout, accent);
    draw_scroll_arrows(canvas, &seen, &layout, accent);
    *canvas = before;
}
