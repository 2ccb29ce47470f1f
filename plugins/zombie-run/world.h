/* The rules: moves entities as physics says, decides what a touch means, and keeps the score, the
 * lives and the way through the levels. */
#ifndef ZOMBIE_WORLD_H
#define ZOMBIE_WORLD_H

#include "stage.h"

enum {
    COIN_POINTS = 10,
    GEM_POINTS = 500,
    LEVEL_POINTS = 1000,
    BONUS_SECONDS = 150, /* each second under this for a level is worth a coin */
    LIFE_POINTS = 500,   /* for each that is left at the end */
    LONGEST_CHAIN = 8,
    SHIELD_TICKS = 100
};

void world_subscribe(pp_bus *bus);

/* Begins a game at a level, counted from 0, on the title card or at once. */
void world_start(World *world, const Content *content, int level, Phase phase, pp_bus *bus);

void world_tick(World *world, const Content *content, pp_bus *bus);

#endif
