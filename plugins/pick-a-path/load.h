/* Getting a map from a file of any format that Pick-a-Path knows (docs/paths.md). */
#ifndef PICK_LOAD_H
#define PICK_LOAD_H

#include "comments.h"

/* For pp_document_type's imports. */
#define LOAD_IMPORTS ".ndat .edat .cdat .map .maze .txt .tmx .tilemap"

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

#endif
