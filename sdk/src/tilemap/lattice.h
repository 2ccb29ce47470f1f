/* Where cells lie in isometric, staggered and hexagonal maps. Not public.
 *
 * In all three, the boxes of the cells stand on every other spot of a lattice, as the black squares
 * of a chessboard do, and overlap at their corners. Drawing the spots row by row gives Tiled's
 * order. In an orthogonal map a spot is simply a cell. */
#ifndef PPI_LATTICE_H
#define PPI_LATTICE_H

#include "../draw/brush.h"
#include "map.h"

enum { PPI_MOST_CELL_CORNERS = 6 };

/* Works out the lattice from the size of a cell, and then makes that size its box's. */
void ppi_lay_lattice(ppi_map *map, int side_length);

/* False if no cell of the map stands there. */
bool ppi_cell_on_spot(const ppi_map *map, int across, int down, pp_vec *cell);

/* The spots whose boxes may overlap some pixels. */
ppi_box ppi_spots_under(const ppi_map *map, ppi_box pixels);

/* The top left of a cell's box, in whole pixels. The cell may be a little way off the map. */
pp_vec ppi_cell_corner(const ppi_map *map, pp_vec cell);

/* The outline of a cell, from its box's top left. Returns the number of edges. */
int ppi_cell_outline(const ppi_map *map, ppi_edge edges[PPI_MOST_CELL_CORNERS]);

/* The whole pixels that a map of so many cells covers. */
pp_vec ppi_picture_size(const ppi_map *map, pp_vec size);

#endif
