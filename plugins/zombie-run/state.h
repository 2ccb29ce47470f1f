/* All of the game: plain data, which the launcher may copy and rewind. */
#ifndef ZOMBIE_STATE_H
#define ZOMBIE_STATE_H

#include "animation.h"
#include "camera.h"
#include "effects.h"
#include "game.h"
#include "sounds.h"

typedef struct {
    Game game;
    Animation animation;
    Camera camera;
    Effects effects;
    Sounds sounds;
    int32_t from_disk; /* such a game sets no best score */
    int32_t best;
    int32_t best_before; /* this game began */
    uint32_t refusals_reported;
    pp_error problem; /* with a data file; while there is one, there is no game */
    Content content;
} State;

#endif
