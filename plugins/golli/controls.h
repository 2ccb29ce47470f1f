/* The pad and the pointer at the table. */
#ifndef GOLLI_CONTROLS_H
#define GOLLI_CONTROLS_H

#include "table.h"

typedef struct {
    pp_vec at, pressed_at;
    bool down;
    bool holds_ball;   /* the press was on the ball in hand */
    bool was_in_hand;  /* and it was in hand before that */
    int32_t on_button; /* the Button that the press was on */
} Pointer;

/* Both return the Button that the player has pressed, or NO_BUTTON. */
Button controls_press(Table *table, Pointer *pointer, pp_button button);
Button controls_release(Table *table, Pointer *pointer);

/* Call once `pointer->at` has changed. */
void controls_move(Table *table, const Pointer *pointer);

#endif
