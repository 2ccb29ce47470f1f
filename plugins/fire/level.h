/* What a level's file says: its map, its buckets and its enemies. docs/games.md has the format. */
#ifndef FIRE_LEVEL_H
#define FIRE_LEVEL_H

#include <protoplay.h>

#define LEVEL_FILE "levels/%02d.cfg"

enum {
    LEVEL_VERSION = 1,
    LEVELS = 10,
    COLUMNS = 20,
    ROWS = 11,
    CELLS = COLUMNS * ROWS,
    MAX_BUCKETS = 20,
    MAX_ENEMIES = 12,
    FLAME_SPEED = 110 /* pixels a second; every enemy must be slower */
};

typedef enum { SCENE_WOODS, SCENE_CASTLE, SCENE_GLACIER, SCENES } Scene;

/* A level starts with the first five. Brush turns into the other two. */
typedef enum {
    TILE_GROUND,
    TILE_WALL,
    TILE_WATER,
    TILE_ICE,
    TILE_BRUSH,
    TILE_BURNING,
    TILE_ASH
} Tile;

typedef enum { BUCKET_PAIL, BUCKET_VAT, BUCKET_POWDER, BUCKET_CART, BUCKET_LEAKY } BucketKind;

typedef enum { ENEMY_DRIP, ENEMY_CUBE, ENEMY_CLOUD, ENEMY_KING, ENEMY_KINDS } EnemyKind;

/* A cell is a tile's number, from 0 in reading order. */
typedef struct {
    int32_t kind, cell;
} BucketPlan;

typedef struct {
    int32_t kind, cell;
    int32_t speed; /* pixels a second */
} EnemyPlan;

typedef struct {
    char name[32], hint[96];
    int32_t scene; /* a Scene */
    int32_t seconds;
    int32_t capacity;           /* of a pail */
    int32_t wind, wind_seconds; /* pixels a second to the right; between turns, or 0 */
    int32_t start;              /* the flame's cell */
    int32_t bucket_count, enemy_count;
    BucketPlan buckets[MAX_BUCKETS];
    EnemyPlan enemies[MAX_ENEMIES];
    uint8_t tiles[CELLS]; /* each a Tile */
} Level;

/* Reads a whole file. On a mistake it fills in `error` and leaves `level` as it was. */
bool level_read(Level *level, pp_reader *reader, pp_error *error);

#endif
