#include "controls.h"

enum { DRAG_PIXELS = 5 };

/* A on the end card, or a click, plays again; but not until it has been seen. */
static Button dismiss_end_card(const Table *table)
{
    return table->over_ticks >= END_CARD_DELAY + PP_END_CARD_GUARD_TICKS ? BUTTON_RESTART
                                                                         : NO_BUTTON;
}

/* ---- The pad ---- */

/* The next hole of the row, or else the nearest one in the next row or column that has any. So the
 * cursor reaches every hole of any board. */
static int next_hole(const Board *board, int from, pp_button direction)
{
    const bool sideways = direction == PP_LEFT || direction == PP_RIGHT;
    const int sign = pp_sign(direction_steps[direction]);
    int best = NO_CELL, best_cost = INT32_MAX;
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        const int dx = cell_column(cell) - cell_column(from), dy = cell_row(cell) - cell_row(from);
        const int ahead = sign * (sideways ? dx : dy), aside = pp_abs(sideways ? dy : dx);
        const int cost = (sideways && aside ? SIDE * SIDE : 0) + ahead * SIDE + aside;
        if (cells_have(&board->holes, cell) && ahead > 0 && cost < best_cost) {
            best = cell;
            best_cost = cost;
        }
    }
    return best;
}

static void move_cursor(Table *table, pp_button direction)
{
    const int next = next_hole(&table->game.board, table->cursor, direction);
    if (next != NO_CELL && !rules_over(&table->game))
        table->cursor = next;
    else if (rules_over(&table->game))
        table->focus = BUTTON_UNDO;
    else if (direction == PP_RIGHT)
        table->focus = layout_cell(&table->layout, table->cursor).y * BUTTONS / SCREEN_HEIGHT;
}

/* With a ball in hand a direction aims at the hole two away, and the opposite one aims back. */
static void aim(Table *table, pp_button direction)
{
    const int leap = 2 * direction_steps[direction], target = table->picked + leap;
    if (table->cursor + leap == table->picked)
        table->cursor = table->picked;
    else if (cells_have(&table->game.board.holes, target))
        table->cursor = target;
    else
        table_try_hop(table, target);
}

static void steer(Table *table, pp_button direction)
{
    const int cursor = table->cursor, focus = table->focus;
    if (table->picked != NO_CELL) {
        table->focus = NO_BUTTON;
        aim(table, direction);
    } else if (focus == NO_BUTTON) {
        move_cursor(table, direction);
    } else if (direction == PP_LEFT) {
        table->focus = NO_BUTTON;
    } else if (direction != PP_RIGHT) {
        table->focus = pp_wrap(focus + (direction == PP_UP ? -1 : 1), BUTTONS);
    }
    if (table->cursor != cursor || table->focus != focus)
        pp_play("sounds/step.sound");
    if (table->focus != focus)
        table->message[0] = '\0';
}

static Button press_a(Table *table)
{
    if (table->focus != NO_BUTTON)
        return (Button)table->focus;
    if (rules_over(&table->game))
        return dismiss_end_card(table);
    table_choose(table, table->cursor);
    return NO_BUTTON;
}

static Button go_back(Table *table)
{
    if (table->picked == NO_CELL)
        return table->asking == ASKING_TO_SHOW ? BUTTON_SHOW : BUTTON_UNDO;
    table->cursor = table->picked;
    table_put_down(table);
    return NO_BUTTON;
}

/* ---- The pointer ---- */

static int hole_under(const Table *table, const Pointer *pointer)
{
    return layout_hole_at(&table->layout, &table->game.board, pointer->at);
}

void controls_move(Table *table, const Pointer *pointer)
{
    const int hole = hole_under(table, pointer);
    if (pointer->holds_ball && table->picked != NO_CELL) {
        table->dragging |= !pp_point_in_circle(pointer->at, pointer->pressed_at, DRAG_PIXELS);
        table->drag_point = (pp_vec){pp_clamp(pointer->at.x, 0, SCREEN_WIDTH),
                                     pp_clamp(pointer->at.y, 0, SCREEN_HEIGHT)};
    }
    table->focus = table->dragging ? NO_BUTTON : layout_button_at(pointer->at);
    table->cursor = hole == NO_CELL ? table->cursor : hole;
    table->cursor_hidden = hole == NO_CELL;
}

static Button press_pointer(Table *table, Pointer *pointer)
{
    const int hole = hole_under(table, pointer);
    *pointer = (Pointer){.at = pointer->at,
                         .pressed_at = pointer->at,
                         .down = true,
                         .was_in_hand = hole == table->picked,
                         .on_button = layout_button_at(pointer->at)};
    controls_move(table, pointer);
    if (pointer->on_button != NO_BUTTON)
        return NO_BUTTON;
    if (rules_over(&table->game))
        return dismiss_end_card(table);
    if (hole == NO_CELL)
        table_put_down(table);
    else if (!pointer->was_in_hand)
        table_choose(table, hole);
    pointer->holds_ball = hole != NO_CELL && hole == table->picked;
    return NO_BUTTON;
}

static void release_ball(Table *table, const Pointer *pointer)
{
    const int hole = hole_under(table, pointer);
    if (hole != table->picked && table->dragging) {
        if (!table_try_hop(table, hole))
            table_put_down(table);
    } else if (pointer->was_in_hand) {
        table_put_down(table);
    } else {
        table->dragging = false; /* an unsteady click still picks the ball up */
    }
}

Button controls_release(Table *table, Pointer *pointer)
{
    const bool clicked = pointer->down && pointer->on_button == layout_button_at(pointer->at);
    if (pointer->holds_ball && table->picked != NO_CELL)
        release_ball(table, pointer);
    pointer->down = pointer->holds_ball = false;
    return clicked ? (Button)pointer->on_button : NO_BUTTON;
}

Button controls_press(Table *table, Pointer *pointer, pp_button button)
{
    if (button < PP_MOUSE1) {
        pointer->holds_ball = false;
        table->cursor_hidden = table->dragging = false;
    }
    switch (button) {
    case PP_UP:
    case PP_DOWN:
    case PP_LEFT:
    case PP_RIGHT: steer(table, button); return NO_BUTTON;
    case PP_A: return press_a(table);
    case PP_B:
    case PP_MOUSE2: return go_back(table);
    case PP_L: return BUTTON_UNDO;
    case PP_R: return BUTTON_REDO;
    case PP_X: return BUTTON_HINT;
    case PP_Y: return BUTTON_SHOW;
    case PP_SELECT: return BUTTON_BOARDS;
    case PP_MOUSE1: return press_pointer(table, pointer);
    default: return NO_BUTTON;
    }
}
