#include "game.h"

void game_connect(Game *game)
{
    *game = (Game){0};
    pp_bus_init(game->bus, sizeof game->bus, sizeof(Message));
    ai_subscribe(game->bus);
    physics_subscribe(game->bus);
    world_subscribe(game->bus);
}

void game_tick(Game *game, const Content *content, const Feel *feel, pp_buttons buttons)
{
    const Stage stage = stage_of(content, &game->world);
    controller_tick(buttons, game->bus);
    ai_tick(&game->ai, &stage, game->bus);
    physics_tick(&game->physics, &stage, feel, game->bus);
    world_tick(&game->world, content, game->bus);
}
