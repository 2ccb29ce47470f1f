/* Tiled's maps, on a desktop. */
#ifndef TILED_TILED_H
#define TILED_TILED_H

#include "../../../sdk/src/tilemap/map_file.h"
#include "host/maps.h"

/* The desktop's map_converter. */
bool tiled_convert(const map_source *source, buffer *out, pp_error *error);

/* For a build: whether an asset is a map, typed or Tiled's. */
bool map_is_named(const char *name);

/* For a build: replaces `bytes` with what to embed for the map `name` of the data folder `folder`.
 * It returns the map, for ppi_map_free, loaded as a game would load it, or NULL with the message
 * that the game would get. */
ppi_map *map_build(const char *folder, const char *name, buffer *bytes, pp_error *error);

#endif
