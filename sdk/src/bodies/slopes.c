/* Going over slopes and along them. */
#include "mover.h"

/* Shapes are drawn by hand, and seldom join exactly. A walker minds no step as low as this. */
#define LIP PP_ONE

enum { MOST_SLOPES = 32 }; /* in one step */

static pp_fixed travel(ppi_mover *m, int axis, pp_fixed distance)
{
    const pp_fixed moved = ppi_probe(m, axis, distance).distance;
    m->low[axis] += moved;
    return moved;
}

bool ppi_is_too_steep(const ppi_mover *m, const ppi_contact *contact)
{
    return (int64_t)contact->extent[Y] * PP_ONE > (int64_t)contact->extent[X] * m->steepest;
}

/* By how much a slope rises or falls over a distance, rounded up. */
static pp_fixed rise_over(const ppi_contact *slope, pp_fixed distance)
{
    if (!slope->aside)
        return 0;
    return pp_saturate((int64_t)pp_abs(distance) * slope->extent[Y] / slope->extent[X] + 1);
}

/* Up, across and down again. Returns how far across it came. */
static pp_fixed step_over(ppi_mover *m, pp_fixed height, pp_fixed distance)
{
    const pp_fixed raised = travel(m, Y, -height), moved = travel(m, X, distance);
    if (moved == 0)
        m->low[Y] -= raised;
    else
        travel(m, Y, -raised);
    return moved;
}

/* Keeps the part of a move that lies along the slope. Returns false if that gets it nowhere. */
static bool glide(ppi_mover *m, int axis, pp_fixed distance, const ppi_contact *slope)
{
    int64_t ahead = slope->extent[axis], across = slope->extent[!axis];
    for (; (ahead | across) >> 16; across >>= 1)
        ahead >>= 1;
    const int64_t part = pp_abs(distance) * ahead * across / (ahead * ahead + across * across) + 1;
    const pp_fixed aside =
        travel(m, !axis, pp_sign(slope->aside) * pp_min(pp_saturate(part), pp_abs(slope->aside)));
    if (travel(m, axis, distance) != 0)
        return true;
    m->low[!axis] -= aside;
    return false;
}

static bool is_floor(const ppi_mover *m, int axis, const ppi_contact *met)
{
    return axis == X && met->aside < 0 && !m->top_down && !ppi_is_too_steep(m, met);
}

/* From the side a steep slope is a wall, and from above or below a gentle one is. */
static bool turns_aside(const ppi_mover *m, int axis, const ppi_contact *met)
{
    if (!met->aside || m->top_down)
        return met->aside != 0;
    return ppi_is_too_steep(m, met) == (axis == Y);
}

static bool go(ppi_mover *m, int axis, pp_fixed distance, bool is_walking)
{
    for (int i = 0; i < MOST_SLOPES; i++) {
        const ppi_contact met = ppi_probe(m, axis, distance);
        m->low[axis] += met.distance;
        distance -= met.distance;
        if (distance == 0)
            return true;
        pp_fixed moved = 0;
        if (is_floor(m, axis, &met))
            moved = step_over(m, pp_min(rise_over(&met, distance), -met.aside), distance);
        else if (is_walking && !met.aside)
            moved = step_over(m, LIP, distance);
        else if (turns_aside(m, axis, &met) && glide(m, axis, distance, &met))
            return m->was_turned = true;
        if (moved == 0)
            return false;
        m->was_turned = true;
        distance -= moved;
    }
    return distance == 0;
}

/* After a step it goes down as far as the slope that it left, or the one that it comes to,
 * explains. So it follows a hill, and still falls off a ledge. */
static void keep_to_ground(ppi_mover *m, const ppi_contact *left, pp_fixed step)
{
    const pp_fixed deepest = pp_min(pp_mul(pp_abs(step), m->steepest), PPI_LARGEST_BODY) + LIP + 1;
    const ppi_contact below = ppi_probe(m, Y, deepest);
    if (below.distance < deepest && !ppi_is_too_steep(m, &below) &&
        below.distance - LIP <= pp_max(rise_over(left, step), rise_over(&below, step)))
        m->low[Y] += below.distance;
}

bool ppi_advance(ppi_mover *m, int axis, pp_fixed distance)
{
    if (axis == Y || !m->map->has_shapes || !m->keeps_to_ground)
        return go(m, axis, distance, false);
    /* Steps are short, so that none passes over a whole slope. */
    while (distance != 0) {
        const ppi_contact ground = ppi_probe(m, Y, 1);
        if (ground.distance != 0 || ppi_is_too_steep(m, &ground))
            return go(m, X, distance, false);
        const pp_fixed step = pp_clamp(distance, -2 * LIP, 2 * LIP), start = m->low[X];
        const bool is_free = go(m, X, step, true);
        keep_to_ground(m, &ground, m->low[X] - start);
        if (!is_free)
            return false;
        distance -= step;
    }
    return true;
}
