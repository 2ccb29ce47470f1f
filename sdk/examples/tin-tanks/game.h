/* The state that game.c changes and view.c draws. Positions and speeds are pp_fixed pixels. */
#ifndef GAME_H
#define GAME_H

#include <protoplay.h>

#define TITLE "Tin Tanks"
#define CONTROLS "Arrows: drive\nSpace, pad A: fire\nClick, right stick: aim\nWASD, F: player 2"

/* Visits each element of an array. */
#define EACH(Type, item, array)                                                                    \
    for (Type * (item) = (array); (item) < (array) + PP_COUNT(array); (item)++)

enum { PLAYERS = 2, LIVES_EACH = 2, ARMOR = 5, BOSS_ARMOR = 90, CARD_DELAY = 100 };

typedef enum { TITLE_CARD, PLAYING, WON, LOST } Scene;

typedef struct {
    pp_vec at;
    pp_angle hull, turret;
    int armor;         /* it is a wreck at 0 */
    int reload, flash; /* ticks until it can fire, and for which it shows a hit */
} Tank;

typedef struct {
    Tank tank;
    pp_vec speed;
    pp_aim aim;
    pp_camera camera;
    int target;                  /* the enemy that its gun follows, or -1 */
    int wrecked, shield, spread; /* ticks left of each */
} Hero;

typedef enum { GUARD, HUNTER, BOSS, PYLON } Breed;

typedef struct {
    Breed breed;
    Tank tank;
    pp_walker walker;
    int route;
    pp_fixed speed;
} Enemy;

/* A SHOT is a hero's and a BOLT an enemy's. Those from FUSE on touch nothing. */
typedef enum { NOTHING, SHOT, BOLT, REPAIR, SPREAD, FUSE, FLASH, POINTS } Kind;

typedef struct {
    Kind kind;
    pp_vec at, speed;
    int lifetime, points, age;
} Thing;

typedef struct {
    Scene scene;
    int ticks; /* since the scene began */
    int players, score, lives, pylons, fallen;
    bool new_best;
    Hero heroes[PLAYERS];
    Enemy enemies[32];
    Thing things[64];
    pp_tilemap map;
    pp_particles sparks[PP_PARTICLE_ROOM(56, 12)];
} State;

void render(const State *s, pp_canvas *canvas);

#endif
