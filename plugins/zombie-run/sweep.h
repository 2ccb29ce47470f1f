/* How far a box can go in a scene. Each answer looks at the whole way and not at its end, so
 * nothing passes through a solid at any speed. */
#ifndef ZOMBIE_SWEEP_H
#define ZOMBIE_SWEEP_H

#include "stage.h"

/* As much of `distance` as is free of solids. Only the hero may pass a side of the scene. */
int sweep_across(const Stage *stage, int who, Box box, int distance);
int sweep_upright(const Scene *scene, Box box, int distance);

typedef struct {
    int distance; /* negative if a platform has come up to meet the box */
    int floor;
} Fall;

/* A fall of `distance`, which ends early on a solid or, if they count, on a platform. */
Fall sweep_down(const Stage *stage, Box box, int distance, bool platforms_count);

/* Whether a platform is there to be stood on. */
bool platform_holds(const Stage *stage, int index);

/* Whether the box is far enough into any spikes to be hurt. */
bool spikes_in(const Scene *scene, Box box);

#endif
