/* An Aseprite file as it has been read: its structure, pointing into its bytes. Pictures stay
 * packed until a frame is drawn. */
#ifndef ASEPRITE_ASE_H
#define ASEPRITE_ASE_H

#include "import/sprites/reel.h"

enum { ASE_MAX_LAYERS = 4096, ASE_MAX_DEPTH = 32, ASE_MAX_CELS = 1 << 20, ASE_MAX_TILESETS = 256 };
enum { ASE_MAX_COLORS = 256 }; /* that a pixel can name */

/* As the file numbers them. */
typedef enum ase_blend {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_DODGE,
    ASE_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOR,
    ASE_LUMINOSITY,
    ASE_ADD,
    ASE_SUBTRACT,
    ASE_DIVIDE,
    ASE_BLEND_COUNT
} ase_blend;

/* Bytes that are read in order. Past their end, reads give zeros and `has_run_out` is set. */
typedef struct ase_cursor {
    const uint8_t *next, *end;
    bool has_run_out;
} ase_cursor;

typedef struct ase_picture {
    pp_vec size; /* in tiles, for a tile map */
    pp_bytes bytes;
    bool is_packed;
} ase_picture;

typedef struct ase_layer {
    bool shows; /* it and all above it are visible, and it is no reference layer */
    bool is_group, is_background;
    int parent; /* -1 at the top */
    int rank;   /* among its parent's children */
    int children;
    int opacity;
    ase_blend blend;
    uint32_t tileset;
} ase_layer;

typedef struct ase_cel {
    int layer, opacity, z_index;
    pp_vec at;
    ase_picture picture;
    bool is_tile_map;
    uint32_t id_mask, flip_x_mask, flip_y_mask, diagonal_mask;
} ase_cel;

typedef struct ase_tileset {
    uint32_t id, count;
    pp_vec tile_size;
    bool has_empty_zero; /* tile 0 is the empty one */
    ase_picture strip;   /* without bytes if the tiles are in another file */
} ase_tileset;

typedef struct ase_frame {
    int milliseconds;
    int first_cel, cel_count; /* in order of layer */
    ase_cursor chunks;        /* for those that are read as the frame is drawn */
    uint32_t chunk_count;
} ase_frame;

typedef struct ase_file {
    pp_vec size;
    int pixel_size; /* 4 for RGBA, 2 for grey and alpha, 1 for an index */
    int transparent_index;
    bool obeys_layer_opacity, composes_groups;
    int frame_count, layer_count, tileset_count;
    ase_frame *frames;
    buffer cels; /* an array of ase_cel */
    ase_layer layers[ASE_MAX_LAYERS];
    ase_tileset tilesets[ASE_MAX_TILESETS];
} ase_file;

typedef struct ase_palette {
    pp_color colors[ASE_MAX_COLORS];
    bool is_new_kind; /* from then on the old kinds of chunk are only copies */
} ase_palette;

/* No message here names the file. */

/* ---- ase_read.c ---- */

/* Fills in a zeroed file. Call ase_free whatever happens. */
bool ase_read(ase_file *file, const pp_bytes *bytes, pp_error *error);
void ase_free(ase_file *file);

const ase_cel *ase_cels_of(const ase_file *file, int frame);

/* Makes the changes that a frame brings. They last into later frames. */
void ase_update_palette(const ase_file *file, int frame, ase_palette *palette);

bool ase_add_tags_and_slices(const ase_file *file, sprite_draft *draft, pp_error *error);

/* Fails with a message that says what to do. */
bool ase_fail_for_damage(pp_error *error, const char *why);

/* ---- ase_blend.c ---- */

/* Lays a row of straight-alpha colours on another. A clear pixel of `below` is 0, and stays so. */
void ase_blend_row(pp_color *below, const pp_color *above, int count, ase_blend mode, int opacity);

/* a x b / 255, rounded as Aseprite rounds it. `a` may be negative. */
static inline int ase_times(int a, int b)
{
    const int product = a * b + 128;
    return ((product >> 8) + product) >> 8;
}

#endif
