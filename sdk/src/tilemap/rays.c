/* A ray visits each cell that its line passes through, by exact comparisons and with no division
 * until it hits. Exactly through a corner it takes whichever side is open. So it never slips
 * between two tiles, and one that only grazes a tile passes it in both directions. */
#include "../maths/wide.h"
#include "map.h"

/* The ray along one axis. */
typedef struct {
    pp_fixed from;
    int64_t delta, side;
    int cell, direction, cells_left;
} track;

static track track_of(pp_fixed from, pp_fixed to, int side, int first, int last)
{
    return (track){from,  (int64_t)to - from, PP_FIX(side),
                   first, to > from ? 1 : -1, pp_abs(last - first)};
}

static int64_t length_of(const track *t) { return t->delta * t->direction; }

/* The line by which it leaves its cell. */
static int64_t exit_of(const track *t) { return (t->cell + (t->direction > 0)) * t->side; }

static int64_t distance_to_exit(const track *t) { return (exit_of(t) - t->from) * t->direction; }

static pp_fixed inside_cell(const track *t, int64_t place)
{
    return pp_clamp(pp_saturate(place), pp_saturate(t->cell * t->side),
                    pp_saturate((t->cell + 1) * t->side - 1));
}

/* Where the ray is along `other` as it leaves its cell along `crossing`. */
static pp_fixed place_at_exit(const track *crossing, const track *other)
{
    const uint64_t part = (uint64_t)distance_to_exit(crossing) * (uint64_t)length_of(other) /
                          (uint64_t)length_of(crossing);
    return inside_cell(other, other->from + (int64_t)part * other->direction);
}

static pp_ray_hit hit_in(const ppi_map *map, const pp_tilemap *changes, pp_vec cell,
                         pp_vec position, pp_vec normal)
{
    pp_ray_hit hit = {.hit = true, .position = position, .normal = normal};
    const bool is_solid = ppi_solidity_at(map, changes, cell.x, cell.y) == PPI_SOLID;
    for (int layer = map->layer_count - 1; layer >= 0; layer--) {
        hit.tile = ppi_describe_tile(map, changes, layer, cell);
        if ((is_solid ? hit.tile.solid : hit.tile.one_way) && !map->tiles[hit.tile.number].shapes)
            break;
    }
    return hit;
}

static bool stops(ppi_solidity met, int direction_y)
{
    return met == PPI_SOLID || (met == PPI_ONE_WAY && direction_y > 0);
}

static bool goes_sideways(const ppi_map *map, const pp_tilemap *changes, const track *x,
                          const track *y, int64_t lead)
{
    if (x->cells_left == 0 || y->cells_left == 0)
        return x->cells_left > 0;
    if (lead != 0)
        return lead < 0;
    return ppi_solidity_at(map, changes, x->cell + x->direction, y->cell) != PPI_SOLID ||
           stops(ppi_solidity_at(map, changes, x->cell, y->cell + y->direction), y->direction);
}

static pp_ray_hit cast_at_cells(const ppi_map *file, const pp_tilemap *map, pp_vec from, pp_vec to)
{
    const pp_vec first = ppi_cell_at(file, from), last = ppi_cell_at(file, to);
    if (ppi_solidity_at(file, map, first.x, first.y) == PPI_SOLID)
        return hit_in(file, map, first, from, (pp_vec){0, 0});

    track x = track_of(from.x, to.x, file->cell_size.x, first.x, last.x);
    track y = track_of(from.y, to.y, file->cell_size.y, first.y, last.y);
    const int64_t per_column = x.side * length_of(&y), per_row = y.side * length_of(&x);
    /* Above zero, the next row is nearer than the next column. */
    int64_t lead = distance_to_exit(&x) * length_of(&y) - distance_to_exit(&y) * length_of(&x);
    while (x.cells_left > 0 || y.cells_left > 0) {
        if (goes_sideways(file, map, &x, &y, lead)) {
            const pp_vec next = {x.cell + x.direction, y.cell};
            if (ppi_solidity_at(file, map, next.x, next.y) == PPI_SOLID)
                return hit_in(file, map, next,
                              (pp_vec){inside_cell(&x, exit_of(&x)), place_at_exit(&x, &y)},
                              (pp_vec){-x.direction, 0});
            x.cell = next.x;
            x.cells_left--;
            lead += y.cells_left > 0 ? per_column : 0;
        } else {
            const pp_vec next = {x.cell, y.cell + y.direction};
            if (stops(ppi_solidity_at(file, map, next.x, next.y), y.direction))
                return hit_in(file, map, next,
                              (pp_vec){place_at_exit(&y, &x), inside_cell(&y, exit_of(&y))},
                              (pp_vec){0, -y.direction});
            y.cell = next.y;
            y.cells_left--;
            lead -= x.cells_left > 0 ? per_row : 0;
        }
    }
    return (pp_ray_hit){.position = to, .tile = {.kind = "", .layer = -1}};
}

/* ---- Shapes ---- */

enum { PART_BITS = 30, WHOLE_WAY = 1 << PART_BITS };

typedef struct {
    const ppi_map *map;
    const pp_tilemap *changes;
    pp_vec from, to;
    int64_t nearest; /* the part of the way at which `hit` is */
    pp_ray_hit hit;
} ray;

/* Above zero if the point is in front of the edge. */
static int64_t height_over(const ppi_edge *edge, pp_vec origin, pp_vec point)
{
    return (edge->to.y - edge->from.y) * ((int64_t)point.x - origin.x - edge->from.x) -
           (edge->to.x - edge->from.x) * ((int64_t)point.y - origin.y - edge->from.y);
}

static int side_of(const ray *r, pp_vec origin, pp_vec corner)
{
    const pp_vec point = pp_vec_add(origin, corner);
    return ppi_wide_sign(
        ppi_wide_sub(ppi_wide_product((int64_t)r->to.x - r->from.x, (int64_t)point.y - r->from.y),
                     ppi_wide_product((int64_t)r->to.y - r->from.y, (int64_t)point.x - r->from.x)));
}

static pp_vec point_at(const ray *r, int64_t part)
{
    return (pp_vec){(pp_fixed)(r->from.x + ((int64_t)r->to.x - r->from.x) * part / WHOLE_WAY),
                    (pp_fixed)(r->from.y + ((int64_t)r->to.y - r->from.y) * part / WHOLE_WAY)};
}

static void note_hit(ray *r, const ppi_placed_shape *shape, pp_vec position, pp_vec normal)
{
    r->hit = (pp_ray_hit){true, position, normal,
                          ppi_describe_tile(r->map, r->changes, shape->layer, shape->cell)};
}

static void cast_at_edge(ray *r, const ppi_placed_shape *shape, const ppi_edge *edge)
{
    int64_t before = height_over(edge, shape->origin, r->from);
    int64_t drop = before - height_over(edge, shape->origin, r->to);
    if (before < 0 || drop <= before ||
        side_of(r, shape->origin, edge->from) * side_of(r, shape->origin, edge->to) > 0)
        return;
    for (; drop >> 32; drop >>= 1)
        before >>= 1;
    int64_t part = before * WHOLE_WAY / drop;
    if (part >= r->nearest)
        return;
    r->nearest = part;
    /* A point is the smallest box, so all of that must be clear for another ray to start there. */
    const int64_t clear = pp_abs(edge->to.x - edge->from.x) + pp_abs(edge->to.y - edge->from.y);
    for (int64_t back = 1; part > 0 && height_over(edge, shape->origin, point_at(r, part)) < clear;
         back *= 2)
        part = part > back ? part - back : 0;
    note_hit(r, shape, point_at(r, part),
             (pp_vec){pp_sign(edge->to.y - edge->from.y), pp_sign(edge->from.x - edge->to.x)});
}

static void cast_at_shape(void *user, const ppi_placed_shape *shape)
{
    ray *r = user;
    if (shape->solidity == PPI_SOLID &&
        ppi_shape_overlaps(shape, (pp_rect){r->from.x, r->from.y, 1, 1})) {
        r->nearest = 0;
        note_hit(r, shape, r->from, (pp_vec){0, 0});
    }
    for (const ppi_edge *edge = shape->edges; edge < shape->edges + shape->edge_count; edge++)
        if (shape->solidity == PPI_SOLID ||
            (shape->solidity == PPI_ONE_WAY && edge->to.x > edge->from.x))
            cast_at_edge(r, shape, edge);
}

pp_ray_hit pp_cast_ray(const pp_tilemap *map, pp_vec from, pp_vec to)
{
    const ppi_map *file = ppi_map_of(map);
    const pp_ray_hit hit = cast_at_cells(file, map, from, to);
    if (!file->has_shapes)
        return hit;
    /* The way to that hit is looked at in pieces of a cell or two. */
    ray r = {file, map, from, hit.position, WHOLE_WAY + 1, hit};
    const pp_vec start = ppi_cell_at(file, from), end = ppi_cell_at(file, r.to);
    int64_t piece = WHOLE_WAY;
    for (int cells = pp_max(pp_abs(end.x - start.x), pp_abs(end.y - start.y)); cells > 1;
         cells /= 2)
        piece /= 2;
    for (int64_t part = 0; part < WHOLE_WAY && part <= r.nearest; part += piece) {
        const pp_vec a = point_at(&r, part), b = point_at(&r, part + piece), hair = {1, 1};
        const pp_vec low = {pp_min(a.x, b.x), pp_min(a.y, b.y)};
        const pp_vec high = {pp_max(a.x, b.x), pp_max(a.y, b.y)};
        ppi_visit_shapes(file, map, ppi_cell_at(file, pp_vec_sub(low, hair)),
                         ppi_cell_at(file, pp_vec_add(high, hair)), cast_at_shape, &r);
    }
    return r.hit;
}
