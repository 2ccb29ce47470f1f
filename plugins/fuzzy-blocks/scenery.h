/* All that is behind the tower, from the street to the stars. It has no state: the view's altitude
 * and the clock say where everything is. */
#ifndef FUZZY_SCENERY_H
#define FUZZY_SCENERY_H

#include "tower.h"

void scenery_load(const Settings *settings);
void scenery_draw(pp_canvas *canvas, const Settings *settings, int32_t altitude, bool cheering);

/* The cars, which pass in front of the crane. */
void scenery_draw_traffic(pp_canvas *canvas, int32_t altitude);

#endif
