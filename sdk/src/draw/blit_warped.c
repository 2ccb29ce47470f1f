/* Scaled and turned images: the centre of each canvas pixel is taken back into the image. */
#include "blit.h"

enum { CHUNK = 256, MAX_ORIGIN = 1 << 20 };

/* A place in the image, or a step through it, in 32.32. Unsigned, so that scales far out of
 * proportion wrap round; every sample is checked against the image's size. */
typedef struct {
    uint64_t x, y;
} place;

typedef struct {
    const pp_image *image;
    ppi_plane plane;
    const uint32_t *palette;
    place across;
} sampler;

typedef enum { COLORS, RGB565, BYTES, NIBBLES } plane_kind;

/* Marks the opaque pixels in a palette of RGB565. */
#define SOLID 0x10000u

/* Writes the colours along a row to `colors`, or if that is NULL the SOLID ones to `pixels`. */
PPI_INLINE void sample_as(const sampler *source, plane_kind kind, place at, int count,
                          uint32_t *colors, uint16_t *pixels, bool level)
{
    const uint32_t width = (uint32_t)source->image->width, height = (uint32_t)source->image->height;
    const ppi_plane plane = source->plane;
    const uint32_t *palette = source->palette;
    const place across = source->across;
    for (int i = 0; i < count; i++, at.x += across.x, at.y += level ? 0 : across.y) {
        const uint32_t x = (uint32_t)(at.x >> 32), y = (uint32_t)(at.y >> 32);
        uint32_t color = 0;
        if (x < width && (level || y < height)) {
            const void *row = ppi_row_of(&plane, (int)y);
            color = kind == COLORS   ? ((const uint32_t *)row)[x]
                    : kind == RGB565 ? ppi_from_565(((const uint16_t *)row)[x])
                                     : palette[ppi_index_at(row, (int)x, kind == NIBBLES)];
        }
        if (colors)
            colors[i] = color;
        else if (color)
            pixels[i] = (uint16_t)color;
    }
}

__attribute__((nonnull)) static void sample(const sampler *source, place at, int count,
                                            uint32_t *colors)
{
    if (source->palette && source->image->nibbles)
        sample_as(source, NIBBLES, at, count, colors, NULL, false);
    else if (source->palette)
        sample_as(source, BYTES, at, count, colors, NULL, false);
    else if (source->image->colors.data)
        sample_as(source, COLORS, at, count, colors, NULL, false);
    else
        sample_as(source, RGB565, at, count, colors, NULL, false);
}

static void stamp(const sampler *source, place at, int count, uint16_t *pixels)
{
    const bool level = source->across.y == 0;
    if (level && at.y >> 32 >= (uint64_t)source->image->height)
        return;
    if (level && source->image->nibbles)
        sample_as(source, NIBBLES, at, count, NULL, pixels, true);
    else if (level)
        sample_as(source, BYTES, at, count, NULL, pixels, true);
    else if (source->image->nibbles)
        sample_as(source, NIBBLES, at, count, NULL, pixels, false);
    else
        sample_as(source, BYTES, at, count, NULL, pixels, false);
}

static void blend_row(const sampler *source, const ppi_blending *look, place at, int count,
                      uint8_t *to)
{
    uint32_t colors[CHUNK];
    for (int done = 0; done < count; done += CHUNK) {
        const int size = pp_min(count - done, CHUNK);
        sample(source, at, size, colors);
        if (look->shaded && !source->palette)
            ppi_shade_span(colors, colors, size, &look->shade);
        ppi_blend_for(look)(to + done * (look->narrow ? 2 : 4), 1, colors, size);
        at.x += source->across.x * CHUNK;
        at.y += source->across.y * CHUNK;
    }
}

typedef struct {
    pp_vec origin;
    int64_t scale_x, scale_y; /* 16.16; negative to flip */
    pp_fixed sine, cosine;
} warp;

static int64_t magnitude(int64_t value) { return value < 0 ? -value : value; }

/* The pixels that the image may cover. */
static ppi_box bounds(const pp_canvas *canvas, const pp_image *image, int64_t x, int64_t y,
                      const warp *by)
{
    /* The image's middle and half its size, in 256ths of a pixel, before it is turned. */
    const int64_t middle_x = (image->width - 2 * by->origin.x) * by->scale_x / 512;
    const int64_t middle_y = (image->height - 2 * by->origin.y) * by->scale_y / 512;
    const int64_t half_x = image->width * magnitude(by->scale_x) / 512;
    const int64_t half_y = image->height * magnitude(by->scale_y) / 512;
    const int64_t center_x = middle_x * by->cosine - middle_y * by->sine;
    const int64_t center_y = middle_x * by->sine + middle_y * by->cosine;
    const int64_t reach_x = half_x * pp_abs(by->cosine) + half_y * pp_abs(by->sine);
    const int64_t reach_y = half_x * pp_abs(by->sine) + half_y * pp_abs(by->cosine);
    const ppi_box clip = ppi_clip_of(canvas);
    const int64_t almost_one = (1 << 24) - 1;
    return ppi_box_within(&clip, x + ((center_x - reach_x) >> 24), y + ((center_y - reach_y) >> 24),
                          x + ((center_x + reach_x + almost_one) >> 24),
                          y + ((center_y + reach_y + almost_one) >> 24));
}

/* 1 / scale in 32.32. */
static int64_t inverse(int64_t scale)
{
    return magnitude(scale) == PP_ONE ? scale * PP_ONE : (INT64_C(1) << 48) / scale;
}

/* In two parts, because the product of a 32.32 and a 16.16 can need 65 bits. */
static uint64_t times(int64_t value, pp_fixed factor)
{
    return (uint64_t)((value >> 16) * factor + ((value & 0xffff) * factor >> 16));
}

/* Where the centre of the pixel (x, y) from the origin falls, along one of the image's axes. */
static uint64_t start_at(int origin, uint64_t across, uint64_t down, int64_t x, int64_t y)
{
    return ((uint64_t)origin << 32) + (uint64_t)x * across + (uint64_t)y * down +
           (uint64_t)((int64_t)(across + down) >> 1);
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

void ppi_blit_warped(const pp_canvas *canvas, const pp_image *image, int64_t x, int64_t y,
                     pp_vec origin, const pp_draw_options *options, const ppi_blending *look)
{
    const int64_t scale_x = options->scale.x_bits ^ PP_ONE;
    const int64_t scale_y = options->scale.y_bits ^ PP_ONE;
    if (scale_x == 0 || scale_y == 0)
        return;
    const warp by = {
        {pp_clamp(origin.x, -MAX_ORIGIN, MAX_ORIGIN), pp_clamp(origin.y, -MAX_ORIGIN, MAX_ORIGIN)},
        options->flip_x ? -scale_x : scale_x,
        options->flip_y ? -scale_y : scale_y,
        options->angle ? pp_sin(options->angle) : 0,
        options->angle ? pp_cos(options->angle) : PP_ONE};
    const ppi_box box = bounds(canvas, image, x, y, &by);
    if (ppi_box_is_empty(&box))
        return;

    const int64_t shrink_x = inverse(by.scale_x);
    const int64_t shrink_y = by.scale_y == by.scale_x ? shrink_x : inverse(by.scale_y);
    const place across = {times(shrink_x, by.cosine), times(shrink_y, -by.sine)};
    const place down = {times(shrink_x, by.sine), times(shrink_y, by.cosine)};
    place at = {start_at(by.origin.x, across.x, down.x, box.left - x, box.top - y),
                start_at(by.origin.y, across.y, down.y, box.left - x, box.top - y)};

    uint32_t palette[256];
    sampler source = {image, image->colors.data ? image->colors : image->rgb565, NULL, across};
    const bool stamps = image->indices.data && look->narrow && ppi_covers(look) && !image->soft;
    if (image->indices.data) {
        prepare_palette(palette, image, look, stamps);
        source.plane = image->indices;
        source.palette = palette;
    }
    for (int row = box.top; row < box.bottom; row++, at.x += down.x, at.y += down.y) {
        void *to = ppi_pixel_address(canvas, box.left, row);
        if (stamps)
            stamp(&source, at, box.right - box.left, to);
        else
            blend_row(&source, look, at, box.right - box.left, to);
    }
}
