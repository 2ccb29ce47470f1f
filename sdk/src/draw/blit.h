/* Drawing an image once it has been clipped. Not public. */
#ifndef PPI_BLIT_H
#define PPI_BLIT_H

#include "brush.h"
#include "prepared.h"
#include "spans.h"

/* How an image's pixels reach the canvas, wherever they land. */
typedef struct ppi_blending {
    bool narrow; /* the canvas is RGB565 */
    bool shaded; /* if not, `shade` is not set */
    pp_blend blend;
    ppi_shade shade;
} ppi_blending;

/* An image at its own size. */
typedef struct ppi_blit {
    const pp_image *image;
    ppi_box part;    /* of the image; not empty */
    uint8_t *to;     /* where the part's top left pixel lands */
    ptrdiff_t pitch; /* negative if the image is flipped from top to bottom */
    int step;        /* 1, or -1 if it is flipped from left to right */
    ppi_blending look;
} ppi_blit;

/* Any image, in any look. */
void ppi_blit_any(const ppi_blit *blit);

/* Onto RGB565: an image that has `rgb565`, laid over and not shaded. */
void ppi_blit_copy_565(const ppi_blit *blit);

/* Onto RGB565: an image that has indices, laid over or added. */
void ppi_blit_indexed_565(const ppi_blit *blit);

/* A place in an image, or a step through it, in 32.32. Unsigned, so that scales far out of
 * proportion wrap round; every sample is checked against the part's size. */
typedef struct ppi_place {
    uint64_t x, y;
} ppi_place;

/* An image that is scaled, turned or smooth. */
typedef struct ppi_warp {
    const pp_image *image;
    ppi_box part; /* of the image; not empty */
    uint8_t *to;  /* the top left of the box of the canvas that it may cover */
    ptrdiff_t pitch;
    int width, height;
    ppi_place at; /* where that pixel's centre falls, from the part's top left */
    ppi_place across, down;
    bool smooth;
    ppi_blending look;
} ppi_warp;

/* The two pixels that smooth sampling mixes along one axis, and the second's share in 256ths. */
typedef struct ppi_neighbours {
    uint32_t first, second, share;
} ppi_neighbours;

/* For a place inside an image of that size. Beyond the outermost centres both are the same. */
PPI_INLINE ppi_neighbours ppi_neighbours_of(uint64_t place, uint32_t size)
{
    const int from_centre = (int)(place >> 24) - 128, first = from_centre >> 8;
    return (ppi_neighbours){(uint32_t)pp_max(first, 0), (uint32_t)pp_min(first + 1, (int)size - 1),
                            from_centre & 255};
}

/* Fills in the rest of a warp that has its image, part and look, for an origin that counts from the
 * part and is at (x, y) on the canvas. Returns false if nothing would show. */
bool ppi_plan_warp(ppi_warp *warp, const pp_canvas *canvas, int64_t x, int64_t y, pp_vec origin,
                   const pp_draw_options *options);

/* Any warp. */
void ppi_blit_warped(const ppi_warp *warp);

/* Whether the image's opaque pixels hide what is below them. */
PPI_INLINE bool ppi_covers(const ppi_blending *look)
{
    return look->blend == PP_BLEND_ALPHA && (!look->shaded || look->shade.alpha == 256);
}

/* Draws `count` pixels of `row`, a row of the walk's plane, from its column `x` on. */
typedef void ppi_run_painter(const void *tables, void *to, int step, const void *row, int x,
                             int count, bool soft);

/* Calls `paint` for what is visible of each run. This is compiled anew for each painter, which
 * is compiled into it: on a sprite's short runs, a call would cost more than the pixels. */
PPI_INLINE void ppi_walk_runs(const ppi_blit *blit, ppi_plane plane, int pixel_bytes, int step,
                              ppi_run_painter *paint, const void *tables)
{
    const pp_image *image = blit->image;
    const int left = blit->part.left, right = blit->part.right;
    const int top = blit->part.top, bottom = blit->part.bottom;
    uint8_t *const to = blit->to;
    const ptrdiff_t pitch = blit->pitch, stride = step * pixel_bytes;
    if (!image->runs) {
        const bool soft = image->soft;
        for (int y = top; y < bottom; y++)
            paint(tables, to + (y - top) * pitch, step, ppi_row_of(&plane, y), left, right - left,
                  soft);
        return;
    }
    const ppi_pixel_run *run = image->runs + image->first_run[top];
    const ppi_pixel_run *const last = image->runs + image->first_run[bottom];
    if (top == 0 && right - left == image->width) {
        for (; run < last; run++)
            paint(tables, to + run->y * pitch + run->start * stride, step,
                  ppi_row_of(&plane, run->y), run->start, run->count, run->soft);
        return;
    }
    for (; run < last; run++) {
        const int start = pp_max(run->start, left);
        const int count = pp_min(run->start + run->count, right) - start;
        if (count > 0)
            paint(tables, to + (run->y - top) * pitch + (start - left) * stride, step,
                  ppi_row_of(&plane, run->y), start, count, run->soft);
    }
}

#endif
