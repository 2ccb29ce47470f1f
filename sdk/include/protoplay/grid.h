/* Shortest ways, distance fields and field of view, on a tile map or any grid of squares or
 * hexagons. docs/grids.md is the manual.
 *
 *     const pp_grid grid = {.map = &s->map, .moves = PP_GRID_EIGHT};
 *     pp_vec way[2];
 *     if (pp_grid_way(&grid, orc, hero, way, 2).count > 1)
 *         orc = way[1];
 *
 * A cell is a column and a row. An array of cells has one for each, row by row. Nothing is kept
 * between calls, and the results are the same on every machine. */
#ifndef PROTOPLAY_GRID_H
#define PROTOPLAY_GRID_H

#include "tilemap.h"
#include "walkers.h"

PPI_BEGIN_C

#define PP_MAX_GRID_SIDE 4096

/* Which cells are neighbours. A diagonal step is the root of 2 long, and every other 1. Hexagons
 * lie in rows of which the odd or the even ones are half a cell to the right, or in columns of
 * which those are half a cell lower. */
typedef enum pp_grid_moves {
    PP_GRID_FOUR,
    PP_GRID_EIGHT,        /* diagonally only where both cells beside the step are open */
    PP_GRID_EIGHT_FREELY, /* past and between corners too */
    PP_GRID_HEX_ODD_ROWS,
    PP_GRID_HEX_EVEN_ROWS,
    PP_GRID_HEX_ODD_COLUMNS,
    PP_GRID_HEX_EVEN_COLUMNS
} pp_grid_moves;

/* Says where the cells are; make one when you need it. A step costs its length times the cost of
 * the cell that it enters, from 1 to 255, and a cost of 0 is a wall. */
typedef struct pp_grid {
    /* Either a map, whose solid and low tiles are walls, and in which a cell costs 1 or the
     * property `cost` of its frontmost tile that has one. A hexagonal map has its own `moves`; */
    const pp_tilemap *map;

    /* or the cost of each cell. With more than PP_MAX_GRID_SIDE either way it has no cells. */
    const uint8_t *costs;
    int columns, rows;

    pp_grid_moves moves;
} pp_grid;

/* Finds the cheapest way, and lists the first `capacity` of its cells, from `from` on. Its length
 * is its cost, with 16 bits of fraction. Its count is 0 if there is none. It may start in a wall.
 */
pp_way pp_grid_way(const pp_grid *grid, pp_vec from, pp_vec to, pp_vec *cells, int capacity);

/* Fills an array with the cost of the way from each cell to the nearest goal, for a crowd to share.
 * A cell with no way that costs less than `limit` gets PP_FIXED_MAX, which is also the largest
 * limit.
 */
void pp_grid_distances(const pp_grid *grid, const pp_vec *goals, int goal_count, pp_fixed limit,
                       pp_fixed *distances);

/* The next cell on the cheapest way to a goal of those distances; or `cell` itself, if that is a
 * goal or no neighbour is nearer to one. */
pp_vec pp_grid_step(const pp_grid *grid, const pp_fixed *distances, pp_vec cell);

/* Lists the cells that one step can reach, and returns their number. */
int pp_grid_neighbors(const pp_grid *grid, pp_vec cell, pp_vec neighbors[8]);

/* Fills an array with whether each cell is seen from `eye`, up to `radius` cells away. Walls are
 * seen, and hide what is behind them; on a map only solid tiles do. Of two cells that hide nothing,
 * each sees the other or neither does. */
void pp_grid_view(const pp_grid *grid, pp_vec eye, int radius, bool *seen);

PPI_END_C

#endif
