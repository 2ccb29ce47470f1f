/* The inner loops over one row of pixels, in portable C. None clips, and a count may be zero.
 * Colours are premultiplied. Not public. */
#ifndef PPI_SPANS_H
#define PPI_SPANS_H

#include "pixel.h"

void ppi_fill_span_565(uint16_t *to, int count, uint32_t pixel);
void ppi_wash_span_565(uint16_t *to, int count, ppi_ink ink);
void ppi_copy_span_565(uint16_t *to, const uint16_t *from, int count);

/* The same for a box that is not empty, which spares a tile a call for each row. */
void ppi_copy_box_565(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                      int width, int height);

void ppi_fill_span_32(uint32_t *to, int count, uint32_t color);
void ppi_wash_span_32(uint32_t *to, int count, uint32_t color);
void ppi_copy_span_32(uint32_t *to, const uint32_t *from, int count);

/* Blends colours onto pixels. `step` is 1 to go right from `to`, or -1 to go left. */
typedef void ppi_blend_span(void *to, int step, const uint32_t *from, int count);
ppi_blend_span ppi_over_span_565, ppi_add_span_565, ppi_over_span_32, ppi_add_span_32;

/* The one for a blend, onto RGB565 if `narrow`. */
ppi_blend_span *ppi_blend_span_for(bool narrow, pp_blend blend);

/* Blends one colour onto a box that is not empty, in any blend. */
void ppi_blend_box(uint8_t *to, ptrdiff_t pitch, int width, int height, bool narrow, pp_blend blend,
                   uint32_t color);

/* `to` may be `from`. */
void ppi_shade_span(uint32_t *to, const uint32_t *from, int count, const ppi_shade *shade);

/* The same, giving an RGB565 pixel in each word. */
void ppi_shade_span_to_565(uint32_t *to, const uint32_t *from, int count, const ppi_shade *shade);

#endif
