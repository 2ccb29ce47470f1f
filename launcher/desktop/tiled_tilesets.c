/* A map's tilesets. A tile keeps its gid as its number. */
#include "tiled_private.h"

#include <string.h>

static int id_of(tiled *t, const element *tile, const char *attribute)
{
    return tiled_int(t, tile, attribute, 0, 0, PPI_MAX_TILES - 1);
}

/* Old files do not say, and a collection of images has gaps. The image has the last word. */
static int count_tiles(tiled *t, const element *set)
{
    int count = tiled_int(t, set, "tilecount", 0, 0, INT32_MAX);
    if (tiled_child(set, "image"))
        return count;
    for (const element *tile = NULL; (tile = tiled_next(set, tile, "tile")) != NULL;)
        count = pp_max(count, id_of(t, tile, "id") + 1);
    return count;
}

static const element *definition_of(tiled *t, const element *mention)
{
    const char *source = tiled_text(mention, "source", NULL);
    return source ? tiled_open(t, mention, source, "tileset") : mention;
}

static void add_tileset(tiled *t, const element *mention, const element *definition, int first)
{
    const int count = count_tiles(t, definition);
    if (t->tileset_count == PPI_MAX_TILESETS)
        tiled_fail(t, mention, "a map has at most %d tilesets", PPI_MAX_TILESETS);
    else if (t->tileset_count > 0 && first <= t->tilesets[t->tileset_count - 1].first)
        tiled_fail(t, mention, "expected the tilesets in the order of their firstgid");
    else if (count > PPI_MAX_TILES + 1 - first)
        tiled_fail(t, mention, "a map has at most %d tiles in its tilesets", PPI_MAX_TILES);
    if (!t->failed)
        t->tilesets[t->tileset_count++] = (tiled_tileset){definition, first, count};
}

const tiled_tileset *tiled_tileset_of(const tiled *t, uint32_t gid)
{
    const int number = (int)(gid & ~GID_FLAGS);
    for (int i = t->tileset_count - 1; i >= 0; i--) {
        const tiled_tileset *set = &t->tilesets[i];
        if (set->first <= number)
            return !set->count || number - set->first < set->count ? set : NULL;
    }
    return NULL;
}

/* A template's tileset joins the map's if it is not among them. */
static int first_in_map(tiled *t, const element *mention)
{
    const element *definition = definition_of(t, mention);
    int next = 1;
    for (int i = 0; i < t->tileset_count; i++) {
        if (t->tilesets[i].definition == definition)
            return t->tilesets[i].first;
        next = t->tilesets[i].count ? t->tilesets[i].first + t->tilesets[i].count : 0;
    }
    if (!next)
        tiled_fail(t, mention, "the map lacks this tileset; save the map again in Tiled");
    add_tileset(t, mention, definition, next);
    return next;
}

uint32_t tiled_template_gid(tiled *t, const element *template, uint32_t gid)
{
    const element *mention = tiled_child(template, "tileset");
    const int own_first = tiled_int(t, mention, "firstgid", 1, 1, PPI_MAX_TILES);
    if (!mention || (int)(gid & ~GID_FLAGS) < own_first) {
        tiled_fail(t, template, "the template has no tileset for its tile");
        return 0;
    }
    return gid - (uint32_t)own_first + (uint32_t)first_in_map(t, mention);
}

static void add_templates_tilesets(tiled *t, const element *parent)
{
    for (const element *e = parent->first_child; e && !t->failed; e = e->next) {
        const char *source = tiled_is(e, "object") ? tiled_text(e, "template", NULL) : NULL;
        const element *mention =
            source ? tiled_child(tiled_open(t, e, source, "template"), "tileset") : NULL;
        if (mention)
            first_in_map(t, mention);
        if (tiled_is(e, "group") || tiled_is(e, "objectgroup"))
            add_templates_tilesets(t, e);
    }
}

/* ---- Writing ---- */

static void write_image_line(tiled *t, const element *set, const element *image, int first)
{
    const element *offset = tiled_child(set, "tileoffset");
    buffer_print(t->out, "tileset");
    tiled_write_image(t, image);
    buffer_print(t->out, " first %d", first);
    if (offset) {
        const int x = tiled_int(t, offset, "x", 0, -PPI_MAX_TILE_SIDE, PPI_MAX_TILE_SIDE);
        const int y = tiled_int(t, offset, "y", 0, -PPI_MAX_TILE_SIDE, PPI_MAX_TILE_SIDE);
        buffer_print(t->out, " offset %d %d", x, y);
    }
}

static void write_sheet(tiled *t, const tiled_tileset *set)
{
    const element *e = set->definition;
    const int width = tiled_int(t, e, "tilewidth", 0, 1, PPI_MAX_TILE_SIDE);
    const int height = tiled_int(t, e, "tileheight", 0, 1, PPI_MAX_TILE_SIDE);
    const int margin = tiled_int(t, e, "margin", 0, 0, PPI_MAX_TILE_SIDE);
    const int spacing = tiled_int(t, e, "spacing", 0, 0, PPI_MAX_TILE_SIDE);
    if (!width || !height)
        tiled_fail(t, e, "the tileset lacks its tilewidth or tileheight");
    write_image_line(t, e, tiled_child(e, "image"), set->first);
    buffer_print(t->out, " size %d %d margin %d spacing %d\n", width, height, margin, spacing);
}

static void write_collection(tiled *t, const tiled_tileset *set)
{
    const element *e = set->definition;
    for (const element *tile = NULL; (tile = tiled_next(e, tile, "tile")) != NULL;) {
        const element *image = tiled_child(tile, "image");
        if (tiled_text(tile, "x", NULL) || tiled_text(tile, "width", NULL))
            tiled_fail(t, tile, "a tile that is a sub-rectangle of its image is not supported");
        if (!image)
            continue;
        write_image_line(t, e, image, set->first + id_of(t, tile, "id"));
        buffer_print(t->out, " whole\n");
    }
}

/* A property has the last word. Without one, a tile with any collision shape is solid all over. */
static const char *solidity_of(const element *tile)
{
    const char *kind = tiled_kind(tile);
    if (tiled_flag(tile, "one-way") == 1 || strcasecmp(kind, "one-way") == 0)
        return " one-way";
    if (tiled_flag(tile, "low") == 1 || strcasecmp(kind, "low") == 0)
        return " low";
    const int solid = tiled_flag(tile, "solid");
    const bool has_shape = tiled_child(tiled_child(tile, "objectgroup"), "object");
    return solid == 1 || (solid < 0 && (has_shape || strcasecmp(kind, "solid") == 0)) ? " solid"
                                                                                      : "";
}

static void write_tile(tiled *t, const tiled_tileset *set, const element *tile)
{
    const int id = id_of(t, tile, "id");
    if (set->count && id >= set->count)
        return; /* Tiled keeps what it knew of tiles that were cut from the image */
    buffer_print(t->out, "tile %d%s", set->first + id, solidity_of(tile));
    if (*tiled_kind(tile)) {
        buffer_print(t->out, " kind");
        tiled_write_word(t, tile, tiled_kind(tile));
    }
    const element *animation = tiled_child(tile, "animation");
    int count = 0;
    for (const element *frame = NULL; (frame = tiled_next(animation, frame, "frame")) != NULL;) {
        const int duration = tiled_int(t, frame, "duration", 1, 0, PPI_MAX_FRAME_MILLISECONDS);
        buffer_print(t->out, "%s %d for %d", count++ ? "" : " frames",
                     set->first + id_of(t, frame, "tileid"), pp_max(duration, 1));
    }
    if (count > PPI_MAX_TILE_FRAMES)
        tiled_fail(t, animation, "an animation has at most %d frames", PPI_MAX_TILE_FRAMES);
    buffer_print(t->out, "\n");
    tiled_write_properties(t, tile);
}

/* These two settings change nothing while tiles are the size of cells. */
static void check_overlap_settings(tiled *t, const element *set)
{
    const bool fits =
        strcmp(tiled_text(set, "tilewidth", ""), tiled_text(t->map, "tilewidth", "")) == 0 &&
        strcmp(tiled_text(set, "tileheight", ""), tiled_text(t->map, "tileheight", "")) == 0;
    const char *order = tiled_text(t->map, "renderorder", "right-down");
    if (!fits && strcmp(tiled_text(set, "tilerendersize", "tile"), "tile") != 0)
        tiled_fail(t, set, "a Tile Render Size of the map's grid is not supported");
    if (!fits && strcmp(order, "right-down") != 0)
        tiled_fail(t, t->map,
                   "the Tile Render Order %.40s is not supported with tiles of another "
                   "size than the grid; choose Right Down",
                   order);
}

void tiled_write_tilesets(tiled *t)
{
    for (const element *e = NULL; (e = tiled_next(t->map, e, "tileset")) != NULL;)
        add_tileset(t, e, definition_of(t, e), tiled_int(t, e, "firstgid", 1, 1, PPI_MAX_TILES));
    add_templates_tilesets(t, t->map);
    for (int i = 0; i < t->tileset_count && !t->failed; i++) {
        const tiled_tileset *set = &t->tilesets[i];
        check_overlap_settings(t, set->definition);
        if (tiled_child(set->definition, "image"))
            write_sheet(t, set);
        else
            write_collection(t, set);
        for (const element *e = NULL; (e = tiled_next(set->definition, e, "tile")) != NULL;)
            write_tile(t, set, e);
    }
}
