/* Hard-edged lines and polygons between points that are finer than pixels, in whole numbers. Not
 * public. */
#ifndef PPI_LSYSTEM_RASTER_H
#define PPI_LSYSTEM_RASTER_H

#include "system.h"

enum {
    PPI_LSYS_FINE_BITS = 4, /* points and widths are in sixteenths of a pixel */
    PPI_LSYS_FINE = 1 << PPI_LSYS_FINE_BITS,
    PPI_LSYS_MAX_SIDE = 1024, /* so a product of two lengths fits in 32 bits */
};

/* Each pixel is an ink: 0 for none, or one more than a colour's number. */
typedef struct ppi_lsys_raster {
    uint16_t *inks;
    int width, height;
    int64_t budget; /* less one for each pixel and edge looked at; drawing stops below 0 */
} ppi_lsys_raster;

/* The shapes must lie inside the raster. A line is never thinner than a pixel, and has no gaps. */
void ppi_lsys_raster_line(ppi_lsys_raster *raster, pp_vec from, pp_vec to, int width, uint16_t ink);

/* `crossings` is room for `count` numbers. */
void ppi_lsys_raster_polygon(ppi_lsys_raster *raster, const pp_vec *corners, int count,
                             int32_t *crossings, uint16_t ink);

/* Inks every empty pixel that shares a side with a drawn one. None is drawn on the border. */
void ppi_lsys_raster_outline(const ppi_lsys_raster *raster, uint16_t ink);

#endif
