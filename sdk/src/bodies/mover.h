/* A body as it is being moved. Every move is along one axis and goes exactly as far as there is
 * room, so whatever is built of such moves never enters a wall or passes one. Not public. */
#ifndef PPI_MOVER_H
#define PPI_MOVER_H

#include "../tilemap/map.h"

#include <protoplay/bodies.h>

#define PPI_LARGEST_BODY PP_FIX(1000) /* and the greatest speed */
#define PPI_FARTHEST_BODY PP_FIX(31000)

enum { X, Y };

/* Each array is by axis. */
typedef struct ppi_mover {
    const ppi_map *map;
    const pp_tilemap *changes;
    pp_fixed low[2], size[2];
    int side[2], shift[2];
    bool drops_through, top_down;
    bool keeps_to_ground; /* it neither rises nor climbs */
    bool was_turned;      /* by a slope */
    pp_fixed steepest;    /* as height over width */
    const pp_platform *platforms;
    int platform_count;
    const pp_platform *pusher; /* which is not in its way; or NULL */
} ppi_mover;

/* How far a move can go, and what ends it. */
typedef struct ppi_contact {
    pp_fixed distance;
    int platform; /* from 1, or 0 */

    /* If a corner of the body meets a slope: the move along the other axis that would take it to
     * the slope's far end, and the slope's whole width and height. Otherwise all are 0. */
    pp_fixed aside, extent[2];
} ppi_contact;

static inline int ppi_mover_cell(const ppi_mover *m, int axis, pp_fixed place)
{
    return ppi_cell_of(pp_floor(place), m->side[axis], m->shift[axis]);
}

static inline int ppi_first_cell(const ppi_mover *m, int axis)
{
    return ppi_mover_cell(m, axis, m->low[axis]);
}

static inline int ppi_last_cell(const ppi_mover *m, int axis)
{
    return ppi_mover_cell(m, axis, m->low[axis] + m->size[axis] - 1);
}

static inline pp_rect ppi_box_of(const pp_body *body)
{
    const pp_fixed width = pp_clamp(body->size.x, 1, PPI_LARGEST_BODY);
    const pp_fixed height = pp_clamp(body->size.y, 1, PPI_LARGEST_BODY);
    return (pp_rect){pp_clamp(body->position.x, -PPI_FARTHEST_BODY, PPI_FARTHEST_BODY) - width / 2,
                     pp_clamp(body->position.y, -PPI_FARTHEST_BODY, PPI_FARTHEST_BODY) - height / 2,
                     width, height};
}

/* ---- room.c ---- */

/* How much of a move is free. It moves nothing. */
ppi_contact ppi_probe(const ppi_mover *m, int axis, pp_fixed distance);

bool ppi_is_in_wall(const ppi_mover *m);

/* ---- slopes.c ---- */

bool ppi_is_too_steep(const ppi_mover *m, const ppi_contact *contact);

/* Moves along an axis, and over or along the slopes in the way. Returns false if it was stopped. */
bool ppi_advance(ppi_mover *m, int axis, pp_fixed distance);

/* ---- move.c ---- */

ppi_mover ppi_mover_of(const pp_tilemap *map, const pp_body *body);
void ppi_place_body(const ppi_mover *m, pp_body *body);

/* ppi_advance for a move that is not the body's own, held to where a body may be. */
void ppi_shove(ppi_mover *m, int axis, int64_t distance);

/* ---- platforms.c ---- */

/* Has the platforms carry and push the body. Returns whether it is crushed. */
bool ppi_meet_platforms(ppi_mover *m, bool may_ride);

/* ---- ladders.c. Each returns whether the body is on a ladder. ---- */

/* Before the move, whose `speed` it changes. */
bool ppi_start_climbing(ppi_mover *m, const pp_body *body, pp_fixed speed[2]);
bool ppi_is_at_ladder(const ppi_mover *m);

#endif
