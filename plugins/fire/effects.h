/* What answers the rules' news on screen and burns nothing: sparks, steam, weather, words that
 * float up, and the shake. */
#ifndef FIRE_EFFECTS_H
#define FIRE_EFFECTS_H

#include "rules.h"

enum { DECOR_PARTICLES = 60, DECOR_EFFECTS = 16 };

typedef struct {
    pp_popups popups;
    pp_timer shake;
    pp_playing weather;
    pp_particles decor[PP_PARTICLE_ROOM(DECOR_PARTICLES, DECOR_EFFECTS)];
} Effects;

/* The assets that the rules' particles come from. */
extern const pp_effect_source effects_of_fire;

void effects_start(Effects *effects, const Game *game);
void effects_tick(Effects *effects, const Game *game);

#endif
