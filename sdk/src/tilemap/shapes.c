/* Finding the shapes in a part of a map, and what overlaps them. The tests are exact. */
#include "lattice.h"

static void visit_cell(const ppi_map *map, const pp_tilemap *changes, pp_vec cell,
                       ppi_shape_visitor *visit, void *user)
{
    const pp_vec corner = ppi_cell_corner(map, cell);
    for (int i = map->layer_count - 1; i >= 0; i--) {
        const int code = map->layers[i].cells ? ppi_code_at(map, changes, i, cell.x, cell.y) : 0;
        const ppi_tile_type *type = &map->tiles[code >> PPI_FLIP_BITS];
        if (!ppi_is_shaped(type))
            continue;
        const int flips = type->has_cells_edges ? 0 : code & PPI_FLIPS;
        const ppi_placed_shape shape = {
            type->edges + flips * type->edge_count,
            type->edge_count,
            type->outline_count,
            i,
            ppi_solidity_in(map, &map->layers[i], code >> PPI_FLIP_BITS),
            cell,
            {PP_FIX(corner.x), PP_FIX(corner.y)}};
        if (shape.solidity != PPI_OPEN)
            visit(user, &shape);
    }
}

void ppi_visit_shapes(const ppi_map *map, const pp_tilemap *changes, pp_vec first, pp_vec last,
                      ppi_shape_visitor *visit, void *user)
{
    const pp_vec reach = map->shape_reach, side = map->cell_size;
    const ppi_box spots = ppi_spots_under(
        map, (ppi_box){(first.x - reach.x) * side.x, (first.y - reach.y) * side.y,
                       (last.x + reach.x + 1) * side.x, (last.y + reach.y + 1) * side.y});
    pp_vec cell;
    for (int y = spots.top; y < spots.bottom; y++)
        for (int x = spots.left; x < spots.right; x++)
            if (ppi_cell_on_spot(map, x, y, &cell) &&
                ppi_shape_solidity(ppi_traits_at(map, changes, cell.x, cell.y)) != PPI_OPEN)
                visit_cell(map, changes, cell, visit, user);
}

/* An edge crosses a box if their bounds overlap and it has corners of the box on both sides. If
 * none does, the box is all inside or all outside, and the edges to the right of its middle say
 * which. */
bool ppi_shape_overlaps(const ppi_placed_shape *shape, pp_rect box)
{
    const int64_t left = (int64_t)box.x - shape->origin.x, right = left + box.width;
    const int64_t top = (int64_t)box.y - shape->origin.y, bottom = top + box.height;
    int windings = 0;
    for (int i = 0; i < shape->outline_count; i++) {
        const pp_vec a = shape->edges[i].from, b = shape->edges[i].to;
        if (pp_max(a.y, b.y) <= top || pp_min(a.y, b.y) >= bottom || pp_max(a.x, b.x) <= left)
            continue;
        const int64_t across = b.x - a.x, down = b.y - a.y;
        const int64_t middle = down * (left + right - 2 * a.x) - across * (top + bottom - 2 * a.y);
        const int64_t spread =
            (int64_t)pp_abs(b.y - a.y) * box.width + (int64_t)pp_abs(b.x - a.x) * box.height;
        if (pp_min(a.x, b.x) < right && middle < spread && middle > -spread)
            return true;
        if ((2 * a.y <= top + bottom) != (2 * b.y <= top + bottom) && (middle < 0) == (down > 0))
            windings += down > 0 ? 1 : -1;
    }
    return windings != 0;
}

typedef struct {
    pp_rect box;
    bool touches;
} touch;

static void note_touch(void *user, const ppi_placed_shape *shape)
{
    touch *t = user;
    t->touches = t->touches || (shape->solidity >= PPI_LOW && ppi_shape_overlaps(shape, t->box));
}

bool ppi_touches_shape(const ppi_map *map, const pp_tilemap *changes, pp_rect box)
{
    if (!map->has_shapes)
        return false;
    const pp_vec corner = {box.x, box.y};
    const pp_vec last = pp_vec_add(corner, (pp_vec){box.width - 1, box.height - 1});
    touch t = {box, false};
    ppi_visit_shapes(map, changes, ppi_cell_at(map, corner), ppi_cell_at(map, last), note_touch,
                     &t);
    return t.touches;
}

bool pp_touches_solid(const pp_tilemap *map, pp_rect box)
{
    const ppi_map *file = ppi_map_of(map);
    const pp_rect cells = ppi_cells_under(file, box);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (ppi_solidity_at(file, map, x, y) >= PPI_LOW)
                return true;
    return ppi_touches_shape(file, map,
                             (pp_rect){box.x, box.y, pp_max(box.width, 1), pp_max(box.height, 1)});
}
