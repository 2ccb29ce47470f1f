/* Everything that the launcher keeps for the game. */
#ifndef FUZZY_STATE_H
#define FUZZY_STATE_H

#include "effects.h"

#define CONTROLS "A or click: drop the block"

typedef struct {
    int32_t score, floors;
} Record;

typedef struct {
    Settings settings;
    pp_error problem; /* with the data file; the game does not start if there is one */
    Game game;
    Effects effects;
    Record best, best_before; /* the second is as it stood when this game began */
} State;

#endif
