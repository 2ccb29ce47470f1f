/* The chunks of an Aseprite file. Each says how long it is, so unknown ones are stepped over. */
#include "ase.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xa5e0, FRAME_MAGIC = 0xf1fa };
enum { FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

bool ase_fail_for_damage(pp_error *error, const char *why)
{
    return pp_fail(error, "the Aseprite file is damaged (%s); save it again", why);
}

/* ---- Numbers and names ---- */

static ase_cursor take(ase_cursor *from, size_t count)
{
    const uint8_t *start = from->next;
    if (count > (size_t)(from->end - start)) {
        from->has_run_out = true;
        count = (size_t)(from->end - start);
    }
    from->next += count;
    return (ase_cursor){start, from->next, from->has_run_out};
}

static uint32_t number(ase_cursor *from, size_t size)
{
    const ase_cursor bytes = take(from, size);
    uint32_t value = 0;
    for (size_t i = 0; !bytes.has_run_out && i < size; i++)
        value |= (uint32_t)bytes.next[i] << 8 * i;
    return value;
}

static int byte(ase_cursor *from) { return (int)number(from, 1); }
static int word(ase_cursor *from) { return (int)number(from, 2); }
static int signed_word(ase_cursor *from) { return (int16_t)number(from, 2); }
static uint32_t long_word(ase_cursor *from) { return number(from, 4); }

static pp_vec pair(ase_cursor *from, int (*read)(ase_cursor *))
{
    const int x = read(from);
    return (pp_vec){x, read(from)};
}

static int signed_long_word(ase_cursor *from) { return (int32_t)long_word(from); }

static pp_rect rectangle(ase_cursor *from)
{
    const pp_vec at = pair(from, signed_long_word), size = pair(from, signed_long_word);
    return (pp_rect){at.x, at.y, size.x, size.y};
}

static pp_bytes rest_of(ase_cursor from)
{
    return (pp_bytes){from.next, (uint32_t)(from.end - from.next)};
}

static pp_bytes text(ase_cursor *from) { return rest_of(take(from, (size_t)word(from))); }

enum { NAME_SIZE = PPI_MAX_SPRITE_NAME + 5 }; /* so that the draft cuts between characters */

static void read_name(ase_cursor *from, char name[NAME_SIZE])
{
    const pp_bytes bytes = text(from);
    const size_t length = bytes.length < NAME_SIZE ? bytes.length : NAME_SIZE - 1;
    memcpy(name, bytes.data, length);
    name[length] = '\0';
}

/* Returns the chunk's type, and leaves its body in `body`. */
static int next_chunk(ase_cursor *chunks, ase_cursor *body)
{
    const uint32_t size = long_word(chunks);
    const int type = word(chunks);
    *body = take(chunks, size < CHUNK_HEADER_SIZE ? SIZE_MAX : size - CHUNK_HEADER_SIZE);
    return type;
}

/* ---- Layers, cels and tilesets ---- */

typedef struct {
    ase_file *file;
    int open_groups[ASE_MAX_DEPTH + 1]; /* the last layer at each level */
    int deepest;                        /* that the next layer may be */
    int top_layers;
} reading;

static ase_blend blend_in(const ase_file *file, int mode)
{
    const bool is_grey = file->pixel_size == 2;
    if (mode >= ASE_BLEND_COUNT || (is_grey && mode >= ASE_HUE && mode <= ASE_LUMINOSITY))
        return ASE_NORMAL;
    /* A slip of Aseprite's, which its pictures show. */
    return is_grey && mode == ASE_ADD ? ASE_EXCLUSION : (ase_blend)mode;
}

static bool read_layer(reading *in, ase_cursor *chunk, pp_error *error)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILE_MAP = 2 };
    ase_file *file = in->file;
    const int flags = word(chunk), kind = word(chunk), level = word(chunk);
    if (file->layer_count == ASE_MAX_LAYERS)
        return pp_fail(error, "it passes the limit of %d layers", ASE_MAX_LAYERS);
    if (level > in->deepest)
        return ase_fail_for_damage(error, "a layer lies in a group that is not there");
    if (level > ASE_MAX_DEPTH)
        return pp_fail(error, "its groups nest deeper than the limit of %d", ASE_MAX_DEPTH);
    ase_layer *layer = &file->layers[file->layer_count];
    layer->parent = level ? in->open_groups[level - 1] : -1;
    ase_layer *parent = level ? &file->layers[layer->parent] : NULL;
    layer->rank = parent ? parent->children++ : in->top_layers++;
    layer->shows = (flags & (VISIBLE | REFERENCE)) == VISIBLE && (!parent || parent->shows);
    layer->is_group = kind == GROUP;
    layer->is_background = flags & BACKGROUND;
    in->open_groups[level] = file->layer_count++;
    in->deepest = level + layer->is_group;

    take(chunk, 4);
    const int mode = word(chunk), opacity = byte(chunk);
    layer->blend = layer->is_background ? ASE_NORMAL : blend_in(file, mode);
    layer->opacity = layer->is_background || !file->obeys_layer_opacity ? 255 : opacity;
    take(chunk, 3);
    text(chunk);
    layer->tileset = kind == TILE_MAP ? long_word(chunk) : 0;
    return true;
}

const ase_cel *ase_cels_of(const ase_file *file, int frame)
{
    const ase_cel *cels = (const void *)file->cels.bytes;
    return cels ? cels + file->frames[frame].first_cel : NULL;
}

static int by_layer(const void *a, const void *b)
{
    return ((const ase_cel *)a)->layer - ((const ase_cel *)b)->layer;
}

/* A link to a cel that is not there leaves the frame without one, as in Aseprite. */
static bool follow_link(const ase_file *file, int linked_frame, ase_cel *cel)
{
    if (linked_frame >= file->frame_count || file->frames[linked_frame].cel_count == 0)
        return false;
    const ase_cel *linked =
        bsearch(cel, ase_cels_of(file, linked_frame), (size_t)file->frames[linked_frame].cel_count,
                sizeof *cel, by_layer);
    if (!linked)
        return false;
    const ase_cel own = *cel;
    *cel = *linked;
    cel->at = own.at;
    cel->opacity = own.opacity;
    cel->z_index = own.z_index;
    return true;
}

static bool read_cel(ase_file *file, ase_cursor *chunk, pp_error *error)
{
    enum { BARE, LINKED, PACKED, TILE_MAP };
    ase_cel cel = {.layer = word(chunk)};
    cel.at = pair(chunk, signed_word);
    cel.opacity = byte(chunk);
    const int kind = word(chunk);
    cel.z_index = signed_word(chunk);
    take(chunk, 5);
    if (cel.layer >= file->layer_count || file->layers[cel.layer].is_group || kind > TILE_MAP)
        return ase_fail_for_damage(error, "a cel is on no layer, or of no known kind");
    if (!file->layers[cel.layer].shows || (kind == LINKED && !follow_link(file, word(chunk), &cel)))
        return true;
    if (kind != LINKED) {
        cel.picture.size = pair(chunk, word);
        cel.is_tile_map = kind == TILE_MAP;
        if (cel.is_tile_map && word(chunk) != 32)
            return ase_fail_for_damage(error, "its tiles do not have 32 bits");
        uint32_t *masks[] = {&cel.id_mask, &cel.flip_x_mask, &cel.flip_y_mask, &cel.diagonal_mask};
        for (int i = 0; cel.is_tile_map && i < PP_COUNT(masks); i++)
            *masks[i] = long_word(chunk);
        take(chunk, cel.is_tile_map ? 10 : 0);
        cel.picture.bytes = rest_of(*chunk);
        cel.picture.is_packed = kind != BARE;
    }
    if (file->cels.length / sizeof cel == ASE_MAX_CELS)
        return pp_fail(error, "it passes the limit of %d cels", ASE_MAX_CELS);
    if (cel.picture.size.x && cel.picture.size.y)
        buffer_add(&file->cels, &cel, sizeof cel);
    return true;
}

static bool read_tileset(ase_file *file, ase_cursor *chunk, pp_error *error)
{
    enum { IN_OTHER_FILE = 1, IN_THIS_FILE = 2, ZERO_IS_EMPTY = 4 };
    if (file->tileset_count == ASE_MAX_TILESETS)
        return pp_fail(error, "it passes the limit of %d tilesets", ASE_MAX_TILESETS);
    ase_tileset *set = &file->tilesets[file->tileset_count++];
    set->id = long_word(chunk);
    const uint32_t flags = long_word(chunk);
    set->count = long_word(chunk);
    set->tile_size = pair(chunk, word);
    set->has_empty_zero = flags & ZERO_IS_EMPTY;
    take(chunk, 16);
    text(chunk);
    take(chunk, flags & IN_OTHER_FILE ? 8 : 0);
    const uint64_t height = (uint64_t)set->count * (uint32_t)set->tile_size.y;
    if (set->tile_size.x == 0 || set->tile_size.y == 0 || height > INT32_MAX)
        return ase_fail_for_damage(error, "a tileset has an impossible size");
    if (flags & IN_THIS_FILE)
        set->strip = (ase_picture){
            {set->tile_size.x, (int32_t)height}, rest_of(take(chunk, long_word(chunk))), true};
    return true;
}

/* ---- The file ---- */

static bool read_chunks(reading *in, const ase_frame *frame, pp_error *error)
{
    ase_cursor chunks = frame->chunks, chunk;
    bool well = true;
    for (uint32_t i = 0; well && i < frame->chunk_count; i++) {
        switch (next_chunk(&chunks, &chunk)) {
        case CHUNK_LAYER: well = read_layer(in, &chunk, error); break;
        case CHUNK_CEL: well = read_cel(in->file, &chunk, error); break;
        case CHUNK_TILESET: well = read_tileset(in->file, &chunk, error); break;
        }
        if (chunk.has_run_out)
            return ase_fail_for_damage(error, "a chunk ends too soon");
    }
    return well;
}

/* The frame counts as one of the file's only once it is whole, so no link can lead to it before. */
static bool read_frame(reading *in, ase_cursor *rest, int usual_milliseconds, pp_error *error)
{
    ase_file *file = in->file;
    ase_frame *frame = &file->frames[file->frame_count];
    const uint32_t size = long_word(rest);
    ase_cursor body = take(rest, size < FRAME_HEADER_SIZE ? SIZE_MAX : size - 4);
    if (body.has_run_out)
        return ase_fail_for_damage(error, "it ends too soon");
    if (word(&body) != FRAME_MAGIC)
        return ase_fail_for_damage(error, "a frame is not where it should be");
    const uint32_t old_count = (uint32_t)word(&body);
    const int milliseconds = word(&body);
    take(&body, 2);
    const uint32_t count = long_word(&body);
    *frame = (ase_frame){.milliseconds = milliseconds ? milliseconds : usual_milliseconds,
                         .first_cel = (int)(file->cels.length / sizeof(ase_cel)),
                         .chunks = body,
                         .chunk_count = count ? count : old_count};
    if (!read_chunks(in, frame, error))
        return false;
    frame->cel_count = (int)(file->cels.length / sizeof(ase_cel)) - frame->first_cel;
    if (frame->cel_count > ASE_MAX_LAYERS)
        return ase_fail_for_damage(error, "a frame has more cels than there are layers");
    if (frame->cel_count)
        qsort((ase_cel *)(void *)file->cels.bytes + frame->first_cel, (size_t)frame->cel_count,
              sizeof(ase_cel), by_layer);
    file->frame_count++;
    return true;
}

bool ase_read(ase_file *file, const pp_bytes *bytes, pp_error *error)
{
    enum { LAYER_OPACITY_COUNTS = 1, GROUPS_ARE_COMPOSED = 2 };
    if (bytes->length < HEADER_SIZE)
        return ase_fail_for_damage(error, "it ends too soon");
    ase_cursor rest = {bytes->data, (const uint8_t *)bytes->data + bytes->length, false};
    ase_cursor header = take(&rest, HEADER_SIZE);
    take(&header, 4);
    if (word(&header) != FILE_MAGIC)
        return pp_fail(error,
                       "it is not an Aseprite file, nor any other image that a game can use");
    const int frames = word(&header);
    file->size = pair(&header, word);
    const int depth = word(&header);
    if (depth != 8 && depth != 16 && depth != 32)
        return ase_fail_for_damage(error, "its pixels have no known depth");
    file->pixel_size = depth / 8;
    const uint32_t flags = long_word(&header);
    file->obeys_layer_opacity = flags & LAYER_OPACITY_COUNTS;
    file->composes_groups = flags & GROUPS_ARE_COMPOSED;
    const int usual_milliseconds = word(&header);
    take(&header, 8);
    file->transparent_index = byte(&header);

    file->frames = must_alloc((size_t)frames * sizeof *file->frames);
    reading in = {.file = file};
    while (file->frame_count < frames)
        if (!read_frame(&in, &rest, usual_milliseconds, error))
            return false;
    return true;
}

void ase_free(ase_file *file)
{
    free(file->frames);
    buffer_free(&file->cels);
}

/* ---- Palettes ---- */

static pp_color color(ase_cursor *chunk, bool has_six_bits)
{
    pp_color rgb = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t value = (uint32_t)byte(chunk);
        rgb = rgb << 8 | ((has_six_bits ? value << 2 | value >> 4 : value) & 255);
    }
    return rgb;
}

static void read_old_palette(ase_cursor *chunk, bool has_six_bits, ase_palette *palette)
{
    int index = 0;
    for (int packets = word(chunk); packets > 0 && !chunk->has_run_out; packets--) {
        index += byte(chunk);
        const int count = byte(chunk);
        for (int i = 0; i < (count ? count : 256) && index < ASE_MAX_COLORS; i++)
            palette->colors[index++] = 0xff000000 | color(chunk, has_six_bits);
    }
}

static void read_palette(ase_cursor *chunk, ase_palette *palette)
{
    enum { HAS_NAME = 1 };
    const uint32_t size = long_word(chunk), first = long_word(chunk), last = long_word(chunk);
    take(chunk, 8);
    for (uint32_t i = size; i < ASE_MAX_COLORS; i++)
        palette->colors[i] = 0;
    for (uint32_t i = first; i <= last && i < ASE_MAX_COLORS; i++) {
        const int flags = word(chunk);
        const pp_color rgb = color(chunk, false);
        palette->colors[i] = rgb | (uint32_t)byte(chunk) << 24;
        if (flags & HAS_NAME)
            text(chunk);
    }
    palette->is_new_kind = true;
}

void ase_update_palette(const ase_file *file, int frame, ase_palette *palette)
{
    ase_cursor chunks = file->frames[frame].chunks, chunk;
    for (uint32_t i = 0; i < file->frames[frame].chunk_count; i++) {
        const int type = next_chunk(&chunks, &chunk);
        if (type == CHUNK_PALETTE)
            read_palette(&chunk, palette);
        else if ((type == CHUNK_OLD_PALETTE || type == CHUNK_SIX_BIT_PALETTE) &&
                 !palette->is_new_kind)
            read_old_palette(&chunk, type == CHUNK_SIX_BIT_PALETTE, palette);
    }
}

/* ---- Tags and slices ---- */

static bool read_tags(ase_cursor *chunk, sprite_draft *draft, pp_error *error)
{
    const int count = word(chunk);
    take(chunk, 8);
    for (int i = 0; i < count && !chunk->has_run_out; i++) {
        char name[NAME_SIZE];
        sprite_tag tag = {.name = name, .from = word(chunk)};
        tag.to = word(chunk);
        const int direction = byte(chunk);
        tag.direction = direction <= TAG_PONG_PING ? (tag_direction)direction : TAG_FORWARD;
        tag.repeats = word(chunk);
        take(chunk, 10);
        read_name(chunk, name);
        if (!draft_add_tag(draft, &tag, error))
            return false;
    }
    return true;
}

static bool read_slice(ase_cursor *chunk, sprite_draft *draft, pp_error *error)
{
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    const uint32_t claimed = long_word(chunk), flags = long_word(chunk);
    take(chunk, 4);
    char name[NAME_SIZE];
    read_name(chunk, name);
    buffer keys = {0};
    int count = 0;
    for (; (uint32_t)count < claimed && count <= PPI_MAX_BOXES && !chunk->has_run_out; count++) {
        slice_key key = {.frame = signed_long_word(chunk), .has_pivot = flags & HAS_PIVOT};
        key.bounds = rectangle(chunk);
        if (flags & HAS_CENTER)
            key.center = rectangle(chunk);
        if (key.has_pivot)
            key.pivot = pair(chunk, signed_long_word);
        buffer_add(&keys, &key, sizeof key);
    }
    const bool well = draft_add_slice(draft, name, (const void *)keys.bytes, count, error);
    buffer_free(&keys);
    return well;
}

bool ase_add_tags_and_slices(const ase_file *file, sprite_draft *draft, pp_error *error)
{
    for (int frame = 0; frame < file->frame_count; frame++) {
        ase_cursor chunks = file->frames[frame].chunks, chunk;
        for (uint32_t i = 0; i < file->frames[frame].chunk_count; i++) {
            const int type = next_chunk(&chunks, &chunk);
            if ((type == CHUNK_TAGS && !read_tags(&chunk, draft, error)) ||
                (type == CHUNK_SLICE && !read_slice(&chunk, draft, error)))
                return false;
            if (chunk.has_run_out)
                return ase_fail_for_damage(error, "a chunk ends too soon");
        }
    }
    return true;
}
