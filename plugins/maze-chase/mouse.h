/* From the buttons to the way that the mouse takes. */
#ifndef MOUSE_H
#define MOUSE_H

#include "actor.h"

typedef struct {
    Actor actor;
    uint32_t held;   /* arrows */
    uint32_t wish;   /* the arrow last pressed, until its turn is taken */
    uint32_t latest; /* the same, but kept */
    int32_t started; /* it waits for a first arrow */
} Mouse;

/* Notes a turn for the next node, or turns back at once. */
void mouse_steer(Mouse *mouse, const Stage *stage, pp_buttons buttons);

/* The exit to take from the node where `walker` stands, or 0. `food` is by a node's index. */
pp_node_id mouse_choose(Mouse *mouse, const Stage *stage, const pp_walker *walker,
                        const uint8_t *food);

#endif
