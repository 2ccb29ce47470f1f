/* Each drawing call but an image's and a plain rectangle's, which drawing.c has: small and large,
 * on both kinds of canvas, beside the fastest of SDL2, pixman and cairo that does that work.
 * SIZES="23 311" sets the two sizes, and CALL=text picks rows by their name. */
#include "calls/calls.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"
#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

PP_PLUGIN(int, .id = "calls");

enum { ROUNDS = 9, MOST_CALLS = 400, LEAST_SIZE = 16, MOST_SIZE = 600, MARGIN = 8 };

static const char *const names[CALLS] = {
    [CLEAR] = "clear",
    [PIXELS] = "that many pixels",
    [LINE] = "line",
    [WIDE_LINE] = "line, 5 wide",
    [RECT_OUTLINE] = "rectangle's outline",
    [RECT_ADDED] = "rectangle, added",
    [RECT_MULTIPLIED] = "rectangle, multiplied",
    [ROUND_RECT] = "round rectangle",
    [CIRCLE] = "circle",
    [CIRCLE_OUTLINE] = "circle's outline",
    [ELLIPSE] = "ellipse",
    [ELLIPSE_OUTLINE] = "ellipse's outline, 5 wide",
    [PIE] = "slice of pie",
    [ARC] = "arc, 5 wide",
    [POLYGON] = "polygon of 10 corners",
    [POLYGON_OUTLINE] = "polygon's outline",
    [GRADIENT_DOWN] = "gradient, downwards",
    [GRADIENT_ACROSS] = "gradient, across",
    [GRADIENT_SLANTED] = "gradient, slanted",
    [GRADIENT_RADIAL] = "gradient, radial, to clear",
    [TRIANGLE] = "triangle",
    [TRIANGLE_SHADED] = "triangle, shaded",
    [TRIANGLE_TEXTURED] = "triangle, textured",
    [SPRITE] = "sprite, by name",
    [NINE_PATCH] = "nine-patch",
    [TEXT] = "text, half that many letters",
    [TEXT_OUTLINED] = "text, outlined and doubled",
    [TILE_MAP] = "tile map",
    [TILE_MAP_ZOOMED] = "tile map, zoomed 2x",
};

static const library *const libraries[] = {&by_sdk, &by_sdl, &by_pixman, &by_cairo};

static job work;
static _Alignas(64) uint32_t screen[WIDTH * HEIGHT];
static pp_vec corners[MOST_CALLS];
static int count;

/* How much a picture has of each colour, and where its middle is. */
typedef struct {
    double channels[3], x, y;
} ink;

static ink ink_of(const library *by)
{
    const pp_color paper = PP_RGB(198, 195, 198); /* which RGB565 has */
    const pp_canvas *c = &work.canvas;
    pp_clear(&work.canvas, paper);
    by->draw(&work, &(pp_vec){MARGIN, MARGIN}, 1);
    ink found = {0};
    double total = 0;
    for (int y = 0; y < pp_max(work.size, 32) + 2 * MARGIN; y++) {
        for (int x = 0; x < WIDTH; x++) {
            /* A peer may leave anything in the place of alpha. */
            const pp_color color =
                c->format == PP_RGB565 ? pp_get_pixel(c, x, y) : screen[y * WIDTH + x];
            for (int i = 0; i < 3 && (color ^ paper) << 8; i++) {
                const int change = abs((int)(color >> 8 * i & 255) - (int)(paper >> 8 * i & 255));
                found.channels[i] += change;
                found.x += change * x;
                found.y += change * y;
                total += change;
            }
        }
    }
    assert_true(total > 0);
    found.x /= total;
    found.y /= total;
    return found;
}

/* Each library has its own rule for edges, which are much of a small or thin shape. */
static void check_agreement(ink ours, const library *peer)
{
    const ink theirs = ink_of(peer);
    const double total = ours.channels[0] + ours.channels[1] + ours.channels[2];
    double difference = 0;
    for (int i = 0; i < 3; i++)
        difference += fabs(ours.channels[i] - theirs.channels[i]);
    const double away = hypot(ours.x - theirs.x, ours.y - theirs.y);
    const bool is_thin = CAN(work.call) & (CAN(LINE) | CAN(CIRCLE_OUTLINE) | CAN(POLYGON_OUTLINE));
    if (difference > total / (is_thin ? 2 : 4) || away > 1.5 + work.size / 25.0)
        fail_msg("%s at %d: %s's picture has %.0f%% other ink than ours, %.1f pixels away",
                 names[work.call], work.size, peer->name, 100 * difference / total, away);
}

static double time_calls(void *by)
{
    const double start = timing_cpu_seconds();
    ((const library *)by)->draw(&work, corners, count);
    return (timing_cpu_seconds() - start) / count;
}

static void scatter(void)
{
    const int width = work.text[0] ? pp_min(work.size * 6, WIDTH - 4 * MARGIN) : work.size;
    pp_rng dice = pp_rng_seeded(1);
    count = pp_clamp(MOST_CALLS * LEAST_SIZE / work.size / 2 * 2, 1, MOST_CALLS);
    for (int i = 0; i < count; i++) {
        corners[i].x = pp_rng_range(&dice, MARGIN, WIDTH - MARGIN - width);
        corners[i].y = pp_rng_range(&dice, MARGIN, HEIGHT - 4 * MARGIN - work.size);
    }
}

static void print_cell(pp_pixel_format format)
{
    work.canvas = pp_canvas_over(screen, format, WIDTH, HEIGHT);
    timing_side sides[PP_COUNT(libraries)];
    int entrants = 0;
    for (int i = 0; i < PP_COUNT(libraries); i++) {
        if (libraries[i]->open && libraries[i]->calls & CAN(work.call)) {
            libraries[i]->open(&work);
            sides[entrants++] = (timing_side){libraries[i]->name, time_calls, (void *)libraries[i]};
        }
    }
    const ink ours = ink_of(&by_sdk);
    for (int i = 1; i < entrants; i++)
        check_agreement(ours, sides[i].user);
    timing_print_cell(sides, entrants, ROUNDS);
    for (int i = 0; i < entrants; i++)
        ((const library *)sides[i].user)->close();
}

SCRATCH_TEST(each_call)
{
    char *rest = getenv("SIZES") ? getenv("SIZES") : (char[]){"16 200"};
    int sizes[2];
    for (int i = 0; i < 2; i++)
        sizes[i] = pp_clamp((int)strtol(rest, &rest, 10), LEAST_SIZE, MOST_SIZE);
    for (int i = 0; i < PP_COUNT(libraries); i++)
        if (!libraries[i]->open)
            timing_print_skipped("the calls", libraries[i]->name);
    printf(
        "| one call | %d, 32-bit | %d, RGB565 | %d, 32-bit | %d, RGB565 |\n|---|---|---|---|---|\n",
        sizes[0], sizes[0], sizes[1], sizes[1]);
    for (call which = 0; which < CALLS; which++) {
        if (getenv("CALL") && !strstr(names[which], getenv("CALL")))
            continue;
        printf("| %s |", names[which]);
        for (int i = 0; i < 2; i++) {
            harness_start(1, scratch("."));
            job_prepare(&work, which, sizes[i]);
            scatter();
            print_cell(PP_PREMULTIPLIED);
            print_cell(PP_RGB565);
            harness_stop();
        }
        putchar('\n');
    }
}
