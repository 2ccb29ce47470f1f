/* What particles of fire do: fill buckets until they burst, and set brush alight. */
#ifndef FIRE_BURNING_H
#define FIRE_BURNING_H

#include "game.h"

enum {
    BUCKET_POINTS = 100, /* times the combo */
    HOT_PARTICLE = 13,   /* what one from a flare, a blast or brush adds; the flame's add 1 */
    BRUSH_TICKS = 20,
    FIRE_HEIGHT = 6 /* above the ground, where effects start */
};

/* Sets out the level's buckets. */
void burning_reset(Game *game);

/* Starts an effect just above a place on the ground. */
pp_playing burning_start(Game *game, FireKind kind, pp_vec at);

/* Moves the particles. While the game is being played, they burn what they are in. */
void burning_tick(Game *game, const pp_effect_source *effects);

/* What counts as inside a bucket. */
pp_rect burning_inside(const Bucket *bucket);

int burning_buckets_left(const Game *game);

/* Now, in pixels a second to the right. */
int burning_wind(const Game *game);

#endif
