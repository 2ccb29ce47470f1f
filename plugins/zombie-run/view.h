/* Draws the state: the level, and the words and cards over it. */
#ifndef ZOMBIE_VIEW_H
#define ZOMBIE_VIEW_H

#include "state.h"

#define CONTROLS "← →: run\nA: jump, hold for higher"

/* Loads every picture that the game can show, so that no frame has to. */
void view_load(const Content *content);

void view_draw(const State *state, pp_canvas *canvas);

#endif
