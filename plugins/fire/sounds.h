/* Turns the rules' news into sounds, and chooses the music. */
#ifndef FIRE_SOUNDS_H
#define FIRE_SOUNDS_H

#include "rules.h"

void sounds_tick(const Game *game);

#endif
