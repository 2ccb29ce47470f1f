/* All that changes in a run of Golli. */
#ifndef GOLLI_STATE_H
#define GOLLI_STATE_H

#include "controls.h"
#include "shelf.h"

typedef enum { SCREEN_TITLE, SCREEN_TABLE, SCREEN_CHOOSER } Screen;

/* L and R undo and redo at once, but with Start they are also the launcher's way to quit. So the
 * game is kept as it was before them, until it is clear which was meant. */
typedef struct {
    uint32_t held;      /* a bit for each pp_button, of those two */
    bool can_take_back; /* nothing else has been done since */
    bool is_chord;      /* both have been down, and one still is */
    Game game, abandoned;
} Shoulders;

typedef struct {
    pp_error problem; /* why there is nothing to play, or "" */
    int32_t screen;   /* a Screen */
    int32_t screen_ticks;
    int32_t entry, selected; /* of the shelf: at the table, and in the chooser */
    int32_t best_score;      /* on any board */
    int32_t score_to_beat;   /* on this board, before the game ended */
    int32_t held_button;     /* the pp_button that repeats while it is held */
    pp_timer repeat_time;
    Shoulders shoulders;
    Pointer pointer;
    Shelf shelf;
    Table table;
} State;

#endif
