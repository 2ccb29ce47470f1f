/* Lamplighter's state. game.c changes it, and view.c draws it. */
#ifndef GAME_H
#define GAME_H

#include <protoplay.h>

#define TITLE "Lamplighter"
#define CONTROLS "← →: run\n↑ ↓: climb\nA: jump"

enum { WIDTH = 640, HEIGHT = 360, LEVELS = 2, LIVES = 5 };
enum { MAX_LAMPS = 16, MAX_HEDGEHOGS = 16, MAX_FERRIES = 8 };

typedef enum { TITLE_CARD, PLAYING, TALKING, LEVEL_DONE, END_CARD } Scene;

typedef struct {
    pp_vec foot;
    int32_t lit_ticks; /* 0 while it is dark */
} Lamp;

typedef struct {
    pp_body body;
    pp_fixed home;
    int32_t way; /* -1 or 1 */
} Hedgehog;

/* All that is read from a level's map, and starts afresh with each. */
typedef struct {
    pp_tilemap map;
    pp_camera camera;
    int32_t ticks, lamp_count, lit_count, hedgehog_count, ferry_count;
    Lamp lamps[MAX_LAMPS];
    Hedgehog hedgehogs[MAX_HEDGEHOGS];
    pp_platform ferries[MAX_FERRIES];
    pp_vec owl, checkpoint;
    bool has_talked;
} Level;

typedef struct {
    Scene scene;
    int32_t ticks; /* since the scene began */
    int32_t level_number, score, lives;
    bool new_best, faces_left;
    Level level;
    pp_body hero;
    pp_timer hurt, may_jump, wants_jump;
    pp_dialogue dialogue;
} State;

pp_dialogue_card owl_card(const State *s);
void render(const State *s, pp_canvas *canvas);

#endif
