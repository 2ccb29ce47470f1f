/* Drawing a map. Plain layers that follow one another are drawn together, cell by cell, so that
 * what an opaque tile hides is never drawn. Any other layer is drawn by itself. */
#include "../draw/blit.h"
#include "map.h"

#include <protoplay/draw.h>
#include <protoplay/run.h>

/* Nothing of a map is this many pixels away, so a camera that is need not be followed. */
enum { FAR = 1 << 24 };

typedef struct {
    pp_canvas canvas; /* with its camera moved for the layer */
    ppi_box clip;
    const ppi_map *map;
    const pp_tilemap *changes;
} scene;

/* The cells that show, and those whose tiles may reach in from `back` or `ahead` pixels away. */
static ppi_box cells_in_view(const scene *s, pp_vec back, pp_vec ahead)
{
    const pp_vec at = s->canvas.camera, side = s->map->cell_size, shift = s->map->cell_shift;
    return ppi_box_within(&(ppi_box){0, 0, s->map->size.x, s->map->size.y},
                          ppi_cell_of(at.x + s->clip.left - ahead.x, side.x, shift.x),
                          ppi_cell_of(at.y + s->clip.top - ahead.y, side.y, shift.y),
                          ppi_cell_of(at.x + s->clip.right - 1 + back.x, side.x, shift.x) + 1,
                          ppi_cell_of(at.y + s->clip.bottom - 1 + back.y, side.y, shift.y) + 1);
}

/* A tile stands on the bottom left corner of its cell, as in Tiled. */
static void draw_standing(scene *s, int shown, int column, int row, const pp_draw_options *options)
{
    const pp_image *image = ppi_image_of(s->map, shown);
    const pp_vec offset = s->map->tiles[shown >> PPI_FLIP_BITS].set->offset;
    if (image)
        pp_draw_image_with(&s->canvas, image, column * s->map->cell_size.x + offset.x,
                           (row + 1) * s->map->cell_size.y - image->height + offset.y, options);
}

/* ---- Plain layers ---- */

/* Assigning these compiles to multi-word loads and stores. */
typedef struct __attribute__((may_alias)) {
    uint32_t words[8];
} sixteen_pixels;

typedef struct __attribute__((may_alias)) {
    uint32_t words[7];
} fourteen_pixels;

/* A strip of 16 pixels' width, with `from` and `to` equally aligned. */
__attribute__((noinline)) static void
copy_strip(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch, int rows)
{
    if ((uintptr_t)to & 2) {
#pragma GCC unroll 4
        for (; rows > 0; rows--, to += to_pitch, from += from_pitch) {
            *(uint16_t *)to = *(const uint16_t *)from;
            *(uint16_t *)(to + 30) = *(const uint16_t *)(from + 30);
            *(fourteen_pixels *)(to + 2) = *(const fourteen_pixels *)(from + 2);
        }
        return;
    }
#pragma GCC unroll 4
    for (; rows > 0; rows--, to += to_pitch, from += from_pitch)
        *(sixteen_pixels *)to = *(const sixteen_pixels *)from;
}

/* The part of a cell that shows, and where that lands. */
typedef struct {
    ppi_box part;
    uint8_t *to;
} opening;

PPI_INLINE void copy_tile(const scene *s, const pp_image *image, const opening *cell)
{
    const ppi_box *part = &cell->part;
    const ptrdiff_t pitch = s->canvas.pitch, from_pitch = image->rgb565.pitch;
    const int width = part->right - part->left, rows = part->bottom - part->top;
    const bool is_shifted = ((uintptr_t)cell->to / 2 ^ (uintptr_t)part->left) & 1;
    const uint8_t *from = is_shifted && image->shifted565 ? image->shifted565 : image->rgb565.data;
    from += part->top * from_pitch + part->left * 2;
    if (width & 15 || pitch & 2 || !image->shifted565) {
        ppi_copy_box_565(cell->to, pitch, from, from_pitch, width, rows);
        return;
    }
    for (int x = 0; x < width; x += 16)
        copy_strip(cell->to + 2 * x, pitch, from + 2 * x, from_pitch, rows);
}

static bool is_opaque(const pp_image *image) { return !image->runs && !image->soft; }

/* Those of the file all do, but a game may put any tile in a plain layer. */
static bool fits_cell(const ppi_map *map, int shown)
{
    const pp_image *image = map->art->images[shown];
    const pp_vec offset = map->tiles[shown >> PPI_FLIP_BITS].set->offset;
    return image->width == map->cell_size.x && image->height == map->cell_size.y && !offset.x &&
           !offset.y;
}

/* Draws codes from the last to the first. */
static void draw_stack(scene *s, const int *shown, int count, const opening *cell, int column,
                       int row)
{
    while (count-- > 0) {
        const pp_image *image = ppi_image_of(s->map, shown[count]);
        if (!image || !image->rgb565.data || s->canvas.format != PP_RGB565 ||
            !fits_cell(s->map, shown[count])) {
            draw_standing(s, shown[count], column, row, NULL);
            continue;
        }
        ppi_blit blit;
        blit.image = image;
        blit.part = cell->part;
        blit.to = cell->to;
        blit.pitch = s->canvas.pitch;
        blit.step = 1;
        ppi_blit_copy_565(&blit);
    }
}

static void draw_plain_row(scene *s, int first, int end, int row, int left, int right)
{
    const ppi_map *map = s->map;
    const ppi_tile_art art = *map->art;
    const pp_vec side = map->cell_size;
    const bool is_narrow = s->canvas.format == PP_RGB565;
    const int y = row * side.y - s->canvas.camera.y;
    opening cell = {
        .part = {.top = pp_max(s->clip.top - y, 0), .bottom = pp_min(s->clip.bottom - y, side.y)}};
    uint8_t *const line = ppi_pixel_address(&s->canvas, 0, y + cell.part.top);
    int x = left * side.x - s->canvas.camera.x;
    for (int column = left; column < right; column++, x += side.x) {
        const bool is_marked = ppi_is_marked(s->changes, column, row);
        const int index = row * map->size.x + column;
        int above[PPI_MAX_LAYERS], count = 0;
        cell.part.left = pp_max(s->clip.left - x, 0);
        cell.part.right = pp_min(s->clip.right - x, side.x);
        cell.to = line + 2 * (x + cell.part.left);
        for (int layer = end - 1; layer >= first; layer--) {
            const int code = is_marked ? ppi_code_at(map, s->changes, layer, column, row)
                                       : map->layers[layer].cells[index];
            if (!code)
                continue;
            const int shown = ppi_shown_code(&art, code);
            const pp_image *image = art.images[shown];
            const bool hides = image && is_opaque(image) && (!is_marked || fits_cell(map, shown));
            if (hides && is_narrow)
                copy_tile(s, image, &cell);
            else
                above[count++] = shown;
            if (hides)
                break;
        }
        if (count > 0)
            draw_stack(s, above, count, &cell, column, row);
    }
}

/* ---- Other layers ---- */

static void draw_any_tiles(scene *s, int index, const pp_draw_options *options)
{
    const ppi_layer *layer = &s->map->layers[index];
    const ppi_box cells = cells_in_view(s, layer->reach_back, layer->reach_ahead);
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const int code = ppi_code_at(s->map, s->changes, index, column, row);
            if (code)
                draw_standing(s, ppi_shown_code(s->map->art, code), column, row, options);
        }
    }
}

static void draw_picture(scene *s, const ppi_layer *layer, const pp_draw_options *options)
{
    const pp_vec size = pp_image_size(layer->image), at = s->canvas.camera;
    ppi_box area = {0, 0, 1, 1};
    if (layer->repeats_x) {
        area.left = at.x + s->clip.left - pp_wrap(at.x + s->clip.left, size.x);
        area.right = at.x + s->clip.right;
    }
    if (layer->repeats_y) {
        area.top = at.y + s->clip.top - pp_wrap(at.y + s->clip.top, size.y);
        area.bottom = at.y + s->clip.bottom;
    }
    for (int y = area.top; y < area.bottom; y += size.y)
        for (int x = area.left; x < area.right; x += size.x)
            pp_draw_image_with(&s->canvas, layer->image, x, y, options);
}

static pp_fixed scale_to(pp_fixed length, int pixels)
{
    return length == PP_FIX(pixels) ? PP_ONE : pp_max(length / pixels, 1);
}

/* A tile object with neither a name nor a kind is scenery. The others are the game's to draw. */
static void draw_scenery(scene *s, const pp_map_object *object, pp_draw_options options)
{
    if (!object->tile || object->hidden || *object->name || *object->kind)
        return;
    const pp_image *image =
        ppi_image_of(s->map, ppi_shown_code(s->map->art, ppi_code_of(s->map, object->tile)));
    if (!image)
        return;
    pp_vec at = {object->box.x, object->box.y};
    options.scale_x = scale_to(object->box.width, image->width);
    options.scale_y = scale_to(object->box.height, image->height);
    if (object->angle) {
        options.angle = object->angle;
        at = pp_vec_add(object->position,
                        pp_vec_rotate(pp_vec_sub(at, object->position), object->angle));
    }
    pp_draw_image_with(&s->canvas, image, pp_round(at.x), pp_round(at.y), &options);
}

/* Parallax counts from the view's top left, so that each half of a split screen has its own. */
static int moved_camera(int camera, int view_start, pp_fixed parallax, int offset)
{
    return pp_mul(camera + view_start, parallax) - view_start - offset;
}

static void draw_alone(scene s, int index)
{
    const ppi_layer *layer = &s.map->layers[index];
    const pp_draw_options options = {.tint = layer->tint};
    pp_vec *camera = &s.canvas.camera;
    camera->x = moved_camera(camera->x, s.clip.left, layer->parallax.x, layer->offset.x);
    camera->y = moved_camera(camera->y, s.clip.top, layer->parallax.y, layer->offset.y);
    if (layer->cells)
        draw_any_tiles(&s, index, &options);
    if (layer->image)
        draw_picture(&s, layer, &options);
    for (int i = 0; i < layer->object_count; i++)
        draw_scenery(&s, &s.map->objects[layer->first_object + i], options);
}

/* ---- The whole ---- */

/* Draws layers that are all plain, or one that is not. */
static void draw_layers(scene *s, int first, int end)
{
    if (!s->map->layers[first].is_plain) {
        draw_alone(*s, first);
        return;
    }
    const ppi_box cells = cells_in_view(s, (pp_vec){0, 0}, (pp_vec){0, 0});
    for (int row = cells.top; row < cells.bottom; row++)
        draw_plain_row(s, first, end, row, cells.left, cells.right);
}

static bool set_scene(scene *s, const pp_canvas *canvas, const pp_tilemap *map)
{
    *s = (scene){*canvas, ppi_clip_of(canvas), ppi_map_of(map), map};
    s->canvas.camera.x = pp_clamp(canvas->camera.x, -FAR, FAR);
    s->canvas.camera.y = pp_clamp(canvas->camera.y, -FAR, FAR);
    ppi_animate_tiles(s->map, pp_ticks());
    return !ppi_box_is_empty(&s->clip);
}

static void draw_side(scene *s, bool front)
{
    const ppi_layer *layers = s->map->layers;
    for (int first = 0, end; first < s->map->layer_count; first = end) {
        end = first + 1;
        if (layers[first].hidden || layers[first].front != front)
            continue;
        while (layers[first].is_plain && end < s->map->layer_count && layers[end].is_plain &&
               !layers[end].hidden && layers[end].front == front)
            end++;
        draw_layers(s, first, end);
    }
}

void pp_draw_tilemap(pp_canvas *canvas, const pp_tilemap *map)
{
    scene s;
    if (!set_scene(&s, canvas, map))
        return;
    pp_fill_rect(&s.canvas, s.canvas.camera.x, s.canvas.camera.y, canvas->width, canvas->height,
                 s.map->background);
    draw_side(&s, false);
}

void pp_draw_tilemap_front(pp_canvas *canvas, const pp_tilemap *map)
{
    scene s;
    if (set_scene(&s, canvas, map))
        draw_side(&s, true);
}

void pp_draw_layer(pp_canvas *canvas, const pp_tilemap *map, int layer)
{
    scene s;
    if (set_scene(&s, canvas, map) && layer >= 0 && layer < s.map->layer_count)
        draw_layers(&s, layer, layer + 1);
}

const pp_image *pp_tile_image(const pp_tilemap *map, int tile)
{
    const ppi_map *file = ppi_map_of(map);
    const int code = ppi_code_of(file, tile);
    ppi_animate_tiles(file, pp_ticks());
    return code > 0 ? ppi_image_of(file, ppi_shown_code(file->art, code)) : NULL;
}
