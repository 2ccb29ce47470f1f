#include "rules.h"

Ruling rules_judge(const Game *game, int from, int to)
{
    if (!cells_have(&game->balls, from))
        return HOP_NO_BALL;
    if (!cells_have(&game->board.holes, to))
        return HOP_NO_HOLE;
    if (pp_abs(to - from) != 2 && pp_abs(to - from) != 2 * ROW_STEP)
        return HOP_NOT_IN_LINE;
    if (cells_have(&game->balls, to))
        return HOP_HOLE_TAKEN;
    return cells_have(&game->balls, (from + to) / 2) ? HOP_LEGAL : HOP_NOTHING_BETWEEN;
}

bool rules_can_hop(const Game *game, int cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (cells_have(&game->hoppers[direction], cell))
            return true;
    return false;
}

static void find_hoppers(Game *game)
{
    const uint16_t *balls = game->balls.rows, *holes = game->board.holes.rows;
    for (int y = 0; y < SIDE; y++) {
        const unsigned row = balls[y], empty = holes[y] & ~row;
        game->hoppers[PP_UP].rows[y] =
            y < 2 ? 0 : row & balls[y - 1] & holes[y - 2] & ~balls[y - 2];
        game->hoppers[PP_DOWN].rows[y] =
            y + 2 >= SIDE ? 0 : row & balls[y + 1] & holes[y + 2] & ~balls[y + 2];
        game->hoppers[PP_LEFT].rows[y] = row & row << 1 & empty << 2;
        game->hoppers[PP_RIGHT].rows[y] = row & row >> 1 & empty >> 2;
    }
    game->legal_hops = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        game->legal_hops += cells_count(&game->hoppers[direction]);
}

static void take_stock(Game *game)
{
    game->ball_count = cells_count(&game->balls);
    game->chain = game->hop_points = 0;
    for (int i = 0; i < game->made; i++) {
        game->chain = i > 0 && game->hops[i].from == game->hops[i - 1].to ? game->chain + 1 : 1;
        game->hop_points += HOP_POINTS * game->chain;
    }
    find_hoppers(game);
}

void rules_start(Game *game, const Board *board)
{
    *game = (Game){.board = *board, .balls = board->balls};
    take_stock(game);
}

bool rules_redo(Game *game)
{
    if (game->made == game->recorded)
        return false;
    cells_hop(&game->balls, game->hops[game->made++]);
    take_stock(game);
    return true;
}

bool rules_undo(Game *game)
{
    if (game->made == 0)
        return false;
    cells_hop(&game->balls, game->hops[--game->made]);
    take_stock(game);
    return true;
}

bool rules_hop(Game *game, int from, int to)
{
    if (rules_judge(game, from, to) != HOP_LEGAL)
        return false;
    Hop *next = &game->hops[game->made];
    /* Making the very hop that was undone keeps those after it. */
    if (game->made == game->recorded || next->from != from || next->to != to) {
        *next = (Hop){(uint8_t)from, (uint8_t)to};
        game->recorded = game->made + 1;
    }
    return rules_redo(game);
}

void rules_tick(Game *game)
{
    if (game->recorded > 0 && !rules_over(game) && rules_seconds(game) < MAX_CLOCK_SECONDS)
        game->clock_ticks++;
}

int32_t rules_score(const Game *game)
{
    const int32_t bonus = WIN_POINTS_PER_BALL * (game->made + 1);
    if (!rules_won(game) || game->help == HELP_SHOWN)
        return game->hop_points;
    return game->hop_points + (game->help == HELP_HINTS ? bonus / 2 : bonus);
}
