/* Sparkles, confetti and the points that float up from a hop. */
#ifndef GOLLI_EFFECTS_H
#define GOLLI_EFFECTS_H

#include <protoplay.h>

enum { EFFECT_PARTICLES = 90, EFFECTS_AT_ONCE = 6 };

typedef struct {
    pp_particles pool[PP_PARTICLE_ROOM(EFFECT_PARTICLES, EFFECTS_AT_ONCE)];
    pp_popups popups;
} Effects;

void effects_start(Effects *effects);

/* A ball of this colour was taken at a point, by the hop of this place in a chain. */
void effects_take(Effects *effects, pp_vec at, int color, int chain);

void effects_celebrate(Effects *effects);
void effects_tick(Effects *effects);
void effects_draw(pp_canvas *canvas, const Effects *effects);

#endif
