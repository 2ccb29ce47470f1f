/* The state that game.c changes and view.c draws. Positions and speeds are pp_fixed pixels. */
#ifndef GAME_H
#define GAME_H

#include <protoplay.h>

#define TITLE "Tin Tanks"
#define CONTROLS "←↑↓→: drive\nA: fire\nClick, right stick: aim\n{p2 Arrows}, {p2 A}: player 2"

/* Visits each element of an array. */
#define EACH(Type, item, array)                                                                    \
    for (Type * (item) = (array); (item) < (array) + PP_COUNT(array); (item)++)

enum { PLAYERS = 2, TANKS = 32, SHOTS = 64, LIVES_EACH = 2, CARD_DELAY = 100 };

typedef enum { TITLE_CARD, PLAYING, WON, LOST } Scene;
typedef enum { BLUE, GOLD, GUARD, BOSS, PYLON } Breed;
typedef enum { SHELL, BOLT, FUSE } ShotKind; /* a player's, an enemy's, an explosion to come */

/* Radius and sight are in pixels. It fires `shots` in a fan, and goes up in `blasts`. */
static const struct {
    const char *sprite;
    int armor, radius, sight, shots, blasts, points;
} breeds[] = {[BLUE] = {"blue.cfg", 5, 8, 110, 1, 1, 0},
              [GOLD] = {"gold.cfg", 5, 8, 110, 1, 1, 0},
              [GUARD] = {"guard.cfg", 4, 11, 110, 1, 1, 100},
              [BOSS] = {"boss.cfg", 70, 20, 140, 5, 9, 2000},
              [PYLON] = {"pylon.cfg", 16, 12, 0, 0, 2, 500}};

typedef struct {
    Breed breed;
    pp_vec at, velocity;
    pp_angle hull, turret;
    int armor;                 /* it is gone at 0 */
    int reload, flash, shield; /* ticks until it can fire, stops glowing, and can be hurt */
    int target;                /* the tank that its gun follows, or -1 */
    int route;                 /* a guard's route, its speed, and its place on the way */
    pp_fixed speed;
    pp_walker walker;
} Tank;

typedef struct {
    ShotKind kind;
    pp_vec at, velocity;
    int ticks_left, age;
} Shot;

typedef struct {
    Scene scene;
    int ticks; /* since the scene began */
    int players, score, lives, pylons, fallen, shots_added;
    bool new_best;
    pp_aim aims[PLAYERS];
    pp_camera cameras[PLAYERS];
    Tank tanks[TANKS]; /* the first PLAYERS are the players' */
    Shot shots[SHOTS];
    pp_tilemap map;
    pp_particles sparks[PP_PARTICLE_ROOM(56, 12)];
} State;

void render(const State *s, pp_canvas *canvas);

#endif
