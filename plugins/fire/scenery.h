/* Draws a level's backdrop and tiles. */
#ifndef FIRE_SCENERY_H
#define FIRE_SCENERY_H

#include "game.h"

void scenery_load(void);

/* The backdrop and all that lies flat on it. */
void scenery_draw_ground(pp_canvas *canvas, const Game *game);

/* Looked up once for all of a frame's rows. */
typedef struct {
    const pp_sprite *walls, *brush;
} Props;

Props scenery_props(void);

/* The walls and brush that stand in one row. */
void scenery_draw_row(pp_canvas *canvas, const Game *game, Props props, int row);

#endif
