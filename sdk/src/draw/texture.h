/* Reading an image along a straight line, as a triangle's row does. Not public. */
#ifndef PPI_DRAW_TEXTURE_H
#define PPI_DRAW_TEXTURE_H

#include "prepared.h"

/* A place in the image, and the step to the next, in 16.16 pixels. The sums wrap round. */
typedef struct ppi_texture_walk {
    uint32_t x, y, step_x, step_y;
} ppi_texture_walk;

/* Gives the nearest pixels, premultiplied. Beyond its edges the image repeats, or else the edge
 * goes on. */
void ppi_sample_texture(uint32_t *colors, int count, const pp_image *image, ppi_texture_walk walk,
                        bool repeats);

/* Multiplies each channel of `colors` by that of `tints`. */
void ppi_tint_colors(uint32_t *colors, const uint32_t *tints, int count);

#endif
