#include "saves.h"

#include <stdlib.h>
#include <string.h>

enum { HOP_LETTERS = 4 };

static const char *code_of(const Board *board)
{
    char code[BOARD_CODE_SIZE];
    board_encode(board, code);
    return pp_format("%s", code);
}

/* Reads a number up to `high` and the space after it. A mistake makes *text NULL for good. */
static int32_t take_number(const char **text, int32_t high)
{
    if (!*text)
        return 0;
    char *end;
    const long number = strtol(*text, &end, 10);
    const bool good = end != *text && number >= 0 && number <= high && (*end == ' ' || !*end);
    *text = good ? end + (*end == ' ') : NULL;
    return good ? (int32_t)number : 0;
}

/* ---- Games ---- */

static char *put_cell(char *text, int cell)
{
    *text++ = (char)('a' + cell_column(cell));
    *text++ = (char)('1' + cell_row(cell));
    return text;
}

static int take_cell(const char *text)
{
    const int column = text[0] - 'a', row = text[1] - '1';
    return column >= 0 && column < SIDE && row >= 0 && row < SIDE ? cell_at(column, row) : NO_CELL;
}

const char *saves_describe(const Game *game)
{
    char hops[MAX_HOPS * HOP_LETTERS + 1], *next = hops;
    for (int i = 0; i < game->recorded; i++)
        next = put_cell(put_cell(next, game->hops[i].from), game->hops[i].to);
    *next = '\0';
    return pp_format("%s %d %d %d %s %s", code_of(&game->board), (int)rules_seconds(game),
                     (int)game->help, (int)game->made, hops, game->board.name);
}

static const char *take_board(Board *board, const char *text)
{
    char code[BOARD_CODE_SIZE];
    const size_t length = strcspn(text, " ");
    if (length >= sizeof code)
        return NULL;
    pp_copy_text(code, length + 1, text);
    return board_decode(board, code) ? text + length : NULL;
}

bool saves_parse(Game *game, const char *text)
{
    Board board;
    text = take_board(&board, text);
    const int32_t seconds = take_number(&text, MAX_CLOCK_SECONDS);
    const int32_t help = take_number(&text, HELP_SHOWN);
    const int32_t made = take_number(&text, MAX_HOPS);
    if (!text)
        return false;
    const char *end = text + strcspn(text, " ");
    pp_copy_text(board.name, sizeof board.name, end + (*end == ' '));

    Game copy;
    rules_start(&copy, &board);
    for (; end - text >= HOP_LETTERS; text += HOP_LETTERS)
        if (!rules_hop(&copy, take_cell(text), take_cell(text + 2)))
            return false;
    if (text != end || made > copy.made)
        return false;
    while (copy.made > made)
        rules_undo(&copy);
    copy.clock_ticks = seconds * PP_TICKS_PER_SECOND;
    copy.help = help;
    *game = copy;
    return true;
}

static const char *game_key(int slot) { return pp_format("game.%d", slot + 1); }

bool saves_load_game(Game *game, int slot)
{
    const char *text = pp_stored_text(game_key(slot), NULL);
    if (!text || saves_parse(game, text))
        return text != NULL;
    pp_log_warning("the stored %s is not a game that this version can read; it is left as it is",
                   game_key(slot));
    return false;
}

void saves_store_game(const Game *game, int slot)
{
    const char *text = game ? saves_describe(game) : NULL;
    pp_store_text(game_key(slot), text);
}

int saves_free_slot(void)
{
    for (int slot = 0; slot < SAVE_SLOTS; slot++)
        if (!pp_stored_text(game_key(slot), NULL))
            return slot;
    return NO_SLOT;
}

/* ---- Results ---- */

static const char *result_key(const Board *board) { return pp_format("best.%s", code_of(board)); }

Result saves_load_result(const Board *board)
{
    const char *text = pp_stored_text(result_key(board), NULL);
    Result result;
    result.balls = take_number(&text, MAX_BALLS);
    result.help = take_number(&text, HELP_HINTS);
    result.seconds = take_number(&text, MAX_CLOCK_SECONDS);
    result.score = take_number(&text, INT32_MAX);
    return text ? result : (Result){0};
}

static bool is_better(Result a, Result b)
{
    if (a.balls != b.balls)
        return b.balls == 0 || a.balls < b.balls;
    return a.help != b.help ? a.help < b.help : a.seconds < b.seconds;
}

Result saves_add_result(const Game *game)
{
    const Result old = saves_load_result(&game->board);
    const Result now = {game->ball_count, game->help, rules_seconds(game), rules_score(game)};
    Result best = is_better(now, old) ? now : old;
    best.score = pp_max(old.score, now.score);
    const char *text = pp_format("%d %d %d %d", (int)best.balls, (int)best.help, (int)best.seconds,
                                 (int)best.score);
    pp_store_text(result_key(&game->board), text);
    return best;
}

bool saves_load_last(Board *board) { return board_decode(board, pp_stored_text("last", "")); }
void saves_store_last(const Board *board) { pp_store_text("last", code_of(board)); }
