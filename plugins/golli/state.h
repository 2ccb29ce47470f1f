/* All that changes in a run of Golli. */
#ifndef GOLLI_STATE_H
#define GOLLI_STATE_H

#include "controls.h"
#include "shelf.h"

typedef enum { SCREEN_TITLE, SCREEN_TABLE, SCREEN_CHOOSER } Screen;

typedef struct {
    pp_error problem; /* why there is nothing to play, or "" */
    int32_t screen;   /* a Screen */
    int32_t screen_ticks;
    int32_t entry, selected; /* of the shelf: at the table, and in the chooser */
    int32_t best_score;      /* on any board */
    int32_t score_to_beat;   /* on this board, before the game ended */
    int32_t held_button;     /* the pp_button that repeats while it is held */
    pp_timer repeat_time;
    Pointer pointer;
    Shelf shelf;
    Table table;
} State;

#endif
