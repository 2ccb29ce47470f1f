/* The answer in sound to the rules' news. */
#ifndef CHICKEN_SOUNDS_H
#define CHICKEN_SOUNDS_H

#include "rules.h"

void sounds_tick(const Game *game);

#endif
