#include "lattice.h"

static pp_vec swapped_if(bool swaps, pp_vec v) { return swaps ? (pp_vec){v.y, v.x} : v; }

/* Tiled drops the odd pixel of a staggered or hexagonal cell. */
void ppi_lay_lattice(ppi_map *map, int side_length)
{
    if (map->orientation == PPI_ISOMETRIC) {
        map->double_step = map->cell_size;
        return;
    }
    const pp_vec cell = swapped_if(map->shifts_columns, map->cell_size);
    const int width = pp_max(cell.x & ~1, 2), height = pp_max(cell.y & ~1, 2);
    const int side = pp_min(side_length, height), slant = (height - side) / 2;
    map->double_step = swapped_if(map->shifts_columns, (pp_vec){width, 2 * (slant + side)});
    map->cell_size = swapped_if(map->shifts_columns, (pp_vec){width, 2 * slant + side});
}

/* What the two coordinates of a cell's spot add up to: 0 for an even number, and 1 for an odd. */
static int parity_of(const ppi_map *map)
{
    return map->orientation == PPI_ISOMETRIC ? (map->size.y - 1) & 1 : map->shifts_even;
}

static pp_vec spot_of(const ppi_map *map, pp_vec cell)
{
    if (map->orientation == PPI_ISOMETRIC)
        return (pp_vec){cell.x - cell.y + map->size.y - 1, cell.x + cell.y};
    cell = swapped_if(map->shifts_columns, cell);
    cell.x = 2 * cell.x + ((cell.y + map->shifts_even) & 1);
    return swapped_if(map->shifts_columns, cell);
}

static pp_vec cell_of(const ppi_map *map, pp_vec spot)
{
    if (map->orientation == PPI_ISOMETRIC) {
        const int column = (spot.x + spot.y - map->size.y + 1) >> 1;
        return (pp_vec){column, spot.y - column};
    }
    return map->shifts_columns ? (pp_vec){spot.x, spot.y >> 1} : (pp_vec){spot.x >> 1, spot.y};
}

bool ppi_cell_on_spot(const ppi_map *map, int across, int down, pp_vec *cell)
{
    *cell = (pp_vec){across, down};
    if (map->orientation != PPI_ORTHOGONAL) {
        if (((across + down) & 1) != parity_of(map))
            return false;
        *cell = cell_of(map, *cell);
    }
    return ppi_is_on_map(map, cell->x, cell->y);
}

static int divide_down(int64_t number, int64_t divisor)
{
    return (int)(number >= 0 ? number / divisor : ~(~number / divisor));
}

ppi_box ppi_spots_under(const ppi_map *map, ppi_box pixels)
{
    const pp_vec box = map->cell_size, size = map->size;
    if (map->orientation == PPI_ORTHOGONAL)
        return ppi_box_within(&(ppi_box){0, 0, size.x, size.y},
                              ppi_cell_of(pixels.left, box.x, map->cell_shift.x),
                              ppi_cell_of(pixels.top, box.y, map->cell_shift.y),
                              ppi_cell_of(pixels.right - 1, box.x, map->cell_shift.x) + 1,
                              ppi_cell_of(pixels.bottom - 1, box.y, map->cell_shift.y) + 1);
    const pp_vec step = map->double_step;
    const int most = 2 * (size.x + size.y);
    return ppi_box_within(&(ppi_box){0, 0, most, most},
                          ppi_cell_of(2 * (pixels.left - box.x), step.x, -1),
                          ppi_cell_of(2 * (pixels.top - box.y), step.y, -1),
                          ppi_cell_of(2 * pixels.right, step.x, -1) + 1,
                          ppi_cell_of(2 * pixels.bottom, step.y, -1) + 1);
}

pp_vec ppi_cell_corner(const ppi_map *map, pp_vec cell)
{
    if (map->orientation == PPI_ORTHOGONAL)
        return (pp_vec){cell.x * map->cell_size.x, cell.y * map->cell_size.y};
    const pp_vec spot = spot_of(map, cell);
    return (pp_vec){spot.x * map->double_step.x >> 1, (spot.y * map->double_step.y + 1) >> 1};
}

int ppi_cell_outline(const ppi_map *map, ppi_edge edges[PPI_MOST_CELL_CORNERS])
{
    const bool swaps = map->shifts_columns;
    const pp_vec box = swapped_if(swaps, map->cell_size);
    const pp_fixed width = PP_FIX(box.x), height = PP_FIX(box.y);
    const pp_fixed slant = height - swapped_if(swaps, map->double_step).y * PP_HALF;
    const pp_vec corners[PPI_MOST_CELL_CORNERS] = {{width / 2, 0},          {width, slant},
                                                   {width, height - slant}, {width / 2, height},
                                                   {0, height - slant},     {0, slant}};
    int count = 0;
    for (int i = 0; i < PPI_MOST_CELL_CORNERS; i++) {
        const pp_vec a = swapped_if(swaps, corners[i]);
        const pp_vec b = swapped_if(swaps, corners[(i + 1) % PPI_MOST_CELL_CORNERS]);
        if (a.x != b.x || a.y != b.y)
            edges[count++] = swaps ? (ppi_edge){b, a} : (ppi_edge){a, b};
    }
    return count;
}

pp_vec ppi_picture_size(const ppi_map *map, pp_vec size)
{
    if (map->orientation == PPI_ORTHOGONAL)
        return (pp_vec){size.x * map->cell_size.x, size.y * map->cell_size.y};
    if (map->orientation == PPI_ISOMETRIC)
        return (pp_vec){(size.x + size.y) * map->cell_size.x / 2,
                        (size.x + size.y) * map->cell_size.y / 2};
    const bool swaps = map->shifts_columns;
    const pp_vec box = swapped_if(swaps, map->cell_size), lines = swapped_if(swaps, size);
    const int step = swapped_if(swaps, map->double_step).y / 2;
    return swapped_if(swaps, (pp_vec){lines.x * box.x + (lines.y > 1 ? box.x / 2 : 0),
                                      (lines.y - 1) * step + box.y});
}

/* A row of spots starts with a band in which its cells' tips lie between those of the row above.
 * It works in pp_fixed half pixels, with the axes swapped if columns are what is shifted. */
static pp_vec spot_at(const ppi_map *map, pp_vec position)
{
    const bool swaps = map->shifts_columns;
    const pp_vec at = swapped_if(swaps, position), step = swapped_if(swaps, map->double_step);
    const int slant = 2 * swapped_if(swaps, map->cell_size).y - step.y;
    const int64_t x = 2 * (int64_t)at.x, y = 2 * (int64_t)at.y;
    const int64_t half_width = (int64_t)step.x * PP_ONE, height = (int64_t)step.y * PP_ONE;
    pp_vec spot = {divide_down(x, half_width), divide_down(y, height)};
    spot.x -= ((spot.x + spot.y) & 1) != parity_of(map);
    const int64_t aside = x - (spot.x + 1) * half_width, below = y - spot.y * height;
    if (below * step.x < (aside < 0 ? -aside : aside) * slant)
        spot = (pp_vec){spot.x + (aside < 0 ? -1 : 1), spot.y - 1};
    return swapped_if(swaps, spot);
}

pp_vec pp_cell_at(const pp_tilemap *map, pp_vec position)
{
    const ppi_map *file = ppi_map_of(map);
    if (file->orientation == PPI_ORTHOGONAL)
        return ppi_cell_at(file, position);
    return cell_of(file, spot_at(file, position));
}

pp_vec ppi_cell_middle(const ppi_map *map, pp_vec cell)
{
    enum { FAR = 1 << 18 }; /* cells; any position is nearer */
    const pp_vec corner =
        ppi_cell_corner(map, (pp_vec){pp_clamp(cell.x, -FAR, FAR), pp_clamp(cell.y, -FAR, FAR)});
    return (pp_vec){pp_saturate((2ll * corner.x + map->cell_size.x) * PP_HALF),
                    pp_saturate((2ll * corner.y + map->cell_size.y) * PP_HALF)};
}

pp_vec pp_cell_middle(const pp_tilemap *map, pp_vec cell)
{
    return ppi_cell_middle(ppi_map_of(map), cell);
}
