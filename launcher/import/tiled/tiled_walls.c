/* Which tiles stop bodies. A wall is a whole cell, so where Tiled shows one of another shape or in
 * another place, the map comes with a warning that names it. */
#include "tiled_private.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 12, REACH = PPI_MAX_MAP_PIXELS };

static const element *shapes_of(const element *tile) { return tiled_child(tile, "objectgroup"); }

/* Before Tiled 1.1 a tile's properties could be on its group of shapes. */
static int flag_of(const tiled_tileset *set, const element *tile, const char *name)
{
    const element *const owners[] = {tile, shapes_of(tile), set->definition};
    for (int i = 0; i < PP_COUNT(owners); i++)
        if (tiled_flag(owners[i], name) >= 0)
            return tiled_flag(owners[i], name);
    return -1;
}

static bool says(const tiled_tileset *set, const element *tile, const char *name)
{
    const int flag = flag_of(set, tile, name);
    return flag == 1 || (flag < 0 && strcasecmp(tiled_kind(tile), name) == 0);
}

tiled_wall tiled_wall_of(const tiled_tileset *set, const element *tile)
{
    if (says(set, tile, "one-way"))
        return WALL_ONE_WAY;
    if (says(set, tile, "low"))
        return WALL_LOW;
    if (flag_of(set, tile, "solid") == 0)
        return WALL_NEVER;
    if (says(set, tile, "solid") || tiled_child(shapes_of(tile), "object"))
        return WALL_SOLID;
    return WALL_UNSAID;
}

/* Shapes are drawn by hand, so half a pixel is near enough. */
static bool is_near(tiled *t, const element *shape, const char *attribute, double wanted)
{
    return fabs(tiled_number(t, shape, attribute, 0, -REACH, REACH) - wanted) <= 0.5;
}

/* Whether a shape is just the cell that its tile stands in. Only the top of a one-way tile counts.
 */
static bool is_the_cell(tiled *t, int number, const element *shape)
{
    const element *set = tiled_tileset_of(t, (uint32_t)number)->definition;
    const pp_vec size = tiled_tile_size(t, (uint32_t)number), offset = tiled_tile_offset(t, set);
    const pp_vec cell = tiled_fills_cell(set) ? size : t->cell_size;
    return !tiled_shape_in(shape) && is_near(t, shape, "rotation", 0) &&
           is_near(t, shape, "x", -offset.x) &&
           is_near(t, shape, "y", size.y - cell.y - offset.y) &&
           is_near(t, shape, "width", cell.x) &&
           (t->tiles[number].wall == WALL_ONE_WAY || is_near(t, shape, "height", cell.y));
}

static bool loses_its_shape(tiled *t, int number)
{
    const tiled_tile *tile = &t->tiles[number];
    const element *shapes = shapes_of(tile->definition), *first = tiled_child(shapes, "object");
    if (!tile->is_a_wall_somewhere || !first || tiled_flag(tile->definition, "solid") == 1)
        return false;
    for (const element *shape = first; shape; shape = tiled_next(shapes, shape, "object"))
        if (!is_the_cell(t, number, shape))
            return true;
    return false;
}

void tiled_warn_of_shapes(tiled *t)
{
    for (int i = 0; i < t->tileset_count && !t->failed; i++) {
        const tiled_tileset *set = &t->tilesets[i];
        buffer ids = {0};
        int count = 0;
        for (int number = set->first; tiled_tileset_of(t, (uint32_t)number) == set; number++)
            if (loses_its_shape(t, number) && ++count <= MOST_LISTED)
                buffer_print(&ids, "%s%d", count > 1 ? ", " : "", number - set->first);
        if (count > MOST_LISTED)
            buffer_print(&ids, " and %d more", count - MOST_LISTED);
        if (count > 0)
            tiled_warn(t,
                       "tileset \"%.40s\", tile %.*s: a collision shape that is not the cell stops "
                       "bodies in the whole cell; set the tile's property solid to true or false",
                       tiled_text(set->definition, "name", set->definition->file->path),
                       (int)ids.length, (const char *)ids.bytes);
        buffer_free(&ids);
    }
}

bool tiled_note_walls(tiled *t, const uint32_t *gids, bool is_wall_layer)
{
    bool has_walls = false;
    for (int i = 0; i < t->width * t->height; i++) {
        const uint32_t number = gids[i] & ~GID_FLAGS;
        if (!number || number > PPI_MAX_TILES)
            continue;
        tiled_tile *tile = &t->tiles[number];
        if (tile->wall > WALL_NEVER || (tile->wall == WALL_UNSAID && is_wall_layer))
            has_walls = tile->is_a_wall_somewhere = true;
    }
    return has_walls;
}
