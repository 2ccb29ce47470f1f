/* Drawing a map. Plain layers that follow one another are drawn together, and any other by itself.
 */
#include "../draw/zoom.h"
#include "scene.h"

#include <protoplay/draw.h>
#include <protoplay/run.h>

/* Nothing of a map is this many pixels away, so a camera that is need not be followed. */
enum { FAR = 1 << 24 };

/* The cells that show, and those whose tiles may reach in from `back` or `ahead` pixels away. */
static ppi_box cells_in_view(const ppi_scene *s, pp_vec back, pp_vec ahead)
{
    const pp_vec at = s->canvas.camera, side = s->map->cell_size, shift = s->map->cell_shift;
    return ppi_box_within(&(ppi_box){0, 0, s->map->size.x, s->map->size.y},
                          ppi_cell_of(at.x + s->clip.left - ahead.x, side.x, shift.x),
                          ppi_cell_of(at.y + s->clip.top - ahead.y, side.y, shift.y),
                          ppi_cell_of(at.x + s->clip.right - 1 + back.x, side.x, shift.x) + 1,
                          ppi_cell_of(at.y + s->clip.bottom - 1 + back.y, side.y, shift.y) + 1);
}

/* ---- Layers that are not plain ---- */

static pp_fixed scale_to(pp_fixed length, int pixels)
{
    return length == PP_FIX(pixels) ? PP_ONE : pp_max(length / pixels, 1);
}

static void draw_tile(ppi_scene *s, int code, int column, int row, pp_draw_options *options)
{
    const int shown = ppi_shown_code(s->map->art, code);
    const pp_image *image = ppi_image_of(s->map, shown);
    if (!image)
        return;
    const pp_rect place = ppi_place_tile(s->map, code, shown);
    options->scale = PP_SCALE(scale_to(PP_FIX(place.width), image->width),
                              scale_to(PP_FIX(place.height), image->height));
    pp_draw_image_with(&s->canvas, image, column * s->map->cell_size.x + place.x,
                       row * s->map->cell_size.y + place.y, options);
}

static pp_vec larger(pp_vec a, pp_vec b) { return (pp_vec){pp_max(a.x, b.x), pp_max(a.y, b.y)}; }

static void draw_any_tiles(ppi_scene *s, int index, pp_draw_options options)
{
    const ppi_reach *reach = &s->map->layers[index].reach;
    const ppi_box cells = cells_in_view(s, larger(reach->back, s->misfit_reach.back),
                                        larger(reach->ahead, s->misfit_reach.ahead));
    for (int y = cells.top; y < cells.bottom; y++) {
        const int row = s->map->draws_upwards ? cells.top + cells.bottom - 1 - y : y;
        for (int x = cells.left; x < cells.right; x++) {
            const int column = s->map->draws_leftwards ? cells.left + cells.right - 1 - x : x;
            const int code = ppi_code_at(s->map, s->changes, index, column, row);
            if (code)
                draw_tile(s, code, column, row, &options);
        }
    }
}

static void draw_picture(ppi_scene *s, const ppi_layer *layer, const pp_draw_options *options)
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

/* A converted object's box holds its tileset's offset, stretched as its own tile is. A frame of
 * another size stretches it differently. */
static pp_vec frame_shift(const ppi_map *map, const pp_map_object *object, const pp_image *frame)
{
    const int code = ppi_code_of(map, object->tile);
    const ppi_tileset *set = map->tiles[code >> PPI_FLIP_BITS].set;
    if (!map->is_converted || (!set->offset.x && !set->offset.y))
        return (pp_vec){0, 0};
    pp_vec room = {object->box.width, object->box.height}, size = pp_image_size(frame);
    if (code & PPI_FLIP_DIAGONAL) {
        room = (pp_vec){room.y, room.x};
        size = (pp_vec){size.y, size.x};
    }
    return (pp_vec){pp_mul(room.x / size.x - room.x / set->tile_size.x, PP_FIX(set->offset.x)),
                    pp_mul(room.y / size.y - room.y / set->tile_size.y, PP_FIX(set->offset.y))};
}

/* A tile object with neither a name nor a kind is scenery. The others are the game's to draw. */
static void draw_scenery(ppi_scene *s, const pp_map_object *object, pp_draw_options options)
{
    if (!object->tile || object->hidden || *object->name || *object->kind)
        return;
    const pp_image *image =
        ppi_image_of(s->map, ppi_shown_code(s->map->art, ppi_code_of(s->map, object->tile)));
    if (!image)
        return;
    pp_vec at =
        pp_vec_add((pp_vec){object->box.x, object->box.y}, frame_shift(s->map, object, image));
    options.scale = PP_SCALE(scale_to(object->box.width, image->width),
                             scale_to(object->box.height, image->height));
    options.fade = object->fade;
    if (object->angle) {
        options.angle = object->angle;
        at = pp_vec_add(object->position,
                        pp_vec_rotate(pp_vec_sub(at, object->position), object->angle));
    }
    pp_draw_image_with(&s->canvas, image, pp_round(at.x), pp_round(at.y), &options);
}

/* Parallax counts from a point in the view, so that each half of a split screen has its own. That
 * is its top left, unless the map has an origin: then layers line up when that is in the middle. */
static pp_vec parallax_pivot(const ppi_scene *s)
{
    const pp_vec origin = s->map->parallax_origin;
    const ppi_box view = ppi_clip_of(&s->canvas);
    if (!s->map->has_parallax_origin)
        return (pp_vec){view.left, view.top};
    return (pp_vec){(view.left + view.right) / 2 - origin.x,
                    (view.top + view.bottom) / 2 - origin.y};
}

static int moved_camera(int camera, int pivot, pp_fixed parallax, int offset)
{
    return pp_mul(camera + pivot, parallax) - pivot - offset;
}

static void draw_alone(ppi_scene s, int index)
{
    const ppi_layer *layer = &s.map->layers[index];
    const pp_draw_options options = {.tint = layer->tint};
    const pp_vec pivot = parallax_pivot(&s);
    pp_vec *camera = &s.canvas.camera;
    camera->x = moved_camera(camera->x, pivot.x, layer->parallax.x, layer->offset.x);
    camera->y = moved_camera(camera->y, pivot.y, layer->parallax.y, layer->offset.y);
    if (layer->cells)
        draw_any_tiles(&s, index, options);
    if (layer->image)
        draw_picture(&s, layer, &options);
    for (int i = 0; i < layer->object_count; i++)
        draw_scenery(&s, &s.map->objects[layer->first_object + i], options);
}

/* ---- The whole ---- */

static bool is_plain(const ppi_scene *s, int layer)
{
    return s->map->layers[layer].is_plain && !(s->misfit_layers >> layer & 1) &&
           !s->canvas.extra_zoom;
}

/* Draws layers that are all plain, or one that is not. */
static void draw_layers(ppi_scene *s, int first, int end)
{
    if (!is_plain(s, first)) {
        draw_alone(*s, first);
        return;
    }
    const ppi_box cells = cells_in_view(s, (pp_vec){0, 0}, (pp_vec){0, 0});
    for (int row = cells.top; row < cells.bottom; row++)
        ppi_draw_plain_row(s, first, end, row, cells.left, cells.right);
}

static bool set_scene(ppi_scene *s, const pp_canvas *canvas, const pp_tilemap *map)
{
    *s = (ppi_scene){
        .canvas = *canvas, .clip = ppi_clip_of(canvas), .map = ppi_map_of(map), .changes = map};
    s->canvas.blend = PP_BLEND_ALPHA;
    if (canvas->extra_zoom) {
        const pp_rect sight = ppi_unzoomed_clip(canvas);
        s->clip = (ppi_box){sight.x, sight.y, sight.x + sight.width, sight.y + sight.height};
    }
    s->misfit_layers = ppi_measure_changes(s->map, map, &s->misfit_reach);
    s->canvas.camera.x = pp_clamp(canvas->camera.x, -FAR, FAR);
    s->canvas.camera.y = pp_clamp(canvas->camera.y, -FAR, FAR);
    ppi_animate_tiles(s->map, pp_ticks());
    return !ppi_box_is_empty(&s->clip);
}

static void draw_side(ppi_scene *s, bool front)
{
    const ppi_layer *layers = s->map->layers;
    for (int first = 0, end; first < s->map->layer_count; first = end) {
        end = first + 1;
        if (layers[first].hidden || layers[first].front != front)
            continue;
        while (is_plain(s, first) && end < s->map->layer_count && is_plain(s, end) &&
               !layers[end].hidden && layers[end].front == front)
            end++;
        draw_layers(s, first, end);
    }
}

void pp_draw_tilemap(pp_canvas *canvas, const pp_tilemap *map)
{
    ppi_scene s;
    if (!set_scene(&s, canvas, map))
        return;
    pp_fill_rect(&s.canvas, s.canvas.camera.x + s.clip.left, s.canvas.camera.y + s.clip.top,
                 s.clip.right - s.clip.left, s.clip.bottom - s.clip.top, s.map->background);
    draw_side(&s, false);
}

void pp_draw_tilemap_front(pp_canvas *canvas, const pp_tilemap *map)
{
    ppi_scene s;
    if (set_scene(&s, canvas, map))
        draw_side(&s, true);
}

void pp_draw_layer(pp_canvas *canvas, const pp_tilemap *map, int layer)
{
    ppi_scene s;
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
