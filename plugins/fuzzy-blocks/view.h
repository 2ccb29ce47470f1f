/* Draws the state. */
#ifndef FUZZY_VIEW_H
#define FUZZY_VIEW_H

#include "state.h"

/* Loads every picture, so that none holds up a frame later. */
void view_load(const Settings *settings);

void view_draw(const State *state, pp_canvas *canvas);

#endif
