/* Smooth lines and discs on a tool's 32-bit canvas. Places and sizes are in 1/FINE pixels. */
#ifndef PICK_PAINT_H
#define PICK_PAINT_H

#include "camera.h"

void paint_line(pp_canvas *canvas, pp_vec from, pp_vec to, int width, pp_color color);
void paint_dashes(pp_canvas *canvas, pp_vec from, pp_vec to, int width, pp_color color);

/* With round ends, so that the pieces of a curve leave no gaps. */
void paint_link(pp_canvas *canvas, pp_vec from, pp_vec to, int width, pp_color color);

/* What lies between two radii; a disc has none inside. */
void paint_ring(pp_canvas *canvas, pp_vec center, int inner, int outer, pp_color color);
void paint_disc(pp_canvas *canvas, pp_vec center, int radius, pp_color color);

/* Two strokes that meet at `tip`. */
void paint_chevron(pp_canvas *canvas, pp_vec tip, pp_angle heading, int size, int width,
                   pp_color color);

/* An opaque square about a whole pixel, quick enough for every node of a huge map. */
static inline void paint_dot(pp_canvas *canvas, pp_vec pixel, int side, pp_color color)
{
    const pp_rect clip = canvas->clip;
    const int left = pp_max(pixel.x - side / 2, clip.x), top = pp_max(pixel.y - side / 2, clip.y);
    const int right = pp_min(pixel.x - side / 2 + side, clip.x + clip.width);
    const int bottom = pp_min(pixel.y - side / 2 + side, clip.y + clip.height);
    for (int y = top; y < bottom; y++) {
        uint32_t *row = (uint32_t *)canvas->pixels + (ptrdiff_t)y * (canvas->pitch / 4);
        for (int x = left; x < right; x++)
            row[x] = color;
    }
}

/* Likewise a line one pixel wide. The SDK's takes longer to start than a short one takes to draw.
 */
void paint_thread(pp_canvas *canvas, pp_vec from, pp_vec to, pp_color color);

#endif
