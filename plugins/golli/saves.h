/* Unfinished games and best results, in the plugin's stored data. docs/games.md gives their forms,
 * which are kept for ever. Both go by the board's code, so they need no file. */
#ifndef GOLLI_SAVES_H
#define GOLLI_SAVES_H

#include "rules.h"

enum { SAVE_SLOTS = 64, NO_SLOT = -1 };

typedef struct {
    int32_t balls; /* 0 if no game has been finished */
    int32_t help, seconds;
    int32_t score; /* the highest, which may be another game's */
} Result;

/* A game as one line, and back. A line that is not a legal game changes nothing. */
const char *saves_describe(const Game *game);
bool saves_parse(Game *game, const char *text);

bool saves_load_game(Game *game, int slot);

/* A NULL game empties the slot. */
void saves_store_game(const Game *game, int slot);

/* One that holds nothing at all, not even what this version cannot read; or NO_SLOT. */
int saves_free_slot(void);

Result saves_load_result(const Board *board);

/* Keeps what a finished game has bettered: fewer balls, then less help, then less time. */
Result saves_add_result(const Game *game);

/* The board that was played last. It comes back without a name. */
bool saves_load_last(Board *board);
void saves_store_last(const Board *board);

#endif
