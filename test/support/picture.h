/* Image files as ImageMagick sees them, so that what we write is judged by another program. */
#ifndef TEST_PICTURE_H
#define TEST_PICTURE_H

#include <protoplay/canvas.h>

/* It lasts for the test, which must be a SCRATCH_TEST. */
typedef struct picture {
    int width, height, frames;
    const uint8_t *rgba;
} picture;

/* An animation's frames are as a viewer would show them. */
picture read_picture(const char *path);

pp_color picture_pixel(const picture *p, int frame, int x, int y);

#endif
