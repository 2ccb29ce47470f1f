/* A game as a user of release 0.1 wrote it. It checks what the SDK gives it, and logs each
 * difference as an error. */
#ifndef GAME_H
#define GAME_H

#include <protoplay.h>

#include <string.h>

void check(int64_t got, int64_t wanted, const char *what, const char *file, int line);

#define SAME(got, wanted) check(got, wanted, #got, __FILE__, __LINE__)
#define HOLDS(condition) SAME(!!(condition), 1)
#define TEXT(got, wanted) HOLDS(strcmp(got, wanted) == 0)
#define PAIR(got, wanted_x, wanted_y) HOLDS((got).x == (wanted_x) && (got).y == (wanted_y))
#define PLACE(got, x, y) PAIR(got, PP_FIX(x), PP_FIX(y))

void check_library(void);
void check_effect(void);
void check_map(void);
void check_sprite(void);
void check_tilemap(void);
void check_lsystem(void);

#endif
