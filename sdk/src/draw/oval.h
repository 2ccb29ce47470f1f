/* The rows of an ellipse that fills a box of any size. Not public. */
#ifndef PPI_OVAL_H
#define PPI_OVAL_H

#include "zoom.h"

typedef struct ppi_oval {
    ppi_area area;
    int32_t reach; /* of the last row, from which the next is found by stepping; start it at 0 */
} ppi_oval;

/* How many pixels at each end of a row of the box lie outside the ellipse; -1 if the box has no
 * such row. In a square of odd size, the rows are pp_fill_circle's. */
int64_t ppi_oval_inset(ppi_oval *oval, int64_t y);

/* The box of an ellipse about a pixel of the world. A zoom leaves it at least a pixel. */
ppi_area ppi_oval_area(const pp_canvas *canvas, int x, int y, int radius_x, int radius_y);

#endif
