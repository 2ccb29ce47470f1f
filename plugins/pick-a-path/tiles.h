/* Tile maps in Pick-a-Path: as a background, and as a source of routes (docs/tilemaps.md). */
#ifndef PICK_TILES_H
#define PICK_TILES_H

#include <protoplay.h>

#define TILES_EXTENSIONS ".tmx .tmj .json .ldtk .tilemap"

bool tiles_is_map(const char *path);

/* A graph with that map as its background, and a route for each of its polylines and for each
 * polygon that is a route. On success `message` is "". */
pp_paths *tiles_import(const char *path, pp_error *message);

/* A whole map as one image, which is reduced if the map is large. */
typedef struct tiles_picture {
    pp_image *image;
    int reduction; /* pixels of the map across one of the image */
} tiles_picture;

bool tiles_draw(const char *path, tiles_picture *picture, pp_error *error);

/* The part of the graph's plane that its background covers. */
pp_rect tiles_area(const tiles_picture *picture, const pp_paths_settings *settings);

/* The mean of a square of pixels, up to 16 a side. */
uint32_t tiles_average(const pp_canvas *canvas, int left, int top, int side);

#endif
