/* The countryside around the road, at the time of day that goes with the level. */
#ifndef CHICKEN_SCENERY_H
#define CHICKEN_SCENERY_H

#include <protoplay.h>

typedef enum { DAY, DUSK, NIGHT, DAYLIGHT_COUNT } Daylight;

void scenery_load(void);

Daylight scenery_daylight(int level);

/* What is behind the traffic, which covers the whole screen, and what is in front of it. */
void scenery_draw_back(pp_canvas *canvas, Daylight daylight);
void scenery_draw_front(pp_canvas *canvas, Daylight daylight);

#endif
