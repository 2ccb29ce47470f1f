/* One piece of drawing work, and the libraries that can do it. */
#ifndef TEST_BENCH_PAINTER_H
#define TEST_BENCH_PAINTER_H

#include <protoplay.h>

enum { WIDTH = 320, HEIGHT = 240, PICTURES = 8, TINTS = 16, MAX_SIDE = 32, COLORS = 64 };

/* What the pictures are like. KEYED and INDEXED ones have KEY, at index 0, around a shape. */
typedef enum { OPAQUE, KEYED, INDEXED, SOFT } art_kind;
#define KEY PP_RGB(255, 0, 255)

typedef struct {
    int x, y, picture, tint;
} placing;

typedef struct {
    art_kind kind;
    bool adds, is_tinted;
    int side;
    pp_canvas canvas;
    pp_color palette[COLORS], tints[TINTS];
    pp_color colors[PICTURES][MAX_SIDE * MAX_SIDE]; /* rows of `side`, with straight alpha */
    uint8_t indices[PICTURES][MAX_SIDE * MAX_SIDE];
} job;

/* `prepare` does all that a game would do while loading. It is NULL if the library is missing. */
typedef struct {
    const char *name;
    void *(*prepare)(job *work);
    void (*draw)(void *prepared, const placing *places, int count);
    void (*release)(void *prepared);
} painter;

extern const painter by_sdk, by_sdl, by_sdl_with_rle, by_pixman;

#endif
