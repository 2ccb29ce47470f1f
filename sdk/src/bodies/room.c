/* How far a body can go along an axis. Only what it would newly enter can stop it, so it catches on
 * no seam. */
#include "mover.h"

static bool is_ladder_top(const ppi_mover *m, int column, int row)
{
    return ppi_traits_at(m->map, m->changes, column, row) & PPI_CLIMBABLE &&
           !(ppi_traits_at(m->map, m->changes, column, row - 1) & PPI_CLIMBABLE);
}

/* Whether a whole cell in a column or a row is in the body's way. */
static bool line_blocks(const ppi_mover *m, int axis, int line, ppi_solidity weakest)
{
    const bool ladders_hold = weakest == PPI_ONE_WAY && m->map->has_ladders && !m->top_down;
    const int last = ppi_last_cell(m, !axis);
    for (int i = ppi_first_cell(m, !axis); i <= last; i++) {
        const int column = axis == X ? line : i, row = axis == X ? i : line;
        if (ppi_solidity_at(m->map, m->changes, column, row) >= weakest ||
            (ladders_hold && is_ladder_top(m, column, row)))
            return true;
    }
    return false;
}

bool ppi_is_in_wall(const ppi_mover *m)
{
    const int last = ppi_last_cell(m, Y);
    for (int row = ppi_first_cell(m, Y); row <= last; row++)
        if (line_blocks(m, Y, row, PPI_LOW))
            return true;
    return ppi_touches_shape(m->map, m->changes,
                             (pp_rect){m->low[X], m->low[Y], m->size[X], m->size[Y]});
}

/* Until the probe ends, the contact's distance has no sign. */
typedef struct {
    const ppi_mover *m;
    int axis, direction;
    bool lands; /* one-way things stop it */
    ppi_contact contact;
} probe;

static void probe_cells(probe *p)
{
    const ppi_mover *m = p->m;
    const int axis = p->axis;
    const pp_fixed edge = m->low[axis] + (p->direction > 0 ? m->size[axis] - 1 : 0);
    const int last =
        ppi_mover_cell(m, axis, pp_saturate(edge + (int64_t)p->direction * p->contact.distance));
    for (int line = ppi_mover_cell(m, axis, edge); line != last;) {
        line += p->direction;
        if (line_blocks(m, axis, line, p->lands ? PPI_ONE_WAY : PPI_LOW)) {
            const pp_fixed start = PP_FIX(line * m->side[axis]);
            p->contact.distance =
                p->direction > 0 ? start - 1 - edge : edge - start - PP_FIX(m->side[axis]);
            return;
        }
    }
}

/* A point with x along the move and y across it. */
static pp_vec turned(const probe *p, pp_vec point)
{
    return p->axis == X ? (pp_vec){point.x * p->direction, point.y}
                        : (pp_vec){point.y * p->direction, point.x};
}

/* `box` is turned, and measured from the edge's cell. */
static void probe_edge(probe *p, const ppi_edge *edge, pp_rect box, bool needs_slope)
{
    pp_vec near = turned(p, edge->from), far = turned(p, edge->to);
    if (far.x < near.x) {
        const pp_vec swapped = near;
        near = far;
        far = swapped;
    }
    const pp_fixed front = box.x + box.width, low = box.y, high = box.y + box.height;
    if (pp_max(near.y, far.y) <= low || pp_min(near.y, far.y) >= high || far.x < front ||
        near.x - front > p->contact.distance)
        return;
    ppi_contact met = {.distance = near.x - front};
    if (near.x != far.x && (near.y <= low || near.y >= high)) {
        const pp_fixed corner = near.y <= low ? low : high;
        met.extent[p->axis] = far.x - near.x;
        met.extent[!p->axis] = pp_abs(far.y - near.y);
        met.aside = far.y - corner;
        met.distance += (pp_fixed)((int64_t)met.extent[p->axis] * pp_abs(corner - near.y) /
                                   met.extent[!p->axis]);
    }
    if (met.distance < 0 || (needs_slope && !met.aside))
        return;
    if (met.distance < p->contact.distance || (met.distance == p->contact.distance && !met.aside))
        p->contact = met;
}

static void probe_shape(void *user, const ppi_placed_shape *shape)
{
    probe *p = user;
    const ppi_mover *m = p->m;
    const bool is_one_way = shape->solidity == PPI_ONE_WAY;
    if (is_one_way && m->drops_through)
        return;
    const pp_fixed low[2] = {m->low[X] - shape->origin.x, m->low[Y] - shape->origin.y};
    const int axis = p->axis;
    const pp_rect box = {p->direction > 0 ? low[axis] : -low[axis] - m->size[axis], low[!axis],
                         m->size[axis], m->size[!axis]};
    for (const ppi_edge *edge = shape->edges; edge < shape->edges + shape->edge_count; edge++) {
        const pp_fixed normal[2] = {edge->to.y - edge->from.y, edge->from.x - edge->to.x};
        /* One that lies along the move counts too, since a shape may be just a line. */
        if (normal[axis] * p->direction <= 0 && (!is_one_way || normal[Y] < 0))
            probe_edge(p, edge, box, is_one_way && axis == X);
    }
}

static void probe_shapes(probe *p)
{
    const ppi_mover *m = p->m;
    pp_fixed low[2] = {m->low[X], m->low[Y]};
    pp_fixed high[2] = {low[X] + m->size[X] - 1, low[Y] + m->size[Y] - 1};
    pp_fixed *front = p->direction > 0 ? &high[p->axis] : &low[p->axis];
    *front = pp_saturate(*front + (int64_t)p->direction * p->contact.distance);
    ppi_visit_shapes(m->map, m->changes, ppi_cell_at(m->map, (pp_vec){low[X], low[Y]}),
                     ppi_cell_at(m->map, (pp_vec){high[X], high[Y]}), probe_shape, p);
}

static void probe_platforms(probe *p)
{
    const ppi_mover *m = p->m;
    const int axis = p->axis;
    for (int i = 0; i < m->platform_count; i++) {
        const pp_rect *box = &m->platforms[i].box;
        const int64_t low[2] = {box->x, box->y};
        const int64_t high[2] = {low[X] + box->width, low[Y] + box->height};
        if (box->width <= 0 || box->height <= 0 || (m->platforms[i].one_way && !p->lands) ||
            high[!axis] <= m->low[!axis] || low[!axis] >= m->low[!axis] + m->size[!axis])
            continue;
        const int64_t gap =
            p->direction > 0 ? low[axis] - m->low[axis] - m->size[axis] : m->low[axis] - high[axis];
        if (gap >= 0 && gap <= p->contact.distance && &m->platforms[i] != m->pusher)
            p->contact = (ppi_contact){.distance = (pp_fixed)gap, .platform = i + 1};
    }
}

ppi_contact ppi_probe(const ppi_mover *m, int axis, pp_fixed distance)
{
    probe p = {m,
               axis,
               distance > 0 ? 1 : -1,
               axis == Y && distance > 0 && !m->drops_through,
               {.distance = pp_abs(distance)}};
    probe_cells(&p);
    if (m->map->has_shapes)
        probe_shapes(&p);
    probe_platforms(&p);
    p.contact.distance *= p.direction;
    return p.contact;
}
