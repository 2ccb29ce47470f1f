/* The drawing loops for AVX2. Each returns false, having drawn nothing, if the plain loop is to do
 * the work: without AVX2, or for a few pixels' width. Not public. */
#ifndef PPI_BLIT_AVX2_H
#define PPI_BLIT_AVX2_H

#include "avx2.h"
#include "blit.h"

#if PPI_HAS_AVX2
bool ppi_blit_avx2(const ppi_blit *blit);

/* As a ppi_blend_span. */
bool ppi_blend_span_avx2(void *to, int step, const uint32_t *from, int count, bool narrow,
                         bool adds);

bool ppi_wash_span_565_avx2(uint16_t *to, int count, ppi_ink ink);
bool ppi_wash_span_32_avx2(uint32_t *to, int count, uint32_t color);

#define PPI_TRY_AVX2(call) (ppi_may_use_avx2() && (call))
#else
#define PPI_TRY_AVX2(call) false
#endif

#endif
