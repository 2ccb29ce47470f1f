/* Turns the player's buttons into the hero's wishes. */
#ifndef ZOMBIE_CONTROLLER_H
#define ZOMBIE_CONTROLLER_H

#include "messages.h"

/* A bit for each pp_button. */
typedef struct {
    uint32_t held, pressed;
} Buttons;

void controller_tick(Buttons buttons, pp_bus *bus);

#endif
