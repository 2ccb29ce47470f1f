/* A game on one board. It neither draws nor plays sound. */
#ifndef GOLLI_RULES_H
#define GOLLI_RULES_H

#include "board.h"

enum { HOP_POINTS = 10, WIN_POINTS_PER_BALL = 20, MAX_CLOCK_SECONDS = 100 * 60 * 60 - 1 };

/* The most that the solver has done for this game. Undoing does not lower it. */
typedef enum { HELP_NONE, HELP_HINTS, HELP_SHOWN } Help;

typedef enum {
    HOP_LEGAL,
    HOP_NO_BALL,
    HOP_NO_HOLE,
    HOP_NOT_IN_LINE,
    HOP_NOTHING_BETWEEN,
    HOP_HOLE_TAKEN
} Ruling;

typedef struct {
    Board board;
    Hop hops[MAX_HOPS];
    int32_t made, recorded; /* the hops from `made` up to `recorded` can be redone */
    int32_t clock_ticks;
    int32_t help; /* a Help */

    /* These follow from the rest. */
    Cells balls;
    Cells hoppers[DIRECTIONS]; /* the balls that can hop each way */
    int32_t ball_count, legal_hops;
    int32_t chain;      /* how many of the latest hops one ball made in a row */
    int32_t hop_points; /* for the hops made */
} Game;

void rules_start(Game *game, const Board *board);

/* Any two numbers may be judged. */
Ruling rules_judge(const Game *game, int from, int to);
bool rules_can_hop(const Game *game, int cell);

/* Each returns false, and changes nothing, if it cannot be done. */
bool rules_hop(Game *game, int from, int to);
bool rules_undo(Game *game);
bool rules_redo(Game *game);

/* The clock runs from the first hop for as long as there is one to make. */
void rules_tick(Game *game);

int32_t rules_score(const Game *game);

static inline bool rules_won(const Game *game) { return game->ball_count == 1; }
static inline bool rules_over(const Game *game) { return game->legal_hops == 0; }
static inline int32_t rules_seconds(const Game *game)
{
    return game->clock_ticks / PP_TICKS_PER_SECOND;
}

#endif
