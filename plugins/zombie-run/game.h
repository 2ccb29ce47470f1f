/* The parts that make the rules, and the bus between them. They neither draw nor play sound, so the
 * tests' search copies a Game and plays it. */
#ifndef ZOMBIE_GAME_H
#define ZOMBIE_GAME_H

#include "ai.h"
#include "controller.h"
#include "physics.h"
#include "world.h"

/* In a tick an entity has up to ten messages waiting, and the things and platforms a few more. */
enum { BUS_SLOTS = 10 * MAX_ENTITIES + 22 };

typedef struct {
    World world;
    Physics physics;
    Ai ai;
    pp_bus bus[PP_BUS_ROOM(BUS_SLOTS, sizeof(Message))];
} Game;

/* Empties the game and its bus. Other readers may subscribe before world_start. */
void game_connect(Game *game);

void game_tick(Game *game, const Content *content, const Feel *feel, pp_buttons buttons);

#endif
