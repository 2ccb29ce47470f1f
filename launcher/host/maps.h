/* How the launcher turns a Tiled map into the text that the SDK reads (docs/tilemaps.md). A plugin
 * that asks for a .tmx asset always gets that text, so it is the same on every platform: a desktop
 * converts the file as it is read, and a build converts it ahead of time. */
#ifndef HOST_MAPS_H
#define HOST_MAPS_H

#include "base/buffer.h"

#include <protoplay/abi.h>

/* Gives the bytes of a tileset or a template. They need last only until the next call. */
typedef bool map_fetcher(void *user, const char *name, pp_bytes *bytes, pp_error *error);

typedef struct map_source {
    const char *name; /* other files are named from the same place as this is */
    pp_bytes bytes;   /* which need last only until the first fetch */
    bool is_confined; /* that place is a data folder, and no file may lie outside it */
    map_fetcher *fetch;
    void *user;
} map_source;

/* What platform_extension gives for this name, on a platform that has XML. */
#define MAP_CONVERTER_EXTENSION "launcher-maps"

typedef struct map_converter {
    /* Appends the text to `out`. A map that is text already is passed on as it is. */
    bool (*convert)(const map_source *source, buffer *out, pp_error *error);
} map_converter;

#endif
