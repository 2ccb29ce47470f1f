/* Drawing plain layers cell by cell, so that what an opaque tile hides is never drawn. The loops
 * are shaped for the GP2X. */
#include "scene.h"

enum { STRIP = 16 }; /* pixels; the commonest width of a tile has loops of its own */

static bool is_opaque(const pp_image *image) { return !image->runs && !image->soft; }

/* Assigning these compiles to multi-word loads and stores. */
typedef struct __attribute__((may_alias)) {
    uint32_t words[8];
} sixteen_pixels;

typedef struct __attribute__((may_alias)) {
    uint32_t words[7];
} fourteen_pixels;

/* A strip, with `from` and `to` equally aligned. */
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

/* Less than that, as at the view's sides, goes a column of words at a time. */
static void copy_sliver(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                        int width, int rows)
{
    for (int x = 0; x < width;) {
        uint8_t *down = to + 2 * x;
        const uint8_t *source = from + 2 * x;
        if ((uintptr_t)down & 2 || x + 1 == width) {
#pragma GCC unroll 8
            for (int y = rows; y > 0; y--, down += to_pitch, source += from_pitch)
                *(uint16_t *)down = *(const uint16_t *)source;
            x++;
            continue;
        }
#pragma GCC unroll 8
        for (int y = rows; y > 0; y--, down += to_pitch, source += from_pitch)
            *(ppi_pair *)down = *(const ppi_pair *)source;
        x += 2;
    }
}

/* Draws part of an image on RGB565. */
static void draw_part(const pp_canvas *canvas, const pp_image *image, const ppi_box *part,
                      uint8_t *to)
{
    const ptrdiff_t pitch = canvas->pitch, from_pitch = image->rgb565.pitch;
    if (!is_opaque(image) || !image->shifted565 || pitch & 2) {
        ppi_blit blit;
        blit.image = image;
        blit.part = *part;
        blit.to = to;
        blit.pitch = pitch;
        blit.step = 1;
        ppi_blit_copy_565(&blit);
        return;
    }
    const bool is_shifted = ((uintptr_t)to / 2 ^ (uintptr_t)part->left) & 1;
    const uint8_t *from = is_shifted ? image->shifted565 : image->rgb565.data;
    const int rows = part->bottom - part->top;
    int width = part->right - part->left;
    from += part->top * from_pitch + part->left * 2;
    for (; width >= STRIP; width -= STRIP, to += 2 * STRIP, from += 2 * STRIP)
        copy_strip(to, pitch, from, from_pitch, rows);
    if (width > 0)
        copy_sliver(to, pitch, from, from_pitch, width, rows);
}

/* A row of cells in the plain layers from `first` up to `end`. */
typedef struct {
    ppi_scene *scene;
    int first, end, row;
    int top, bottom; /* the lines of its cells that show */
    uint8_t *line;   /* the canvas's for the first of them */
} band;

/* Draws a cell of one layer, over what it lets show of the layers behind it. */
static void draw_cell(const band *b, int layer, int column)
{
    ppi_scene *s = b->scene;
    const ppi_map *map = s->map;
    const bool is_marked = ppi_is_marked(s->changes, column, b->row);
    int code = 0;
    for (; !code && layer >= b->first; layer--)
        code = is_marked ? ppi_code_at(map, s->changes, layer, column, b->row)
                         : map->layers[layer].cells[b->row * map->size.x + column];
    const pp_image *image = code ? ppi_image_of(map, ppi_shown_code(map->art, code)) : NULL;
    if (!image)
        return;
    if (!is_opaque(image))
        draw_cell(b, layer, column);
    if (!image->rgb565.data || s->canvas.format != PP_RGB565) {
        pp_draw_image(&s->canvas, image, column * map->cell_size.x, b->row * map->cell_size.y);
        return;
    }
    const int x = column * map->cell_size.x - s->canvas.camera.x;
    const ppi_box part = {pp_max(s->clip.left - x, 0), b->top,
                          pp_min(s->clip.right - x, map->cell_size.x), b->bottom};
    draw_part(&s->canvas, image, &part, b->line + 2 * (x + part.left));
}

/* Cells one strip wide that the view's sides do not cut. Most show one opaque tile of the file's.
 */
static void draw_strips(const band *b, int left, int right)
{
    const ppi_scene *s = b->scene;
    const ppi_tile_art art = *s->map->art;
    const ppi_layer *const back = &s->map->layers[b->first], *const front =
                                                                 &s->map->layers[b->end - 1];
    const uint32_t marks = s->changes->marks[b->row & 31];
    const int start = b->row * s->map->size.x, rows = b->bottom - b->top;
    uint8_t *to = b->line + 2 * (left * STRIP - s->canvas.camera.x);
    for (int column = left; column < right; column++, to += 2 * STRIP) {
        const ppi_layer *layer = front;
        int code = layer->cells[start + column];
        while (!code && layer != back)
            code = (--layer)->cells[start + column];
        const pp_image *image = art.images[ppi_shown_code(&art, code)];
        if (marks >> (column & 31) & 1 || (image && !is_opaque(image)))
            draw_cell(b, b->end - 1, column);
        else if (image)
            copy_strip(to, s->canvas.pitch,
                       ((uintptr_t)to & 2 ? image->shifted565 : image->rgb565.data) +
                           b->top * 2 * STRIP,
                       2 * STRIP, rows);
    }
}

void ppi_draw_plain_row(ppi_scene *s, int first, int end, int row, int left, int right)
{
    const pp_vec side = s->map->cell_size;
    const int y = row * side.y - s->canvas.camera.y, top = pp_max(s->clip.top - y, 0);
    const band b = {s,
                    first,
                    end,
                    row,
                    top,
                    pp_min(s->clip.bottom - y, side.y),
                    ppi_pixel_address(&s->canvas, 0, y + top)};
    if (side.x != STRIP || s->canvas.format != PP_RGB565 || s->canvas.pitch & 2) {
        for (int column = left; column < right; column++)
            draw_cell(&b, end - 1, column);
        return;
    }
    if (left < right && left * STRIP - s->canvas.camera.x < s->clip.left)
        draw_cell(&b, end - 1, left++);
    if (left < right && right * STRIP - s->canvas.camera.x > s->clip.right)
        draw_cell(&b, end - 1, --right);
    if (left < right)
        draw_strips(&b, left, right);
}
