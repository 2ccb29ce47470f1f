/* What a grid's cells cost, and which are neighbours. */
#include "board.h"

#include <string.h>

ppi_board ppi_board_of(const pp_grid *grid)
{
    ppi_board b = {.changes = grid->map, .costs = grid->costs, .moves = grid->moves};
    b.shifts = ppi_is_hexagonal(&b) ? b.moves : PP_GRID_FOUR;
    if (grid->map) {
        b.map = ppi_map_of(grid->map);
        b.size = b.map->size;
        if (b.map->orientation >= PPI_STAGGERED)
            b.shifts = (pp_grid_moves)(PP_GRID_HEX_ODD_ROWS + b.map->shifts_even +
                                       2 * b.map->shifts_columns);
        if (b.map->orientation == PPI_HEXAGONAL || ppi_is_hexagonal(&b))
            b.moves = b.shifts;
    } else if (grid->costs && pp_min(grid->columns, grid->rows) > 0 &&
               pp_max(grid->columns, grid->rows) <= PP_MAX_GRID_SIDE) {
        b.size = (pp_vec){grid->columns, grid->rows};
    }
    return b;
}

static inline int strongest_in(int traits)
{
    return pp_max(traits & PPI_SOLIDITY, (int)ppi_shape_solidity(traits));
}

static int cost_of_tiles(const ppi_board *b, int column, int row)
{
    for (int layer = b->map->layer_count - 1; layer >= 0; layer--) {
        if (!b->map->layers[layer].cells)
            continue;
        const int number = ppi_code_at(b->map, b->changes, layer, column, row) >> PPI_FLIP_BITS;
        if (b->map->tiles[number].has_cost)
            return b->map->tiles[number].cost;
    }
    return 1;
}

static inline int cost_on_map(const ppi_board *b, int column, int row)
{
    const int traits = ppi_traits_at(b->map, b->changes, column, row);
    if (traits & PPI_HAS_COST && strongest_in(traits) < PPI_LOW)
        return cost_of_tiles(b, column, row);
    return strongest_in(traits) < PPI_LOW;
}

int ppi_cost_at(const ppi_board *b, pp_vec cell)
{
    if (!ppi_is_on_board(b, cell))
        return 0;
    return b->map ? cost_on_map(b, cell.x, cell.y) : b->costs[cell.y * b->size.x + cell.x];
}

bool ppi_hides(const ppi_board *b, pp_vec cell)
{
    if (!b->map || !ppi_is_on_board(b, cell))
        return ppi_cost_at(b, cell) == 0;
    return strongest_in(ppi_traits_at(b->map, b->changes, cell.x, cell.y)) == PPI_SOLID;
}

void ppi_read_costs(const ppi_board *b, int row, uint8_t *costs)
{
    if (!b->map) {
        memcpy(costs, b->costs + row * b->size.x, (size_t)b->size.x);
        return;
    }
    for (int x = 0; x < b->size.x; x++)
        costs[x] = (uint8_t)cost_on_map(b, x, row);
}

static bool is_diagonal(const ppi_board *b, pp_vec from, pp_vec to)
{
    const pp_vec step = pp_vec_sub(ppi_to_axial(b, to), ppi_to_axial(b, from));
    return !ppi_is_hexagonal(b) && step.x && step.y;
}

bool ppi_cuts_corner(const ppi_board *b, pp_vec cell, pp_vec step)
{
    return b->moves == PP_GRID_EIGHT && step.x && step.y &&
           (!ppi_cost_at(b, ppi_neighbor(b, cell, (pp_vec){step.x, 0})) ||
            !ppi_cost_at(b, ppi_neighbor(b, cell, (pp_vec){0, step.y})));
}

static int list_neighbors(const ppi_board *b, pp_vec cell, pp_vec *neighbors)
{
    const ppi_compass *compass = ppi_compass_of(b);
    int count = 0;
    for (int i = 0; i < compass->count && ppi_is_on_board(b, cell); i++) {
        const pp_vec next = ppi_neighbor(b, cell, compass->steps[i]);
        if (ppi_cost_at(b, next) && !ppi_cuts_corner(b, cell, compass->steps[i]))
            neighbors[count++] = next;
    }
    return count;
}

int pp_grid_neighbors(const pp_grid *grid, pp_vec cell, pp_vec neighbors[8])
{
    const ppi_board b = ppi_board_of(grid);
    return list_neighbors(&b, cell, neighbors);
}

pp_vec pp_grid_step(const pp_grid *grid, const pp_fixed *distances, pp_vec cell)
{
    const ppi_board b = ppi_board_of(grid);
    pp_vec neighbors[8], best = cell;
    const int count = list_neighbors(&b, cell, neighbors);
    int64_t least = INT64_MAX;
    for (int i = 0; i < count; i++) {
        const pp_vec next = neighbors[i];
        const pp_fixed rest = distances[next.y * b.size.x + next.x];
        const int64_t length = is_diagonal(&b, cell, next) ? PPI_DIAGONAL : PPI_STRAIGHT;
        const int64_t total =
            (int64_t)rest * (PPI_STRAIGHT / PP_ONE) + length * ppi_cost_at(&b, next);
        if (rest < distances[cell.y * b.size.x + cell.x] && total < least) {
            least = total;
            best = next;
        }
    }
    return best;
}
