/* A pp_grid with its map looked up. Not public. */
#ifndef PPI_BOARD_H
#define PPI_BOARD_H

#include "../tilemap/map.h"

#include <protoplay/grid.h>

/* Lengths have more bits of fraction than a pp_fixed, so that a long way's rounding stays below
 * one. */
enum { PPI_LENGTH_BITS = 28, PPI_STRAIGHT = 1 << PPI_LENGTH_BITS, PPI_DIAGONAL = 379625062 };

typedef struct ppi_board {
    const ppi_map *map; /* or NULL */
    const pp_tilemap *changes;
    const uint8_t *costs;
    pp_vec size;
    pp_grid_moves moves;
    pp_grid_moves shifts; /* the hexagons whose lines are shifted as its are, or PP_GRID_FOUR */
} ppi_board;

ppi_board ppi_board_of(const pp_grid *grid);

static inline bool ppi_is_on_board(const ppi_board *b, pp_vec cell)
{
    return (uint32_t)cell.x < (uint32_t)b->size.x && (uint32_t)cell.y < (uint32_t)b->size.y;
}

static inline bool ppi_is_hexagonal(const ppi_board *b) { return b->moves >= PP_GRID_HEX_ODD_ROWS; }

/* A staggered map's cells are squares that stand on a corner, in lines as hexagons are. */
static inline bool ppi_is_staggered(const ppi_board *b)
{
    return b->shifts != PP_GRID_FOUR && !ppi_is_hexagonal(b);
}

/* Off the board all is wall. */
int ppi_cost_at(const ppi_board *b, pp_vec cell);
bool ppi_hides(const ppi_board *b, pp_vec cell);

/* Whether an axial step passes a wall's corner that the board's moves do not allow it to. */
bool ppi_cuts_corner(const ppi_board *b, pp_vec cell, pp_vec step);

/* The costs of a row that is on the board. */
void ppi_read_costs(const ppi_board *b, int row, uint8_t *costs);

/* Axial coordinates, in which each direction is the same step everywhere. An upright square's are
 * its own. */
static inline pp_vec ppi_axial_shift(const ppi_board *b, pp_vec cell)
{
    switch (b->shifts) {
    case PP_GRID_HEX_ODD_ROWS: return (pp_vec){cell.y >> 1, 0};
    case PP_GRID_HEX_EVEN_ROWS: return (pp_vec){(cell.y + 1) >> 1, 0};
    case PP_GRID_HEX_ODD_COLUMNS: return (pp_vec){0, cell.x >> 1};
    case PP_GRID_HEX_EVEN_COLUMNS: return (pp_vec){0, (cell.x + 1) >> 1};
    default: return (pp_vec){0, 0};
    }
}

static inline pp_vec ppi_to_axial(const ppi_board *b, pp_vec cell)
{
    const pp_vec shift = ppi_axial_shift(b, cell);
    const pp_vec axial = {cell.x - shift.x, cell.y - shift.y};
    if (!ppi_is_staggered(b))
        return axial;
    return (pp_vec){axial.x + axial.y, b->shifts < PP_GRID_HEX_ODD_COLUMNS ? -axial.x : -axial.y};
}

static inline pp_vec ppi_from_axial(const ppi_board *b, pp_vec axial)
{
    if (ppi_is_staggered(b) && b->shifts < PP_GRID_HEX_ODD_COLUMNS)
        axial = (pp_vec){-axial.y, axial.x + axial.y};
    else if (ppi_is_staggered(b))
        axial = (pp_vec){axial.x + axial.y, -axial.y};
    const pp_vec shift = ppi_axial_shift(b, axial);
    return (pp_vec){axial.x + shift.x, axial.y + shift.y};
}

/* The axial steps, in order round the compass. Of eight, the odd ones are the diagonals. */
typedef struct ppi_compass {
    int count;
    pp_vec steps[8];
} ppi_compass;

static inline const ppi_compass *ppi_compass_at(int count)
{
    static const ppi_compass compasses[] = {
        {4, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}},
        {6, {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}},
        {8, {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}}};
    return &compasses[count / 2 - 2];
}

static inline const ppi_compass *ppi_compass_of(const ppi_board *b)
{
    if (ppi_is_hexagonal(b))
        return ppi_compass_at(6);
    return ppi_compass_at(b->moves == PP_GRID_FOUR ? 4 : 8);
}

static inline pp_vec ppi_neighbor(const ppi_board *b, pp_vec cell, pp_vec step)
{
    const pp_vec axial = ppi_to_axial(b, cell);
    return ppi_from_axial(b, (pp_vec){axial.x + step.x, axial.y + step.y});
}

#endif
