/* An image asset's own pixels, for a game to read. */
#include "../draw/prepared.h"
#include "asset_cache.h"
#include "current.h"

#include <protoplay/assets.h>
#include <protoplay/format.h>

#include <stdlib.h>

typedef struct {
    pp_vec size;
    pp_color colors[];
} picture;

static pp_color color_at(const pp_pixels *pixels, int x, int y)
{
    const void *row = (const char *)pixels->data + (ptrdiff_t)y * pixels->pitch;
    if (pixels->format == PP_ARGB)
        return ((const pp_color *)row)[x];
    if (pixels->format == PP_INDEX8 || pixels->format == PP_INDEX4) {
        const uint32_t index = ppi_index_at(row, x, pixels->format == PP_INDEX4);
        return index < (uint32_t)pixels->palette_size ? pixels->palette[index] : PP_RGB(0, 0, 0);
    }
    const pp_canvas line =
        pp_canvas_over((void *)row, (pp_pixel_format)pixels->format, pixels->width, 1);
    return pp_get_pixel(&line, x, 0);
}

static bool load_picture(ppi_asset *entry, pp_error *error)
{
    pp_pixels pixels = {.size = sizeof pixels};
    if (!ppi_host->asset_pixels(ppi_host, entry->name, &pixels, error))
        return false;
    const size_t count = (size_t)pixels.width * (size_t)pixels.height;
    picture *p = entry->value = malloc(sizeof *p + count * sizeof *p->colors);
    if (!p)
        return pp_fail(error, "%s: there is not enough memory for its pixels", entry->name);
    p->size = (pp_vec){pixels.width, pixels.height};
    pp_color *to = p->colors;
    for (int y = 0; y < pixels.height; y++)
        for (int x = 0; x < pixels.width; x++)
            *to++ = color_at(&pixels, x, y);
    return true;
}

static const ppi_asset_kind picture_kind = {load_picture, free};

const pp_color *pp_get_pixels(const char *name, pp_vec *size)
{
    const picture *p = ppi_fetch_asset(name, &picture_kind)->value;
    *size = p ? p->size : (pp_vec){0, 0};
    return p ? p->colors : NULL;
}
