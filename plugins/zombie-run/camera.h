/* Follows the hero through the level, and shows more of what lies ahead than of what is behind. */
#ifndef ZOMBIE_CAMERA_H
#define ZOMBIE_CAMERA_H

#include "stage.h"

typedef struct {
    int32_t x, y;   /* of the screen's top left, in the level */
    int32_t anchor; /* it stays put while the hero makes small steps */
    pp_fixed lead;
    pp_timer shake;
} Camera;

void camera_subscribe(pp_bus *bus);
void camera_tick(Camera *camera, const Stage *stage, pp_bus *bus);

#endif
