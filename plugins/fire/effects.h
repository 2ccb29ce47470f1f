/* What answers the rules' news on screen and burns nothing: sparks, steam, weather, words that
 * float up, and the shake. */
#ifndef FIRE_EFFECTS_H
#define FIRE_EFFECTS_H

#include "rules.h"

enum { DECOR_PARTICLES = 60, DECOR_EFFECTS = 16, MAX_LABELS = 4 };

typedef struct {
    char text[16];
    int32_t x, y;
    pp_color color;
    int32_t ticks_left;
} Label;

typedef struct {
    Label labels[MAX_LABELS];
    int32_t next_label;
    int32_t shake_ticks;
    pp_playing weather;
    pp_particles decor[PP_PARTICLE_ROOM(DECOR_PARTICLES, DECOR_EFFECTS)];
} Effects;

/* The assets that the rules' particles come from. */
extern const pp_effect_source effects_of_fire;

void effects_start(Effects *effects, const Game *game);
void effects_tick(Effects *effects, const Game *game);
void effects_draw_labels(const Effects *effects, pp_canvas *canvas);

/* Pixels to move the camera sideways. */
int effects_shake(const Effects *effects);

#endif
