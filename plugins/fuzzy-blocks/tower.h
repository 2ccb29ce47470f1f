/* The tower: its top few blocks, its sway, and the view that follows it up.
 *
 * Places are on the screen and not in the world, so none of them grows with the height. */
#ifndef FUZZY_TOWER_H
#define FUZZY_TOWER_H

#include "settings.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240,
    MIDDLE_X = SCREEN_WIDTH / 2,
    BLOCK_WIDTH = 36,
    BLOCK_HEIGHT = 26,
    BASE_Y = 194,                                      /* the top of the plinth in the street */
    UNSCROLLED_FLOORS = 2,                             /* the view starts to rise after so many */
    TOP_Y = BASE_Y - UNSCROLLED_FLOORS * BLOCK_HEIGHT, /* where it then keeps the tower's top */
    STEADY_FLOORS = 4,    /* the plinth is in view until then, so the tower stands still */
    KEPT_BLOCKS = 6,      /* enough to reach the bottom of the screen in mid-scroll */
    MAX_FLOORS = 20000000 /* over a year of play; the count stops there, and the game goes on */
};

typedef struct {
    pp_fixed x; /* of its middle, without the sway */
    int32_t kind;
} Block;

typedef struct {
    Block blocks[KEPT_BLOCKS]; /* from the top down */
    int32_t floors;
    pp_fixed scroll_left; /* how far the view has yet to rise */
    pp_fixed crookedness; /* pixels off true, in which recent blocks count for most */
    pp_fixed sway_amplitude;
    pp_angle sway_phase;
    pp_fixed sway; /* how far to the right the top is now */
} Tower;

void tower_start(Tower *tower);
void tower_tick(Tower *tower, const Settings *settings);

/* Adds a block `offset` to the right of the one on top. */
void tower_add(Tower *tower, pp_fixed offset, int32_t kind);

/* Where the middle of a block's upper edge is now, sway included. The top block is at depth 0;
 * with no floors, that is the plinth. */
pp_vec tower_place(const Tower *tower, int depth);

/* How many pixels the view has risen from the street. */
int32_t tower_altitude(const Tower *tower);

#endif
