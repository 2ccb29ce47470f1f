#include "reel.h"

#include "base/raw_image.h"
#include "import/codecs/codecs.h"

#include <protoplay/format.h>

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 16384 };

/* A trimmed frame, in rows without gaps. */
typedef struct reel_picture {
    struct reel_picture *next, *next_in_bucket;
    pp_rect place; /* on the sheet */
    int number;
    uint32_t hash;
    int pixel_size; /* 1 for an index to the reel's palette, or 4 */
    _Alignas(pp_color) uint8_t pixels[];
} picture;

static bool fail_for_memory(pp_error *error)
{
    return pp_fail(error, "there is not enough memory for its frames");
}

bool reel_open(reel *r, const import_source *source, buffer *out, pp_vec size, pp_error *error)
{
    *r = (reel){.source = source, .out = out, .size = size};
    if (!codecs_check_size(size.x, size.y, error))
        return false;
    /* The sheet's gaps are index 0. */
    color_table_index(&r->palette, &(pp_color){0}, 1, &(uint8_t){0});
    r->buckets = must_alloc(BUCKETS * sizeof(picture *));
    r->of_frame = must_alloc(PPI_MAX_FRAMES * sizeof(picture *));
    r->canvas = calloc((size_t)size.x * (size_t)size.y, sizeof *r->canvas);
    return r->canvas || fail_for_memory(error);
}

static bool wants_sprite(const reel *r)
{
    return import_wants(r->source, PPI_SPRITE_PART) || import_wants(r->source, PPI_SHEET_PART);
}

bool reel_wants_more(const reel *r) { return r->frames_seen == 0 || wants_sprite(r); }

/* ---- Frames ---- */

static const pp_color *canvas_at(const reel *r, int x, int y)
{
    return r->canvas + (size_t)y * (size_t)r->size.x + x;
}

static pp_rect trimmed(const reel *r, pp_rect painted)
{
    int left = painted.width, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < painted.height; y++) {
        const pp_color *row = canvas_at(r, painted.x, painted.y + y);
        int first = 0, end = painted.width;
        while (first < end && !row[first])
            first++;
        if (first == end)
            continue;
        while (end > right && !row[end - 1])
            end--;
        left = pp_min(left, first);
        right = pp_max(right, end);
        top = top < 0 ? y : top;
        bottom = y + 1;
    }
    if (top < 0)
        return (pp_rect){0, 0, 0, 0};
    return (pp_rect){painted.x + left, painted.y + top, right - left, bottom - top};
}

static size_t bytes_of(const picture *p)
{
    return (size_t)p->place.width * (size_t)p->place.height * (size_t)p->pixel_size;
}

static picture *copy_out(reel *r, pp_rect area)
{
    const picture head = {.place = {0, 0, area.width, area.height},
                          .pixel_size = r->has_many_colors ? 4 : 1};
    picture *p = malloc(sizeof *p + bytes_of(&head));
    if (!p)
        return NULL;
    *p = head;
    const size_t pitch = (size_t)area.width * (size_t)p->pixel_size;
    for (int y = 0; y < area.height; y++) {
        const pp_color *from = canvas_at(r, area.x, area.y + y);
        uint8_t *to = p->pixels + (size_t)y * pitch;
        if (r->has_many_colors) {
            memcpy(to, from, pitch);
        } else if (!color_table_index(&r->palette, from, area.width, to)) {
            free(p);
            r->has_many_colors = true;
            return copy_out(r, area);
        }
    }
    p->hash = libdeflate_crc32(0, p->pixels, bytes_of(p));
    return p;
}

static bool are_alike(const picture *a, const picture *b)
{
    return a->hash == b->hash && a->pixel_size == b->pixel_size &&
           a->place.width == b->place.width && a->place.height == b->place.height &&
           memcmp(a->pixels, b->pixels, bytes_of(a)) == 0;
}

/* Keeps a new picture, or frees it and returns its like. */
static picture *keep_once(reel *r, picture *p)
{
    picture **bucket = &r->buckets[p->hash % BUCKETS];
    for (picture *known = *bucket; known; known = known->next_in_bucket) {
        if (are_alike(known, p)) {
            free(p);
            return known;
        }
    }
    p->next_in_bucket = *bucket;
    p->next = r->pictures;
    p->number = r->picture_count++;
    return *bucket = r->pictures = p;
}

static bool add_piece(reel *r, pp_rect painted, int milliseconds, pp_error *error)
{
    const pp_rect area = trimmed(r, painted);
    const ppi_piece piece = {.size = r->size,
                             .at = {area.x, area.y},
                             .milliseconds = (uint16_t)pp_min(milliseconds, PPI_MAX_FRAME_MS)};
    const int frame = r->draft.count;
    if (!draft_add_piece(&r->draft, &piece, error))
        return false;
    if (area.width == 0)
        return true;
    picture *p = copy_out(r, area);
    if (!p)
        return fail_for_memory(error);
    r->of_frame[frame] = keep_once(r, p);
    if (frame == 0 || r->of_frame[frame] != r->of_frame[frame - 1])
        r->area += area.width * area.height;
    return r->area <= PPI_MAX_SPRITE_AREA ||
           pp_fail(error, "its frames pass the limit of %d megapixels; split it, or scale it down",
                   PPI_MAX_SPRITE_AREA >> 20);
}

bool reel_add_frame(reel *r, pp_rect painted, int milliseconds, pp_error *error)
{
    if (r->frames_seen++ == 0 && import_wants(r->source, "")) {
        const pp_pixels first = {.format = PP_ARGB,
                                 .width = r->size.x,
                                 .height = r->size.y,
                                 .pitch = r->size.x * 4,
                                 .data = r->canvas};
        if (!raw_image_add(r->out, &first))
            return fail_for_memory(error);
    }
    return !wants_sprite(r) || add_piece(r, painted, milliseconds, error);
}

/* ---- The sheet ---- */

static int taller_first(const void *first, const void *second)
{
    const picture *a = *(picture *const *)first, *b = *(picture *const *)second;
    const int taller = b->place.height - a->place.height;
    return taller ? taller : a->number - b->number;
}

/* Sets the pictures on shelves no wider than `room`, and returns the size that they take. */
static pp_vec shelve(picture *const *sorted, int count, int room)
{
    pp_vec size = {1, 1}, at = {0, 0};
    for (int i = 0; i < count; i++) {
        pp_rect *place = &sorted[i]->place;
        if (at.x + place->width > room)
            at = (pp_vec){0, size.y};
        place->x = at.x;
        place->y = at.y;
        at.x += place->width;
        size = (pp_vec){pp_max(size.x, at.x), pp_max(size.y, at.y + place->height)};
    }
    return size;
}

static pp_vec lay_out(const reel *r)
{
    picture **sorted = must_alloc((size_t)r->picture_count * sizeof(picture *));
    int room = (int)sqrt((double)r->area);
    for (picture *p = r->pictures; p; p = p->next) {
        sorted[p->number] = p;
        room = pp_max(room, p->place.width);
    }
    qsort(sorted, (size_t)r->picture_count, sizeof(picture *), taller_first);
    const pp_vec size = shelve(sorted, r->picture_count, room);
    free(sorted);
    return size;
}

static void paste(const reel *r, const picture *p, uint8_t *rows, size_t pitch)
{
    const size_t pixel_size = r->has_many_colors ? 4 : 1, width = (size_t)p->place.width;
    for (size_t y = 0; y < (size_t)p->place.height; y++) {
        uint8_t *to = rows + ((size_t)p->place.y + y) * pitch + (size_t)p->place.x * pixel_size;
        const uint8_t *from = p->pixels + y * width * (size_t)p->pixel_size;
        if ((size_t)p->pixel_size == pixel_size)
            memcpy(to, from, width * pixel_size);
        else
            for (size_t x = 0; x < width; x++)
                memcpy(to + x * pixel_size, &r->palette.colors[from[x]], sizeof(pp_color));
    }
}

static bool write_sheet(const reel *r, pp_vec size, buffer *out, pp_error *error)
{
    pp_pixels sheet = {.format = PP_ARGB, .width = size.x, .height = size.y, .pitch = size.x * 4};
    if (!r->has_many_colors) {
        sheet.format = PP_INDEX8;
        sheet.pitch = size.x;
        sheet.palette = r->palette.colors;
        sheet.palette_size = r->palette.count;
    }
    uint8_t *rows = raw_image_add(out, &sheet);
    for (const picture *p = r->pictures; rows && p; p = p->next)
        paste(r, p, rows, (size_t)sheet.pitch);
    return rows || fail_for_memory(error);
}

bool reel_finish(reel *r, pp_error *error)
{
    if (r->frames_seen == 0)
        return pp_fail(error, "it has no frames");
    if (!wants_sprite(r))
        return true;
    const pp_vec size = lay_out(r);
    if (size.y > PP_MAX_CANVAS_SIDE)
        return pp_fail(error, "its frames do not fit on one sheet; split it, or scale it down");
    for (int i = 0; i < r->draft.count; i++)
        if (r->of_frame[i])
            r->draft.pieces[i].part = r->of_frame[i]->place;
    buffer_add_string(&r->draft.pages, "#" PPI_SHEET_PART);
    draft_write(&r->draft, import_add_part(r->source, PPI_SPRITE_PART, FORM_SPRITE));
    return write_sheet(r, size, import_add_part(r->source, PPI_SHEET_PART, FORM_IMAGE), error);
}

void reel_free(reel *r)
{
    for (picture *p; (p = r->pictures);) {
        r->pictures = p->next;
        free(p);
    }
    draft_free(&r->draft);
    free(r->buckets);
    free(r->of_frame);
    free(r->canvas);
}
