/* Tile maps, typed as a .tilemap file or drawn in Tiled or LDtk: layers, solid tiles, objects, and
 * bodies that slide along walls and slopes. docs/tilemaps.md and docs/movement.md are the manual.
 *
 *     init:    s->map = pp_get_tilemap("level.tmx");
 *              s->hero = pp_body_at(pp_find_object(&s->map, "player").position, 10, 14);
 *     tick:    s->hero.velocity.y += PP_FIX(0.25);
 *              pp_move_body(&s->map, &s->hero);
 *     render:  pp_draw_tilemap(canvas, &s->map);
 *
 * Positions and boxes are pp_fixed pixels, and a cell is a column and a row. Outside the map all is
 * empty, and a missing or broken map is an empty one. Strings are never NULL; they and other
 * pointers last until the callback returns, so of the structs here only pp_tilemap and pp_body
 * belong in a state. */
#ifndef PROTOPLAY_TILEMAP_H
#define PROTOPLAY_TILEMAP_H

#include "canvas.h"
#include "image.h"

PPI_BEGIN_C

#define PP_TILEMAP_VERSION 1
#define PP_MAX_TILE_CHANGES 4194304 /* every cell of the largest map */
#define PPI_RECENT_CHANGES 1024

/* Plain data for a game's state: a map's name, and the tiles that the game has changed. All zero is
 * an empty map. A copy is a map of its own, and nothing needs freeing. Once more than 1,024 cells
 * have changed, it lasts from one callback to the next only in a game's state. */
typedef struct pp_tilemap {
    /* Private from here on. */
    char name[256];
    pp_vec made_size;
    struct ppi_map_history {
        uint32_t tag, page, seal[2];
    } history;
    int32_t change_count;
    uint32_t marks[32];
    uint32_t places[PPI_RECENT_CHANGES];
    uint16_t tiles[PPI_RECENT_CHANGES];
} pp_tilemap;

/* An asset, or a path on disk as assets.h describes, with no tile changed. Call it in init, and to
 * start or restart a level. The file is loaded once, and a mistake in it goes to the log. */
pp_tilemap pp_get_tilemap(const char *name);

/* Kinds of tile, with spaces between them. Any may be NULL. */
typedef struct pp_tile_kinds {
    const char *solid, *one_way, *low, *climbable;
} pp_tile_kinds;

/* The same map, in which the game says what some kinds of tile are:
 *     pp_get_tilemap_with("world.ldtk#Cave", &(pp_tile_kinds){.solid = "dirt stone"})
 * The name and the kinds have at most 251 bytes together. */
pp_tilemap pp_get_tilemap_with(const char *name, const pp_tile_kinds *kinds);

/* A map of empty cells, for pp_set_tile to fill. `tiles` names a map whose tiles and layers it
 * takes; or, if it has a line break, it is up to 255 bytes of a .tilemap file itself:
 *     s->map = pp_make_tilemap("tileset tiles.png\ntile 2 solid", 80, 45);
 * If that has no layer of tiles, it gets one. A size past the limits goes to the log. */
pp_tilemap pp_make_tilemap(const char *tiles, int columns, int rows);

/* For a tool: reads the file afresh. On failure nothing changes, and `error` says why. */
bool pp_reload_tilemap(pp_tilemap *map, const char *name, pp_error *error);

/* ---- Properties: the named values of a map, a layer, a tile or an object ---- */

typedef struct pp_properties pp_properties;

/* A property's value. Each gives `fallback` if there is no such property, or if a number is asked
 * of one that is none. "true" and "yes" are 1, "false" and "no" are 0, and a fraction as an int is
 * rounded. 1e+06 is a number too, and one that is too large saturates. */
const char *pp_property_text(const pp_properties *list, const char *name, const char *fallback);
int32_t pp_property_int(const pp_properties *list, const char *name, int32_t fallback);
pp_fixed pp_property_fixed(const pp_properties *list, const char *name, pp_fixed fallback);

/* ---- The map as a whole ---- */

typedef struct pp_tilemap_info {
    pp_vec cells;     /* columns and rows */
    pp_vec cell_size; /* in whole pixels */
    int layer_count;
    const pp_properties *properties;
} pp_tilemap_info;

/* Its size, its number of layers and its properties. */
pp_tilemap_info pp_describe_tilemap(const pp_tilemap *map);

/* The area that it covers, for pp_camera_follow. */
pp_rect pp_tilemap_bounds(const pp_tilemap *map);

/* The first layer of that name, or -1. Layers count from 0, at the back. */
int pp_find_layer(const pp_tilemap *map, const char *name);

/* The properties of a layer. */
const pp_properties *pp_layer_properties(const pp_tilemap *map, int layer);

/* The cell that holds a position, be it a square, a diamond or a hexagon. It may be off the map. */
pp_vec pp_cell_at(const pp_tilemap *map, pp_vec position);

/* The position of a cell's middle. */
pp_vec pp_cell_middle(const pp_tilemap *map, pp_vec cell);

/* ---- Drawing, through the canvas's camera and clip. Only what shows takes time. ---- */

/* The background colour, and every layer but those that are hidden or marked `front`. */
void pp_draw_tilemap(pp_canvas *canvas, const pp_tilemap *map);

/* The `front` layers, to go over the game's sprites. */
void pp_draw_tilemap_front(pp_canvas *canvas, const pp_tilemap *map);

/* One layer, even a hidden one. */
void pp_draw_layer(pp_canvas *canvas, const pp_tilemap *map, int layer);

/* A tile's picture as its animation has it now, to draw as a sprite; NULL for no tile. `tile` is a
 * number, with any flips added. */
const pp_image *pp_tile_image(const pp_tilemap *map, int tile);

/* ---- Tiles ---- */

/* To add to a tile's number. The diagonal flip swaps x and y, and comes first. */
enum { PP_TILE_FLIP_X = 1 << 16, PP_TILE_FLIP_Y = 1 << 17, PP_TILE_FLIP_DIAGONAL = 1 << 18 };

typedef struct pp_tile {
    int number; /* from 1, through all the tilesets; 0 is no tile */
    int flips;
    const char *kind; /* the map's own word for it, such as "coin"; in Tiled, its class */
    bool solid, one_way;
    bool low; /* it stops bodies, and rays pass over it: water, a pit, a fence */
    const pp_properties *properties;
    int layer;
    pp_vec cell;
    pp_vec position; /* the cell's middle */
    bool climbable;  /* a ladder */
} pp_tile;

/* The tile in one cell of a layer. */
pp_tile pp_get_tile(const pp_tilemap *map, int layer, pp_vec cell);

/* A tile of that kind that `box` overlaps, or with NULL any tile; of several, one from the layer
 * nearest the front. Its number is 0 if there is none. */
pp_tile pp_touched_tile(const pp_tilemap *map, pp_rect box, const char *kind);

/* The number of the first tile of that kind in the tilesets, or 0. */
int pp_tile_number(const pp_tilemap *map, const char *kind);

/* Puts a tile in a cell, or with 0 empties it. Returns false if there is no such cell or tile. */
bool pp_set_tile(pp_tilemap *map, int layer, pp_vec cell, int tile);

/* Sets every tile of a kind, as to open all doors, and returns how many it set. It looks at the
 * whole map. */
int pp_replace_tiles(pp_tilemap *map, const char *kind, int tile);

/* ---- Objects: where things start, areas, and lines ---- */

typedef enum pp_object_shape {
    PP_OBJECT_POINT,
    PP_OBJECT_RECTANGLE,
    PP_OBJECT_ELLIPSE,
    PP_OBJECT_POLYLINE,
    PP_OBJECT_POLYGON
} pp_object_shape;

typedef struct pp_map_object {
    int number; /* from 1, in the file's order; 0 is no object */
    const char *name, *kind;
    int layer; /* or -1 */
    pp_object_shape shape;
    pp_vec position; /* the middle of `box` */
    pp_rect box;     /* before it is turned; for a line, round its points */
    pp_angle angle;  /* about `position` */
    int tile;        /* for pp_tile_image, or 0 */
    bool hidden;
    int point_count;
    const pp_vec *points; /* of a polyline or polygon, as places on the map */
    const pp_properties *properties;
    int fade; /* for pp_draw_options: from 0, solid, to 255, as its opacity in Tiled says */
} pp_map_object;

/* The first object that has `label` as its name, its kind or its layer's name. */
pp_map_object pp_find_object(const pp_tilemap *map, const char *label);

/* Steps through all such objects, or with NULL through every one:
 *     for (pp_map_object guard = {0}; pp_next_object(&s->map, "guard", &guard);) ... */
bool pp_next_object(const pp_tilemap *map, const char *label, pp_map_object *object);

/* ---- Bodies and rays ---- */

/* A box that solid and low tiles stop. Its size and speed are held to 1,000 pixels, and its
 * position to 31,000 either side of 0. */
typedef struct pp_body {
    pp_vec position; /* its middle */
    pp_vec size;
    pp_vec velocity; /* pixels a tick */

    /* For a top-down game: when it heads straight at a corner that it would miss by moving this far
     * aside, it is steered round. A third of its size makes doorways easy. */
    pp_fixed corner_slip;
    bool drops_through; /* one-way tiles do not hold it */

    /* What stopped its last move. It is also on the ground when it rests there. */
    bool on_ground, hit_ceiling, hit_left, hit_right;

    bool top_down;  /* no slope is a floor: it glides along each, and sticks to none */
    bool on_ladder; /* while it is, `climb` stands in for velocity.y. Clear it to jump off */
    bool crushed;   /* a platform has pushed it against something, or is on top of it */

    /* Pixels a tick, and negative for up. Unless it is 0, the body takes hold of a climbable tile
     * that is behind its middle or under its feet. */
    pp_fixed climb;

    /* The steepest slope that it walks on, or 0 for 77 degrees. It slides down a steeper one. */
    pp_angle steepest;

    pp_angle ground_angle; /* of the slope that it stands on; negative if that rises to the right */
    int32_t platform;      /* the one that it stands on, from 1; or 0 */
} pp_body;

/* A body at rest, with a size in whole pixels. */
pp_body pp_body_at(pp_vec position, int width, int height);

/* The rectangle that it covers. */
pp_rect pp_body_box(const pp_body *body);

/* Moves it by its velocity, sliding along what it meets, and zeroes the part of the velocity that
 * was stopped. A one-way tile stops it only from above. A body that starts in a wall is first put
 * out by the shortest way, if that is no longer than a cell. On a slope it keeps its speed from
 * side to side, and stays on the ground. Returns whether it was stopped or turned aside. */
bool pp_move_body(const pp_tilemap *map, pp_body *body);

/* Whether a box overlaps a solid or low tile, or its shape if it has one. A box without size is a
 * point. */
bool pp_touches_solid(const pp_tilemap *map, pp_rect box);

typedef struct pp_ray_hit {
    bool hit;
    pp_vec position; /* the last point before the tile, or `to` */
    pp_vec normal;   /* the way that the side which it met faces, as -1, 0 or 1 each */
    pp_tile tile;
} pp_ray_hit;

/* Follows a line, such as a shot or a guard's sight, to the first solid tile or the top of a
 * one-way one. From inside a solid tile it hits at `from`, with a normal of (0, 0). */
pp_ray_hit pp_cast_ray(const pp_tilemap *map, pp_vec from, pp_vec to);

PPI_END_C

#endif
