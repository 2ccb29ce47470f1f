/* A line more than a pixel wide, with round ends. Not public. */
#ifndef PPI_WIDE_LINE_H
#define PPI_WIDE_LINE_H

#include "brush.h"

/* Told of each row once. It lies inside the box, and is not empty. */
typedef void ppi_row_visitor(void *user, int y, int left, int right);

/* Goes through the rows within `box` of a line between two pixels of the world, at the canvas's
 * line width. */
void ppi_walk_wide_line(const pp_canvas *canvas, pp_vec from, pp_vec to, const ppi_box *box,
                        ppi_row_visitor *visit, void *user);

#endif
