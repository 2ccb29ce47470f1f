/* Putting one particle's texture on a canvas. Not public. */
#ifndef PPI_PAINT_H
#define PPI_PAINT_H

#include "../draw/pixel.h"
#include "texture.h"

/* Two colours multiplied channel by channel. */
PPI_INLINE uint32_t ppi_times_each(uint32_t a, uint32_t b)
{
    return ppi_times(a >> 24, b >> 24) << 24 | ppi_times(a >> 16 & 255, b >> 16 & 255) << 16 |
           ppi_times(a >> 8 & 255, b >> 8 & 255) << 8 | ppi_times(a & 255, b & 255);
}

/* What a run of particles shares. */
typedef struct ppi_painter {
    uint8_t *pixels;
    int pitch;
    bool narrow, adds;            /* RGB565; PP_BLEND_ADD */
    int left, top, right, bottom; /* the clip; right and bottom are outside it */
    const ppi_texture *texture;
} ppi_painter;

/* Draws a stamp with its top left at a canvas pixel, multiplied by a straight colour. */
typedef void ppi_stamper(const ppi_painter *painter, const ppi_stamp *stamp, int x, int y,
                         pp_color color);
ppi_stamper *ppi_stamper_for(const ppi_painter *painter);

/* The texture at any size of a pixel or more and any angle, filtered. */
typedef struct ppi_quad {
    pp_vec pixel, fraction; /* its centre: the canvas pixel, and the pp_fixed place within that */
    pp_vec size;            /* pp_fixed, at most PPI_MAX_QUAD_SIDE */
    pp_vec heading;         /* where its right points, with length PP_ONE */
} ppi_quad;

#define PPI_MAX_QUAD_SIDE PP_FIX(8192)

pp_rect ppi_quad_bounds(const ppi_texture *texture, const ppi_quad *quad);
void ppi_paint_quad(const ppi_painter *painter, const ppi_quad *quad, pp_color color);

#endif
