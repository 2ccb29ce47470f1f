/* A sprite as it is kept for drawing. Not public. */
#ifndef PPI_SHEET_H
#define PPI_SHEET_H

#include "sprite_file.h"

enum { PPI_MAX_ANIMATION_NAME = 63 };

typedef struct ppi_animation {
    char name[PPI_MAX_ANIMATION_NAME + 1];
    int line;     /* of the .cfg */
    pp_fixed fps; /* frames a second */
    bool once;
    int32_t ticks; /* of one pass, rounded up */
    int count;
    uint16_t *frames;
} ppi_animation;

struct pp_sprite {
    pp_vec size, origin;
    int frame_count, animation_count;
    pp_image **frames; /* NULL for the placeholder */
    ppi_animation *animations;
};

#endif
