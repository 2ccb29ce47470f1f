/* One piece of drawing work, and the libraries that can do it. */
#ifndef TEST_BENCH_PAINTER_H
#define TEST_BENCH_PAINTER_H

#include <protoplay.h>

enum { PICTURES = 8, TINTS = 16, COLORS = 64 };

/* What the pictures are like. KEYED and INDEXED ones have KEY, at index 0, around a shape. A
 * RECTANGLE has no picture, and is filled with its tint. */
typedef enum { OPAQUE, KEYED, INDEXED, SOFT, RECTANGLE } art_kind;
#define KEY PP_RGB(255, 0, 255)

typedef struct {
    const char *name;
    art_kind kind;
    int width, height; /* of the pictures */
    bool is_canvas;    /* there is one picture, which the SDK draws as a canvas */
    bool adds, multiplies, is_tinted, is_turned, is_smooth;
    int fade;
    pp_fixed scale; /* 0 for none */
} task;

/* A picture's top left; or, if it is turned, its middle. */
typedef struct {
    int x, y, picture, tint;
    pp_angle angle;
} placing;

/* It holds no struct of the SDK's, since an earlier release reads it too. */
typedef struct {
    task what;
    void *screen;
    bool is_narrow;
    int width, height, pitch, pictures;
    pp_color palette[COLORS], tints[TINTS];
    pp_color *colors[PICTURES]; /* rows without gaps, with straight alpha */
    uint8_t *indices[PICTURES];
} job;

/* `prepare` does all that a game would do while loading, and returns NULL for work that the library
 * does not do. It is NULL itself if the library is missing. */
typedef struct {
    const char *name;
    void *(*prepare)(job *work);
    void (*draw)(void *prepared, const placing *places, int count);
    void (*release)(void *prepared);
} painter;

extern const painter by_sdk, by_sdl, by_sdl_with_rle, by_pixman;

#endif
