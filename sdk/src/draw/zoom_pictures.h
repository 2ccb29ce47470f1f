/* Images and text on a canvas that is zoomed, and images fitted to an area. Not public. */
#ifndef PPI_ZOOM_PICTURES_H
#define PPI_ZOOM_PICTURES_H

#include "zoom.h"

#include <protoplay/image.h>
#include <protoplay/text.h>

static inline bool ppi_has_part(const pp_draw_options *options)
{
    return options->part.x | options->part.y | options->part.width | options->part.height;
}

/* Stretches the options' `part` over just the pixels that a rectangle would cover at `area` of the
 * world, so that neighbours show no seam. It sets their scale, angle and origin itself. */
void ppi_draw_fitted(const pp_canvas *canvas, const pp_image *image, ppi_area area,
                     pp_draw_options *options);

/* As ppi_draw_image_about and pp_draw_text_with, with options and a style that are not NULL. */
void ppi_draw_image_zoomed(const pp_canvas *canvas, const pp_image *image, int x, int y,
                           pp_vec origin, const pp_draw_options *options);
int ppi_draw_text_zoomed(pp_canvas *canvas, const char *text, int x, int y,
                         const pp_text_style *style);

#endif
