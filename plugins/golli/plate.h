/* Draws the wooden plate and all that is on it. */
#ifndef GOLLI_PLATE_H
#define GOLLI_PLATE_H

#include "art.h"
#include "table.h"

/* The table, the holes, the balls that lie still, and the marks that guide the player. */
void plate_draw(pp_canvas *canvas, const Art *art, const Table *table);

/* The balls that are in the air or in hand, which pass over the panels. */
void plate_draw_lifted(pp_canvas *canvas, const Art *art, const Table *table);

#endif
