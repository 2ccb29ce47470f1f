#include "texture.h"

typedef enum { COLORS, RGB565, BYTES, NIBBLES } plane_kind;

static uint32_t brought_inside(int32_t at, int size, bool repeats)
{
    if (!repeats)
        return at < 0 ? 0 : (uint32_t)size - 1;
    return (uint32_t)(size & (size - 1) ? pp_wrap(at, size) : at & (size - 1));
}

PPI_INLINE void sample_as(plane_kind kind, ppi_plane plane, uint32_t *colors, int count,
                          const pp_image *image, ppi_texture_walk walk, bool repeats)
{
    const int width = image->width, height = image->height;
    const uint32_t *palette = image->palette;
    for (int i = 0; i < count; i++, walk.x += walk.step_x, walk.y += walk.step_y) {
        uint32_t x = walk.x >> 16, y = walk.y >> 16;
        /* A walk that repeats is moved back onto the image, so that it seldom comes here. */
        if (__builtin_expect(x >= (uint32_t)width || y >= (uint32_t)height, 0)) {
            if (x >= (uint32_t)width)
                x = brought_inside((int16_t)x, width, repeats);
            if (y >= (uint32_t)height)
                y = brought_inside((int16_t)y, height, repeats);
            if (repeats) {
                walk.x = x << 16 | (walk.x & 0xffff);
                walk.y = y << 16 | (walk.y & 0xffff);
            }
        }
        const void *row = ppi_row_of(&plane, (int)y);
        if (kind == COLORS)
            colors[i] = ((const uint32_t *)row)[x];
        else if (kind == RGB565)
            colors[i] = ppi_from_565(((const uint16_t *)row)[x]);
        else
            colors[i] = palette[ppi_index_at(row, (int)x, kind == NIBBLES)];
    }
}

void ppi_sample_texture(uint32_t *colors, int count, const pp_image *image, ppi_texture_walk walk,
                        bool repeats)
{
    if (image->colors.data)
        sample_as(COLORS, image->colors, colors, count, image, walk, repeats);
    else if (!image->indices.data)
        sample_as(RGB565, image->rgb565, colors, count, image, walk, repeats);
    else if (image->nibbles)
        sample_as(NIBBLES, image->indices, colors, count, image, walk, repeats);
    else
        sample_as(BYTES, image->indices, colors, count, image, walk, repeats);
}

void ppi_tint_colors(uint32_t *colors, const uint32_t *tints, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t tinted = 0;
#pragma GCC unroll 4
        for (int shift = 0; shift < 32; shift += 8)
            tinted |= ppi_times(colors[i] >> shift & 255, tints[i] >> shift & 255) << shift;
        colors[i] = tinted;
    }
}
