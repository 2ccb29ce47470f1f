/* Answers the news with sounds, and plays each level's music. */
#ifndef ZOMBIE_SOUNDS_H
#define ZOMBIE_SOUNDS_H

#include "stage.h"

typedef struct {
    int32_t coin_run, coin_run_ticks; /* coins taken in quick succession climb a scale */
} Sounds;

/* Makes every name known to the launcher, which would otherwise find room for it in a tick. */
void sounds_load(const Content *content);

void sounds_subscribe(pp_bus *bus);
void sounds_tick(Sounds *sounds, const Stage *stage, int camera_x, pp_bus *bus);

#endif
