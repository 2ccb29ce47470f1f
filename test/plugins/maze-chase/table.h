/* The real rules on a map given as text, with no launcher. One game is on the table at a time. */
#ifndef TABLE_H
#define TABLE_H

#include "plugins/maze-chase/rules.h"

enum { UP = 1 << PP_UP, DOWN = 1 << PP_DOWN, LEFT = 1 << PP_LEFT, RIGHT = 1 << PP_RIGHT };

extern Game game;
extern Maze maze;
extern Level level;
extern Stage stage;

/* Surveys a map, and returns the reason if it cannot be played, or else "". */
const char *table_survey(const char *map);

/* Starts play on a map. Everyone's speed is a pixel a tick, ghosts are awake and always chase, and
 * a lantern burns for 5 seconds; a test may change `level`. */
void table_start(const char *map, uint32_t seed);

/* The same for a map drawn as text, with nodes PITCH apart. `o` is a node, `*` one with a lantern,
 * `M` the mouse, and `C`, `A`, `W` and `S` are ghosts; `-` and `|` are edges. */
void table_draw(const char *picture, uint32_t seed);

/* Holds these buttons, and no others, for so many ticks. Returns all their news. */
uint32_t table_hold(uint32_t buttons, int ticks);

/* In whole pixels from the map's top left. */
pp_vec place_of(const Actor *actor);

/* A file's text, until the next call. */
const char *text_of_file(const char *path);

int table_clear(void **unused);

#endif
