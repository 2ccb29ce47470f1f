/* Makes a sprite's images out of its sheet, and frees them. */
#include "prepared.h"
#include "sheet.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static pp_color color_at(const pp_pixels *sheet, int x, int y)
{
    const void *row = (const uint8_t *)sheet->data + (ptrdiff_t)y * sheet->pitch;
    if (sheet->format == PP_RGB565)
        return ppi_from_565(((const uint16_t *)row)[x]);
    if (sheet->format != PP_INDEX8 && sheet->format != PP_INDEX4)
        return ((const uint32_t *)row)[x];
    const int index = (int)ppi_index_at(row, x, sheet->format == PP_INDEX4);
    return index < sheet->palette_size ? sheet->palette[index] : 0xff000000;
}

/* An image of any rectangle of the untrimmed, upright frame. */
static pp_image *copy_out(const ppi_piece *piece, pp_rect area, const pp_pixels *sheet,
                          pp_color key, pp_error *error)
{
    pp_color *colors = calloc((size_t)area.width * (size_t)area.height, sizeof *colors);
    if (!colors) {
        pp_fail(error, "there is not enough memory for the sprite");
        return NULL;
    }
    const pp_rect part = piece->part;
    const int left = area.x - piece->at.x, top = area.y - piece->at.y;
    for (int v = pp_max(top, 0); v < pp_min(top + area.height, part.height); v++) {
        pp_color *row = colors + (ptrdiff_t)(v - top) * area.width;
        for (int u = pp_max(left, 0); u < pp_min(left + area.width, part.width); u++)
            row[u - left] = piece->is_turned
                                ? color_at(sheet, part.x + part.height - 1 - v, part.y + u)
                                : color_at(sheet, part.x + u, part.y + v);
    }
    const pp_pixels upright = {.size = sizeof upright,
                               .format =
                                   sheet->format == PP_PREMULTIPLIED ? PP_PREMULTIPLIED : PP_ARGB,
                               .width = area.width,
                               .height = area.height,
                               .pitch = area.width * (int32_t)sizeof *colors,
                               .data = colors};
    pp_image *image = pp_image_create(&upright, &(pp_image_options){.key = key}, error);
    free(colors);
    return image;
}

bool ppi_repeats_piece(const pp_sprite *sprite, int frame)
{
    if (!sprite->pieces || frame == 0)
        return false;
    const ppi_piece *a = &sprite->pieces[frame - 1], *b = &sprite->pieces[frame];
    return a->page == b->page && a->is_turned == b->is_turned && a->part.x == b->part.x &&
           a->part.y == b->part.y && a->part.width == b->part.width &&
           a->part.height == b->part.height;
}

static bool is_empty(const ppi_piece *piece) { return !piece->part.width || !piece->part.height; }

bool ppi_cut_frame(pp_sprite *sprite, int frame, const ppi_piece *piece, const pp_pixels *sheet,
                   pp_color key, pp_error *error)
{
    const pp_rect part = piece->part, area = {piece->at.x, piece->at.y, part.width, part.height};
    pp_image **image = &sprite->frames[frame];
    if (is_empty(piece))
        return true;
    if (ppi_repeats_piece(sprite, frame))
        *image = image[-1];
    else if (piece->is_turned)
        *image = copy_out(piece, area, sheet, key, error);
    else
        *image = pp_image_create(sheet, &(pp_image_options){part, key}, error);
    return *image != NULL;
}

void ppi_keep_uncut(pp_sprite *sprite, const pp_pixels *sheet, pp_color key)
{
    const size_t colors = (size_t)sheet->palette_size;
    const size_t rows = (size_t)sheet->pitch * (size_t)sheet->height;
    ppi_uncut *uncut = sprite->uncut = malloc(sizeof *uncut + colors * sizeof(pp_color) + rows);
    if (!uncut)
        return;
    *uncut = (ppi_uncut){*sheet, key, 0};
    if (colors)
        uncut->sheet.palette = memcpy(uncut->storage, sheet->palette, colors * sizeof(pp_color));
    uncut->sheet.data = memcpy(uncut->storage + colors, sheet->data, rows);
    for (int i = 0; i < sprite->frame_count; i++)
        uncut->frames_left += !is_empty(&sprite->pieces[i]) && !ppi_repeats_piece(sprite, i);
}

/* To its user the sprite is constant, since this changes nothing that can be seen. */
const pp_image *ppi_cut_late(const pp_sprite *constant, int frame)
{
    pp_sprite *sprite = (pp_sprite *)constant;
    ppi_uncut *uncut = sprite->uncut;
    while (ppi_repeats_piece(sprite, frame))
        frame--;
    if (is_empty(&sprite->pieces[frame]) ||
        !ppi_cut_frame(sprite, frame, &sprite->pieces[frame], &uncut->sheet, uncut->key, NULL))
        return NULL;
    for (int i = frame + 1; i < sprite->frame_count && ppi_repeats_piece(sprite, i); i++)
        sprite->frames[i] = sprite->frames[frame];
    if (--uncut->frames_left == 0) {
        free(uncut);
        sprite->uncut = NULL;
    }
    return sprite->frames[frame];
}

bool ppi_cut_patch(ppi_frame_box *box, int frame, const ppi_piece *piece, const pp_pixels *sheet,
                   pp_color key, pp_error *error)
{
    if (!box->images)
        box->images = calloc((size_t)(box->last - box->first) + 1, sizeof(pp_image *));
    if (!box->images)
        return pp_fail(error, "there is not enough memory for the sprite");
    box->images[frame - box->first] = copy_out(piece, box->bounds, sheet, key, error);
    return box->images[frame - box->first] != NULL;
}

pp_sprite *ppi_sprite_from_pixels(const pp_pixels *pixels, pp_error *error)
{
    pp_sprite *sprite = calloc(1, sizeof *sprite);
    if (sprite && (sprite->frames = malloc(sizeof(pp_image *)))) {
        sprite->size = (pp_vec){pixels->width, pixels->height};
        sprite->frame_count = 1;
        sprite->frames[0] = pp_image_create(pixels, NULL, error);
        if (sprite->frames[0])
            return sprite;
    } else {
        pp_fail(error, "there is not enough memory for the sprite");
    }
    ppi_sprite_free(sprite);
    return NULL;
}

static void free_box(ppi_frame_box *box)
{
    for (int i = 0; box->images && i <= box->last - box->first; i++)
        pp_image_free(box->images[i]);
    free(box->images);
    free(box->name);
}

void ppi_sprite_free(pp_sprite *sprite)
{
    if (!sprite)
        return;
    for (int i = 0; i < sprite->frame_count; i++) {
        if (sprite->frames && !ppi_repeats_piece(sprite, i))
            pp_image_free(sprite->frames[i]);
        if (sprite->pieces)
            free(sprite->pieces[i].name);
    }
    for (int i = 0; i < sprite->animation_count; i++) {
        free(sprite->animations[i].name);
        free(sprite->animations[i].frames);
        free(sprite->animations[i].ends);
    }
    for (int i = 0; i < sprite->box_count; i++)
        free_box(&sprite->boxes[i]);
    free(sprite->whole.ends);
    free(sprite->frames);
    free(sprite->pieces);
    free(sprite->animations);
    free(sprite->boxes);
    free(sprite->keys);
    free(sprite->uncut);
    free(sprite);
}
