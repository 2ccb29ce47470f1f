/* The table of loops.h at one width, with its loop for stamps. Only loops_16.c and its like include
 * this. */
#include "vector_look.h"
#include "vector_step.h"

/* `light` is premultiplied, and so is `white`, whose four bytes are all its cover. */
VECTOR_INLINE void stamp_some(bool adds, uint8_t *to, const uint8_t *white, int bytes, words light)
{
    const words colors = times_all(light, even_of(load_some(white, bytes)));
    const words below = load_some(to, bytes);
    store_some(to, bytes, adds ? add_bytes_saturating(below, colors) : over_32(below, colors));
}

VECTOR_INLINE void stamp_rows(bool adds, uint8_t *row, int pitch, const ppi_stamp *stamp,
                              words light)
{
    const int row_bytes = stamp->pitch / PPI_BLOCK * PPI_BLOCK * 4, height = stamp->height;
    const uint8_t *from = (const uint8_t *)stamp->colors;
    /* The usual stamp is one vector wide, and the loop along its rows would show in the time. */
    if (row_bytes == WIDTH) {
        for (int y = 0; y < height; y++, row += pitch, from += WIDTH)
            stamp_some(adds, row, from, WIDTH, light);
        return;
    }
    for (int y = 0; y < height; y++, row += pitch, from += row_bytes) {
        int at = 0;
        for (; at + WIDTH <= row_bytes; at += WIDTH)
            stamp_some(adds, row + at, from + at, WIDTH, light);
        if (row_bytes & (WIDTH - 16))
            stamp_some(adds, row + at, from + at, row_bytes & (WIDTH - 16), light);
    }
}

VECTOR_LOOP void stamp_whole(bool adds, uint8_t *corner, int pitch, const ppi_stamp *stamp,
                             uint32_t light)
{
    if (adds)
        stamp_rows(true, corner, pitch, stamp, words_of(light));
    else
        stamp_rows(false, corner, pitch, stamp, words_of(light));
}

const ppi_particle_loops OF_THIS_WIDTH(ppi_particle_loops) = {glide_run, find_looks, skip_tag,
                                                              stamp_whole};
