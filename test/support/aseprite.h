/* Writes Aseprite files, chunk by chunk, for tests and benchmarks. */
#ifndef TEST_ASEPRITE_H
#define TEST_ASEPRITE_H

#include "base/buffer.h"

#include <protoplay/canvas.h>

typedef struct aseprite {
    buffer bytes; /* a whole file after every call */
    int depth;
    size_t frame_at;
} aseprite;

enum { ASEPRITE_COMPOSES_GROUPS = 2 };

/* It has one frame of 100 ms so far. Free `bytes` afterwards. */
aseprite aseprite_start(int width, int height, int depth, int flags);
void aseprite_frame(aseprite *file, int milliseconds);

/* Each letter of `layout` takes an argument: b, w and l are numbers of 1, 2 and 4 bytes, - is so
 * many zeros, s is a string, and z is a pointer and a length to be packed. Z has its length first.
 */
void aseprite_chunk(aseprite *file, int type, const char *layout, ...);

/* Zero in every field is a visible, opaque, ordinary layer at the top level. */
typedef struct aseprite_layer_options {
    bool is_hidden, is_background, is_reference, is_group, is_tile_map;
    int level, blend, fade; /* `fade` is 255 less its opacity */
} aseprite_layer_options;

void aseprite_layer(aseprite *file, aseprite_layer_options options);

/* `pixels` are in the file's depth. */
void aseprite_cel(aseprite *file, int layer, pp_rect area, int z_index, const void *pixels);

/* A colour as a file of depth 32 holds it. */
uint32_t aseprite_rgba(pp_color color);

/* Three layers of pixel art that moves: a full background, a shaded ball, and a shadow that
 * multiplies. No two frames are alike. `corner` is the colour of the top left 64 x 64 pixels. */
aseprite aseprite_sample(int side, int frames, pp_color corner);

#endif
