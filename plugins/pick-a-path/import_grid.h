/* Grid maps: a node for each free cell. Each reader returns a graph on the heap, or NULL with the
 * mistake left in `reader`. */
#ifndef PICK_IMPORT_GRID_H
#define PICK_IMPORT_GRID_H

#include <protoplay.h>

/* Moving AI's .map: eight neighbours, and no cutting of corners. */
pp_paths *import_moving_ai(pp_reader *reader);

/* A maze typed with # and .: four neighbours. */
pp_paths *import_typed_maze(pp_reader *reader);

/* Whether a file starts as each of those does. Both use up the reader. */
bool import_looks_like_moving_ai(pp_reader *reader);
bool import_looks_like_typed_maze(pp_reader *reader);

#endif
