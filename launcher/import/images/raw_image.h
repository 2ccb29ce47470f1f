/* An image as the build embeds it for the GP2X or the web, usable where it lies: this header, the
 * palette, and the rows. All is little-endian. Only the program that was built with it reads it. */
#ifndef IMAGES_RAW_IMAGE_H
#define IMAGES_RAW_IMAGE_H

#include "base/buffer.h"

#include <protoplay/canvas.h>

#define RAW_IMAGE_MAGIC 0x31495089u /* 0x89 "PI1" */

/* A format beside those of pp_pixels: PP_ARGB of few colours, kept as PP_INDEX8 until it is loaded.
 */
#define RAW_IMAGE_PACKED_ARGB 0x100u

/* The fields are those of pp_pixels. */
typedef struct raw_image {
    uint32_t magic, format;
    int32_t width, height, pitch, palette_size;
} raw_image;

/* Appends the raw form of a PNG or BMP file, fitted to `still` unless that is NULL. The message
 * does not name it. `heap` gets what a game needs to draw the image. */
bool raw_image_make(const buffer *file, const pp_vec *still, buffer *out, size_t *heap,
                    pp_error *error);

#endif
