/* The built-in textures. Each is white, and a function from a point to its alpha, with x and y from
 * -PP_ONE to PP_ONE. Those that have a direction point right, as face_travel expects. */
#include "../core/spelling.h"
#include "quick_maths.h"
#include "texture.h"

#include <protoplay/effect.h>

#include <stdlib.h>

typedef pp_fixed shape(pp_vec point);

static pp_fixed held(pp_fixed value) { return pp_clamp(value, 0, PP_ONE); }
static pp_fixed squared(pp_fixed value) { return pp_mul(value, value); }
static pp_fixed length(pp_vec point) { return ppi_length_along(point, ppi_unit(point)); }

/* The alpha at a depth inside a sharp edge. */
static pp_fixed edge(pp_fixed depth) { return held(depth * (PPI_BUILT_IN_SIDE / 2) + PP_HALF); }

/* 1 at the centre, falling smoothly to 0 at a distance of 1 / `narrowness`. */
static pp_fixed glow(pp_fixed x, pp_fixed y, pp_fixed narrowness)
{
    return squared(held(PP_ONE - pp_mul(squared(x) + squared(y), squared(narrowness))));
}

/* Turns a point back into the sector around the right, of `count` about the centre, upper half. */
static pp_vec folded(pp_vec point, int count)
{
    const pp_angle sector = PP_ONE / count;
    const int index = ((pp_atan2(point.y, point.x) + sector / 2) & (PP_ONE - 1)) * count >> 16;
    point = ppi_turned(point, ppi_heading(-index * sector));
    return (pp_vec){point.x, pp_abs(point.y)};
}

static pp_fixed dot(pp_vec p) { return glow(p.x, p.y, PP_ONE); }
static pp_fixed disc(pp_vec p) { return edge(PP_FIX(0.985) - length(p)); }
static pp_fixed square(pp_vec p) { return edge(PP_ONE - pp_max(pp_abs(p.x), pp_abs(p.y))); }

static pp_fixed ring(pp_vec p)
{
    const pp_fixed outside = length(p) - PP_FIX(0.9);
    return outside > 0 ? glow(outside, 0, PP_FIX(10)) : squared(held(PP_ONE + outside * 4));
}

/* A hot core in a faint halo. */
static pp_fixed spark(pp_vec p)
{
    return held(glow(p.x, p.y, PP_FIX(1.6)) * 5 / 4 + glow(p.x, p.y, PP_ONE) / 3);
}

static pp_fixed star(pp_vec p)
{
    const pp_vec q = folded((pp_vec){-p.y, p.x}, 5);
    return edge(pp_mul(PP_ONE - q.x, PP_FIX(0.39)) - pp_mul(q.y, PP_FIX(0.92)));
}

/* Overlapping puffs: x, y and narrowness, in hundredths. */
static pp_fixed smoke(pp_vec p)
{
    static const int16_t puffs[][3] = {{0, 0, 125},    {-38, -24, 190}, {12, -48, 215},
                                       {48, -12, 210}, {32, 40, 215},   {-18, 44, 200},
                                       {-54, 18, 250}};
    pp_fixed clear = PP_ONE;
    for (int i = 0; i < PP_COUNT(puffs); i++) {
        const pp_fixed puff =
            glow(p.x - puffs[i][0] * 655, p.y - puffs[i][1] * 655, puffs[i][2] * 655);
        clear = pp_mul(clear, PP_ONE - puff * 3 / 4);
    }
    return PP_ONE - clear;
}

/* The depth inside a twig that leaves a flake's arm at 60 degrees. */
static pp_fixed twig(pp_vec p, pp_fixed root, pp_fixed reach)
{
    const pp_vec q = ppi_turned((pp_vec){p.x - root, p.y}, (pp_vec){PP_HALF, PP_FIX(-0.866)});
    return pp_min(PP_FIX(0.07) - pp_abs(q.y), reach - q.x);
}

static pp_fixed flake(pp_vec p)
{
    const pp_vec q = folded((pp_vec){p.y, p.x}, 6);
    const pp_fixed arm = pp_min(PP_FIX(0.085) - q.y, PP_FIX(0.98) - q.x);
    return edge(pp_max(pp_max(arm, PP_FIX(0.24) - q.x), twig(q, PP_FIX(0.55), PP_FIX(0.33))));
}

static pp_fixed arrow(pp_vec p)
{
    const pp_fixed head = pp_min(p.x, pp_mul(PP_ONE - p.x, PP_FIX(0.6)) - pp_abs(p.y) * 4 / 5);
    return edge(pp_max(head, pp_min(PP_FIX(0.25) - pp_abs(p.y), PP_HALF - p.x)));
}

/* A soft drop that narrows to a tip. */
static pp_fixed flame(pp_vec p)
{
    const pp_fixed along = p.x + PP_FIX(0.35);
    if (along < 0)
        return glow(along, p.y, PP_FIX(1.54));
    const pp_fixed share = pp_mul(along, PP_FIX(0.74));
    return glow(pp_mul(share, PP_FIX(0.65)), pp_mul(p.y, PP_ONE + 3 * squared(share)),
                PP_FIX(1.54));
}

/* Four thin rays. */
static pp_fixed glint(pp_vec p)
{
    const pp_fixed along = pp_max(pp_abs(p.x), pp_abs(p.y)),
                   across = pp_min(pp_abs(p.x), pp_abs(p.y));
    const pp_fixed ray = held(PP_ONE - squared(along) - pp_mul(across, PP_FIX(4) + 10 * along));
    return held(ray + glow(p.x, p.y, PP_FIX(2.6)) + glow(p.x, p.y, PP_FIX(1.3)) / 5);
}

const char *const pp_particle_textures[] = {"dot",   "disc",   "ring",  "spark", "star",  "smoke",
                                            "flake", "square", "arrow", "flame", "glint", NULL};
static shape *const shapes[] = {dot,   disc,   ring,  spark, star, smoke,
                                flake, square, arrow, flame, glint};

bool ppi_built_in_is_round(int index) { return index <= 3; }

int ppi_find_built_in(const char *name)
{
    for (int i = 0; pp_particle_textures[i]; i++) {
        const char *rest = ppi_skip_prefix(name, pp_particle_textures[i]);
        if (rest && !*rest)
            return i;
    }
    return -1;
}

ppi_raster ppi_built_in_raster(int index)
{
    enum { SIDE = PPI_BUILT_IN_SIDE, HALF_PIXEL = PP_ONE / SIDE };
    uint32_t *pixels = malloc(sizeof *pixels * SIDE * SIDE);
    for (int i = 0; pixels && i < SIDE * SIDE; i++) {
        const pp_vec point = {(i % SIDE * 2 + 1) * HALF_PIXEL - PP_ONE,
                              (i / SIDE * 2 + 1) * HALF_PIXEL - PP_ONE};
        pixels[i] = (uint32_t)pp_round(shapes[index](point) * 255) * 0x01010101;
    }
    return (ppi_raster){pixels, SIDE, SIDE};
}
