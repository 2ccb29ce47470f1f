/* Reading a .tilemap file, which the launcher also does to check one. Not public. */
#ifndef PPI_MAP_FILE_H
#define PPI_MAP_FILE_H

#include <protoplay/reader.h>

enum {
    PPI_MAX_MAP_SIDE = 2048,     /* cells */
    PPI_MAX_MAP_PIXELS = 30000,  /* of a side, and of any position */
    PPI_MAX_MAP_CELLS = 1 << 22, /* of all layers together */
    PPI_MAX_CELL_SIDE = 256,
    PPI_MAX_TILE_SIDE = 2048,
    PPI_MAX_TILES = 8191,
    PPI_MAX_TILESETS = 1024,
    PPI_MAX_MAP_ART = 1 << 24, /* pixels of all images together */
    PPI_MAX_LAYERS = 64,
    PPI_MAX_TILE_FRAMES = 256,
    PPI_MAX_FRAME_MILLISECONDS = 60000,
    PPI_MAX_MAP_PIECES = 250000,
    PPI_MAX_MAP_OBJECTS = 10000,
    PPI_MAX_MAP_POINTS = 100000,
    PPI_MAX_SHAPE_POINTS = 200,   /* of one shape */
    PPI_MAX_MAP_CORNERS = 100000, /* of all shapes together */
    PPI_MAX_MAP_NOTES = 1 << 22   /* bytes of names, properties and animations */
};

typedef struct ppi_map ppi_map;

/* Gives the pixels of an image that the map names. They need last only until the next call. */
typedef bool ppi_map_pixels(void *user, const char *path, pp_pixels *pixels, pp_error *error);

/* A map in a file that a game may also read as text is this part of it. */
#define PPI_MAP_PART "map"

#define PPI_KINDS_MARK "\x1f"

/* After a mistake it returns NULL, and pp_reader_finish says why. `kinds` is "", or the lists of a
 * pp_tile_kinds in their order, each after PPI_KINDS_MARK. */
ppi_map *ppi_map_read(pp_reader *reader, const char *kinds, ppi_map_pixels *get_pixels, void *user);

/* NULL is allowed. */
void ppi_map_free(ppi_map *map);

#endif
