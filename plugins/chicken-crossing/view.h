/* Draws the state, and changes nothing. */
#ifndef CHICKEN_VIEW_H
#define CHICKEN_VIEW_H

#include "state.h"

#define CONTROLS "←↑↓→: hop"

/* Loads every picture, so that no frame of play has to. */
void view_load(const Settings *settings);

void view_draw(const State *state, pp_canvas *canvas);

#endif
