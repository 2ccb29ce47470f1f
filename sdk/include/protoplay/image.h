/* Images: pixels prepared once so that drawing them is fast. A plugin gets those of its assets
 * from pp_get_image; pp_image_create is for pixels that it makes itself. */
#ifndef PROTOPLAY_IMAGE_H
#define PROTOPLAY_IMAGE_H

#include "canvas.h"

PPI_BEGIN_C

typedef struct pp_image pp_image;

/* Zero means the default in every field. */
typedef struct pp_image_options {
    pp_rect part; /* the part of the pixels to take; default all */
    pp_color key; /* pixels of this colour become transparent; default none */
} pp_image_options;

/* Copies pixels of any format into the forms that draw fastest. `options` may be NULL.
 * Returns NULL with `error` filled in if there is no memory, the part is not inside the pixels, or
 * a side is outside 1..PP_MAX_CANVAS_SIDE. */
pp_image *pp_image_create(const pp_pixels *pixels, const pp_image_options *options,
                          pp_error *error);

/* Frees an image from pp_image_create. NULL is allowed. */
void pp_image_free(pp_image *image);

/* Width and height in pixels. */
pp_vec pp_image_size(const pp_image *image);

typedef enum pp_blend {
    PP_BLEND_ALPHA,    /* covers what is there as far as its alpha says */
    PP_BLEND_ADD,      /* adds light: colour times alpha, saturating; alphas add up too */
    PP_BLEND_MULTIPLY, /* darkens: white or transparent changes nothing; alpha stays */
    PP_BLEND_SUBTRACT  /* takes away colour times alpha, down to black; alpha stays */
} pp_blend;

/* A size as a multiple of an image's own, made by PP_SCALE. One that is left out is full size. */
typedef struct pp_scale { /* Private from here on. */
    /* Always NULL. It makes the compiler object to a bare number in place of PP_SCALE. */
    const void *use_pp_scale;
    pp_fixed x_bits, y_bits; /* the factors xor PP_ONE */
} pp_scale;

/* From two pp_fixed factors, across and down. Any will do: 0 draws nothing, and below it flips. */
#define PP_SCALE(x, y)                                                                             \
    (__extension__(pp_scale){NULL, (pp_fixed)(x) ^ PP_ONE, (pp_fixed)(y) ^ PP_ONE})

/* How an image or a sprite is drawn. A field that is left out changes nothing. The image is
 * flipped, scaled and turned, in that order, about its origin. Unless it is `smooth`, scaling and
 * turning take the nearest pixel. */
typedef struct pp_draw_options {
    pp_vec origin; /* the point that lands on (x, y), from the image's top left */
    bool flip_x, flip_y;
    pp_scale scale; /* such as PP_SCALE(PP_FIX(2), PP_FIX(2)) */
    pp_angle angle;
    pp_color tint;  /* multiplies each pixel, alpha included; default none */
    pp_color flash; /* then mixed into each pixel as far as its own alpha says; default none */
    int fade;       /* from 0, solid, to 255, invisible */
    pp_blend blend;
    /* Draws only this rectangle, as if it were the whole image: `origin` counts from its top left.
     * What lies outside the image is transparent. Default all. */
    pp_rect part;
    /* Two pp_fixed that are added to `origin`. With the origin {1, 1} and {PP_HALF, PP_HALF} here,
     * a 3x3 image turns and flips in place. */
    pp_vec origin_fraction;
    bool smooth; /* mixes the four nearest pixels, and none from outside `part` */
} pp_draw_options;

/* Draws an image with its top left at (x, y). */
void pp_draw_image(pp_canvas *canvas, const pp_image *image, int x, int y);

/* The same with options, which may be NULL. */
void pp_draw_image_with(pp_canvas *canvas, const pp_image *image, int x, int y,
                        const pp_draw_options *options);

/* Fills `box` with an image whose corners keep their size: a panel or a button. `middle` is the
 * part of the image that stretches both ways. Of the options, which may be NULL, those that place,
 * flip, scale or turn are ignored. */
void pp_draw_nine_patch(pp_canvas *canvas, const pp_image *image, pp_rect middle, pp_rect box,
                        const pp_draw_options *options);

/* Draws one canvas on another as if it were an image. The two may not share pixels. */
void pp_draw_canvas(pp_canvas *canvas, const pp_canvas *source, int x, int y,
                    const pp_draw_options *options);

PPI_END_C

#endif
