/* The plain loops for scaled, turned and smooth images. */
#include "blit.h"

enum { CHUNK = 256 };

typedef enum { COLORS, RGB565, BYTES, NIBBLES } plane_kind;

typedef struct {
    plane_kind kind;
    ppi_plane plane; /* from the part's top left; for NIBBLES, from the start of its top row */
    int left;        /* of the part */
    uint32_t width, height;
    const uint32_t *palette;
    ppi_place across;
} sampler;

/* Marks the opaque pixels in a palette of RGB565. */
#define SOLID 0x10000u

PPI_INLINE uint32_t color_at(const sampler *source, plane_kind kind, uint32_t x, uint32_t y)
{
    const void *row = ppi_row_of(&source->plane, (int)y);
    switch (kind) {
    case COLORS: return ((const uint32_t *)row)[x];
    case RGB565: return ppi_from_565(((const uint16_t *)row)[x]);
    case BYTES: return source->palette[((const uint8_t *)row)[x]];
    default: return source->palette[ppi_index_at(row, source->left + (int)x, true)];
    }
}

/* Writes the colours along a row to `colors`, or if that is NULL the SOLID ones to `pixels`. */
PPI_INLINE void sample_as(const sampler *shared, plane_kind kind, ppi_place at, int count,
                          uint32_t *colors, uint16_t *pixels, bool level)
{
    const sampler source = *shared; /* which no store can change, so that it stays in registers */
    for (int i = 0; i < count; i++, at.x += source.across.x, at.y += level ? 0 : source.across.y) {
        const uint32_t x = (uint32_t)(at.x >> 32), y = (uint32_t)(at.y >> 32);
        uint32_t color = 0;
        if (x < source.width && (level || y < source.height))
            color = color_at(&source, kind, x, y);
        if (colors)
            colors[i] = color;
        else if (color)
            pixels[i] = (uint16_t)color;
    }
}

__attribute__((nonnull)) static void sample(const sampler *source, ppi_place at, int count,
                                            uint32_t *colors)
{
    switch (source->kind) {
    case COLORS: sample_as(source, COLORS, at, count, colors, NULL, false); break;
    case RGB565: sample_as(source, RGB565, at, count, colors, NULL, false); break;
    case BYTES: sample_as(source, BYTES, at, count, colors, NULL, false); break;
    case NIBBLES: sample_as(source, NIBBLES, at, count, colors, NULL, false); break;
    }
}

static uint32_t mixed_along(const sampler *source, ppi_neighbours x, uint32_t y)
{
    return ppi_between(color_at(source, source->kind, x.first, y),
                       color_at(source, source->kind, x.second, y), x.share);
}

__attribute__((noinline)) static void sample_smoothly(const sampler *source, ppi_place at,
                                                      int count, uint32_t *colors)
{
    for (int i = 0; i < count; i++, at.x += source->across.x, at.y += source->across.y) {
        colors[i] = 0;
        if (at.x >> 32 >= source->width || at.y >> 32 >= source->height)
            continue;
        const ppi_neighbours x = ppi_neighbours_of(at.x, source->width);
        const ppi_neighbours y = ppi_neighbours_of(at.y, source->height);
        colors[i] =
            ppi_between(mixed_along(source, x, y.first), mixed_along(source, x, y.second), y.share);
    }
}

static void stamp(const sampler *source, ppi_place at, int count, uint16_t *pixels)
{
    const bool level = source->across.y == 0;
    if (level && at.y >> 32 >= source->height)
        return;
    if (level && source->kind == NIBBLES)
        sample_as(source, NIBBLES, at, count, NULL, pixels, true);
    else if (level)
        sample_as(source, BYTES, at, count, NULL, pixels, true);
    else if (source->kind == NIBBLES)
        sample_as(source, NIBBLES, at, count, NULL, pixels, false);
    else
        sample_as(source, BYTES, at, count, NULL, pixels, false);
}

static void blend_row(const sampler *source, const ppi_warp *warp, ppi_blend_span *blend,
                      ppi_place at, uint8_t *to)
{
    const ppi_blending *look = &warp->look;
    uint32_t colors[CHUNK];
    for (int done = 0; done < warp->width; done += CHUNK) {
        const int size = pp_min(warp->width - done, CHUNK);
        if (warp->smooth)
            sample_smoothly(source, at, size, colors);
        else
            sample(source, at, size, colors);
        if (look->shaded && (warp->smooth || !source->palette))
            ppi_shade_span(colors, colors, size, &look->shade);
        blend(to + done * (look->narrow ? 2 : 4), 1, colors, size);
        at.x += source->across.x * CHUNK;
        at.y += source->across.y * CHUNK;
    }
}

static void prepare_palette(uint32_t *palette, const pp_image *image, const ppi_blending *look,
                            bool stamps)
{
    const uint32_t *from = stamps ? image->palette565 : image->palette;
    if (look->shaded) {
        (stamps ? ppi_shade_span_to_565 : ppi_shade_span)(palette, image->palette,
                                                          image->color_count, &look->shade);
        from = palette;
    }
    for (int i = 0; i < image->color_count; i++)
        palette[i] = stamps && image->palette[i] ? from[i] | SOLID : from[i];
}

static sampler sampler_of(const ppi_warp *warp)
{
    static const uint8_t pixel_bytes[] = {[COLORS] = 4, [RGB565] = 2, [BYTES] = 1, [NIBBLES] = 0};
    const pp_image *image = warp->image;
    const ppi_box *part = &warp->part;
    plane_kind kind = COLORS;
    ppi_plane plane = image->colors;
    if (image->indices.data) {
        kind = image->nibbles ? NIBBLES : BYTES;
        plane = image->indices;
    } else if (!plane.data) {
        kind = RGB565;
        plane = image->rgb565;
    }
    plane.data = (const uint8_t *)ppi_row_of(&plane, part->top) + part->left * pixel_bytes[kind];
    return (sampler){kind,
                     plane,
                     part->left,
                     (uint32_t)(part->right - part->left),
                     (uint32_t)(part->bottom - part->top),
                     image->palette,
                     warp->across};
}

void ppi_blit_warped(const ppi_warp *warp)
{
    const pp_image *image = warp->image;
    const ppi_blending *look = &warp->look;
    sampler source = sampler_of(warp);
    uint32_t palette[256];
    bool stamps = false;
    if (source.palette && !warp->smooth) {
        stamps = look->narrow && ppi_covers(look) && !image->soft;
        prepare_palette(palette, image, look, stamps);
        source.palette = palette;
    }
    ppi_blend_span *blend = ppi_blend_span_for(look->narrow, look->blend);
    ppi_place at = warp->at;
    for (int y = 0; y < warp->height; y++, at.x += warp->down.x, at.y += warp->down.y) {
        void *to = warp->to + y * warp->pitch;
        if (stamps)
            stamp(&source, at, warp->width, to);
        else
            blend_row(&source, warp, blend, at, to);
    }
}
