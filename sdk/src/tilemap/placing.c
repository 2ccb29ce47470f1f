/* Where a tile's picture lies about its cell. As in Tiled, it stands on the bottom left corner. */
#include "map.h"

/* Tiled stretches every frame of an animation to the size of the animated tile. */
static pp_vec room_for(const ppi_map *map, const ppi_tileset *set, const ppi_tileset *frame)
{
    if (set->fills_cell)
        return map->cell_size;
    return map->is_converted ? set->tile_size : frame->tile_size;
}

/* From the bottom left of its room, in whole pixels. The offset is stretched with the picture. */
static pp_rect stretch(const ppi_tileset *frame, pp_vec room, bool swaps)
{
    pp_vec scale = {PP_FIX(room.x) / frame->tile_size.x, PP_FIX(room.y) / frame->tile_size.y};
    if (frame->keeps_aspect)
        scale.x = scale.y = pp_min(scale.x, scale.y);
    pp_vec size = {pp_max(pp_round(scale.x * frame->tile_size.x), 1),
                   pp_max(pp_round(scale.y * frame->tile_size.y), 1)};
    if (swaps) {
        size = (pp_vec){size.y, size.x};
        room = (pp_vec){room.y, room.x};
    }
    const int64_t left = (int64_t)scale.x * frame->offset.x + (int64_t)(room.x - size.x) * PP_HALF;
    const int64_t top = (int64_t)scale.y * frame->offset.y - (int64_t)(room.y + size.y) * PP_HALF;
    return (pp_rect){(int32_t)((left + PP_HALF) >> 16), (int32_t)((top + PP_HALF) >> 16), size.x,
                     size.y};
}

pp_rect ppi_place_tile(const ppi_map *map, int code, int shown)
{
    const ppi_tileset *frame = map->tiles[shown >> PPI_FLIP_BITS].set;
    const pp_vec room = room_for(map, map->tiles[code >> PPI_FLIP_BITS].set, frame);
    const bool swaps = code & PPI_FLIP_DIAGONAL;
    const pp_vec size = swaps ? (pp_vec){room.y, room.x} : room;
    pp_rect place = {frame->offset.x, frame->offset.y - size.y, size.x, size.y};
    if (room.x != frame->tile_size.x || room.y != frame->tile_size.y)
        place = stretch(frame, room, swaps);
    place.y += map->cell_size.y;
    return place;
}

static bool measure_frame(const ppi_map *map, int code, int shown, ppi_reach *reach)
{
    pp_rect place = ppi_place_tile(map, code, shown);
    if (map->tiles[code >> PPI_FLIP_BITS].turn)
        place = (pp_rect){place.x - place.height / 2 - 1, place.y - place.width / 2 - 1,
                          place.width + place.height + 2, place.width + place.height + 2};
    const pp_vec side = map->cell_size, size = map->tiles[shown >> PPI_FLIP_BITS].set->tile_size;
    reach->back.x = pp_max(reach->back.x, -place.x);
    reach->back.y = pp_max(reach->back.y, -place.y);
    reach->ahead.x = pp_max(reach->ahead.x, place.x + place.width - side.x);
    reach->ahead.y = pp_max(reach->ahead.y, place.y + place.height - side.y);
    const pp_vec image = code & PPI_FLIP_DIAGONAL ? (pp_vec){size.y, size.x} : size;
    return !place.x && !place.y && place.width == side.x && place.height == side.y &&
           image.x == side.x && image.y == side.y;
}

bool ppi_measure_tile(const ppi_map *map, int code, ppi_reach *reach)
{
    const ppi_tile_type *type = &map->tiles[code >> PPI_FLIP_BITS];
    bool fits = measure_frame(map, code, code, reach);
    for (int i = 0; i < type->frame_count; i++)
        fits &= measure_frame(map, code, type->frames[i].tile << PPI_FLIP_BITS | (code & PPI_FLIPS),
                              reach);
    return fits;
}
