/* Numbers that change evenly across the canvas: a colour's channel, a place in a texture, a depth.
 * Not public. */
#ifndef PPI_RAMP_H
#define PPI_RAMP_H

#include "pixel.h"

/* The number is the top 32 bits of origin + x * across + y * down, for the canvas pixel (x, y).
 * The sums wrap round, so only the pixels that are drawn need a number that fits. */
typedef struct ppi_ramp {
    uint64_t origin, across, down;
} ppi_ramp;

/* A row is stepped in 32 bits, afresh from each column that is a multiple of this. That keeps the
 * error below 128 in the last place, and the same wherever a clip cuts the row. */
enum { PPI_RAMP_RUN = 256 };

/* How many pixels from x on, up to `right`, may be stepped in one go. */
PPI_INLINE int ppi_ramp_run(int x, int right)
{
    return pp_min(right - x, PPI_RAMP_RUN - (x & (PPI_RAMP_RUN - 1)));
}

PPI_INLINE uint32_t ppi_ramp_step(const ppi_ramp *ramp)
{
    return (uint32_t)((ramp->across + 0x80000000u) >> 32);
}

PPI_INLINE uint32_t ppi_ramp_at(const ppi_ramp *ramp, int x, int y)
{
    const uint32_t steps = (uint32_t)x & (PPI_RAMP_RUN - 1);
    const uint64_t start =
        ramp->origin + ((uint32_t)x - steps) * ramp->across + (uint32_t)y * ramp->down;
    return (uint32_t)(start >> 32) + steps * ppi_ramp_step(ramp);
}

/* A premultiplied colour: blue, green, red and alpha, each of ppi_ramp_channel. */
typedef struct ppi_color_ramp {
    ppi_ramp channels[4];
} ppi_color_ramp;

/* In 16.16, with a half for rounding. Alpha has a little more, so that no error can take a colour
 * above it. */
PPI_INLINE int32_t ppi_ramp_channel(uint32_t color, int index)
{
    return (int32_t)(color >> 8 * index & 255) * PP_ONE + PP_HALF + (index == 3 ? 1024 : 0);
}

/* The colours of one run, from (x, y) on. */
void ppi_ramp_colors(uint32_t *colors, const ppi_color_ramp *ramp, int x, int y, int count);

/* Blends part of a row, which is inside the clip, with the canvas's blend. `is_opaque` promises
 * that every colour is. */
void ppi_paint_ramp(const pp_canvas *canvas, const ppi_color_ramp *ramp, bool is_opaque, int y,
                    int left, int right);

#endif
