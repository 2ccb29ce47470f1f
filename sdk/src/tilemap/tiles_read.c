/* The lines of a .tilemap file that say what its tiles are. */
#include "loader.h"

#include <protoplay/format.h>

#include <string.h>

/* ---- Tilesets ---- */

bool ppi_read_map_image(ppi_loader *in, const char *path, pp_pixels *pixels)
{
    pp_error error;
    if (in->reader->failed)
        return false;
    if (!in->get_pixels(in->user, path, pixels, &error)) {
        pp_reader_fail(in->reader, "%s", error.message);
        return false;
    }
    in->art_pixels += (int64_t)pixels->width * pixels->height;
    return ppi_within_limit(in, in->art_pixels, PPI_MAX_MAP_ART, "pixels in all its images");
}

static bool keep_pixels(ppi_loader *in, pp_pixels *pixels)
{
    const size_t palette_bytes = (size_t)pixels->palette_size * sizeof *pixels->palette;
    const size_t bytes = (size_t)pixels->pitch * (size_t)pixels->height;
    uint32_t *copy = ppi_map_memory(in, palette_bytes + bytes);
    if (!copy)
        return false;
    if (palette_bytes)
        pixels->palette = memcpy(copy, pixels->palette, palette_bytes);
    pixels->data = memcpy(copy + pixels->palette_size, pixels->data, bytes);
    return true;
}

/* Returns whether the whole image is one tile. */
static bool read_tileset_options(pp_reader *reader, ppi_tileset *set)
{
    enum { FIRST, SIZE, WHOLE, MARGIN, SPACING, OFFSET, TRANSPARENT };
    static const char *const options[] = {"first",   "size",   "whole",       "margin",
                                          "spacing", "offset", "transparent", NULL};
    bool is_whole = false;
    while (pp_has_word(reader)) {
        switch (pp_read_choice(reader, options)) {
        case FIRST: set->first = pp_read_int(reader, 1, PPI_MAX_TILES); break;
        case SIZE: set->tile_size = ppi_read_pair(reader, 1, PPI_MAX_TILE_SIDE); break;
        case WHOLE: is_whole = true; break;
        case MARGIN: set->margin = pp_read_int(reader, 0, PPI_MAX_TILE_SIDE); break;
        case SPACING: set->spacing = pp_read_int(reader, 0, PPI_MAX_TILE_SIDE); break;
        case OFFSET:
            set->offset = ppi_read_pair(reader, -PPI_MAX_TILE_SIDE, PPI_MAX_TILE_SIDE);
            break;
        default: set->key = pp_with_alpha(pp_read_color(reader), 255);
        }
    }
    return is_whole;
}

void ppi_make_room_for_tiles(ppi_loader *in, int end)
{
    ppi_map *map = in->map;
    end = pp_max(end, map->tile_count);
    if (!ppi_within_limit(in, end - 1, PPI_MAX_TILES, "tiles in its tilesets"))
        return;
    ppi_tile_type *tiles = ppi_map_resize(in, map->tiles, (size_t)end * sizeof *tiles);
    if (!tiles)
        return;
    for (int i = map->tiles ? map->tile_count : 0; i < end; i++)
        tiles[i] = (ppi_tile_type){0};
    map->tiles = tiles;
    map->tile_count = end;
}

void ppi_number_tiles(ppi_loader *in, const ppi_tileset *set, int count)
{
    ppi_make_room_for_tiles(in, set->first + count);
    for (int i = 0; i < count && !in->reader->failed; i++)
        in->map->tiles[set->first + i] = (ppi_tile_type){.set = set};
}

void ppi_read_tileset(ppi_loader *in)
{
    char path[PP_MAX_LINE + 1];
    pp_copy_text(path, sizeof path, pp_read_word(in->reader, "an image's name"));
    for (char *c = path; (c = strchr(c, '\\'));)
        *c = '/';
    if (in->map->layer_count > 0 || in->map->object_count > 0)
        pp_reader_fail(in->reader, "expected the tilesets before the layers and objects");
    ppi_within_limit(in, ++in->tileset_count, PPI_MAX_TILESETS, "tilesets");
    ppi_tileset *set = ppi_map_memory(in, sizeof *set);
    if (!set)
        return;
    *set = (ppi_tileset){.first = in->map->tile_count, .tile_size = in->map->cell_size};
    in->tileset = set;
    const bool is_whole = read_tileset_options(in->reader, set);
    if (!ppi_read_map_image(in, path, &set->pixels) || !keep_pixels(in, &set->pixels))
        return;
    const pp_vec size = {set->pixels.width, set->pixels.height};
    if (is_whole)
        set->tile_size = size;
    set->columns = (size.x - set->margin + set->spacing) / (set->tile_size.x + set->spacing);
    const int rows = (size.y - set->margin + set->spacing) / (set->tile_size.y + set->spacing);
    if (set->columns < 1 || rows < 1)
        pp_reader_fail(in->reader, "%s is %d x %d pixels, too small for a tile of %d x %d", path,
                       (int)size.x, (int)size.y, (int)set->tile_size.x, (int)set->tile_size.y);
    else
        ppi_number_tiles(in, set, set->columns * rows);
}

/* ---- Tiles' numbers ---- */

static bool check_tile(ppi_loader *in, int number)
{
    if (!in->map->tiles)
        pp_reader_fail(in->reader, "expected a \"tileset\" line before any tile");
    else if (number < 1 || number >= in->map->tile_count || !in->map->tiles[number].set)
        pp_reader_fail(in->reader, "there is no tile %d; the tilesets have 1 to %d", number,
                       in->map->tile_count - 1);
    return !in->reader->failed;
}

ppi_code ppi_take_code(ppi_loader *in, const char **text)
{
    static const char letters[] = "hvdHVD";
    const char *c = *text;
    int number = 0, flips = 0;
    if (*c < '0' || *c > '9')
        pp_reader_fail(in->reader, "expected a tile's number, found \"%.40s\"", c);
    for (; *c >= '0' && *c <= '9'; c++)
        number = pp_min(number * 10 + (*c - '0'), INT32_MAX / 16);
    for (; *c && strchr(letters, *c); c++)
        flips |= 1 << (strchr(letters, *c) - letters) % PPI_FLIP_BITS;
    *text = c;
    return number && check_tile(in, number) ? (ppi_code)(number << PPI_FLIP_BITS | flips) : 0;
}

/* Reads 7, 7h or 3-9, and returns the first. */
static ppi_code read_range(ppi_loader *in, int *last)
{
    const char *const word = pp_read_word(in->reader, "a tile's number"), *rest = word;
    const ppi_code first = ppi_take_code(in, &rest);
    if (last)
        *last = first >> PPI_FLIP_BITS;
    if (last && *rest == '-') {
        rest++;
        *last = ppi_take_code(in, &rest) >> PPI_FLIP_BITS;
    }
    if (*rest)
        pp_reader_fail(in->reader, "expected a tile's number, found \"%.40s\"", word);
    return first;
}

ppi_code ppi_read_code(ppi_loader *in) { return read_range(in, NULL); }

/* ---- What tiles are like ---- */

typedef struct {
    ppi_tile_frame frames[PPI_MAX_TILE_FRAMES];
    int count;
} animation;

/* Until the line has been read, a frame's `end` is its own length, or 0 for the line's rate. */
static void add_frame(ppi_loader *in, animation *a, int tile, int milliseconds)
{
    if (check_tile(in, tile) &&
        ppi_within_limit(in, a->count + 1, PPI_MAX_TILE_FRAMES, "frames in an animation"))
        a->frames[a->count++] =
            (ppi_tile_frame){tile, (uint32_t)milliseconds * PPI_TIME_PER_MILLISECOND};
}

static void read_frames(ppi_loader *in, animation *a)
{
    do {
        int last, tile = read_range(in, &last) >> PPI_FLIP_BITS;
        const int milliseconds = pp_accept_word(in->reader, "for")
                                     ? pp_read_int(in->reader, 1, PPI_MAX_FRAME_MILLISECONDS)
                                     : 0;
        add_frame(in, a, tile, milliseconds);
        while (tile != last && !in->reader->failed)
            add_frame(in, a, tile += pp_sign(last - tile), milliseconds);
    } while (pp_has_number(in->reader));
}

static const ppi_tile_frame *keep_frames(ppi_loader *in, const animation *a, pp_fixed fps)
{
    const uint32_t usual = (uint32_t)(PP_FIX(PPI_TIME_PER_TICK * PP_TICKS_PER_SECOND) / fps);
    ppi_tile_frame *frames = ppi_map_note(in, (size_t)a->count * sizeof *frames);
    uint32_t end = 0;
    for (int i = 0; frames && i < a->count; i++) {
        end += a->frames[i].end ? a->frames[i].end : usual;
        frames[i] = (ppi_tile_frame){a->frames[i].tile, end};
    }
    return frames;
}

static ppi_symbol *read_symbol(ppi_loader *in)
{
    const char *word = pp_read_word(in->reader, "a character (a # needs quotes)"), *rest = word;
    const uint32_t character = pp_utf8_next(&rest);
    if (!character || *rest)
        pp_reader_fail(in->reader, "expected one character, found \"%.40s\"", word);
    for (int i = 0; i < in->symbol_count; i++)
        if (in->symbols[i].character == character)
            pp_reader_fail(in->reader, "\"%.40s\" stands for something else already", word);
    if (!ppi_within_limit(in, in->symbol_count + 1, PPI_MAX_SYMBOLS, "characters"))
        return NULL;
    in->symbols[in->symbol_count].character = character;
    return &in->symbols[in->symbol_count++];
}

static void describe_tiles(ppi_loader *in, const ppi_tile_type *said)
{
    for (int number = in->first_tile; number <= in->last_tile && check_tile(in, number); number++) {
        ppi_tile_type *type = &in->map->tiles[number];
        type->solidity = said->solidity != PPI_OPEN ? said->solidity : type->solidity;
        type->kind = said->kind ? said->kind : type->kind;
        type->is_climbable |= said->is_climbable;
        if (said->frames) {
            type->frames = said->frames;
            type->frame_count = said->frame_count;
        }
    }
}

void ppi_read_tile(ppi_loader *in)
{
    enum { SOLID, ONE_WAY, LOW, AS, KIND, FPS, FRAMES, CLIMBABLE, SLOPE, BOX, POLYGON };
    static const char *const options[] = {"solid",  "one-way",   "low",   "as",  "kind",    "fps",
                                          "frames", "climbable", "slope", "box", "polygon", NULL};
    const ppi_code code = read_range(in, &in->last_tile);
    in->first_tile = code >> PPI_FLIP_BITS;
    in->owner = PPI_OF_TILES;
    if (in->last_tile < in->first_tile)
        pp_reader_fail(in->reader, "expected the lower number first");
    ppi_tile_type said = {0};
    animation a = {.count = 0};
    pp_fixed fps = PP_FIX(10);
    while (pp_has_word(in->reader)) {
        ppi_symbol *symbol;
        switch (pp_read_choice(in->reader, options)) {
        case SOLID: said.solidity = PPI_SOLID; break;
        case ONE_WAY: said.solidity = PPI_ONE_WAY; break;
        case LOW: said.solidity = PPI_LOW; break;
        case KIND: said.kind = ppi_map_text(in, pp_read_word(in->reader, "a kind")); break;
        case FPS: fps = pp_read_fixed(in->reader, PP_FIX(0.1), PP_FIX(60)); break;
        case FRAMES: read_frames(in, &a); break;
        case CLIMBABLE: said.is_climbable = true; break;
        case SLOPE: ppi_read_slope(in); break;
        case BOX: ppi_read_box(in); break;
        case POLYGON: ppi_read_polygon(in); break;
        default:
            if ((symbol = read_symbol(in)) != NULL)
                symbol->code = code;
        }
    }
    said.frames = a.count > 0 ? keep_frames(in, &a, fps) : NULL;
    said.frame_count = a.count;
    describe_tiles(in, &said);
}

static bool is_listed(const char *words, const char *end, const char *kind)
{
    const size_t length = strlen(kind);
    for (const char *word = words; word < end; word += strcspn(word, " " PPI_KINDS_MARK) + 1)
        if (strcspn(word, " " PPI_KINDS_MARK) == length && memcmp(word, kind, length) == 0)
            return length > 0;
    return false;
}

void ppi_apply_kinds(ppi_map *map, const char *kinds)
{
    static const ppi_solidity in_order[] = {PPI_SOLID, PPI_ONE_WAY, PPI_LOW, PPI_OPEN};
    for (int i = 0; i < PP_COUNT(in_order) && *kinds; i++) {
        const char *words = kinds + 1;
        kinds = words + strcspn(words, PPI_KINDS_MARK);
        for (int number = 1; number < map->tile_count; number++) {
            ppi_tile_type *type = &map->tiles[number];
            if (!type->kind || !is_listed(words, kinds, type->kind))
                continue;
            type->solidity = in_order[i];
            type->is_climbable |= in_order[i] == PPI_OPEN;
            type->is_never_solid = false;
        }
    }
}

void ppi_read_marker(ppi_loader *in)
{
    ppi_symbol *symbol = read_symbol(in);
    if (!symbol)
        return;
    symbol->kind = ppi_map_text(in, pp_read_word(in->reader, "a kind of object"));
    if (pp_accept_word(in->reader, "on"))
        symbol->code = ppi_read_code(in);
}
