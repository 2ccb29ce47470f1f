/* One drawing call at one size, as each library is asked to make it. */
#ifndef TEST_BENCH_CALLS_H
#define TEST_BENCH_CALLS_H

#include <protoplay.h>

typedef enum call {
    CLEAR,
    PIXELS,
    LINE,
    WIDE_LINE,
    RECT_OUTLINE,
    RECT_ADDED,
    RECT_MULTIPLIED,
    ROUND_RECT,
    CIRCLE,
    CIRCLE_OUTLINE,
    ELLIPSE,
    ELLIPSE_OUTLINE,
    PIE,
    ARC,
    POLYGON,
    POLYGON_OUTLINE,
    GRADIENT_DOWN,
    GRADIENT_ACROSS,
    GRADIENT_SLANTED,
    GRADIENT_RADIAL,
    TRIANGLE,
    TRIANGLE_SHADED,
    TRIANGLE_TEXTURED,
    SPRITE,
    NINE_PATCH,
    TEXT,
    TEXT_OUTLINED,
    TILE_MAP,
    TILE_MAP_ZOOMED,
    CALLS
} call;

enum { WIDTH = 1280, HEIGHT = 720, PEN = 5, POINTS = 10, TILE = 16, TILES = 8, BORDER = 4 };
enum { MAP_SIDE = 96, ART_SIDE = 64, MOST_PIECES = 4096 };

#define COLOR PP_RGB(240, 160, 80)
#define SECOND_COLOR PP_RGB(80, 240, 160)
#define THIRD_COLOR PP_RGB(160, 80, 240)
#define SWEEP PP_DEGREES(250)

/* A part of the job's picture, and where it goes from the call's corner. A peer draws a sprite, a
 * nine-patch, text and a map as these: text from a sheet of its letters, as games do. */
typedef struct piece {
    pp_rect from, to;
} piece;

/* Each call draws within a square of `size`, or for text in a line of about that many letters. */
typedef struct job {
    call call;
    int size;
    pp_canvas canvas;
    pp_vec star[POINTS], triangle[3];
    pp_canvas picture; /* premultiplied, and each pixel opaque or clear */
    bool is_opaque;
    piece pieces[MOST_PIECES];
    int piece_count;
    char text[256];
    pp_tilemap map;
} job;

typedef struct library {
    const char *name;
    uint64_t calls;            /* a bit for each that it can make */
    void (*open)(const job *); /* NULL if it is not installed */
    void (*draw)(const job *, const pp_vec *corners, int count);
    void (*close)(void);
} library;

#define CAN(call) (UINT64_C(1) << (call))
#define CAN_DRAW_PIECES                                                                            \
    (CAN(SPRITE) | CAN(NINE_PATCH) | CAN(TEXT) | CAN(TEXT_OUTLINED) | CAN(TILE_MAP) |              \
     CAN(TILE_MAP_ZOOMED))

extern const library by_sdk, by_sdl, by_pixman, by_cairo;

/* Sets up all but the canvas. It needs a running plugin, whose data is the scratch folder. */
void job_prepare(job *work, call which, int size);

/* The style of the job's text. */
pp_text_style job_text_style(const job *work);

#endif
