/* Turns the player's buttons into the hero's wishes. */
#ifndef ZOMBIE_CONTROLLER_H
#define ZOMBIE_CONTROLLER_H

#include "messages.h"

void controller_tick(pp_buttons buttons, pp_bus *bus);

#endif
