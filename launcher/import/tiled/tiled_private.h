/* What the files of the Tiled converter share. As with the SDK's reader, the first mistake is kept,
 * and after it every call is harmless. */
#ifndef TILED_TILED_PRIVATE_H
#define TILED_TILED_PRIVATE_H

#include "../../../sdk/src/tilemap/map_file.h"
#include "import/common/map_words.h"
#include "import/import.h"

typedef struct tiled_file tiled_file;

typedef struct element {
    const tiled_file *file;
    struct element *parent, *first_child, *last_child, *next;
    const char *text;
    int line;    /* 0 in JSON */
    char name[]; /* then each attribute's name and value, and an empty name */
} element;

struct tiled_file {
    tiled_file *next;
    const element *root;
    const char *name; /* as the fetcher knows it */
    const char *path; /* from the map's folder */
};

typedef struct tiled_tileset {
    const element *definition;
    int first, count;
} tiled_tileset;

typedef enum { WALL_UNSAID, WALL_NEVER, WALL_ONE_WAY, WALL_LOW, WALL_SOLID } tiled_wall;

typedef struct tiled_tile {
    const element *definition; /* may be NULL */
    pp_vec size;               /* of a collection's image, once it has been asked for */
    tiled_wall wall;
    int turned[2]; /* the numbers of its copies that are turned by 60 and 120 degrees, or 0 */
} tiled_tile;

typedef enum {
    TILED_ORTHOGONAL,
    TILED_ISOMETRIC,
    TILED_STAGGERED,
    TILED_HEXAGONAL
} tiled_orientation;

typedef struct tiled_point {
    double x, y;
} tiled_point;

typedef struct tiled {
    const import_source *source;
    buffer *out;
    bool failed;
    pp_error error;

    tiled_file *files;
    int file_count, element_count;
    struct tiled_block *blocks;

    const element *map;
    int width, height, layer_count, cell_count, object_count, point_count, corner_count;
    pp_vec cell_size;
    tiled_orientation orientation;
    int stated_height;  /* which places an isometric map's origin, even if it is infinite */
    pp_vec first_cell;  /* Tiled's name for our cell (0, 0) */
    tiled_point corner; /* and for our pixel (0, 0) */
    int turned_count;
    int64_t measured_pixels, cells_read;
    tiled_tile *tiles; /* by number, up to PPI_MAX_TILES */
    int tileset_count;
    tiled_tileset tilesets[PPI_MAX_TILESETS];
} tiled;

/* A gid's flips. On a hexagonal map the last two turn a tile by 60 and 120 degrees. */
#define GID_FLIP_X 0x80000000u
#define GID_FLIP_Y 0x40000000u
#define GID_FLIP_DIAGONAL 0x20000000u
#define GID_TURN 0x10000000u
#define GID_FLAGS 0xf0000000u

/* ---- tiled_files.c: files as trees. A NULL element has no children and no attributes. ---- */

void tiled_fail(tiled *t, const element *where, const char *format, ...) PP_PRINTF(3, 4);

/* Zeroed memory that lasts until tiled_close. */
void *tiled_keep(tiled *t, size_t size);

/* `attributes` are names and values in turn, and then NULL. */
element *tiled_add_element(tiled *t, const tiled_file *file, element *parent, const char *name,
                           const char *const *attributes);

/* A file's first that shows, past any byte-order mark and the zeros of UTF-16. */
int tiled_first_character(const pp_bytes *bytes);

/* The root of the map itself, and of a file that an element names; NULL after a mistake. */
const element *tiled_open_map(tiled *t);
const element *tiled_open(tiled *t, const element *from, const char *source, const char *root_name);
void tiled_close(tiled *t);

/* A file that an element names, as seen from the map's folder. */
const char *tiled_path(tiled *t, const element *from, const char *source);

/* The same for a file that need not ship with the game. */
const char *tiled_path_from_map(tiled *t, const element *from, const char *source);

/* The size of an <image>'s file, which may have changed since Tiled noted it. It is zero if the
 * file cannot be read, which is for the map's loader to explain. */
pp_vec tiled_image_size(tiled *t, const element *image);

bool tiled_is(const element *e, const char *name);
const element *tiled_child(const element *parent, const char *name);

/* The next child of that name, or with a NULL `previous` the first. */
const element *tiled_next(const element *parent, const element *previous, const char *name);

const char *tiled_text(const element *e, const char *attribute, const char *fallback);
bool tiled_says(const element *e, const char *attribute, const char *value);
double tiled_number(tiled *t, const element *e, const char *attribute, double fallback, double low,
                    double high);
int tiled_int(tiled *t, const element *e, const char *attribute, int fallback, int low, int high);
uint32_t tiled_gid(tiled *t, const element *e);

/* From #RRGGBB or #AARRGGBB, with or without the #. */
pp_color tiled_color(tiled *t, const element *e, const char *attribute, pp_color fallback);

/* Its type, which some versions write as its class. */
const char *tiled_kind(const element *e);

/* ---- tiled_json.c ---- */

/* The root has `usual_name` if the file does not say what it is, as old ones do not. */
const element *tiled_read_json(tiled *t, const tiled_file *file, const pp_bytes *bytes,
                               const char *usual_name);

/* ---- tiled_view.c ---- */

/* Finds the map's size, orientation and corner. */
void tiled_lay_out(tiled *t);
void tiled_write_view(tiled *t);

/* From an object's x and y to our pixels. */
tiled_point tiled_place(const tiled *t, tiled_point p);

/* From a step on an isometric grid, which counts both ways in cells' heights, to pixels. */
tiled_point tiled_slant(pp_vec cell_size, tiled_point p);

/* ---- tiled_write.c: words of the text. Each writes a space and then its word. ---- */

void tiled_write_word(tiled *t, const element *from, const char *text);
void tiled_write_tile(tiled *t, const element *from, uint32_t gid);

/* The name of an <image>'s file, and the words for its transparent colour. */
void tiled_write_image(tiled *t, const element *image);

/* A whole line. */
void tiled_write_property(tiled *t, const element *from, const char *name, const char *value);

/* ---- tiled_properties.c ---- */

void tiled_write_properties(tiled *t, const element *owner);

/* For an element that has no kind to become: its class is the property "class". */
void tiled_write_class_and_properties(tiled *t, const element *owner);

/* A property's value, or NULL. */
const char *tiled_property(const element *owner, const char *name);

/* 1 or 0 for a property that is true or false, and -1 if there is none. */
int tiled_flag(const element *owner, const char *name);

/* ---- tiled_tilesets.c ---- */

void tiled_write_tilesets(tiled *t);

/* The first that comes after every tileset. */
int tiled_spare_number(const tiled *t);
const tiled_tileset *tiled_tileset_of(const tiled *t, uint32_t gid);

/* A gid of a template's, as the map numbers that tile. */
uint32_t tiled_template_gid(tiled *t, const element *template, uint32_t gid);

pp_vec tiled_tile_size(tiled *t, uint32_t gid);

/* Of a <tileset>: its Drawing Offset, Tile Render Size and Fill Mode. */
pp_vec tiled_tile_offset(tiled *t, const element *set);
bool tiled_fills_cell(const element *set);
bool tiled_keeps_aspect(const element *set);

/* ---- tiled_walls.c ---- */

/* `tile` may be NULL, for one that the tileset says nothing about. */
tiled_wall tiled_wall_of(const tiled_tileset *set, const element *tile);

/* Returns whether any of a layer's cells stops bodies. */
bool tiled_has_walls(const tiled *t, const uint32_t *gids, bool is_wall_layer);

/* The lines that follow a tile's own. */
void tiled_write_shapes(tiled *t, const tiled_tileset *set, int number);

/* ---- tiled_cells.c ---- */

/* Those of an infinite map that Tiled exports: every block of 16 x 16 that has a tile. */
pp_rect tiled_used_cells(tiled *t);

/* A gid for each cell of the map, to be freed. */
uint32_t *tiled_read_cells(tiled *t, const element *layer);

/* Moves them by whole cells, unless a tile would leave the map. */
bool tiled_shift_cells(const tiled *t, uint32_t *gids, pp_vec by);

/* Gives each tile that a hexagonal map has turned a number of its own. */
void tiled_turn_cells(tiled *t, const element *layer, uint32_t *gids);

void tiled_write_cells(tiled *t, const element *layer, const uint32_t *gids);

/* ---- tiled_objects.c ---- */

/* An object's <ellipse>, <polygon> or the like; NULL for a rectangle. */
const element *tiled_shape_in(const element *e);

void tiled_write_objects(tiled *t, const element *group, double offset_x, double offset_y);

#endif
