/* A player that tries each direction on a copy of the game and takes the best. It changes its
 * buttons at most six times a second, as a person can. */
#ifndef TEST_FIRE_BOT_H
#define TEST_FIRE_BOT_H

#include "kit.h"

enum { BOT_STEP_TICKS = 10 };

/* A bit for each pp_button to hold for the next BOT_STEP_TICKS. */
uint32_t bot_buttons(const Game *game);

/* Plays one step of the rules with those buttons. */
void bot_step(Game *game);

#endif
