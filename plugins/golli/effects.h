/* Sparkles, confetti and the points that float up from a hop. */
#ifndef GOLLI_EFFECTS_H
#define GOLLI_EFFECTS_H

#include <protoplay.h>

enum { EFFECT_PARTICLES = 90, EFFECTS_AT_ONCE = 6, LABELS = 3 };

typedef struct {
    char text[24];
    pp_vec at;
    pp_color color;
    int32_t ticks_left;
} Label;

typedef struct {
    pp_particles pool[PP_PARTICLE_ROOM(EFFECT_PARTICLES, EFFECTS_AT_ONCE)];
    Label labels[LABELS];
    int32_t next_label;
} Effects;

void effects_start(Effects *effects);

/* A ball of this colour was taken at a point, by the hop of this place in a chain. */
void effects_take(Effects *effects, pp_vec at, int color, int chain);

void effects_celebrate(Effects *effects);
void effects_tick(Effects *effects);
void effects_draw(pp_canvas *canvas, const Effects *effects);

#endif
