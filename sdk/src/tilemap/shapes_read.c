/* The shapes of tiles in a .tilemap file, and their edges as each flip puts them in a cell. */
#include "lattice.h"
#include "loader.h"

#define FARTHEST PP_FIX(PPI_MAX_TILE_SIDE)

static bool is_same(pp_vec a, pp_vec b) { return a.x == b.x && a.y == b.y; }

/* Repeated points are left out. */
static void add_shape(ppi_loader *in, int number, const pp_vec *points, int count)
{
    in->corner_count += count;
    if (number < 1 || !ppi_within_limit(in, in->corner_count, PPI_MAX_MAP_CORNERS,
                                        "corners in its tiles' shapes"))
        return;
    ppi_shape *shape = ppi_map_memory(in, sizeof *shape + (size_t)count * sizeof *points);
    if (!shape)
        return;
    for (int i = 0; i < count; i++)
        if (!is_same(points[i], points[(i + 1) % count]))
            shape->points[shape->count++] = points[i];
    shape->next = in->map->tiles[number].shapes;
    in->map->tiles[number].shapes = shape;
}

static void add_to_each(ppi_loader *in, const pp_vec *points, int count)
{
    for (int number = in->first_tile; number <= in->last_tile && !in->reader->failed; number++)
        if (number > 0 && number < in->map->tile_count && in->map->tiles[number].set)
            add_shape(in, number, points, count);
}

static pp_vec read_point(pp_reader *reader, pp_fixed least)
{
    const pp_fixed x = pp_read_fixed(reader, least, FARTHEST);
    return (pp_vec){x, pp_read_fixed(reader, least, FARTHEST)};
}

/* Over a range of tiles it is one slope, of which each has its part. */
void ppi_read_slope(ppi_loader *in)
{
    const pp_vec heights = read_point(in->reader, 0);
    const int64_t rise = heights.y - heights.x;
    const int count = in->last_tile - in->first_tile + 1;
    for (int i = 0; i < count && !in->reader->failed; i++) {
        const int number = in->first_tile + i;
        if (number < 1 || number >= in->map->tile_count || !in->map->tiles[number].set)
            continue;
        const pp_vec size = in->map->tiles[number].set->tile_size;
        const pp_fixed right = PP_FIX(size.x), bottom = PP_FIX(size.y);
        const pp_vec points[] = {{0, bottom - heights.x - (pp_fixed)(rise * i / count)},
                                 {right, bottom - heights.x - (pp_fixed)(rise * (i + 1) / count)},
                                 {right, bottom},
                                 {0, bottom}};
        add_shape(in, number, points, PP_COUNT(points));
    }
}

void ppi_read_box(ppi_loader *in)
{
    const pp_vec low = read_point(in->reader, -FARTHEST);
    const pp_vec high = pp_vec_add(low, read_point(in->reader, 0));
    const pp_vec points[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    add_to_each(in, points, PP_COUNT(points));
}

void ppi_read_polygon(ppi_loader *in)
{
    pp_vec points[PPI_MAX_SHAPE_POINTS];
    int count = 0;
    while ((count < 2 || pp_has_number(in->reader)) &&
           ppi_within_limit(in, count + 1, PPI_MAX_SHAPE_POINTS, "corners in a shape"))
        points[count++] = read_point(in->reader, -FARTHEST);
    add_to_each(in, points, count);
}

/* ---- Once all is read ---- */

static pp_vec corner_of(const ppi_shape *shape, int i)
{
    return shape->points[i < shape->count ? i : 0];
}

static bool runs_clockwise(const ppi_shape *shape)
{
    int64_t area = 0;
    for (int i = 0; i < shape->count; i++) {
        const pp_vec a = shape->points[i], b = corner_of(shape, i + 1);
        area += ((int64_t)a.x * b.y - (int64_t)b.x * a.y) / PPI_MAX_SHAPE_POINTS;
    }
    return area >= 0;
}

/* Such a shape has no one outside, so its edges must stop things from both sides. */
static bool crosses_itself(const ppi_shape *shape)
{
    for (int i = 0; i < shape->count; i++)
        for (int j = i + 2; j < shape->count - (i == 0); j++)
            if (pp_segments_meet(shape->points[i], shape->points[i + 1], shape->points[j],
                                 corner_of(shape, j + 1)))
                return true;
    return false;
}

static pp_fixed place_along(pp_fixed offset, int pixels, bool flips, int start, int length)
{
    const int64_t stretched = (int64_t)(flips ? PP_FIX(pixels) - offset : offset) * length / pixels;
    return pp_clamp(pp_saturate(stretched + (int64_t)start * PP_ONE), -FARTHEST, FARTHEST);
}

/* A shape goes where the tile's picture goes. */
static pp_vec place_point(ppi_map *map, int code, pp_rect place, pp_vec point)
{
    pp_vec size = map->tiles[code >> PPI_FLIP_BITS].set->tile_size;
    if (code & PPI_FLIP_DIAGONAL) {
        size = (pp_vec){size.y, size.x};
        point = (pp_vec){point.y, point.x};
    }
    point = (pp_vec){place_along(point.x, size.x, code & PPI_FLIP_X, place.x, place.width),
                     place_along(point.y, size.y, code & PPI_FLIP_Y, place.y, place.height)};
    const pp_angle turn = map->tiles[code >> PPI_FLIP_BITS].turn;
    if (turn) {
        const pp_vec middle = {(2 * place.x + place.width) * PP_HALF,
                               (2 * place.y + place.height) * PP_HALF};
        point = pp_vec_add(middle, pp_vec_rotate(pp_vec_sub(point, middle), turn));
        point = (pp_vec){pp_clamp(point.x, -FARTHEST, FARTHEST),
                         pp_clamp(point.y, -FARTHEST, FARTHEST)};
    }
    const pp_vec ahead = ppi_cell_at(map, (pp_vec){point.x - 1, point.y - 1});
    const pp_vec back = ppi_cell_at(map, point);
    map->shape_reach.x = pp_max(map->shape_reach.x, pp_max(ahead.x, -back.x));
    map->shape_reach.y = pp_max(map->shape_reach.y, pp_max(ahead.y, -back.y));
    return point;
}

static void place_edges(ppi_map *map, int code, ppi_edge *edges)
{
    const ppi_tile_type *type = &map->tiles[code >> PPI_FLIP_BITS];
    const pp_rect place = ppi_place_tile(map, code, code);
    const bool mirrors = (code ^ code >> 1 ^ code >> 2) & 1;
    int count = 0;
    for (const ppi_shape *shape = type->shapes; shape; shape = shape->next) {
        const bool reverses = runs_clockwise(shape) == mirrors;
        for (int i = 0; i < shape->count; i++) {
            const pp_vec a = place_point(map, code, place, shape->points[i]);
            const pp_vec b = place_point(map, code, place, corner_of(shape, i + 1));
            edges[count++] = reverses ? (ppi_edge){b, a} : (ppi_edge){a, b};
        }
    }
    for (int i = 0; count < type->edge_count; i++)
        edges[count++] = (ppi_edge){edges[i].to, edges[i].from};
}

/* Diamonds and hexagons stop things as shapes do. Ladders go by columns, which they do not form. */
static void give_cells_edges(ppi_loader *in)
{
    ppi_map *map = in->map;
    ppi_edge *edges = ppi_map_memory(in, PPI_MOST_CELL_CORNERS * sizeof *edges);
    const int count = edges ? ppi_cell_outline(map, edges) : 0;
    for (int number = 1; number < map->tile_count; number++) {
        ppi_tile_type *type = &map->tiles[number];
        if (type->shapes)
            continue;
        type->has_cells_edges = true;
        type->edges = edges;
        type->edge_count = type->outline_count = count;
    }
    map->has_shapes = true;
    map->has_ladders = false;
}

void ppi_finish_shapes(ppi_loader *in)
{
    ppi_map *map = in->map;
    if (map->orientation != PPI_ORTHOGONAL)
        give_cells_edges(in);
    for (int number = 1; number < map->tile_count; number++) {
        ppi_tile_type *type = &map->tiles[number];
        if (!type->shapes)
            continue;
        bool has_backs = false;
        for (const ppi_shape *shape = type->shapes; shape; shape = shape->next) {
            type->outline_count += shape->count;
            has_backs = has_backs || crosses_itself(shape);
        }
        type->edge_count = type->outline_count * (1 + has_backs);
        ppi_edge *edges =
            ppi_map_memory(in, (size_t)type->edge_count * (PPI_FLIPS + 1) * sizeof *edges);
        for (int flips = 0; edges && flips <= PPI_FLIPS; flips++)
            place_edges(map, number << PPI_FLIP_BITS | flips, edges + flips * type->edge_count);
        type->edges = edges;
        map->has_shapes = true;
    }
}
