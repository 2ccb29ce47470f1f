/* A particle's texture, scaled ahead of time so that drawing need not filter. Colours are
 * premultiplied. Not public. */
#ifndef PPI_TEXTURE_H
#define PPI_TEXTURE_H

#include <protoplay/image.h>

enum {
    PPI_BUILT_IN_SIDE = 64,
    PPI_LEVELS = 8, /* sides of 1, 2, 4 ... 128 */
    PPI_STAMPS = 57,
    PPI_BLOCK = 4 /* pixels that are blended together where the processor can */
};

/* Pixels in rows without gaps. */
typedef struct ppi_raster {
    uint32_t *pixels;
    int width, height;
} ppi_raster;

/* The upright texture at one size. */
typedef struct ppi_stamp {
    int width, height;
    int pitch;                 /* the width, padded with nothing to whole blocks */
    uint32_t *colors;          /* the rest is in the same allocation */
    uint8_t *cover, *cover_32; /* alpha, to 255 and to 32 */
    uint8_t *runs, *runs_32;   /* for each row, where those are not 0: first, and an even count */
} ppi_stamp;

typedef struct ppi_texture {
    bool white;      /* alpha is all that it has */
    bool round;      /* turning it changes nothing */
    pp_fixed aspect; /* height / width */
    pp_vec top_level;
    /* Up to this size the top level is so smooth that its nearest pixel is as good as a filtered
     * one. */
    pp_fixed smooth_up_to;
    /* [y][x] is 2^x by 2^y, with a transparent border of one pixel around that. Each side has its
     * own levels so that a long thin streak is sharp both ways. */
    uint32_t *levels[PPI_LEVELS][PPI_LEVELS];
    int stamp_count;
    ppi_stamp stamps[PPI_STAMPS];
} ppi_texture;

/* The stamp for a longer side of at least one pixel. They go by quarters of a pixel up to 4, by
 * whole ones up to 32, and by twos up to 64. */
static inline int ppi_stamp_for(pp_fixed side)
{
    if (side <= PP_FIX(4))
        return ((side + PP_ONE / 8) >> 14) - 4;
    return side <= PP_FIX(32) ? pp_round(side) + 8 : pp_round(side >> 1) + 24;
}

/* With stamps for widths up to `largest`. NULL if there is no memory. */
ppi_texture *ppi_texture_create(ppi_raster source, pp_fixed largest);
void ppi_texture_free(ppi_texture *texture);

/* Each gives pixels to be freed, which are NULL on failure. */
ppi_raster ppi_built_in_raster(int index);
ppi_raster ppi_raster_of(const pp_pixels *pixels, pp_error *error);
ppi_raster ppi_raster_scaled(ppi_raster source, int width, int height);

/* An index into pp_particle_textures, or -1; and whether that texture is round. */
int ppi_find_built_in(const char *name);
bool ppi_built_in_is_round(int index);

#endif
