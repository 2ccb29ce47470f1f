/* BMFont: each character's picture is cut from its page, so a game needs no page. */
#include "bmfont.h"

#include "../../../sdk/src/draw/pixel.h"
#include "base/files.h"
#include "import/codecs/codecs.h"
#include "import/common/others.h"
#include "import/import.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGE_PIXELS = 1 << 24, MOST_PIXELS_OF_PAGES = 1 << 27, MOST_GLYPH_PIXELS = 1 << 24 };

typedef struct {
    const import_source *source;
    bmfont font;
    bmfont_char *chars; /* by id, and each once */
    uint32_t count;
    uint32_t *starts, *pixels; /* of each character among all their premultiplied pixels */
    int64_t pixels_of_pages;

    /* A font that is all of one colour, or whose brightness is its alpha, is only a stencil. */
    pp_color last_color;
    bool has_several_colors, differs_from_alpha;
} importing;

typedef struct {
    pp_color *colors;
    int width, height;
    bool has_alpha;
} page;

/* ---- Characters ---- */

static int by_id(const void *a, const void *b)
{
    return ((const bmfont_char *)a)->id - ((const bmfont_char *)b)->id;
}

static int by_id_and_place(const void *a, const void *b)
{
    const int order = by_id(a, b);
    return order ? order : ((const bmfont_char *)a)->place - ((const bmfont_char *)b)->place;
}

/* Of two with one id, the later counts. */
static bool sort_chars(importing *in, pp_error *why)
{
    in->chars = (bmfont_char *)in->font.chars.bytes;
    const size_t listed = in->font.chars.length / sizeof *in->chars;
    qsort(in->chars, listed, sizeof *in->chars, by_id_and_place);
    in->starts = must_alloc(listed * sizeof *in->starts);
    uint32_t total = 0;
    for (size_t i = 0; i < listed; i++) {
        if (i + 1 < listed && in->chars[i + 1].id == in->chars[i].id)
            continue;
        in->starts[in->count] = total;
        in->chars[in->count++] = in->chars[i];
        total += (uint32_t)(in->chars[i].width * in->chars[i].height);
        if (total > MOST_GLYPH_PIXELS)
            return pp_fail(why, "its characters have more than %d pixels together",
                           MOST_GLYPH_PIXELS);
    }
    in->pixels = must_alloc((total + 1) * sizeof *in->pixels);
    return true;
}

static const bmfont_char *find_char(const importing *in, int32_t id)
{
    return id < 0
               ? NULL
               : bsearch(&(bmfont_char){.id = id}, in->chars, in->count, sizeof *in->chars, by_id);
}

/* ---- Pages ---- */

/* Some programs write the path that the page had on the artist's machine. */
static bool fetch_page(const importing *in, char *path, pp_pixels *pixels, buffer *storage,
                       pp_error *why)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *base = path_base_name(path);
    const bool is_elsewhere = platform_is_full_path(path) || strchr(path, ':');
    char name[PATH_SIZE];
    import_name_beside(name, in->source->name, is_elsewhere ? base : path);
    if (import_fetch_pixels(in->source, name, pixels, storage, why))
        return true;
    import_name_beside(name, in->source->name, base);
    return !is_elsewhere && base != path &&
           import_fetch_pixels(in->source, name, pixels, storage, &(pp_error){0});
}

static bool take_colors(importing *in, const pp_pixels *pixels, page *loaded, pp_error *why)
{
    const int64_t area = (int64_t)pixels->width * pixels->height;
    in->pixels_of_pages += area;
    if (area > MOST_PAGE_PIXELS || in->pixels_of_pages > MOST_PIXELS_OF_PAGES)
        return pp_fail(why, "a page may have at most %d pixels, and all pages together %d",
                       MOST_PAGE_PIXELS, MOST_PIXELS_OF_PAGES);
    *loaded = (page){must_alloc((size_t)area * sizeof(pp_color)), pixels->width, pixels->height, 0};
    for (int y = 0; y < pixels->height; y++)
        codecs_read_row(pixels, y, loaded->colors + (size_t)y * pixels->width);
    for (int64_t i = 1; i < area && !loaded->has_alpha; i++)
        loaded->has_alpha = (loaded->colors[i] ^ loaded->colors[0]) >> 24;
    return true;
}

static bool load_page(importing *in, int number, page *loaded, pp_error *why)
{
    if (in->font.pages[number].length == 0)
        return pp_fail(why, "it names no file for page %d; export it again", number);
    pp_pixels pixels;
    buffer storage = {0};
    const bool well = fetch_page(in, in->font.pages[number].bytes, &pixels, &storage, why) &&
                      take_colors(in, &pixels, loaded, why);
    buffer_free(&storage);
    return well;
}

/* A channel that has both glyph and outline gives its lower half to the outline. */
static uint32_t from_channel(const bmfont *font, pp_color color, int channel)
{
    enum { BOTH = 2 };
    const int value = (int)(color >> 8 * channel & 255);
    if (font->contents[channel] != BOTH || font->outline <= 0)
        return (uint32_t)value * 0x01010101;
    return (uint32_t)pp_min(2 * value, 255) << 24 | (uint32_t)pp_max(2 * value - 255, 0) * 0x010101;
}

/* On a page without alpha, what is black is clear. */
static uint32_t from_brightness(pp_color color)
{
    const int most = pp_max(color & 255, pp_max(color >> 8 & 255, color >> 16 & 255));
    return (uint32_t)most << 24 | (color & 0xffffff);
}

static uint32_t pixel_of(importing *in, const bmfont_char *c, const page *from, pp_color color)
{
    const bool has_one_channel = in->font.is_packed && c->channels > 0 && c->channels < 16 &&
                                 (c->channels & (c->channels - 1)) == 0;
    if (has_one_channel)
        color = from_channel(&in->font, color, __builtin_ctz((unsigned)c->channels));
    else if (!from->has_alpha)
        color = from_brightness(color);
    if (color >> 24 == 0)
        return 0;
    in->has_several_colors |= in->last_color && (in->last_color ^ color) << 8;
    in->differs_from_alpha |= color != (color >> 24) * 0x01010101;
    in->last_color = color;
    return has_one_channel || !from->has_alpha ? color : ppi_premultiply(color);
}

/* Padding may hang over the page's edge, but a picture that is mostly off it has the wrong page. */
static bool cut_out(importing *in, uint32_t index, const page *from, pp_error *why)
{
    const bmfont_char *c = &in->chars[index];
    if (c->x < -c->width / 2 || c->y < -c->height / 2 || c->x > from->width - (c->width + 1) / 2 ||
        c->y > from->height - (c->height + 1) / 2)
        return pp_fail(why, "character %d lies outside %s, which is %d x %d; export both again",
                       c->id, in->font.pages[c->page].bytes, from->width, from->height);
    for (int y = pp_max(-c->y, 0); y < c->height && c->y + y < from->height; y++) {
        uint32_t *to = in->pixels + in->starts[index] + (size_t)y * c->width;
        const pp_color *row = from->colors + (size_t)(c->y + y) * from->width;
        for (int x = pp_max(-c->x, 0); x < c->width && c->x + x < from->width; x++)
            to[x] = pixel_of(in, c, from, row[c->x + x]);
    }
    return true;
}

static bool cut_out_all(importing *in, pp_error *why)
{
    bool well = true;
    for (int number = 0; well && number < BMFONT_MAX_PAGES; number++) {
        page loaded = {0};
        for (uint32_t i = 0; well && i < in->count; i++) {
            const bmfont_char *c = &in->chars[i];
            if (c->page == number && c->width > 0 && c->height > 0)
                well = (loaded.colors || load_page(in, number, &loaded, why)) &&
                       cut_out(in, i, &loaded, why);
        }
        free(loaded.colors);
    }
    return well;
}

/* ---- Writing ---- */

static void write_char(importing *in, uint32_t index, font_writer *out)
{
    const bmfont_char *c = &in->chars[index];
    const ppi_font_picture box = {(int16_t)c->x_offset, (int16_t)(in->font.base - c->y_offset),
                                  (uint16_t)c->width, (uint16_t)c->height};
    font_add_character(out, (uint32_t)c->id, (uint16_t)index, (uint32_t)out->shapes.length,
                       c->advance);
    uint32_t *pixels = in->pixels + in->starts[index];
    const size_t count = (size_t)c->width * c->height;
    const bool is_mask = out->head.kind == PPI_FONT_MASKS;
    for (size_t i = 0; is_mask && i < count; i++)
        ((uint8_t *)pixels)[i] = (uint8_t)(pixels[i] >> 24);
    buffer_add(&out->shapes, &box, sizeof box);
    buffer_add(&out->shapes, pixels, is_mask ? count : count * sizeof *pixels);
}

static int by_pair(const void *a, const void *b)
{
    const bmfont_kerning *one = a, *other = b;
    if (one->first != other->first)
        return one->first < other->first ? -1 : 1;
    if (one->second != other->second)
        return one->second < other->second ? -1 : 1;
    return one->amount - other->amount;
}

/* A pair that is listed twice counts once. */
static void write_kerning(const importing *in, font_writer *out)
{
    bmfont_kerning *pairs = (bmfont_kerning *)in->font.kernings.bytes;
    const size_t count = in->font.kernings.length / sizeof *pairs;
    if (count == 0)
        return;
    qsort(pairs, count, sizeof *pairs, by_pair);
    for (size_t i = 0; i < count; i++) {
        const bmfont_char *first = find_char(in, pairs[i].first);
        const bmfont_char *second = find_char(in, pairs[i].second);
        const bool ends_row = i + 1 == count || pairs[i + 1].first != pairs[i].first;
        if (first && second && (ends_row || pairs[i + 1].second != pairs[i].second))
            font_add_kerning(out, (uint16_t)(second - in->chars), pairs[i].amount);
        if (first && ends_row)
            font_end_kerning_row(out, (uint16_t)(first - in->chars));
    }
}

static void write_font(importing *in, buffer *bytes)
{
    const bmfont_char *capital = find_char(in, 'H');
    const bool has_colors = in->has_several_colors && in->differs_from_alpha;
    font_writer out = {.head = {.kind = has_colors ? PPI_FONT_COLORS : PPI_FONT_MASKS,
                                .em = (int16_t)in->font.size,
                                .ascent = (int16_t)in->font.base,
                                .line_height = (int16_t)in->font.line_height}};
    if (capital)
        out.head.capital_height =
            (int16_t)pp_min(capital->height, in->font.base - capital->y_offset);
    font_start(&out, in->count);
    for (uint32_t i = 0; i < in->count; i++)
        write_char(in, i, &out);
    write_kerning(in, &out);
    font_finish(&out, bytes);
    font_free(&out);
}

bool bmfont_import(const import_source *source, buffer *out, pp_error *error)
{
    importing in = {.source = source};
    pp_error why;
    const bool well = bmfont_read(source->name, &source->bytes, &in.font, error) &&
                      ((sort_chars(&in, &why) && cut_out_all(&in, &why)) ||
                       pp_fail(error, "%s: %s", source->name, why.message));
    if (well)
        write_font(&in, out);
    bmfont_free(&in.font);
    free(in.starts);
    free(in.pixels);
    return well;
}
