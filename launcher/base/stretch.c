#include "stretch.h"

#include <string.h>

static uint32_t *row_of(const pp_canvas *canvas, int y)
{
    return (uint32_t *)((char *)canvas->pixels + (size_t)y * (size_t)canvas->pitch);
}

/* Each pixel is stored four at a time, and the next one overwrites what was too much. Returns how
 * many it has done, which leaves room for that. */
static int repeat_pixels(uint32_t *to, int width, const uint32_t *from, int scale)
{
    typedef uint32_t four __attribute__((vector_size(16)));
    int x = 0;
    for (; x + scale + 3 <= width; x += scale) {
        const four pixels = (four){0} + *from++;
        for (int i = 0; i < scale; i += 4)
            memcpy(to + x + i, &pixels, sizeof pixels);
    }
    return x;
}

/* `width` of the `to_width` pixels that `from_width` become. */
static void stretch_row(uint32_t *to, int width, int to_width, const uint32_t *from, int from_width)
{
    if (to_width == from_width) {
        memcpy(to, from, (size_t)width * sizeof *to);
        return;
    }
    int x = to_width % from_width ? 0 : repeat_pixels(to, width, from, to_width / from_width);
    const uint64_t step =
        (((uint64_t)from_width << 32) + (uint64_t)to_width - 1) / (uint64_t)to_width;
    for (uint64_t at = (uint64_t)x * step; x < width; x++, at += step)
        to[x] = from[at >> 32];
}

void stretch_copy(pp_canvas *canvas, const pp_canvas *source, pp_rect place)
{
    const int width = pp_min(place.width, canvas->width - place.x);
    const int height = pp_min(place.height, canvas->height - place.y);
    const uint32_t *last = NULL;
    for (int y = 0; y < height && width > 0; y++) {
        const uint32_t *from = row_of(source, y * source->height / place.height);
        uint32_t *to = row_of(canvas, place.y + y) + place.x;
        if (from == last)
            memcpy(to, row_of(canvas, place.y + y - 1) + place.x, (size_t)width * sizeof *to);
        else
            stretch_row(to, width, place.width, from, source->width);
        last = from;
    }
}
