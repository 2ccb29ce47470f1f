/* Turns the rules' news into sounds, and keeps the music going. */
#ifndef SOUNDS_H
#define SOUNDS_H

#include "rules.h"

void sounds_tick(const Game *game, const Stage *stage);

#endif
