/* The enemies, which seek the flame. */
#ifndef FIRE_ENEMIES_H
#define FIRE_ENEMIES_H

#include "game.h"

enum { BOIL_POINTS = 50, BOILED_TICKS = 240, DAZED_TICKS = 100 };

/* Puts each where the level starts it. */
void enemies_reset(Game *game);

void enemies_tick(Game *game);

/* Boils the watery ones within `radius` pixels of a place, and throws back the icy ones. */
void enemies_scorch(Game *game, pp_vec at, int radius);

bool enemy_touches_flame(const Game *game, int index);
bool enemies_touch_flame(const Game *game);

#endif
