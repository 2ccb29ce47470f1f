/* White stamps that lie wholly inside the clip of a 32-bit canvas, eight pixels at a time. */
#include "paint.h"

#if PPI_HAS_AVX2
#include "lanes.h"

/* `color` is premultiplied, and so is `white`, whose four bytes are all its cover. */
PPI_AVX2_INLINE lanes blended(bool adds, lanes below, lanes white, lanes color)
{
    const ppi_lanes cover = (ppi_lanes)white & 255, channels = (ppi_lanes)color;
    const ppi_lanes light =
        ppi_times_lanes(cover, channels & 255) | ppi_times_lanes(cover, channels >> 8) << 8;
    return (lanes)(adds ? ppi_add_32_avx2((ppi_lanes)below, light)
                        : ppi_over_32_avx2((ppi_lanes)below, light));
}

PPI_AVX2_INLINE lanes load_half(const void *from)
{
    return (lanes)_mm256_zextsi128_si256(_mm_loadu_si128(from));
}

PPI_AVX2_INLINE void stamp_rows(bool adds, uint8_t *row, int pitch, const ppi_stamp *stamp,
                                uint32_t light)
{
    const lanes color = lanes_of((int32_t)light);
    const int width = stamp->pitch, height = stamp->height;
    const uint32_t *from = stamp->colors;
    for (int y = 0; y < height; y++, row += pitch, from += width) {
        uint32_t *const to = (uint32_t *)row;
        int x = 0;
        for (; x + PPI_LANES <= width; x += PPI_LANES)
            lanes_store(to + x, blended(adds, lanes_load(to + x), lanes_load(from + x), color));
        if (x < width) {
            const lanes half = blended(adds, load_half(to + x), load_half(from + x), color);
            _mm_storeu_si128((void *)(to + x), _mm256_castsi256_si128((__m256i)half));
        }
    }
}

PPI_AVX2 void ppi_stamp_whole_avx2(bool adds, uint8_t *corner, int pitch, const ppi_stamp *stamp,
                                   uint32_t light)
{
    if (adds)
        stamp_rows(true, corner, pitch, stamp, light);
    else
        stamp_rows(false, corner, pitch, stamp, light);
}
#endif
