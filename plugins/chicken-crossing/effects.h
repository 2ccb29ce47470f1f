/* Feathers, dust, confetti, floating words and shake: the picture's answer to the rules' news. */
#ifndef CHICKEN_EFFECTS_H
#define CHICKEN_EFFECTS_H

#include "rules.h"

enum { MAX_BITS = 48, MAX_LABELS = 5 };

typedef struct {
    pp_vec at, velocity; /* pp_fixed */
    int32_t kind, ticks_left, age;
} Bit;

typedef struct {
    pp_fixed x, drift; /* a horn's word goes along with its vehicle */
    int32_t y;
    pp_color color;
    int32_t ticks_left, age;
    char text[24];
} Label;

/* New bits and labels take the place of the oldest. */
typedef struct {
    pp_rng rng; /* its own, so that changing an effect never changes a replay */
    Bit bits[MAX_BITS];
    Label labels[MAX_LABELS];
    int32_t next_bit, next_label;
    int32_t shake_ticks;
} Effects;

void effects_tick(Effects *effects, const Game *game);

/* How far the road is shaken sideways, in pixels. */
int effects_shake(const Effects *effects);

void effects_draw(const Effects *effects, pp_canvas *canvas);

#endif
