/* Answers the news with dust, goo, sparkles and words that float up; and makes the weather. */
#ifndef ZOMBIE_EFFECTS_H
#define ZOMBIE_EFFECTS_H

#include "stage.h"

enum { MAX_PARTICLES = 72, MAX_PLAYING = 16 };

typedef struct {
    pp_particles pool[PP_PARTICLE_ROOM(MAX_PARTICLES, MAX_PLAYING)];
    pp_playing weather;
    pp_popups popups;
} Effects;

/* Loads every effect that the game can play, so that no tick has to. */
void effects_load(const Content *content);

void effects_subscribe(pp_bus *bus);
void effects_tick(Effects *effects, const Stage *stage, int camera_x, pp_bus *bus);

#endif
