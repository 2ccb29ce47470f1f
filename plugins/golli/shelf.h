/* Every board that can be chosen, with its best result and its unfinished game. */
#ifndef GOLLI_SHELF_H
#define GOLLI_SHELF_H

#include "saves.h"

enum { MAX_BOARD_FILES = 64, MAX_BOARD_BYTES = 65536, SHELF_SIZE = 96, NO_ENTRY = -1 };

typedef struct {
    Board board;       /* only its name, if there is a problem */
    char problem[160]; /* why the file cannot be played, or "" */
    Result best;
    int32_t slot;   /* of the unfinished game, or NO_SLOT */
    Cells position; /* the balls as that game has them, or as at the start */
} Entry;

typedef struct {
    Entry entries[SHELF_SIZE];
    int32_t count;
} Shelf;

/* Lists the bundled boards, those of the user's that have been found, the one in `file` unless that
 * is NULL, and those that are left only in a saved game. Returns the entry to start on, or NO_ENTRY
 * with `error` filled in. */
int shelf_load(Shelf *shelf, const char *file, pp_error *error);

/* Looks in the user's folder, remembers which boards are there and lists everything afresh. The
 * board at `*index` stays, and `*index` follows it. Returns the user's first, or NO_ENTRY. */
int shelf_find_own(Shelf *shelf, int *index);

/* The entry's unfinished game, or a new one. */
void shelf_take_game(const Shelf *shelf, int index, Game *game);

/* Saves the game that came from an entry and, if it is over, its result. */
void shelf_keep_game(Shelf *shelf, int index, const Game *game);

#endif
