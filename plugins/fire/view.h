/* Draws the state: the world, and the cards and words over it. */
#ifndef FIRE_VIEW_H
#define FIRE_VIEW_H

#include "state.h"

#define CONTROLS "←↑↓→: move\nA: flare (costs 2 seconds)"

/* Asks for every picture once, so that none is loaded in mid-game. */
void view_load(void);

void view_draw(const State *state, pp_canvas *canvas);

#endif
