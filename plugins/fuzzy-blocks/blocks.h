/* Draws the blocks, and chooses their faces. */
#ifndef FUZZY_BLOCKS_H
#define FUZZY_BLOCKS_H

#include "effects.h"

/* The middle of the block's lower edge lands on (x, y). `options` may be NULL. */
void blocks_draw_one(pp_canvas *canvas, int kind, const char *mood, int x, int y,
                     const pp_draw_options *options);

void blocks_draw_tower(pp_canvas *canvas, const Game *game, const Effects *effects);

/* The one that hangs, falls or tumbles. */
void blocks_draw_load(pp_canvas *canvas, const Game *game);

#endif
