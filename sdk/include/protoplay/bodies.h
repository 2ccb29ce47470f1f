/* Bodies among moving platforms, and against each other. tilemap.h has pp_body itself, and
 * docs/movement.md is the manual. Positions and boxes are pp_fixed pixels. */
#ifndef PROTOPLAY_BODIES_H
#define PROTOPLAY_BODIES_H

#include "tilemap.h"

PPI_BEGIN_C

/* ---- Moving platforms ---- */

/* A box that stops bodies and that nothing stops: a lift, a piston, a door. Plain data. One without
 * size is not there. */
typedef struct pp_platform {
    pp_rect box;
    pp_vec moved; /* in this tick, up to 1,000 pixels each way */
    bool one_way; /* it only holds what comes from above, and crushes nothing */

    uint8_t unused[3]; /* in place of padding, which would spoil a state's hash */
} pp_platform;

/* Takes a platform's middle to a place. Call it once in every tick, also for one that rests, and
 * before the bodies move. */
void pp_move_platform(pp_platform *platform, pp_vec middle);

/* As pp_move_body, with platforms as walls too. First they carry it if it stands on one, and push
 * it if it is in their way. If there is no room for that it is `crushed`, and stays out of the
 * tiles. */
bool pp_move_body_among(const pp_tilemap *map, pp_body *body, const pp_platform *platforms,
                        int count);

/* ---- Against each other ---- */

/* The bodies of an array. `stride` is the bytes from each to the next, or 0 if it has only bodies.
 */
typedef struct pp_bodies {
    const pp_body *first;
    int count;
    size_t stride;
} pp_bodies;

/* Those in a member of each of an array's first structs: PP_BODIES(s->shots, body, s->shot_count)
 */
#define PP_BODIES(array, member, count) ppi_bodies(&(array)[0].member, count, sizeof((array)[0]))

/* What that macro calls. */
static inline pp_bodies ppi_bodies(const pp_body *first, int count, size_t stride)
{
    const pp_bodies bodies = {first, count, stride};
    return bodies;
}

/* Two indexes. */
typedef struct pp_overlap {
    int a, b;
} pp_overlap;

/* Finds each body of `a` that overlaps one of `b`, without trying every pair. Lists the first
 * `capacity` pairs in the order of `a`, and returns how many it listed. With the same bodies twice,
 * each pair comes once. A body whose size is all zero is left out, as for a free slot. */
int pp_find_overlaps(pp_bodies a, pp_bodies b, pp_overlap *overlaps, int capacity);

/* Pushes two bodies that overlap apart by the shortest way: half each, or all that a wall keeps the
 * other from. Their velocities stay. Returns the way that `a` went as -1, 0 or 1 each, so (0, -1)
 * is `a` on top of `b`; or (0, 0) if they did not overlap. */
pp_vec pp_separate_bodies(const pp_tilemap *map, pp_body *a, pp_body *b);

PPI_END_C

#endif
