/* Reads a sprite's .cfg (docs/sprites.md), which is also what importers write. */
#include "sheet.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

/* Those before ANIMATION may stand only once. */
enum { IMAGE, TRANSPARENT, FRAME, MARGIN, SPACING, ORIGIN, ANIMATION, AND, PIECE, PAGE, BOX };
static const char *const keys[] = {"image",   "transparent", "frame",     "margin",
                                   "spacing", "origin",      "animation", "and",
                                   "piece",   "page",        "box",       NULL};

typedef struct {
    char *path;
    int line;
} page;

typedef struct {
    pp_reader *reader;
    pp_sprite *sprite;
    int lines[ANIMATION];      /* on which each of those keys stands; 0 if on none */
    page pages[PPI_MAX_PAGES]; /* the first is the `image` */
    int last_page;
    pp_color key;
    pp_vec margin, spacing;
    int columns;
    int64_t area_of_pieces;
} description;

static void fail_for_memory(pp_reader *reader)
{
    pp_reader_fail(reader, "there is not enough memory for the sprite");
}

static char *copy_of(pp_reader *reader, const char *text)
{
    char *copy = reader->failed ? NULL : malloc(strlen(text) + 1);
    if (copy)
        return memcpy(copy, text, strlen(text) + 1);
    fail_for_memory(reader);
    return NULL;
}

char *ppi_read_sprite_name(pp_reader *reader, const char *whose)
{
    const char *name = pp_read_word(reader, "a name");
    if (!*name || strlen(name) > PPI_MAX_SPRITE_NAME)
        pp_reader_fail(reader, "%s name must have from 1 to %d bytes", whose, PPI_MAX_SPRITE_NAME);
    return copy_of(reader, name);
}

/* The room doubles whenever the count is a power of two. */
void *ppi_room_for_one_more(pp_reader *reader, void *items, int count, size_t size)
{
    if (reader->failed)
        return NULL;
    if ((count & (count - 1)) == 0)
        items = realloc(items, (size_t)pp_max(2 * count, 1) * size);
    if (!items)
        fail_for_memory(reader);
    return items;
}

/* ---- Lines ---- */

static pp_vec read_pair(pp_reader *reader, int low, int high)
{
    const int32_t x = pp_read_int(reader, low, high);
    return (pp_vec){x, pp_read_int(reader, low, high)};
}

static pp_vec read_place(pp_reader *reader)
{
    return read_pair(reader, -PPI_MAX_ORIGIN, PPI_MAX_ORIGIN);
}

static pp_vec read_origin(pp_reader *reader)
{
    const pp_fixed most = PP_FIX(PPI_MAX_ORIGIN), x = pp_read_fixed(reader, -most, most);
    return (pp_vec){x, pp_read_fixed(reader, -most, most)};
}

static pp_rect read_rect(pp_reader *reader, int least_side)
{
    const pp_vec at = read_place(reader), size = read_pair(reader, least_side, PP_MAX_CANVAS_SIDE);
    return (pp_rect){at.x, at.y, size.x, size.y};
}

static pp_vec read_gap(pp_reader *reader)
{
    const int32_t x = pp_read_int(reader, 0, PP_MAX_CANVAS_SIDE);
    return (pp_vec){x, pp_has_word(reader) ? pp_read_int(reader, 0, PP_MAX_CANVAS_SIDE) : x};
}

static void read_page(description *file, int number)
{
    pp_reader *reader = file->reader;
    if (number == PPI_MAX_PAGES)
        pp_reader_fail(reader, "a sprite can have at most %d pages", PPI_MAX_PAGES);
    if (reader->failed)
        return;
    file->pages[number] = (page){copy_of(reader, pp_read_path(reader)), reader->line};
    file->last_page = pp_max(file->last_page, number);
}

static void read_piece_option(pp_reader *reader, ppi_piece *piece)
{
    enum { TURNED, SIZE, AT, OWN_ORIGIN, MS, NAME };
    static const char *const words[] = {"turned", "size", "at", "origin", "ms", "name", NULL};
    switch (pp_read_choice(reader, words)) {
    case TURNED: piece->is_turned = true; break;
    case SIZE: piece->size = read_pair(reader, 0, PP_MAX_CANVAS_SIDE); break;
    case AT: piece->at = read_place(reader); break;
    case OWN_ORIGIN:
        piece->origin = read_origin(reader);
        piece->has_origin = true;
        break;
    case MS: piece->milliseconds = (uint16_t)pp_read_int(reader, 1, PPI_MAX_FRAME_MS); break;
    case NAME:
        free(piece->name);
        piece->name = ppi_read_sprite_name(reader, "a frame's");
        break;
    }
}

static void read_piece(description *file)
{
    pp_reader *reader = file->reader;
    pp_sprite *sprite = file->sprite;
    if (sprite->frame_count == PPI_MAX_FRAMES)
        pp_reader_fail(reader, "a sprite can have at most %d frames", PPI_MAX_FRAMES);
    ppi_piece *all =
        ppi_room_for_one_more(reader, sprite->pieces, sprite->frame_count, sizeof *all);
    if (!all)
        return;
    sprite->pieces = all;
    ppi_piece *piece = &all[sprite->frame_count++];
    *piece = (ppi_piece){.part = read_rect(reader, 0),
                         .milliseconds = PPI_DEFAULT_FRAME_MS,
                         .page = (uint8_t)file->last_page};
    piece->size = (pp_vec){piece->part.width, piece->part.height};
    while (pp_has_word(reader))
        read_piece_option(reader, piece);
}

static void read_box_option(pp_reader *reader, ppi_frame_box *box)
{
    static const char *const words[] = {"frames", "center", NULL};
    if (pp_read_choice(reader, words) == 0) {
        const char *word = pp_read_word(reader, "a frame number");
        const char *rest = ppi_parse_frame_range(word, &box->first, &box->last);
        if (!rest || *rest || box->last < box->first)
            pp_reader_fail(reader, "expected a frame or a range such as 4-7, found \"%.40s\"",
                           word);
        return;
    }
    const pp_rect center = box->center = read_rect(reader, 1);
    if (center.x < 0 || center.y < 0 || center.x + center.width > box->bounds.width ||
        center.y + center.height > box->bounds.height)
        pp_reader_fail(reader, "the center, which counts from the box's corner, is not inside it");
}

static void read_box(pp_reader *reader, pp_sprite *sprite)
{
    if (sprite->box_count == PPI_MAX_BOXES)
        pp_reader_fail(reader, "a sprite can have at most %d boxes", PPI_MAX_BOXES);
    ppi_frame_box *all =
        ppi_room_for_one_more(reader, sprite->boxes, sprite->box_count, sizeof *all);
    if (!all)
        return;
    sprite->boxes = all;
    ppi_frame_box *box = &all[sprite->box_count++];
    *box = (ppi_frame_box){.name = ppi_read_sprite_name(reader, "a box's"),
                           .last = PPI_MAX_FRAMES - 1};
    box->bounds = read_rect(reader, 1);
    while (pp_has_word(reader))
        read_box_option(reader, box);
}

static void read_line(description *file)
{
    pp_reader *reader = file->reader;
    const int key = pp_read_key(reader, keys);
    if (key >= 0 && key < ANIMATION) {
        if (file->lines[key])
            pp_reader_fail(reader, "\"%s\" is already given on line %d", keys[key],
                           file->lines[key]);
        file->lines[key] = reader->line;
    }
    switch (key) {
    case IMAGE: read_page(file, 0); break;
    case PAGE: read_page(file, file->last_page + 1); break;
    case TRANSPARENT: file->key = pp_read_color(reader) | 0xff000000; break;
    case FRAME: file->sprite->size = read_pair(reader, 1, PP_MAX_CANVAS_SIDE); break;
    case MARGIN: file->margin = read_gap(reader); break;
    case SPACING: file->spacing = read_gap(reader); break;
    case ORIGIN: file->sprite->origin = read_origin(reader); break;
    case ANIMATION:
    case AND: ppi_read_animation(reader, file->sprite, key == AND); break;
    case PIECE: read_piece(file); break;
    case BOX: read_box(reader, file->sprite); break;
    }
}

/* ---- Frames ---- */

/* Keys come in any order, so some mistakes show only after their line has been left. */
static pp_reader *at_line(pp_reader *reader, int line)
{
    reader->line = line;
    return reader;
}

/* How many frames lie along one side; -1 if they do not fill it. Programs differ in whether they
 * put a gap and the margin after the last frame. */
static int frames_along(int side, int frame, int margin, int spacing)
{
    const int count = pp_max(side - margin + spacing, 0) / (frame + spacing);
    if (count == 0)
        return 0;
    /* A wide margin has room for frames that are not there. */
    const int between_margins = side - 2 * margin + spacing;
    if (between_margins > 0 && between_margins % (frame + spacing) == 0)
        return between_margins / (frame + spacing);
    const int left = side - margin - count * (frame + spacing) + spacing;
    return left == 0 || left == spacing || left == margin + spacing ? count : -1;
}

static void lay_grid(description *file, const pp_pixels *sheet)
{
    pp_sprite *sprite = file->sprite;
    pp_reader *reader = at_line(file->reader, file->lines[FRAME]);
    const char *path = file->pages[0].path;
    if (!file->lines[FRAME])
        sprite->size = (pp_vec){pp_max(sheet->width - 2 * file->margin.x, 1),
                                pp_max(sheet->height - 2 * file->margin.y, 1)};
    const int width = sprite->size.x, height = sprite->size.y;
    const int columns = frames_along(sheet->width, width, file->margin.x, file->spacing.x);
    const int rows = frames_along(sheet->height, height, file->margin.y, file->spacing.y);
    const bool has_gaps = file->lines[MARGIN] || file->lines[SPACING];
    if (columns <= 0 || rows <= 0)
        pp_reader_fail(reader, "a frame of %d x %d pixels %s %s, which is %d x %d%s", width, height,
                       columns && rows ? "does not divide" : "is larger than", path,
                       (int)sheet->width, (int)sheet->height,
                       has_gaps ? ", with that margin and spacing" : "");
    else if (columns * rows > PPI_MAX_FRAMES)
        pp_reader_fail(reader, "frames of %d x %d pixels cut %s into more than the %d allowed",
                       width, height, path, PPI_MAX_FRAMES);
    else
        sprite->frame_count = columns * rows;
    file->columns = columns;
}

static ppi_piece piece_of(const description *file, int frame)
{
    const pp_vec size = file->sprite->size;
    if (file->sprite->pieces)
        return file->sprite->pieces[frame];
    return (ppi_piece){.part = {file->margin.x + frame % file->columns * (size.x + file->spacing.x),
                                file->margin.y + frame / file->columns * (size.y + file->spacing.y),
                                size.x, size.y}};
}

static void settle_pieces(pp_sprite *sprite)
{
    for (int i = 0; i < sprite->frame_count; i++) {
        ppi_piece *piece = &sprite->pieces[i];
        if (!piece->has_origin)
            piece->origin = sprite->origin;
        sprite->size.x = pp_max(sprite->size.x, piece->size.x);
        sprite->size.y = pp_max(sprite->size.y, piece->size.y);
    }
}

static void check_animation(const description *file, const ppi_animation *animation)
{
    const int count = file->sprite->frame_count;
    for (int i = 0; i < animation->count && !file->reader->failed; i++)
        if (animation->frames[i] >= count)
            pp_reader_fail(at_line(file->reader, animation->line),
                           "the animation \"%s\" has frame %d, but the last frame of %s is %d",
                           animation->name, animation->frames[i], file->pages[0].path, count - 1);
}

/* Pieces may overlap on the sheet, so its size does not bound theirs. */
static void check_area(description *file)
{
    enum { LEAST = 256 }; /* what any image costs, as if in pixels */
    pp_sprite *sprite = file->sprite;
    int64_t area = 0;
    for (int i = 0; sprite->pieces && i < sprite->frame_count; i++)
        if (!ppi_repeats_piece(sprite, i))
            area += sprite->pieces[i].part.width * sprite->pieces[i].part.height;
    file->area_of_pieces = area;
    for (int i = 0; i < sprite->box_count; i++) {
        ppi_frame_box *box = &sprite->boxes[i];
        box->last = pp_min(box->last, sprite->frame_count - 1);
        if (box->center.width && box->first <= box->last)
            area += (int64_t)pp_max(box->bounds.width * box->bounds.height, LEAST) *
                    (box->last - box->first + 1);
    }
    if (area > PPI_MAX_SPRITE_AREA)
        pp_reader_fail(at_line(file->reader, 0),
                       "its frames and nine-patches together pass the limit of %d megapixels",
                       PPI_MAX_SPRITE_AREA >> 20);
}

/* All that waits for the number of frames. */
static void settle(description *file)
{
    pp_sprite *sprite = file->sprite;
    for (int i = 0; i < sprite->animation_count; i++)
        check_animation(file, &sprite->animations[i]);
    check_area(file);
    if (file->reader->failed)
        return;
    sprite->frames = calloc((size_t)sprite->frame_count, sizeof(pp_image *));
    if (!sprite->frames || !ppi_time_animations(sprite) || !ppi_index_frame_names(sprite))
        fail_for_memory(file->reader);
}

static bool lies_inside(const ppi_piece *piece, const pp_pixels *sheet)
{
    const pp_rect part = piece->part;
    return part.x >= 0 && part.y >= 0 &&
           part.x + (piece->is_turned ? part.height : part.width) <= sheet->width &&
           part.y + (piece->is_turned ? part.width : part.height) <= sheet->height;
}

static bool cut_page(const description *file, int number, const pp_pixels *sheet, pp_error *error)
{
    pp_sprite *sprite = file->sprite;
    for (int i = 0; i < sprite->frame_count; i++) {
        const ppi_piece piece = piece_of(file, i);
        if (piece.page != number)
            continue;
        if (!lies_inside(&piece, sheet))
            return pp_fail(error, "it is %d x %d, and frame %d lies outside that",
                           (int)sheet->width, (int)sheet->height, i);
        if (!sprite->uncut && !ppi_cut_frame(sprite, i, &piece, sheet, file->key, error))
            return false;
    }
    for (int b = 0; b < sprite->box_count; b++) {
        ppi_frame_box *box = &sprite->boxes[b];
        for (int i = box->first; box->center.width && i <= box->last; i++) {
            const ppi_piece piece = piece_of(file, i);
            if (piece.page == number && !ppi_cut_patch(box, i, &piece, sheet, file->key, error))
                return false;
        }
    }
    return true;
}

static void load_page(description *file, int number, ppi_pixel_source *source, void *user)
{
    pp_reader *reader = file->reader;
    const page *own = &file->pages[number];
    pp_pixels sheet = {.size = sizeof sheet};
    pp_error error = {"the image cannot be read"};
    if (!source(user, own->path, &sheet, &error)) {
        pp_reader_fail(at_line(reader, own->line), "%s", error.message);
        return;
    }
    if (number == 0 && file->sprite->pieces)
        settle_pieces(file->sprite);
    else if (number == 0)
        lay_grid(file, &sheet);
    if (number == 0 && !reader->failed)
        settle(file);
    if (!reader->failed && file->last_page == 0 && file->area_of_pieces > PPI_MOST_CUT_AT_ONCE)
        ppi_keep_uncut(file->sprite, &sheet, file->key);
    if (!reader->failed && !cut_page(file, number, &sheet, &error))
        pp_reader_fail(at_line(reader, own->line), "%s: %s", own->path, error.message);
}

pp_sprite *ppi_sprite_read(pp_reader *reader, ppi_pixel_source *source, void *user)
{
    description file = {.reader = reader, .sprite = calloc(1, sizeof(pp_sprite))};
    if (!file.sprite) {
        fail_for_memory(reader);
        return NULL;
    }
    while (pp_read_line(reader))
        read_line(&file);
    if (!file.lines[IMAGE])
        pp_reader_fail(reader, "the sheet is not named; add a line such as \"image hero.png\"");
    const int line = reader->line;
    if (file.sprite->pieces && file.lines[FRAME])
        pp_reader_fail(at_line(reader, file.lines[FRAME]),
                       "a sheet is cut either by \"frame\" or by \"piece\" lines, not by both");
    for (int i = 0; i <= file.last_page; i++) {
        if (!reader->failed)
            load_page(&file, i, source, user);
        free(file.pages[i].path);
    }
    if (!at_line(reader, line)->failed)
        return file.sprite;
    ppi_sprite_free(file.sprite);
    return NULL;
}
