#include "view.h"

#include <string.h>

#define OPAQUE 0xff000000u
#define RED_AND_BLUE 0x00ff00ffu

static uint32_t *pixel_at(const pp_canvas *canvas, int x, int y)
{
    return (uint32_t *)((char *)canvas->pixels + (size_t)y * (size_t)canvas->pitch) + x;
}

/* One row is spread out, and the others are copies of it. */
static void copy_run(const pp_canvas *canvas, pp_vec at, const uint32_t *colors, int length,
                     int scale)
{
    uint32_t *first = pixel_at(canvas, at.x, at.y);
    for (int part = 0; part < scale; part++)
        for (int i = 0; i < length; i++)
            first[i * scale + part] = colors[i];
    for (int row = 1; row < scale; row++)
        memcpy(pixel_at(canvas, at.x, at.y + row), first, (size_t)(length * scale) * sizeof *first);
}

static void blend_square(const pp_canvas *canvas, pp_vec at, uint32_t over, int scale)
{
    const uint32_t kept = 255 - (over >> 24);
    for (int row = 0; row < scale; row++) {
        uint32_t *under = pixel_at(canvas, at.x, at.y + row);
        for (int i = 0; i < scale; i++)
            under[i] = over + ((under[i] & RED_AND_BLUE) * kept >> 8 & RED_AND_BLUE) +
                       ((under[i] >> 8 & RED_AND_BLUE) * kept & ~RED_AND_BLUE);
    }
}

void magnify(pp_canvas *canvas, const pp_canvas *source, pp_vec at, int scale)
{
    const int width = pp_min(source->width, (canvas->width - at.x) / scale);
    const int height = pp_min(source->height, (canvas->height - at.y) / scale);
    for (int y = 0; y < height; y++) {
        const uint32_t *row = pixel_at(source, 0, y);
        for (int x = 0; x < width;) {
            const pp_vec to = {at.x + x * scale, at.y + y * scale};
            int length = 0;
            while (x + length < width && row[x + length] >= OPAQUE)
                length++;
            if (length > 0)
                copy_run(canvas, to, row + x, length, scale);
            else if (row[x])
                blend_square(canvas, to, row[x], scale);
            x += length + (length == 0);
        }
    }
}
