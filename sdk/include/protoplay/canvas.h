/* Colours, and the canvas that all drawing goes to.
 *
 * Every drawing function subtracts the camera from its coordinates and applies the zoom, writes
 * only inside the clip rectangle, and accepts any int as a coordinate. */
#ifndef PROTOPLAY_CANVAS_H
#define PROTOPLAY_CANVAS_H

#include "abi.h"
#include "geometry.h"

PPI_BEGIN_C

/* 0xAARRGGBB with straight alpha. Drawing with an alpha below 255 blends.
 *
 * In a struct of options, 0 is a colour that was not given. So that a fade never ends on it,
 * PP_RGBA, pp_with_alpha, pp_mix_colors and pp_gradient_at give black at alpha 0 as 0x00000001,
 * which is as invisible. */
typedef uint32_t pp_color;

/* The bare bits, for pixels and for what is written to a file. */
#define PPI_PACK_COLOR(r, g, b, a)                                                                 \
    ((pp_color)(((a)&255u) << 24 | ((r)&255u) << 16 | ((g)&255u) << 8 | ((b)&255u)))

/* From bare bits to a colour that counts as given, evaluating them once, and back. */
#define PPI_CLEAR_BLACK 1u
#define PPI_GIVEN_COLOR(bits) (__extension__((bits) ?: PPI_CLEAR_BLACK))
static inline pp_color ppi_bare_color(pp_color color)
{
    return color == PPI_CLEAR_BLACK ? 0 : color;
}

/* A colour from parts of 0 to 255; without an alpha it is opaque. */
#define PP_RGBA(r, g, b, a) PPI_GIVEN_COLOR(PPI_PACK_COLOR(r, g, b, a))
#define PP_RGB(r, g, b) PPI_PACK_COLOR(r, g, b, 255u)

/* The same colour with another alpha, which is clamped to 0..255. */
pp_color pp_with_alpha(pp_color color, int alpha);

/* From `from` at t = 0 to `to` at t = PP_ONE, alpha included; t is clamped. */
pp_color pp_mix_colors(pp_color from, pp_color to, pp_fixed t);

#define PP_MAX_CANVAS_SIDE 16384

/* What is drawn on. */
typedef struct pp_canvas {
    void *pixels;
    pp_pixel_format format; /* PP_RGB565 or PP_PREMULTIPLIED */
    int width, height;
    int pitch;     /* bytes from one row to the next */
    pp_vec camera; /* the point, in pixels, that is drawn at the canvas's top left */
    pp_rect clip;  /* in canvas pixels, whatever the camera; change it with pp_set_clip */

    /* Private from here on. Zero is the default in each. */
    pp_fixed extra_zoom;
    int extra_line_width;
    int blend; /* a pp_blend */
    pp_vec zoom_center;
} pp_canvas;

/* A canvas over rows without gaps, in memory that stays the caller's: an array in a game's state
 * will do. The memory is aligned for a pixel and is not cleared. NULL, another format or a side
 * outside 1..PP_MAX_CANVAS_SIDE gives an empty canvas, as below. */
pp_canvas pp_canvas_over(void *pixels, pp_pixel_format format, int width, int height);

/* A canvas on the heap, black (PP_RGB565) or transparent. Its `pixels` are NULL and its size is
 * zero if there is no memory or a side is outside 1..PP_MAX_CANVAS_SIDE; drawing on it is safe. */
pp_canvas pp_canvas_create(pp_pixel_format format, int width, int height);

/* Frees a canvas from pp_canvas_create and leaves it empty. */
void pp_canvas_free(pp_canvas *canvas);

/* The canvas's pixels as a view, to make an image of them. */
pp_pixels pp_canvas_pixels(const pp_canvas *canvas);

/* Sets the point that is drawn at the canvas's top left. Each render starts with (0, 0). */
void pp_set_camera(pp_canvas *canvas, int x, int y);

#define PP_MIN_ZOOM (PP_ONE / 64)
#define PP_MAX_ZOOM (PP_ONE * 64)

/* Magnifies all that is drawn from now on about the middle of the present clip: what the camera
 * puts there stays there. It is held to those limits. Each render starts with PP_ONE. */
void pp_set_zoom(pp_canvas *canvas, pp_fixed zoom);

/* Limits drawing to a rectangle in canvas pixels, and returns the limit that it replaces. */
pp_rect pp_set_clip(pp_canvas *canvas, pp_rect clip);

/* Lets drawing reach the whole canvas again, as it does at the start of each render. */
void pp_reset_clip(pp_canvas *canvas);

/* The colour at a canvas pixel, whatever the camera and clip; 0 outside the canvas. */
pp_color pp_get_pixel(const pp_canvas *canvas, int x, int y);

PPI_END_C

#endif
