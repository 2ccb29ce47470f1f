/* Writing a map in the format that the file's name asks for:
 *
 *     x.paths                  the map itself
 *     x.ndat, x.edat, x.cdat   any of these writes all three, or none
 *     x.json                   for other engines
 *     x.svg, x.png             a picture; a PNG shows a tile map beneath, and needs pp_has_codecs
 *
 * The background's name is written as it stands: see load_carry_background. */
#ifndef PICK_EXPORT_H
#define PICK_EXPORT_H

#include "comments.h"

/* Whether the name ends in one of those. `error` may be NULL. */
bool export_check(const char *path, pp_error *error);

/* Checks and writes, calling pp_progress on the way. `notes` may be NULL. */
bool export_map(const pp_paths *paths, const comments *notes, const char *path, pp_error *error);

#endif
