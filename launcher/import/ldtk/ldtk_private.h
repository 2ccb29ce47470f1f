/* What the files of the LDtk converter share. The first mistake is kept, and after it every call is
 * harmless. A member that a file lacks counts as 0, "" or an empty list. */
#ifndef LDTK_LDTK_PRIVATE_H
#define LDTK_LDTK_PRIVATE_H

#include "../../../sdk/src/tilemap/map_file.h"
#include "import/common/json.h"
#include "import/common/map_words.h"
#include "import/import.h"
#include "platform.h"

enum { LDTK_MAX_LEVELS = 4096, LDTK_REACH = PPI_MAX_MAP_PIXELS };

#define LDTK_EACH(item, list)                                                                      \
    for (size_t item##_index = 0; ((item) = json_array_get(list, item##_index)); item##_index++)

typedef struct ldtk_level {
    json_t *json; /* as the project has it, which may be without its layers */
    const json_t *world;
    const char *name;
    pp_rect area; /* in the world's pixels */
} ldtk_level;

typedef struct ldtk_tileset {
    const json_t *json;
    pp_vec image_size; /* 0 until it is first used */
    int side, padding, spacing;

    /* For the level in hand. */
    int first, columns, rows; /* `first` is 0 unless a layer uses it */
    buffer parts;             /* lines for the tiles that are not on its grid */
    json_t *part_numbers;     /* by their lines' places */
} ldtk_tileset;

typedef struct ldtk {
    const import_source *source;
    bool failed;
    pp_error error;
    json_t *project;
    json_t *by_id; /* the index of each level by its iid, and each definition by its uid */
    json_t *names; /* of the levels */
    ldtk_level *levels;
    int level_count;
    ldtk_tileset *tilesets;
    int tileset_count;
    size_t text_bytes;

    /* The level in hand. */
    const ldtk_level *level;
    buffer tiles, layers; /* their lines */
    int cell_side, next_number;
    pp_vec cells;
} ldtk;

/* ---- ldtk_values.c ---- */

void ldtk_fail(ldtk *l, const char *format, ...) PP_PRINTF(2, 3);

const char *ldtk_text(const json_t *object, const char *key);

/* Each is held to 16 million either side of 0. The second is of a list, such as [x, y]. */
double ldtk_number(const json_t *object, const char *key);
double ldtk_item(const json_t *object, const char *key, int index);

/* It fails outside its range. */
int ldtk_int(ldtk *l, const json_t *object, const char *key, int low, int high);
pp_color ldtk_color(const json_t *object, const char *key);

/* Gives the name for `fetch` of a file that the project names. */
bool ldtk_name_file(ldtk *l, const char *path, char name[PATH_SIZE]);

/* NULL if there is none. */
const ldtk_level *ldtk_level_with_id(const ldtk *l, const char *iid);
const json_t *ldtk_layer_definition(const ldtk *l, const json_t *layer);

void ldtk_write_word(ldtk *l, buffer *out, const char *text);
void ldtk_write_property(ldtk *l, buffer *out, const char *name, const char *value);

/* The fields of a level, or of an entity in a layer. */
void ldtk_write_fields(ldtk *l, buffer *out, const json_t *owner, const json_t *layer);

/* ---- ldtk_tiles.c ---- */

void ldtk_find_tilesets(ldtk *l);
void ldtk_free_tilesets(ldtk *l);

/* NULL if it has no image, as LDtk's own icons have not. */
ldtk_tileset *ldtk_tileset_with(ldtk *l, const json_t *uid);

/* Numbers the tiles on a tileset's grid, if they have no numbers yet. */
void ldtk_number_sheet(ldtk *l, ldtk_tileset *set);

/* The number of any part of a tileset's image, which `part` is cut to; 0 if nothing is left. */
int ldtk_tile_number(ldtk *l, ldtk_tileset *set, pp_rect *part);

/* The same for the tilesetUid, x, y, w and h of an entity's or a field's tile. */
int ldtk_tile_from(ldtk *l, const json_t *rectangle);

/* Adds a tile for each value of an IntGrid layer, and returns the number before the first. */
int ldtk_number_values(ldtk *l, const json_t *definition);

/* Writes the level's tilesets, and forgets their numbers. */
void ldtk_write_tilesets(ldtk *l, buffer *out);

/* ---- ldtk_layers.c ---- */

void ldtk_write_layers(ldtk *l, const json_t *level);

#endif
