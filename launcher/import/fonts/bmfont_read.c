/* A BMFont's description: text, XML or binary. Counts in it are not trusted, nor needed. */
#include "bmfont.h"

#include "../../../sdk/src/core/encodings.h"
#include "import/codecs/codecs.h"
#include "import/import.h"

#include <protoplay/format.h>
#include <protoplay/text.h>

#include <stdlib.h>
#include <string.h>

enum { LAST_CHARACTER = 0x10ffff, MOST_SIDE = 4096, MOST_ATTRIBUTES = 32 };

void bmfont_free(bmfont *font)
{
    for (int i = 0; i < BMFONT_MAX_PAGES; i++)
        buffer_free(&font->pages[i]);
    buffer_free(&font->chars);
    buffer_free(&font->kernings);
}

static bool is_within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

/* An id of -1 is the font's own box, and the built-in font stands in for it. */
static bool add_char(bmfont *font, bmfont_char c, pp_error *why)
{
    c.place = (int32_t)(font->chars.length / sizeof c);
    if (!is_within(c.id, 0, LAST_CHARACTER))
        return true;
    if (c.place == FONT_MAX_GLYPHS)
        return pp_fail(why, "a BMFont may have at most %d characters", FONT_MAX_GLYPHS);
    if (!is_within(c.width, 0, MOST_SIDE) || !is_within(c.height, 0, MOST_SIDE) ||
        !is_within(c.x_offset, -MOST_SIDE, MOST_SIDE) ||
        !is_within(c.y_offset, -MOST_SIDE, MOST_SIDE) ||
        !is_within(c.advance, -MOST_SIDE, MOST_SIDE))
        return pp_fail(why, "character %d has a size or an offset outside 0 to %d pixels", c.id,
                       MOST_SIDE);
    if (!is_within(c.page, 0, BMFONT_MAX_PAGES - 1))
        return pp_fail(why, "a BMFont may have at most %d pages", BMFONT_MAX_PAGES);
    buffer_add(&font->chars, &c, sizeof c);
    return true;
}

static bool add_kerning(bmfont *font, bmfont_kerning pair, pp_error *why)
{
    if (font->kernings.length / sizeof pair == FONT_MAX_PAIRS)
        return pp_fail(why, "a font may have at most %d kerning pairs", FONT_MAX_PAIRS);
    if (!is_within(pair.amount, -MOST_SIDE, MOST_SIDE))
        return pp_fail(why, "a kerning is more than %d pixels", MOST_SIDE);
    buffer_add(&font->kernings, &pair, sizeof pair);
    return true;
}

static bool add_page(bmfont *font, int32_t id, const char *file, size_t length, pp_error *why)
{
    if (!is_within(id, 0, BMFONT_MAX_PAGES - 1))
        return pp_fail(why, "a BMFont may have at most %d pages", BMFONT_MAX_PAGES);
    buffer_free(&font->pages[id]);
    buffer_add(&font->pages[id], file, length);
    return true;
}

/* ---- Text and XML: a tag, and attributes as name, value, name, value, NULL ---- */

typedef struct {
    const char *name;
    int32_t *value; /* stays as it is if the attribute is missing or empty */
} field;

/* Some programs write fractions, which are rounded. */
static bool read_number(const char *text, int32_t *value)
{
    char *end;
    int64_t number = pp_saturate(strtoll(text, &end, 10));
    if (*end == '.') {
        if (end[1] >= '5')
            number += *text == '-' ? -1 : 1;
        end += 1 + strspn(end + 1, "0123456789");
    }
    *value = pp_saturate(number);
    return *end == '\0';
}

static bool read_fields(const char *const *attributes, const field *fields, pp_error *why)
{
    for (; *attributes; attributes += 2) {
        const field *f = fields;
        while (f->name && strcmp(f->name, attributes[0]) != 0)
            f++;
        if (f->name && attributes[1][0] && !read_number(attributes[1], f->value))
            return pp_fail(why, "%s is not a number; export the font again", f->name);
    }
    return true;
}
#define READ_FIELDS(...) read_fields(attributes, (const field[]){__VA_ARGS__, {0}}, why)

static bool read_page(bmfont *font, const char *const *attributes, pp_error *why)
{
    int32_t id = 0;
    const char *file = "";
    for (const char *const *attribute = attributes; *attribute; attribute += 2)
        if (strcmp(attribute[0], "file") == 0)
            file = attribute[1];
    return READ_FIELDS({"id", &id}) && add_page(font, id, file, strlen(file), why);
}

static bool read_record(bmfont *font, const char *tag, const char *const *attributes, pp_error *why)
{
    if (strcmp(tag, "char") == 0) {
        bmfont_char c = {.id = -1};
        return READ_FIELDS({"id", &c.id}, {"x", &c.x}, {"y", &c.y}, {"width", &c.width},
                           {"height", &c.height}, {"xoffset", &c.x_offset},
                           {"yoffset", &c.y_offset}, {"xadvance", &c.advance}, {"page", &c.page},
                           {"chnl", &c.channels}) &&
               add_char(font, c, why);
    }
    if (strcmp(tag, "kerning") == 0) {
        bmfont_kerning k = {0};
        return READ_FIELDS({"first", &k.first}, {"second", &k.second}, {"amount", &k.amount}) &&
               add_kerning(font, k, why);
    }
    if (strcmp(tag, "info") == 0)
        return READ_FIELDS({"size", &font->size}, {"outline", &font->outline});
    if (strcmp(tag, "common") == 0)
        return READ_FIELDS({"lineHeight", &font->line_height}, {"base", &font->base},
                           {"packed", &font->is_packed}, {"blueChnl", &font->contents[BMFONT_BLUE]},
                           {"greenChnl", &font->contents[BMFONT_GREEN]},
                           {"redChnl", &font->contents[BMFONT_RED]},
                           {"alphaChnl", &font->contents[BMFONT_ALPHA]});
    if (strcmp(tag, "distanceField") == 0)
        return pp_fail(why, "its pages are distance fields; use the TTF that it was made from");
    return strcmp(tag, "page") != 0 || read_page(font, attributes, why);
}

static int32_t on_element(void *font, const pp_xml_element *element, pp_error *why)
{
    return element->closing || read_record(font, element->name, element->attributes, why);
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

/* Ends the word at *text with a zero, and steps past it. A quote closes a value only before a
 * blank, since some programs write letter=""" for the quote itself. */
static char *cut_value(char **text)
{
    const bool is_quoted = **text == '"';
    char *start = *text + is_quoted, *end = start;
    while (*end && (is_quoted ? *end != '"' || (end[1] && !is_blank(end[1])) : !is_blank(*end)))
        end++;
    *text = end + (*end != '\0');
    *end = '\0';
    return start;
}

static bool read_line(bmfont *font, char *line, pp_error *why)
{
    const char *attributes[2 * MOST_ATTRIBUTES + 1];
    int count = 0;
    line += strspn(line, " \t");
    const char *tag = cut_value(&line);
    while (*line && count < 2 * MOST_ATTRIBUTES) {
        char *name = line + strspn(line, " \t");
        line = name + strcspn(name, "= \t");
        if (*line != '=')
            continue;
        *line++ = '\0';
        attributes[count++] = name;
        attributes[count++] = cut_value(&line);
    }
    attributes[count] = NULL;
    return read_record(font, tag, attributes, why);
}

/* As UTF-8 if it is text throughout. If not, as it is: a face's name may be in any code page. */
static void copy_as_text(const pp_bytes *file, buffer *text)
{
    size_t length;
    if (ppi_plain_text(file->data, file->length, NULL, &length) &&
        buffer_reserve(text, length + 1)) {
        ppi_plain_text(file->data, file->length, text->bytes, &length);
        buffer_set_length(text, length);
    } else {
        buffer_add(text, file->data, file->length);
    }
    buffer_add(text, "", 1);
}

static bool read_lines(const char *name, char *text, bmfont *font, pp_error *error)
{
    pp_error why;
    for (int number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!read_line(font, line, &why))
            return pp_fail(error, "%s:%d: %s", name, number, why.message);
    }
    return true;
}

/* ---- Binary ---- */

static int32_t u16(const uint8_t *at) { return at[0] | at[1] << 8; }
static int32_t i16(const uint8_t *at) { return (int16_t)u16(at); }
static uint32_t u32(const uint8_t *at) { return (uint32_t)u16(at) | (uint32_t)u16(at + 2) << 16; }

static bool read_block(bmfont *font, int type, const uint8_t *at, size_t size, pp_error *why)
{
    enum { INFO = 1, COMMON, PAGES, CHARS, KERNINGS };
    enum { INFO_SIZE = 14, COMMON_SIZE = 15, CHAR_SIZE = 20, KERNING_SIZE = 10 };
    const uint8_t *end = at + size;
    bool well = true;
    if (type == INFO && size >= INFO_SIZE) {
        font->size = i16(at);
        font->outline = at[13];
    } else if (type == COMMON && size >= COMMON_SIZE) {
        font->line_height = u16(at);
        font->base = u16(at + 2);
        /* The format's page calls it bit 7, and programs count that from either end. */
        font->is_packed = (at[10] & 0x81) != 0;
        for (int channel = 0; channel < 4; channel++)
            font->contents[channel] = at[14 - channel];
    }
    for (int id = 0; well && type == PAGES && at < end; id++) {
        const size_t length = strnlen((const char *)at, (size_t)(end - at));
        well = add_page(font, id, (const char *)at, length, why);
        at += length + (at + length < end);
    }
    for (; well && type == CHARS && end - at >= CHAR_SIZE; at += CHAR_SIZE)
        well = add_char(font,
                        (bmfont_char){(int32_t)u32(at), u16(at + 4), u16(at + 6), u16(at + 8),
                                      u16(at + 10), i16(at + 12), i16(at + 14), i16(at + 16),
                                      at[18], at[19], 0},
                        why);
    for (; well && type == KERNINGS && end - at >= KERNING_SIZE; at += KERNING_SIZE)
        well = add_kerning(
            font, (bmfont_kerning){(int32_t)u32(at), (int32_t)u32(at + 4), i16(at + 8)}, why);
    return well;
}

static bool read_binary(const pp_bytes *file, bmfont *font, pp_error *why)
{
    enum { VERSION = 3, BLOCK_HEAD = 5 };
    const uint8_t *bytes = file->data;
    if (bytes[3] != VERSION)
        return pp_fail(why, "it is a BMFont of version %d; export it again as version 3 or as text",
                       bytes[3]);
    for (size_t at = 4; at < file->length;) {
        const size_t left = file->length - at;
        if (left < BLOCK_HEAD || u32(bytes + at + 1) > left - BLOCK_HEAD)
            return pp_fail(why, "the BMFont is damaged or cut short; export it again");
        const size_t size = u32(bytes + at + 1);
        if (!read_block(font, bytes[at], bytes + at + BLOCK_HEAD, size, why))
            return false;
        at += BLOCK_HEAD + size;
    }
    return true;
}

/* ---- Any form ---- */

static bool is_binary(const pp_bytes *file)
{
    return file->length >= 4 && memcmp(file->data, "BMF", 3) == 0 &&
           ((const uint8_t *)file->data)[3] < '\t';
}

bool bmfont_recognise(const pp_bytes *file)
{
    /* Its start, without the zeros of UTF-16 and with no byte-order mark. */
    char start[1024];
    size_t length = 0;
    const uint8_t *bytes = file->data;
    for (size_t i = 0; i < file->length && i < sizeof start - 1; i++)
        if (bytes[i] > 0 && bytes[i] < 128)
            start[length++] = (char)bytes[i];
    start[length] = '\0';
    const char *text = start + strspn(start, " \t\r\n");
    if (*text == '<')
        return strstr(text, "<font") && strstr(text, "<common ") && strstr(text, "lineHeight");
    return is_binary(file) ||
           ((strncmp(text, "info ", 5) == 0 || strncmp(text, "common ", 7) == 0) &&
            strstr(text, "lineHeight="));
}

static bool read_any_form(const char *name, const pp_bytes *file, bmfont *font, pp_error *error)
{
    pp_error why;
    if (is_binary(file))
        return read_binary(file, font, &why) || pp_fail(error, "%s: %s", name, why.message);
    buffer text = {0};
    copy_as_text(file, &text);
    const bool is_xml = text.bytes[strspn(text.bytes, " \t\r\n")] == '<';
    const bool well = is_xml ? codecs_parse_xml(name, file, on_element, font, error)
                             : read_lines(name, text.bytes, font, error);
    buffer_free(&text);
    return well;
}

bool bmfont_read(const char *name, const pp_bytes *file, bmfont *font, pp_error *error)
{
    font->base = INT32_MIN;
    if (file->length > FONT_MAX_MB << 20)
        return pp_fail(error, "%s: a font may have at most %d MB", name, FONT_MAX_MB);
    if (!read_any_form(name, file, font, error))
        return false;
    if (font->chars.length == 0 || font->line_height <= 0)
        return pp_fail(error,
                       "%s: it has no %s, so it is damaged or no BMFont; export it again as a "
                       "BMFont in text, XML or binary",
                       name, font->chars.length ? "lineHeight" : "characters");
    if (font->base == INT32_MIN)
        font->base = font->line_height - font->line_height / 5;
    if (font->size == 0)
        font->size = font->line_height;
    if (font->line_height > MOST_SIDE || !is_within(font->base, -MOST_SIDE, MOST_SIDE) ||
        !is_within(font->size, -PP_MAX_FONT_SIZE, PP_MAX_FONT_SIZE))
        return pp_fail(error, "%s: a font's size may be at most %d, and its lines %d pixels high",
                       name, PP_MAX_FONT_SIZE, MOST_SIDE);
    font->size = abs(font->size);
    return true;
}
