/* The pictures of tiles. Each flip of a tile that is used becomes an image of its own in full
 * colour, which is the quickest kind to draw. */
#include "../draw/prepared.h"
#include "map.h"

#include <stdlib.h>

static pp_color color_at(const pp_pixels *pixels, int x, int y)
{
    const void *row = (const uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch;
    if (pixels->format == PP_RGB565)
        return ppi_from_565(((const uint16_t *)row)[x]);
    if (pixels->format != PP_INDEX8 && pixels->format != PP_INDEX4)
        return ((const uint32_t *)row)[x];
    const int index = (int)ppi_index_at(row, x, pixels->format == PP_INDEX4);
    return index < pixels->palette_size ? pixels->palette[index] : PP_RGB(0, 0, 0);
}

const pp_image *ppi_make_tile_image(const ppi_map *map, int code)
{
    const ppi_tile_type *type = &map->tiles[code >> PPI_FLIP_BITS];
    const ppi_tileset *set = type->set;
    const int index = (type->original ? type->original : code >> PPI_FLIP_BITS) - set->first;
    const int left =
        set->corner.x + set->margin + index % set->columns * (set->tile_size.x + set->spacing);
    const int top =
        set->corner.y + set->margin + index / set->columns * (set->tile_size.y + set->spacing);
    const bool swaps = code & PPI_FLIP_DIAGONAL;
    const int width = swaps ? set->tile_size.y : set->tile_size.x;
    const int height = swaps ? set->tile_size.x : set->tile_size.y;
    pp_color *colors = malloc((size_t)width * (size_t)height * sizeof *colors);
    if (!colors)
        return NULL;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int u = code & PPI_FLIP_X ? width - 1 - x : x;
            const int v = code & PPI_FLIP_Y ? height - 1 - y : y;
            colors[y * width + x] =
                color_at(&set->pixels, left + (swaps ? v : u), top + (swaps ? u : v));
        }
    }
    const pp_pixels pixels = {sizeof pixels, PP_ARGB, width, height, width * 4, 0, colors, NULL};
    map->art->images[code] = pp_image_create(&pixels, &(pp_image_options){.key = set->key}, NULL);
    free(colors);
    return map->art->images[code];
}

bool ppi_prepare_tile(const ppi_map *map, int code)
{
    const ppi_tile_type *type = &map->tiles[code >> PPI_FLIP_BITS];
    for (int i = 0; i < type->frame_count; i++)
        if (!ppi_image_of(map, type->frames[i].tile << PPI_FLIP_BITS | (code & PPI_FLIPS)))
            return false;
    return type->frame_count > 0 || ppi_image_of(map, code);
}

void ppi_animate_tiles(const ppi_map *map, int32_t ticks)
{
    if (!map->first_animated || map->art->ticks == ticks)
        return;
    map->art->ticks = ticks;
    for (int number = map->first_animated; number; number = map->tiles[number].next_animated) {
        const ppi_tile_frame *frame = map->tiles[number].frames;
        const uint32_t length = frame[map->tiles[number].frame_count - 1].end;
        uint32_t time = (uint32_t)ticks % length * PPI_TIME_PER_TICK % length;
        if (map->tiles[number].plays_once && (int64_t)ticks * PPI_TIME_PER_TICK >= length)
            time = length - 1;
        while (frame->end <= time)
            frame++;
        map->art->shown[number] = (uint16_t)frame->tile;
    }
}
