/* What answers the rules' news on screen: crumbs, stars, words and a shake. */
#ifndef EFFECTS_H
#define EFFECTS_H

#include "rules.h"

enum { MAX_BITS = 40, MAX_LABELS = 4 };

typedef struct {
    pp_vec at, velocity; /* pp_fixed world pixels */
    int32_t kind, ticks_left;
} Bit;

typedef struct {
    char text[16];
    pp_vec at;
    pp_color color;
    int32_t ticks_left;
} Label;

typedef struct {
    Bit bits[MAX_BITS];
    Label labels[MAX_LABELS];
    pp_rng rng; /* its own, so that a change here leaves the game as it was */
    int32_t next_bit, next_label, shake_ticks;
} Effects;

void effects_tick(Effects *effects, const Game *game, const Stage *stage);
void effects_draw(const Effects *effects, pp_canvas *canvas);

/* How far to move the picture up or down. */
int effects_shake(const Effects *effects);

#endif
