/* Plays the real rules by searching over copies of a Game. It changes its buttons only every
 * SEARCH_STEP_TICKS, so a way that it finds needs no exact timing. */
#ifndef TEST_ZOMBIE_SEARCH_H
#define TEST_ZOMBIE_SEARCH_H

#include "plugins/zombie-run/game.h"

enum { SEARCH_STEP_TICKS = 8, MAX_ROUTE_STEPS = 1000, THE_WAY_ON = -1 };

/* The buttons to hold in each step. */
typedef struct {
    int count;
    uint32_t buttons[MAX_ROUTE_STEPS];
} Route;

typedef struct {
    int thing;   /* of the current scene, to be taken; or THE_WAY_ON, to the next scene or level */
    bool greedy; /* it goes out of its way for points, which takes longer to find */
} Errand;

/* Finds a way that loses no life and ends on a floor, and leaves `game` at its end. */
bool search_route(Game *game, const Content *content, Errand errand, Route *route);

/* Plays on with the usual feel. `held` is what was held before, and is kept up to date. */
void hold_buttons(Game *game, const Content *content, uint32_t *held, uint32_t buttons, int ticks);

#endif
