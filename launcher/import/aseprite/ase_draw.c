/* Draws an Aseprite file's frames as Aseprite exports them. Each cel becomes RGBA first, so that
 * opacity and blend modes work in an indexed file too, as they do in the editor. */
#include "ase.h"
#include "import/import.h"

#include <protoplay/format.h>

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PICTURE_MB = 256, KEPT_MB = 16 };

/* A picture in the file's own depth. A layer keeps its last, for the cels that link to it. */
typedef struct {
    const void *packed;
    uint8_t *pixels;
    size_t size;
} unpacked;

/* A cel or, without one, a group that is composed on its own. */
typedef struct {
    const ase_cel *cel;
    int layer, parent, order, z_index;
} item;

typedef struct {
    pp_color *pixels; /* with the size of the sprite */
    pp_rect painted;
} surface;

typedef struct {
    const ase_file *file;
    pp_error *error;
    struct libdeflate_decompressor *inflater;
    ase_palette palette;
    pp_color indexed[ASE_MAX_COLORS]; /* as the layer in hand sees the palette */
    pp_color row[PP_MAX_CANVAS_SIDE];
    unpacked cels[ASE_MAX_LAYERS], strips[ASE_MAX_TILESETS];
    size_t kept_bytes;
    item items[2 * ASE_MAX_LAYERS];
    int item_count;
    int listed_in[ASE_MAX_LAYERS]; /* for a group, the last frame that has it among `items`, + 1 */
} painter;

static bool fail_for_memory(painter *p)
{
    return pp_fail(p->error, "there is not enough memory to draw it");
}

/* ---- Pictures ---- */

static uint64_t bytes_in(const ase_picture *picture, int pixel_size)
{
    return (uint64_t)picture->size.x * (uint64_t)picture->size.y * (uint64_t)pixel_size;
}

static void forget(painter *p, unpacked *kept)
{
    free(kept->pixels);
    p->kept_bytes -= kept->size;
    *kept = (unpacked){0};
}

static const uint8_t *unpack(painter *p, const ase_picture *picture, int pixel_size, unpacked *kept)
{
    const size_t size = (size_t)bytes_in(picture, pixel_size);
    const pp_bytes from = picture->bytes;
    if (!picture->is_packed && from.length >= size)
        return from.data;
    if (kept->packed == from.data)
        return kept->pixels;
    if (kept->size < size || !kept->pixels) {
        forget(p, kept);
        if (!(kept->pixels = malloc(size + 1))) {
            fail_for_memory(p);
            return NULL;
        }
        p->kept_bytes += kept->size = size;
    }
    kept->packed = from.data;
    if (picture->is_packed && libdeflate_zlib_decompress(p->inflater, from.data, from.length,
                                                         kept->pixels, size, NULL) == 0)
        return kept->pixels;
    ase_fail_for_damage(p->error, "a picture cannot be unpacked");
    return NULL;
}

/* `step` is the distance from one pixel to the next, in bytes. */
static void widen(const painter *p, const uint8_t *from, ptrdiff_t step, int count, pp_color *to)
{
    if (p->file->pixel_size == 1) {
        for (int x = 0; x < count; x++)
            to[x] = p->indexed[from[x * step]];
    } else if (p->file->pixel_size == 2) {
        for (int x = 0; x < count; x++)
            to[x] = from[x * step] * 0x010101u | (pp_color)from[x * step + 1] << 24;
    } else {
        for (int x = 0; x < count; x++) {
            uint32_t abgr;
            memcpy(&abgr, from + x * step, sizeof abgr);
            abgr = __builtin_bswap32(abgr);
            to[x] = abgr >> 8 | abgr << 24;
        }
    }
}

/* ---- Cels ---- */

static pp_color *pixel_of(const painter *p, const surface *on, int x, int y)
{
    return on->pixels + (size_t)y * (size_t)p->file->size.x + x;
}

/* The part of the sprite that a rectangle covers. One of tiles may be far too large for an int. */
static pp_rect clipped(const ase_file *file, int64_t x, int64_t y, int64_t width, int64_t height)
{
    const int64_t left = x < 0 ? 0 : x, top = y < 0 ? 0 : y;
    const int64_t right = x + width < file->size.x ? x + width : file->size.x;
    const int64_t bottom = y + height < file->size.y ? y + height : file->size.y;
    if (left >= right || top >= bottom)
        return (pp_rect){0, 0, 0, 0};
    return (pp_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

static void note_painted(surface *on, pp_rect area)
{
    const pp_rect before = on->painted.width ? on->painted : area;
    if (area.width == 0)
        return;
    const int left = pp_min(before.x, area.x), top = pp_min(before.y, area.y);
    on->painted = (pp_rect){left, top, pp_max(before.x + before.width, area.x + area.width) - left,
                            pp_max(before.y + before.height, area.y + area.height) - top};
}

/* Pixels, with the bytes from one to its neighbour on the sprite in each direction. */
typedef struct {
    const uint8_t *corner;
    ptrdiff_t across, down;
    pp_vec size;
} view;

static void paint(painter *p, surface *on, const ase_cel *cel, int x, int y, view v)
{
    const ase_layer *layer = &p->file->layers[cel->layer];
    const int opacity = ase_times(cel->opacity, layer->opacity);
    const pp_rect area = clipped(p->file, x, y, v.size.x, v.size.y);
    for (int row = area.y; row < area.y + area.height; row++) {
        widen(p, v.corner + (row - y) * v.down + (area.x - x) * v.across, v.across, area.width,
              p->row);
        ase_blend_row(pixel_of(p, on, area.x, row), p->row, area.width, layer->blend, opacity);
    }
    note_painted(on, area);
}

static view view_of(const painter *p, const uint8_t *pixels, pp_vec size)
{
    return (view){pixels, p->file->pixel_size, (ptrdiff_t)size.x * p->file->pixel_size, size};
}

static view flipped(view tile, const ase_cel *cel, uint32_t bits)
{
    if (bits & cel->diagonal_mask) {
        const int side = pp_min(tile.size.x, tile.size.y);
        tile = (view){tile.corner, tile.down, tile.across, {side, side}};
    }
    if (bits & cel->flip_x_mask) {
        tile.corner += (tile.size.x - 1) * tile.across;
        tile.across = -tile.across;
    }
    if (bits & cel->flip_y_mask) {
        tile.corner += (tile.size.y - 1) * tile.down;
        tile.down = -tile.down;
    }
    return tile;
}

static const ase_tileset *tileset_of(const ase_file *file, const ase_cel *cel)
{
    for (int i = 0; i < file->tileset_count; i++)
        if (file->tilesets[i].id == file->layers[cel->layer].tileset)
            return &file->tilesets[i];
    return NULL;
}

static bool paint_tiles(painter *p, surface *on, const ase_cel *cel, const uint8_t *tiles)
{
    const ase_file *file = p->file;
    const ase_tileset *set = tileset_of(file, cel);
    const uint8_t *strip =
        unpack(p, &set->strip, file->pixel_size, &p->strips[set - file->tilesets]);
    const pp_vec size = set->tile_size, cells = cel->picture.size;
    const size_t tile_bytes = (size_t)size.x * (size_t)size.y * (size_t)file->pixel_size;
    for (int row = 0, y = cel->at.y; strip && row < cells.y && y < file->size.y;
         row++, y += size.y) {
        for (int column = 0, x = cel->at.x; column < cells.x && x < file->size.x;
             column++, x += size.x) {
            uint32_t bits;
            memcpy(&bits, tiles + ((size_t)row * (size_t)cells.x + (size_t)column) * 4, 4);
            const uint32_t id = bits & cel->id_mask;
            if (id < set->count && !(id == 0 && set->has_empty_zero))
                paint(p, on, cel, x, y,
                      flipped(view_of(p, strip + id * tile_bytes, size), cel, bits));
        }
    }
    return strip != NULL;
}

static int pixel_size_of(const ase_file *file, const ase_cel *cel)
{
    return cel->is_tile_map ? 4 : file->pixel_size;
}

static bool paint_cel(painter *p, surface *on, const ase_cel *cel)
{
    unpacked *kept = &p->cels[cel->layer];
    const uint8_t *pixels = unpack(p, &cel->picture, pixel_size_of(p->file, cel), kept);
    if (!pixels)
        return false;
    if (p->file->pixel_size == 1) {
        memcpy(p->indexed, p->palette.colors, sizeof p->indexed);
        if (!p->file->layers[cel->layer].is_background)
            p->indexed[p->file->transparent_index] = 0;
    }
    bool well = true;
    if (cel->is_tile_map)
        well = paint_tiles(p, on, cel, pixels);
    else
        paint(p, on, cel, cel->at.x, cel->at.y, view_of(p, pixels, cel->picture.size));
    if (p->kept_bytes > (size_t)KEPT_MB << 20)
        forget(p, kept);
    return well;
}

/* ---- Frames ---- */

static int in_drawing_order(const void *first, const void *second)
{
    const item *a = first, *b = second;
    if (a->parent != b->parent)
        return a->parent - b->parent;
    return a->order != b->order ? a->order - b->order : a->z_index - b->z_index;
}

/* Unless groups are composed they are mere folders, and a z-index may lift a cel out of one. */
static void list_items(painter *p, int frame)
{
    const ase_file *file = p->file;
    const ase_cel *cels = ase_cels_of(file, frame);
    p->item_count = 0;
    for (int i = 0; i < file->frames[frame].cel_count; i++) {
        const ase_cel *cel = &cels[i];
        const ase_layer *layer = &file->layers[cel->layer];
        const int parent = file->composes_groups ? layer->parent : -1;
        const int place = file->composes_groups ? layer->rank : cel->layer;
        p->items[p->item_count++] =
            (item){cel, cel->layer, parent, place + cel->z_index, cel->z_index};
        for (int group = parent; group >= 0 && p->listed_in[group] != frame + 1;
             group = layer->parent) {
            layer = &file->layers[group];
            p->listed_in[group] = frame + 1;
            p->items[p->item_count++] = (item){NULL, group, layer->parent, layer->rank, 0};
        }
    }
    qsort(p->items, (size_t)p->item_count, sizeof *p->items, in_drawing_order);
}

static bool paint_children(painter *p, surface *on, int parent);

static bool paint_group(painter *p, surface *on, int group)
{
    const ase_layer *layer = &p->file->layers[group];
    surface own = {calloc((size_t)p->file->size.x * (size_t)p->file->size.y, sizeof(pp_color)),
                   {0}};
    if (!own.pixels)
        return fail_for_memory(p);
    const bool well = paint_children(p, &own, group);
    const pp_rect area = own.painted;
    for (int y = area.y; y < area.y + area.height; y++)
        ase_blend_row(pixel_of(p, on, area.x, y), pixel_of(p, &own, area.x, y), area.width,
                      layer->blend, layer->opacity);
    note_painted(on, area);
    free(own.pixels);
    return well;
}

static bool paint_children(painter *p, surface *on, int parent)
{
    int first = 0;
    for (int end = p->item_count; first < end;) {
        const int middle = (first + end) / 2;
        if (p->items[middle].parent < parent)
            first = middle + 1;
        else
            end = middle;
    }
    for (const item *it = &p->items[first]; it < p->items + p->item_count && it->parent == parent;
         it++)
        if (!(it->cel ? paint_cel(p, on, it->cel) : paint_group(p, on, it->layer)))
            return false;
    return true;
}

/* Adds the pixels that an item takes to unpack and to paint. */
static bool weigh(const painter *p, const item *it, uint64_t *pixels)
{
    const ase_file *file = p->file;
    const uint64_t canvas = (uint64_t)file->size.x * (uint64_t)file->size.y;
    const ase_cel *cel = it->cel;
    if (!cel || cel->is_tile_map)
        *pixels += canvas;
    if (!cel)
        return true;
    *pixels += bytes_in(&cel->picture, 1);
    if (bytes_in(&cel->picture, pixel_size_of(file, cel)) > (uint64_t)MAX_PICTURE_MB << 20)
        return pp_fail(p->error, "a cel passes the limit of %d MB", MAX_PICTURE_MB);
    const ase_tileset *set = cel->is_tile_map ? tileset_of(file, cel) : NULL;
    if (cel->is_tile_map && (!set || !set->strip.is_packed))
        return pp_fail(p->error, "a tilemap layer's tiles are not in this file; convert the layer "
                                 "to an ordinary one");
    return true;
}

/* A small file can ask for any amount of work, so that is added up before any is done. */
static bool check_work(painter *p, int frame_count)
{
    const ase_file *file = p->file;
    uint64_t pixels = (uint64_t)file->size.x * (uint64_t)file->size.y * (uint64_t)frame_count;
    uint64_t tile_bytes = 0;
    for (int i = 0; i < file->tileset_count; i++)
        tile_bytes += bytes_in(&file->tilesets[i].strip, file->pixel_size);
    if (tile_bytes > (uint64_t)MAX_PICTURE_MB << 20)
        return pp_fail(p->error, "its tilesets pass the limit of %d MB", MAX_PICTURE_MB);
    for (int frame = 0; frame < frame_count; frame++) {
        list_items(p, frame);
        for (int i = 0; i < p->item_count; i++)
            if (!weigh(p, &p->items[i], &pixels))
                return false;
        if (pixels > (uint64_t)REEL_MAX_MEGAPIXELS << 20)
            return pp_fail(p->error,
                           "drawing its frames passes the limit of %d megapixels; split it, or "
                           "flatten its layers",
                           REEL_MAX_MEGAPIXELS);
    }
    memset(p->listed_in, 0, sizeof p->listed_in);
    return true;
}

static bool add_frame(painter *p, reel *out, int frame)
{
    surface canvas = {out->canvas, {0}};
    ase_update_palette(p->file, frame, &p->palette);
    list_items(p, frame);
    if (!paint_children(p, &canvas, -1) ||
        !reel_add_frame(out, canvas.painted, p->file->frames[frame].milliseconds, p->error))
        return false;
    const pp_rect area = canvas.painted;
    for (int y = area.y; y < area.y + area.height; y++)
        memset(pixel_of(p, &canvas, area.x, y), 0, (size_t)area.width * sizeof(pp_color));
    return true;
}

static bool draw_frames(const ase_file *file, reel *out, pp_error *error)
{
    painter *p = must_alloc(sizeof *p);
    p->file = file;
    p->error = error;
    p->inflater = libdeflate_alloc_decompressor();
    bool well = p->inflater ? check_work(p, file->frame_count) : fail_for_memory(p);
    for (int frame = 0; well && frame < file->frame_count && reel_wants_more(out); frame++)
        well = add_frame(p, out, frame);
    for (int i = 0; i < file->layer_count; i++)
        forget(p, &p->cels[i]);
    for (int i = 0; i < file->tileset_count; i++)
        forget(p, &p->strips[i]);
    libdeflate_free_decompressor(p->inflater);
    free(p);
    return well;
}

bool aseprite_import(const import_source *source, buffer *out, pp_error *error)
{
    ase_file *file = must_alloc(sizeof *file);
    reel frames = {0};
    pp_error why;
    const bool well =
        ase_read(file, &source->bytes, &why) && reel_open(&frames, source, out, file->size, &why) &&
        draw_frames(file, &frames, &why) && ase_add_tags_and_slices(file, &frames.draft, &why) &&
        reel_finish(&frames, &why);
    reel_free(&frames);
    ase_free(file);
    free(file);
    return well || pp_fail(error, "%s: %s", source->name, why.message);
}
