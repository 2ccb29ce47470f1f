#include "plate.h"

enum { HAND_HEIGHT = 5 };

static void draw_mark(pp_canvas *canvas, const Art *art, const Table *table, int mark, int cell,
                      pp_color tint)
{
    const pp_vec at = layout_cell(&table->layout, cell);
    pp_draw_frame(canvas, art->marks[table->layout.size], mark, at.x, at.y,
                  tint ? &(pp_draw_options){.tint = tint} : NULL);
}

/* A line is cut along each run of holes, since that is where balls can hop. */
static void draw_grooves(pp_canvas *canvas, const Table *table, int step)
{
    const Board *board = &table->game.board;
    for (int row = 0; row < board->rows; row++) {
        for (int first = cell_at(0, row); first < cell_at(board->columns, row); first++) {
            if (!cells_have(&board->holes, first) || cells_have(&board->holes, first - step))
                continue;
            int length = 0;
            for (int cell = first + step; cells_have(&board->holes, cell); cell += step)
                length += table->layout.pitch;
            const pp_vec at = layout_cell(&table->layout, first);
            pp_fill_rect(canvas, at.x - 1, at.y - 1, step == 1 ? length : 1, step == 1 ? 1 : length,
                         PP_BROWN);
        }
    }
}

static bool is_lifted(const Table *table, const Marble *marble)
{
    return marble->place == table->picked || (marble_moving(marble) && marble->age > 0);
}

static Pose shaken(const Table *table, const Marble *marble, Pose pose)
{
    if (marble->place == table->refused_ball)
        pose.ground.x += pp_timer_shake(&table->refusal_time, 3);
    return pose;
}

/* A ball hides its hole, so only the others are drawn. */
static void draw_holes(pp_canvas *canvas, const Art *art, const Table *table)
{
    Cells bare = table->game.board.holes;
    const Marbles *marbles = &table->marbles;
    for (const Marble *marble = marbles->all; marble < marbles->all + marbles->count; marble++)
        if (marble->place < IN_TRAY && !marble_moving(marble) && marble->place != table->picked)
            cells_flip(&bare, marble->place);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; bare.rows[row] >> column; column++)
            if (bare.rows[row] >> column & 1)
                draw_mark(canvas, art, table, MARK_HOLE, cell_at(column, row), 0);
}

static void draw_lying(pp_canvas *canvas, const Art *art, const Table *table)
{
    const Marbles *marbles = &table->marbles;
    for (const Marble *marble = marbles->all; marble < marbles->all + marbles->count; marble++) {
        if (is_lifted(table, marble))
            continue;
        const Pose pose = shaken(table, marble, marble_pose(marble, &table->layout));
        if (pose.size < BOARD_SIZES)
            pp_draw_frame(canvas, art->marks[pose.size], MARK_SHADOW, pose.ground.x, pose.ground.y,
                          NULL);
        art_draw_marble(canvas, art, marble->color, pose);
    }
}

/* ---- Guides ---- */

/* An arrow that lies `distance` pixels from a cell. */
static void draw_arrow(pp_canvas *canvas, const Art *art, const Table *table, int cell,
                       int direction, int distance, pp_color tint)
{
    const pp_vec at = layout_cell(&table->layout, cell);
    const int along = pp_sign(direction_steps[direction]) * distance;
    const bool sideways = direction >= PP_LEFT;
    pp_draw_frame(canvas, art->signs, direction, at.x + (sideways ? along : 0),
                  at.y + (sideways ? 0 : along), tint ? &(pp_draw_options){.tint = tint} : NULL);
}

static void draw_hop(pp_canvas *canvas, const Art *art, const Table *table, int from, int direction,
                     pp_color tint)
{
    const int pitch = table->layout.pitch, pulse = pp_ticks() >> 4 & 1;
    draw_mark(canvas, art, table, MARK_TARGET + pulse, from + 2 * direction_steps[direction], tint);
    draw_arrow(canvas, art, table, from, direction, pitch / 2 + 1 + pulse, tint);
    draw_arrow(canvas, art, table, from, direction, pitch * 3 / 2 - 2 + pulse, tint);
}

static void draw_legal_hops(pp_canvas *canvas, const Art *art, const Table *table)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Cells *hoppers = &table->game.hoppers[direction];
        if (cells_have(hoppers, table->picked))
            draw_hop(canvas, art, table, table->picked, direction, PP_MINT);
        if (table->picked != NO_CELL || table->has_hint || table->asking == ASKING_TO_SHOW)
            continue;
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; hoppers->rows[row] >> column; column++)
                if (hoppers->rows[row] >> column & 1)
                    draw_arrow(canvas, art, table, cell_at(column, row), direction,
                               table->layout.pitch / 2 - 1, 0);
    }
}

static void draw_hint(pp_canvas *canvas, const Art *art, const Table *table)
{
    const Hop hop = solver_hop(&table->solver);
    draw_mark(canvas, art, table, MARK_RING, hop.from, PP_YELLOW);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (hop.from + 2 * direction_steps[direction] == hop.to)
            draw_hop(canvas, art, table, hop.from, direction, PP_YELLOW);
}

static void draw_guides(pp_canvas *canvas, const Art *art, const Table *table)
{
    draw_legal_hops(canvas, art, table);
    /* While showing, the next hop is marked once the last has had time to land. */
    const bool early =
        table->asking == ASKING_TO_SHOW && table->show_pause.left > table->show_pause.length / 2;
    if (table->has_hint && !early)
        draw_hint(canvas, art, table);
    if (!table->cursor_hidden && table->focus == NO_BUTTON && table->asking != ASKING_TO_SHOW)
        draw_mark(canvas, art, table, MARK_CURSOR, table->cursor, 0);
    if (pp_timer_running(&table->refusal_time) && table->refused_hole != NO_CELL) {
        const pp_vec at = layout_cell(&table->layout, table->refused_hole);
        pp_draw_frame(canvas, art->signs, SIGN_CROSS, at.x, at.y, NULL);
    }
}

void plate_draw(pp_canvas *canvas, const Art *art, const Table *table)
{
    pp_draw_image(canvas, art->plates[table->layout.round], 0, 0);
    draw_grooves(canvas, table, 1);
    draw_grooves(canvas, table, ROW_STEP);
    draw_holes(canvas, art, table);
    draw_lying(canvas, art, table);
    if (!rules_over(&table->game))
        draw_guides(canvas, art, table);
}

void plate_draw_lifted(pp_canvas *canvas, const Art *art, const Table *table)
{
    const Marbles *marbles = &table->marbles;
    for (const Marble *marble = marbles->all; marble < marbles->all + marbles->count; marble++) {
        if (!is_lifted(table, marble))
            continue;
        Pose pose = marble_pose(marble, &table->layout);
        const bool in_hand = marble->place == table->picked;
        if (in_hand) {
            pose.ground = table->dragging ? table->drag_point : pose.ground;
            pose.height += HAND_HEIGHT;
            pose.turn = (pp_ticks() >> 2) % MARBLE_TURNS;
        }
        /* Translucency is dear on the GP2X, and many balls fly at a restart. */
        const bool hopping = marble->heard && marble->from_size == pose.size;
        if (pose.size < BOARD_SIZES && (in_hand || hopping))
            pp_draw_frame(canvas, art->marks[pose.size], MARK_AIR_SHADOW, pose.ground.x,
                          pose.ground.y, NULL);
        art_draw_marble(canvas, art, marble->color, shaken(table, marble, pose));
    }
}
