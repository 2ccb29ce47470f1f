/* A player that finds its way by trying buttons on copies of the game. It presses at most five
 * times a second, as a person can. */
#ifndef TEST_CHICKEN_BOT_H
#define TEST_CHICKEN_BOT_H

#include "road.h"

enum { BOT_STEP_TICKS = 12, BOT_MAX_STEPS = 100, BOT_WAIT = -1 };

/* For each step, the direction to tap at its start, or BOT_WAIT. */
typedef struct {
    int count;
    int steps[BOT_MAX_STEPS];
} Route;

/* Finds a shortest way home from a standstill, by way of all the corn if `greedy`. */
bool bot_plan(Route *route, const Game *game, const Settings *settings, bool greedy);

/* The buttons for a tick of the route, counted from its start. */
pp_buttons bot_buttons(const Route *route, int tick);

#endif
