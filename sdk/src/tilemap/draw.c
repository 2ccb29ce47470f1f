/* Drawing a map. Plain layers that follow one another are drawn together, and any other by itself.
 */
#include "../draw/zoom.h"
#include "scene.h"

#include <protoplay/draw.h>
#include <protoplay/run.h>

/* Nothing of a map is this many pixels away, so a camera that is need not be followed. */
enum { FAR = 1 << 24 };

/* The spots that show, and those whose tiles may reach in from `back` or `ahead` pixels away. */
static ppi_box spots_in_view(const ppi_scene *s, pp_vec back, pp_vec ahead)
{
    const pp_vec at = s->canvas.camera;
    return ppi_spots_under(
        s->map, (ppi_box){at.x + s->clip.left - ahead.x, at.y + s->clip.top - ahead.y,
                          at.x + s->clip.right + back.x, at.y + s->clip.bottom + back.y});
}

/* ---- Layers that are not plain ---- */

static pp_fixed scale_to(pp_fixed length, int pixels)
{
    return length == PP_FIX(pixels) ? PP_ONE : pp_max(length / pixels, 1);
}

/* Stretches a tile's picture over an area. */
static void draw_tile(ppi_scene *s, int code, pp_rect area, pp_draw_options options)
{
    const pp_image *image = ppi_image_of(s->map, ppi_shown_code(s->map->art, code));
    if (!image)
        return;
    options.scale = PP_SCALE(scale_to(PP_FIX(area.width), image->width),
                             scale_to(PP_FIX(area.height), image->height));
    options.angle = s->map->tiles[code >> PPI_FLIP_BITS].turn;
    if (options.angle) {
        /* It turns about its middle, which may be half a pixel from where it can be drawn. */
        const pp_vec rest = pp_vec_rotate(
            (pp_vec){area.width % 2 * PP_HALF, area.height % 2 * PP_HALF}, -options.angle);
        options.origin_fraction =
            (pp_vec){image->width * PP_HALF - rest.x, image->height * PP_HALF - rest.y};
        area.x += area.width / 2;
        area.y += area.height / 2;
    }
    pp_draw_image_with(&s->canvas, image, area.x, area.y, &options);
}

static void draw_cell(ppi_scene *s, int index, pp_vec cell, const pp_draw_options *options)
{
    const ppi_layer *layer = &s->map->layers[index];
    const int code = ppi_code_at(s->map, s->changes, index, cell.x, cell.y);
    if (!code || (layer->pieces && code == layer->cells_in_file[cell.y * s->map->size.x + cell.x]))
        return;
    const pp_rect place = ppi_place_tile(s->map, code, ppi_shown_code(s->map->art, code));
    const pp_vec corner = ppi_cell_corner(s->map, cell);
    draw_tile(s, code, (pp_rect){corner.x + place.x, corner.y + place.y, place.width, place.height},
              *options);
}

static pp_vec larger(pp_vec a, pp_vec b) { return (pp_vec){pp_max(a.x, b.x), pp_max(a.y, b.y)}; }

static void draw_any_tiles(ppi_scene *s, int index, const pp_draw_options *options)
{
    const ppi_reach *reach = &s->map->layers[index].reach;
    const ppi_box spots = spots_in_view(s, larger(reach->back, s->misfit_reach.back),
                                        larger(reach->ahead, s->misfit_reach.ahead));
    for (int y = spots.top; y < spots.bottom; y++) {
        const int down = s->map->draws_upwards ? spots.top + spots.bottom - 1 - y : y;
        for (int x = spots.left; x < spots.right; x++) {
            const int across = s->map->draws_leftwards ? spots.left + spots.right - 1 - x : x;
            pp_vec cell;
            if (ppi_cell_on_spot(s->map, across, down, &cell))
                draw_cell(s, index, cell, options);
        }
    }
}

static bool is_cell_changed(const ppi_scene *s, int index, pp_rect area)
{
    const ppi_map *map = s->map;
    const int x = ppi_cell_of(area.x + area.width / 2, map->cell_size.x, map->cell_shift.x);
    const int y = ppi_cell_of(area.y + area.height / 2, map->cell_size.y, map->cell_shift.y);
    return ppi_is_on_map(map, x, y) && ppi_code_at(map, s->changes, index, x, y) !=
                                           map->layers[index].cells_in_file[y * map->size.x + x];
}

static void draw_pieces(ppi_scene *s, int index, pp_draw_options options)
{
    const ppi_layer *layer = &s->map->layers[index];
    const pp_rect view = {s->canvas.camera.x + s->clip.left, s->canvas.camera.y + s->clip.top,
                          s->clip.right - s->clip.left, s->clip.bottom - s->clip.top};
    for (int first = 0; first < layer->piece_count; first += PPI_BATCH) {
        if (!pp_rects_overlap(layer->batch_bounds[first / PPI_BATCH], view))
            continue;
        for (int i = first; i < pp_min(first + PPI_BATCH, layer->piece_count); i++) {
            const ppi_piece_of_art *piece = &layer->pieces[i];
            options.fade = piece->fade;
            if (pp_rects_overlap(piece->area, view) && !is_cell_changed(s, index, piece->area))
                draw_tile(s, piece->code, piece->area, options);
        }
    }
}

static void draw_picture(ppi_scene *s, const ppi_layer *layer, pp_draw_options options)
{
    const pp_vec at = s->canvas.camera;
    const pp_vec size = layer->image_size.x ? layer->image_size : pp_image_size(layer->image);
    options.part = layer->image_part;
    if (layer->image_size.x)
        options.scale = PP_SCALE(scale_to(PP_FIX(size.x), options.part.width),
                                 scale_to(PP_FIX(size.y), options.part.height));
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
            pp_draw_image_with(&s->canvas, layer->image, x, y, &options);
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

static void draw_scenery(ppi_scene *s, const pp_map_object *object, pp_draw_options options)
{
    if (!ppi_is_scenery(object) || object->hidden)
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
    const ppi_box view = s->view;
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
    if (layer->pieces)
        draw_pieces(&s, index, options);
    if (layer->cells)
        draw_any_tiles(&s, index, &options);
    if (layer->image)
        draw_picture(&s, layer, options);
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
    const ppi_box cells = spots_in_view(s, (pp_vec){0, 0}, (pp_vec){0, 0});
    for (int row = cells.top; row < cells.bottom; row++)
        ppi_draw_plain_row(s, first, end, row, cells.left, cells.right);
}

static bool set_scene(ppi_scene *s, const pp_canvas *canvas, const pp_tilemap *map)
{
    *s = (ppi_scene){
        .canvas = *canvas, .clip = ppi_clip_of(canvas), .map = ppi_map_of(map), .changes = map};
    s->view = s->clip;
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

/* Returns whether anything is left to draw on. */
static bool cut_to_map(ppi_scene *s)
{
    const pp_vec size = s->map->cut_size, at = s->canvas.camera;
    if (!size.x)
        return true;
    const ppi_area area = ppi_zoomed_area(&s->canvas, 0, 0, size.x, size.y);
    const ppi_box box = ppi_box_within(&s->view, area.left, area.top, area.right, area.bottom);
    s->clip = ppi_box_within(&s->clip, -at.x, -at.y, size.x - at.x, size.y - at.y);
    pp_set_clip(&s->canvas,
                (pp_rect){box.left, box.top, box.right - box.left, box.bottom - box.top});
    return !ppi_box_is_empty(&box) && !ppi_box_is_empty(&s->clip);
}

static void draw_side(ppi_scene *s, bool front)
{
    const ppi_layer *layers = s->map->layers;
    if (!cut_to_map(s))
        return;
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
    if (set_scene(&s, canvas, map) && layer >= 0 && layer < s.map->layer_count && cut_to_map(&s))
        draw_layers(&s, layer, layer + 1);
}

const pp_image *pp_tile_image(const pp_tilemap *map, int tile)
{
    const ppi_map *file = ppi_map_of(map);
    const int code = ppi_code_of(file, tile);
    ppi_animate_tiles(file, pp_ticks());
    return code > 0 ? ppi_image_of(file, ppi_shown_code(file->art, code)) : NULL;
}
