/* The names of routes and of map files, and the three files that make one map. */
#ifndef PICK_LOAD_NAMES_H
#define PICK_LOAD_NAMES_H

#include <protoplay.h>

/* Whether its folder lists it as a file, readable or not. */
bool name_exists(const char *path);

/* `wanted`, or if a route has that name, with the first free "-2", "-3" after it. */
void name_new_route(const pp_paths *paths, const char *wanted, char name[PP_MAX_PATHS_TEXT + 1]);

enum { PART_NODES, PART_EDGES, PART_CHARACTERS, PART_COUNT };

/* The key that the lines of each part leave out. */
extern const char *const part_keys[PART_COUNT];

/* The comment that an export puts first in each. */
extern const char *const part_headings[PART_COUNT];

/* Which of the three files this is, or -1. */
int name_part(const char *path);

/* The names of all three, from any one of them. False if that is too long. */
bool name_parts(const char *path, char names[PART_COUNT][PP_MAX_PATH], pp_error *error);

/* The whole map as one file, which is there only while the three are being written, or if that was
 * cut short. */
bool name_unfinished(const char *path, char name[PP_MAX_PATH], pp_error *error);

#endif
