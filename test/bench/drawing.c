/* Sprites at random places on 320 x 240, some over the edges, by the SDK, SDL2 and pixman. All draw
 * the same pictures on the same memory, and must agree within rounding. PLAIN=1 turns AVX2 off. */
#include "drawing/painter.h"
#include "sdk/src/draw/avx2.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPRITES = 2000, CHECKED_SPRITES = 100, ROUNDS = 21 };

/* Of 255, in a channel: two steps of RGB565's five bits, and three of eight bits. */
enum { NARROW_TOLERANCE = 17, WIDE_TOLERANCE = 3 };

static const struct row {
    const char *name;
    double goal;
    pp_pixel_format format;
    art_kind kind;
    bool adds, is_tinted;
} rows[] = {
    {"opaque", 2, PP_RGB565, OPAQUE, false, false},
    {"colour-keyed", 2, PP_RGB565, KEYED, false, false},
    {"8-bit indexed, keyed", 1.3, PP_RGB565, INDEXED, false, false},
    {"soft alpha", 5, PP_RGB565, SOFT, false, false},
    {"additive with tint", 10, PP_RGB565, SOFT, true, true},
    {"alpha onto 32-bit", 2, PP_PREMULTIPLIED, SOFT, false, false},
    {"additive onto 32-bit", 2, PP_PREMULTIPLIED, SOFT, true, false},
    {"additive with tint onto 32-bit", 2, PP_PREMULTIPLIED, SOFT, true, true},
};

static const painter *const painters[] = {&by_sdk, &by_sdl_with_rle, &by_sdl, &by_pixman};
enum { PAINTERS = PP_COUNT(painters) };

typedef struct {
    const painter *by;
    void *prepared;
} contestant;

static job work;
static placing places[SPRITES];
static _Alignas(64) uint32_t screen[WIDTH * HEIGHT], background[WIDTH * HEIGHT];
static pp_rng dice;

static int below(int limit) { return pp_rng_range(&dice, 0, limit - 1); }

/* Never the key, even in RGB565. */
static pp_color any_color(void) { return 0xff002000 | (pp_color)below(1 << 24); }

/* A star of 3 to 10 blunt points. A soft one is solid in the middle and fades to its edge. */
static void make_picture(int picture)
{
    const int side = work.side;
    for (int i = 0; i < side * side; i++) {
        const int column = i % side, row = i / side;
        const double x = (2.0 * column + 1) / side - 1, y = (2.0 * row + 1) / side - 1;
        const double depth = 1 - hypot(x, y) / (0.93 + 0.07 * cos((picture + 3) * atan2(y, x)));
        const int index = depth > 0 || work.kind == OPAQUE ? 1 + below(COLORS - 1) : 0;
        work.indices[picture][i] = (uint8_t)index;
        work.colors[picture][i] = work.kind == SOFT ? pp_with_alpha(any_color(), (int)(depth * 340))
                                                    : work.palette[index];
    }
}

static void set_work(const struct row *row, int side)
{
    dice = pp_rng_seeded(1);
    work = (job){.kind = row->kind, .adds = row->adds, .is_tinted = row->is_tinted, .side = side};
    work.canvas = pp_canvas_over(screen, row->format, WIDTH, HEIGHT);
    for (int i = 0; i < COLORS; i++)
        work.palette[i] = i ? any_color() : KEY;
    for (int i = 0; i < TINTS; i++)
        work.tints[i] = any_color();
    for (int i = 0; i < PICTURES; i++)
        make_picture(i);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        background[i] = any_color();
    for (int i = 0; i < SPRITES; i++) {
        places[i].x = below(WIDTH + side - 1) - side + 1;
        places[i].y = below(HEIGHT + side - 1) - side + 1;
        places[i].picture = below(PICTURES);
        places[i].tint = below(TINTS);
    }
}

static void wipe(void) { memcpy(screen, background, (size_t)work.canvas.pitch * HEIGHT); }

static double time_drawing(void *user)
{
    const contestant *c = user;
    wipe();
    const double start = timing_cpu_seconds();
    c->by->draw(c->prepared, places, SPRITES);
    return timing_cpu_seconds() - start;
}

/* SDL may leave anything in the place of alpha. */
static pp_color color_at(int x, int y)
{
    const bool is_inside = x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
    return is_inside && work.canvas.format != PP_RGB565 ? screen[y * WIDTH + x]
                                                        : pp_get_pixel(&work.canvas, x, y);
}

/* One sprite at a time, with a pixel's margin, so that rounding does not pile up. */
static int difference_at(const placing *at, const contestant *ours, const contestant *peer)
{
    const int side = work.side + 2;
    pp_color seen[2][(MAX_SIDE + 2) * (MAX_SIDE + 2)];
    for (int i = 0; i < 2; i++) {
        const contestant *c = i ? peer : ours;
        wipe();
        c->by->draw(c->prepared, at, 1);
        for (int j = 0; j < side * side; j++)
            seen[i][j] = color_at(at->x - 1 + j % side, at->y - 1 + j / side);
    }
    int most = 0;
    for (int j = 0; j < side * side; j++)
        for (int shift = 0; shift < 24; shift += 8)
            most = pp_max(most,
                          abs((int)(seen[0][j] >> shift & 255) - (int)(seen[1][j] >> shift & 255)));
    return most;
}

static bool agree(const char *name, const contestant *ours, const contestant *peer)
{
    const int tolerance = work.kind != SOFT                 ? 0
                          : work.canvas.format == PP_RGB565 ? NARROW_TOLERANCE
                                                            : WIDE_TOLERANCE;
    int most = 0;
    for (int i = 0; i < CHECKED_SPRITES; i++)
        most = pp_max(most, difference_at(&places[i], ours, peer));
    if (most > tolerance)
        fprintf(stderr,
                "%s: %s's picture differs from ours by %d in a channel; rounding allows %d\n", name,
                peer->by->name, most, tolerance);
    return most <= tolerance;
}

static bool measure(const struct row *row, int side)
{
    char name[64];
    snprintf(name, sizeof name, "%s, %dx%d", row->name, side, side);
    set_work(row, side);
    contestant contestants[PAINTERS];
    timing_side sides[PAINTERS];
    bool is_fine = true;
    for (int i = 0; i < PAINTERS; i++) {
        const painter *by = painters[i];
        contestants[i] = (contestant){by, by->prepare ? by->prepare(&work) : NULL};
        sides[i] = (timing_side){by->name, by->prepare ? time_drawing : NULL, &contestants[i]};
        if (i > 0 && by->prepare)
            is_fine &= agree(name, &contestants[0], &contestants[i]);
    }
    timing_compare(name, row->goal, sides, PAINTERS, ROUNDS);
    for (int i = 0; i < PAINTERS; i++)
        if (contestants[i].prepared)
            painters[i]->release(contestants[i].prepared);
    return is_fine;
}

int main(void)
{
    const char *plain = getenv("PLAIN");
    ppi_allow_avx2(!plain || strcmp(plain, "1") != 0);
    printf("%d sprites, %s AVX2; CPU time, medians of %d\n", SPRITES,
           ppi_may_use_avx2() ? "with" : "without", ROUNDS);
    bool is_fine = true;
    for (int i = 0; i < PP_COUNT(rows); i++)
        for (int side = 16; side <= MAX_SIDE; side *= 2)
            is_fine &= measure(&rows[i], side);
    return !is_fine;
}
