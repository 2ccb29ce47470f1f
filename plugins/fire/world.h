/* Draws the level and all that is in it. */
#ifndef FIRE_WORLD_H
#define FIRE_WORLD_H

#include "effects.h"

void world_load(void);
void world_draw(pp_canvas *canvas, const Game *game, const Effects *effects);

#endif
