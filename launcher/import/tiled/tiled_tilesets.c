/* A map's tilesets. A tile keeps its gid as its number. */
#include "tiled_private.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static int id_of(tiled *t, const element *tile, const char *attribute)
{
    return tiled_int(t, tile, attribute, 0, 0, PPI_MAX_TILES - 1);
}

typedef struct {
    pp_vec tile;
    int margin, spacing;
} sheet;

static sheet sheet_of(tiled *t, const element *set)
{
    sheet s;
    s.tile.x = tiled_int(t, set, "tilewidth", 0, 1, PPI_MAX_TILE_SIDE);
    s.tile.y = tiled_int(t, set, "tileheight", 0, 1, PPI_MAX_TILE_SIDE);
    s.margin = tiled_int(t, set, "margin", 0, 0, PPI_MAX_TILE_SIDE);
    s.spacing = tiled_int(t, set, "spacing", 0, 0, PPI_MAX_TILE_SIDE);
    if (!s.tile.x || !s.tile.y)
        tiled_fail(t, set, "the tileset lacks its tilewidth or tileheight");
    return s;
}

/* As in Tiled, the image has the last word: it may have grown or shrunk since the tileset was
 * saved. 0 if it cannot be used, which the map's loader will explain. */
static int count_sheet(tiled *t, const element *set)
{
    const sheet s = sheet_of(t, set);
    const pp_vec size = tiled_image_size(t, tiled_child(set, "image"));
    if (t->failed)
        return 0;
    return pp_max((size.x - s.margin + s.spacing) / (s.tile.x + s.spacing), 0) *
           pp_max((size.y - s.margin + s.spacing) / (s.tile.y + s.spacing), 0);
}

/* A collection of images may have gaps, which count. */
static int count_tiles(tiled *t, const element *set)
{
    if (tiled_child(set, "image"))
        return count_sheet(t, set);
    int count = tiled_int(t, set, "tilecount", 0, 0, INT32_MAX);
    for (const element *tile = NULL; (tile = tiled_next(set, tile, "tile")) != NULL;)
        count = pp_max(count, id_of(t, tile, "id") + 1);
    return count;
}

static const element *definition_of(tiled *t, const element *mention)
{
    const char *source = tiled_text(mention, "source", "");
    return *source ? tiled_open(t, mention, source, "tileset") : mention;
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
    for (int i = t->tileset_count - 1; i >= 0 && number <= PPI_MAX_TILES; i--) {
        const tiled_tileset *set = &t->tilesets[i];
        if (set->first <= number)
            return !set->count || number - set->first < set->count ? set : NULL;
    }
    return NULL;
}

int tiled_spare_number(const tiled *t)
{
    int spare = 1;
    for (int i = 0; i < t->tileset_count; i++)
        spare = pp_max(spare, t->tilesets[i].first + pp_max(t->tilesets[i].count, 1));
    return spare;
}

/* A template's tileset joins the map's if it is not among them. */
static int first_in_map(tiled *t, const element *mention)
{
    const element *definition = definition_of(t, mention);
    for (int i = 0; i < t->tileset_count; i++)
        if (t->tilesets[i].definition == definition)
            return t->tilesets[i].first;
    const int next = tiled_spare_number(t);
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
        const char *source = tiled_is(e, "object") ? tiled_text(e, "template", "") : "";
        const element *mention =
            *source ? tiled_child(tiled_open(t, e, source, "template"), "tileset") : NULL;
        if (mention)
            first_in_map(t, mention);
        if (tiled_is(e, "group") || tiled_is(e, "objectgroup"))
            add_templates_tilesets(t, e);
    }
}

/* ---- How tiles are drawn ---- */

/* Of its image, for a tile in a collection. It has no size if the tile is the whole image. */
static pp_rect part_of(tiled *t, const element *tile)
{
    pp_rect part;
    part.x = tiled_int(t, tile, "x", 0, 0, PP_MAX_CANVAS_SIDE);
    part.y = tiled_int(t, tile, "y", 0, 0, PP_MAX_CANVAS_SIDE);
    part.width = tiled_int(t, tile, "width", 0, 0, PPI_MAX_TILE_SIDE);
    part.height = tiled_int(t, tile, "height", 0, 0, PPI_MAX_TILE_SIDE);
    return part.width && part.height ? part : (pp_rect){0};
}

pp_vec tiled_tile_size(tiled *t, uint32_t gid)
{
    const element *set = tiled_tileset_of(t, gid)->definition;
    if (tiled_child(set, "image"))
        return sheet_of(t, set).tile;
    tiled_tile *tile = &t->tiles[gid & ~GID_FLAGS];
    const pp_rect part = part_of(t, tile->definition);
    if (part.width)
        return (pp_vec){part.width, part.height};
    if (!tile->size.x) {
        const pp_vec size = tiled_image_size(t, tiled_child(tile->definition, "image"));
        tile->size = (pp_vec){pp_max(size.x, 1), pp_max(size.y, 1)};
    }
    return tile->size;
}

pp_vec tiled_tile_offset(tiled *t, const element *set)
{
    const element *offset = tiled_child(set, "tileoffset");
    const int x = tiled_int(t, offset, "x", 0, -PPI_MAX_TILE_SIDE, PPI_MAX_TILE_SIDE);
    return (pp_vec){x, tiled_int(t, offset, "y", 0, -PPI_MAX_TILE_SIDE, PPI_MAX_TILE_SIDE)};
}

bool tiled_fills_cell(const element *set) { return tiled_says(set, "tilerendersize", "grid"); }

bool tiled_keeps_aspect(const element *set)
{
    return tiled_says(set, "fillmode", "preserve-aspect-fit");
}

/* ---- Writing ---- */

static void start_image_line(tiled *t, const element *image, int first)
{
    buffer_print(t->out, "tileset");
    tiled_write_image(t, image);
    buffer_print(t->out, " first %d", first);
}

static void end_image_line(tiled *t, const element *set)
{
    const pp_vec offset = tiled_tile_offset(t, set);
    if (offset.x || offset.y)
        buffer_print(t->out, " offset %d %d", (int)offset.x, (int)offset.y);
    buffer_print(t->out, "\n");
    if (tiled_fills_cell(set))
        buffer_print(t->out, "fills-cell\n");
    if (tiled_keeps_aspect(set))
        buffer_print(t->out, "keeps-aspect\n");
}

static void write_sheet(tiled *t, const tiled_tileset *set)
{
    const sheet s = sheet_of(t, set->definition);
    start_image_line(t, tiled_child(set->definition, "image"), set->first);
    buffer_print(t->out, " size %d %d margin %d spacing %d", (int)s.tile.x, (int)s.tile.y, s.margin,
                 s.spacing);
    end_image_line(t, set->definition);
}

/* Parts of one image that follow one another share its pixels. Returns the image's name. */
static const char *write_collected_image(tiled *t, const tiled_tileset *set, int number,
                                         const char *last_image)
{
    const element *tile = t->tiles[number].definition, *image = tiled_child(tile, "image");
    const char *source = tiled_text(image, "source", "");
    const pp_rect part = part_of(t, tile);
    if (!part.width || !last_image || strcmp(source, last_image) != 0) {
        start_image_line(t, image, number);
        buffer_print(t->out, " whole");
        end_image_line(t, set->definition);
    }
    if (part.width)
        buffer_print(t->out, "part %d %d %d %d %d\n", number, (int)part.x, (int)part.y,
                     (int)part.width, (int)part.height);
    return source;
}

typedef struct {
    int id, milliseconds;
} frame;

/* There is room for one frame too many. Maps from before Tiled had animations keep theirs in
 * properties, which it still reads. */
static int read_frames(tiled *t, const element *tile, frame *frames)
{
    enum { LONGEST = PPI_MAX_FRAME_MILLISECONDS };
    const element *animation = tiled_child(tile, "animation"), *e = NULL;
    int count = 0;
    for (; count <= PPI_MAX_TILE_FRAMES && (e = tiled_next(animation, e, "frame")); count++) {
        frames[count].id = id_of(t, e, "tileid");
        frames[count].milliseconds = tiled_int(t, e, "duration", 0, 0, LONGEST);
    }
    for (; !animation && count <= PPI_MAX_TILE_FRAMES; count++) {
        const char *id = tiled_property(tile, pp_format("animation-frame%d", count));
        const char *delay = tiled_property(tile, pp_format("animation-delay%d", count));
        if (!id || !delay)
            break;
        frames[count].id = pp_clamp((int)strtol(id, NULL, 10), 0, PPI_MAX_TILES);
        frames[count].milliseconds = 10 * pp_clamp((int)strtol(delay, NULL, 10), 0, LONGEST);
    }
    if (count > PPI_MAX_TILE_FRAMES)
        tiled_fail(t, tile, "an animation has at most %d frames", PPI_MAX_TILE_FRAMES);
    return count;
}

/* Returns whether it stops, as Tiled's does at a frame that lasts no time. */
static bool write_animation(tiled *t, const tiled_tileset *set, const element *tile)
{
    frame frames[PPI_MAX_TILE_FRAMES + 1];
    const int count = read_frames(t, tile, frames);
    for (int i = 0; i < count; i++) {
        buffer_print(t->out, "%s %d for %d", i ? "" : " frames", set->first + frames[i].id,
                     pp_max(frames[i].milliseconds, 1));
        if (frames[i].milliseconds == 0)
            return true;
    }
    return false;
}

static void write_tile(tiled *t, const tiled_tileset *set, int number)
{
    static const char *const walls[] = {"", "", " one-way", " low", " solid"};
    const element *tile = t->tiles[number].definition;
    const tiled_wall wall = t->tiles[number].wall;
    if (!tile && wall == WALL_UNSAID)
        return;
    buffer_print(t->out, "tile %d%s", number, walls[wall]);
    if (*tiled_kind(tile)) {
        buffer_print(t->out, " kind");
        tiled_write_word(t, tile, tiled_kind(tile));
    }
    const bool stops = write_animation(t, set, tile);
    buffer_print(t->out, "\n%s%s", stops ? "plays-once\n" : "",
                 wall == WALL_NEVER ? "never-solid\n" : "");
    tiled_write_shapes(t, set, number);
    tiled_write_properties(t, tiled_child(tile, "objectgroup"));
    tiled_write_properties(t, tile);
}

/* A tileset's properties are those of its tiles, unless they have their own. */
static void write_shared_properties(tiled *t, const element *set, int first, int last)
{
    if (first > last || (!tiled_child(set, "properties") && !*tiled_text(set, "class", "")))
        return;
    buffer_print(t->out, "tile %d-%d\n", first, last);
    tiled_write_class_and_properties(t, set);
}

/* Its numbers stop short of `end`. Tiled keeps what it knew of tiles that were cut from an image.
 */
static void write_tileset(tiled *t, const tiled_tileset *set, int end)
{
    const element *e = set->definition;
    const bool is_sheet = tiled_child(e, "image");
    for (const element *tile = NULL; (tile = tiled_next(e, tile, "tile")) != NULL;) {
        const int number = set->first + id_of(t, tile, "id");
        if (number < end && (is_sheet || tiled_child(tile, "image")))
            t->tiles[number].definition = tile;
    }
    if (is_sheet) {
        write_sheet(t, set);
        write_shared_properties(t, e, set->first, end - 1);
    }
    const char *image = NULL;
    for (int number = set->first; !is_sheet && number < end && !t->failed; number++) {
        if (t->tiles[number].definition) {
            image = write_collected_image(t, set, number, image);
            write_shared_properties(t, e, number, number);
        }
    }
    const tiled_wall usual = tiled_wall_of(set, NULL);
    for (int number = set->first; number < end && !t->failed; number++) {
        tiled_tile *tile = &t->tiles[number];
        if (is_sheet || tile->definition) {
            tile->wall = tile->definition ? tiled_wall_of(set, tile->definition) : usual;
            write_tile(t, set, number);
        }
    }
}

void tiled_write_tilesets(tiled *t)
{
    for (const element *e = NULL; (e = tiled_next(t->map, e, "tileset")) != NULL;)
        add_tileset(t, e, definition_of(t, e), tiled_int(t, e, "firstgid", 1, 1, PPI_MAX_TILES));
    add_templates_tilesets(t, t->map);
    for (int i = 0; i < t->tileset_count && !t->failed; i++) {
        const tiled_tileset *set = &t->tilesets[i];
        const int next = i + 1 < t->tileset_count ? set[1].first : PPI_MAX_TILES + 1;
        write_tileset(t, set, pp_min(set->first + set->count, next));
    }
}
