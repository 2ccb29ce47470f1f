/* All that changes while the game runs: plain data, which the launcher may copy and rewind. */
#ifndef FIRE_STATE_H
#define FIRE_STATE_H

#include "effects.h"
#include "rules.h"

typedef struct {
    Level levels[LEVELS];
    Game game;
    Effects effects;
    int32_t best;
    int32_t best_before; /* this game began */
    pp_error problem;    /* with a data file; while there is one, there is no game */
} State;

#endif
