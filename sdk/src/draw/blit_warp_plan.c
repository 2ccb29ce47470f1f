/* Scaled and turned images: the centre of each canvas pixel is taken back into the image. */
#include "blit.h"

enum { MAX_ORIGIN = 1 << 20 };

typedef struct {
    pp_vec size;
    pp_vec origin, fraction;  /* the fraction is from 0 up to PP_ONE */
    int64_t scale_x, scale_y; /* 16.16; negative to flip */
    pp_fixed sine, cosine;
} pose;

static int64_t magnitude(int64_t value) { return value < 0 ? -value : value; }

/* From the origin to the image's middle along one axis, in 256ths of a pixel. */
static int64_t middle_of(int size, int origin, pp_fixed fraction, int64_t scale)
{
    const int64_t whole = (size - 2 * origin) * scale;
    return (fraction ? whole - (fraction * scale >> 15) : whole) / 512;
}

/* The pixels that the image may cover. */
static ppi_box bounds(const pp_canvas *canvas, int64_t x, int64_t y, const pose *by)
{
    /* The image's middle and half its size, in 256ths of a pixel, before it is turned. */
    const int64_t middle_x = middle_of(by->size.x, by->origin.x, by->fraction.x, by->scale_x);
    const int64_t middle_y = middle_of(by->size.y, by->origin.y, by->fraction.y, by->scale_y);
    const int64_t half_x = by->size.x * magnitude(by->scale_x) / 512;
    const int64_t half_y = by->size.y * magnitude(by->scale_y) / 512;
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

/* From an origin between pixels, centres often fall on the line between two of the image's. Taken
 * a hair up and left on the canvas, they choose alike however the image is flipped or turned. */
static uint64_t moved_by(pp_fixed fraction, uint64_t across, uint64_t down, bool smooth)
{
    const int64_t hair = smooth ? 0 : (int64_t)(across + down) >> 17;
    return ((uint64_t)fraction << 16) - (uint64_t)hair;
}

static int whole_origin(int origin, pp_fixed fraction)
{
    return pp_clamp(origin, -MAX_ORIGIN, MAX_ORIGIN) + (fraction >> 16);
}

bool ppi_plan_warp(ppi_warp *warp, const pp_canvas *canvas, int64_t x, int64_t y, pp_vec origin,
                   const pp_draw_options *options)
{
    const int64_t scale_x = options->scale.x_bits ^ PP_ONE;
    const int64_t scale_y = options->scale.y_bits ^ PP_ONE;
    if (scale_x == 0 || scale_y == 0)
        return false;
    const pp_vec fraction = options->origin_fraction;
    const pose by = {{warp->part.right - warp->part.left, warp->part.bottom - warp->part.top},
                     {whole_origin(origin.x, fraction.x), whole_origin(origin.y, fraction.y)},
                     {fraction.x & (PP_ONE - 1), fraction.y & (PP_ONE - 1)},
                     options->flip_x ? -scale_x : scale_x,
                     options->flip_y ? -scale_y : scale_y,
                     options->angle ? pp_sin(options->angle) : 0,
                     options->angle ? pp_cos(options->angle) : PP_ONE};
    const ppi_box box = bounds(canvas, x, y, &by);
    if (ppi_box_is_empty(&box))
        return false;

    const int64_t shrink_x = inverse(by.scale_x);
    const int64_t shrink_y = by.scale_y == by.scale_x ? shrink_x : inverse(by.scale_y);
    const ppi_place across = {times(shrink_x, by.cosine), times(shrink_y, -by.sine)};
    const ppi_place down = {times(shrink_x, by.sine), times(shrink_y, by.cosine)};
    warp->to = ppi_pixel_address(canvas, box.left, box.top);
    warp->pitch = canvas->pitch;
    warp->width = box.right - box.left;
    warp->height = box.bottom - box.top;
    warp->at = (ppi_place){start_at(by.origin.x, across.x, down.x, box.left - x, box.top - y),
                           start_at(by.origin.y, across.y, down.y, box.left - x, box.top - y)};
    warp->across = across;
    warp->down = down;
    warp->smooth = options->smooth;
    if (by.fraction.x || by.fraction.y) {
        warp->at.x += moved_by(by.fraction.x, across.x, down.x, options->smooth);
        warp->at.y += moved_by(by.fraction.y, across.y, down.y, options->smooth);
    }
    return true;
}
