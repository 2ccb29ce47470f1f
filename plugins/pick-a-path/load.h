/* Getting a map from a file of any format that Pick-a-Path knows (docs/paths.md). */
#ifndef PICK_LOAD_H
#define PICK_LOAD_H

#include "comments.h"

/* For pp_document_type's imports. */
#define LOAD_IMPORTS ".ndat .edat .cdat .map .maze .txt .tmx .tmj .json .ldtk .tilemap"

/* Made for pp_document_type's load. On success it frees *paths, which may be NULL, and puts the new
 * map there; `message` is then a warning, or "". On failure *paths is as it was. With a NULL `path`
 * the bytes are .paths text. The path of any of the three files loads all three. The file's
 * comments replace `notes` likewise, unless that is NULL. */
pp_load_result load_map(pp_paths **paths, comments *notes, const char *path, const char *bytes,
                        size_t length, pp_error *message);

/* Whether those bytes are a grid map. Its cell (x, y) becomes a node at (x, y) times the map's
 * grid spacing. */
bool load_is_grid(const char *path, const char *bytes, size_t length);

/* Renames the background, as seen from the map file `from`, to be the same image as seen from the
 * map file `to`. With a NULL `from` it is seen from the working folder, and a NULL `to` makes it a
 * full path. False, with nothing changed, if the new name is too long. */
bool load_carry_background(pp_paths **paths, const char *from, const char *to);

/* The full path of a name as seen from the file `from`. False if it is too long. */
bool load_full_path(char full[PP_MAX_PATH], const char *from, const char *name);

/* ---- import_grid.c: a node for each free cell, or NULL with the mistake left in `reader` ---- */

/* Moving AI's .map: eight neighbours, and no cutting of corners. */
pp_paths *import_moving_ai(pp_reader *reader);

/* A maze typed with # and .: four neighbours. */
pp_paths *import_typed_maze(pp_reader *reader);

/* Whether a file starts as each of those does. Both use up the reader. */
bool import_looks_like_moving_ai(pp_reader *reader);
bool import_looks_like_typed_maze(pp_reader *reader);

/* ---- load_names.c: routes, and the three files that make one map ---- */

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
