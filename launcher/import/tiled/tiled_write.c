/* The words and property lines of a converted map. */
#include "tiled_private.h"

#include <protoplay/format.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 400, MAX_VALUE = 3000, MAX_TEXT = 64 << 20 };

/* Templates and compression let a small file stand for a great deal. */
static void check_length(tiled *t, const element *from)
{
    if (t->out->length > MAX_TEXT)
        tiled_fail(t, from, "the map comes to more than %d MB of text", MAX_TEXT >> 20);
}

/* A line break becomes the word \n in a value, and a space in a name. */
static void write_quoted(tiled *t, const char *text, bool keeps_lines)
{
    buffer_add(t->out, " \"", 2);
    for (; *text; text++) {
        if (*text == '\n' && keeps_lines)
            buffer_print(t->out, "\" \\n \"");
        else if (*text == '"')
            buffer_add(t->out, "\"\"", 2);
        else if (*text != '\r')
            buffer_add(t->out, *text == '\n' ? " " : text, 1);
    }
    buffer_add(t->out, "\"", 1);
}

void tiled_write_word(tiled *t, const element *from, const char *text)
{
    check_length(t, from);
    if (strlen(text) > MAX_NAME)
        tiled_fail(t, from, "a name has at most %d bytes", MAX_NAME);
    if (!t->failed)
        write_quoted(t, text, false);
}

void tiled_write_number(tiled *t, double number)
{
    const char *digits = pp_format("%.4f", number);
    int length = (int)strlen(digits);
    while (digits[length - 1] == '0')
        length--;
    buffer_print(t->out, " %.*s", length - (digits[length - 1] == '.'), digits);
}

void tiled_write_color(tiled *t, pp_color color)
{
    buffer_print(t->out, " %u %u %u", color >> 16 & 255, color >> 8 & 255, color & 255);
    if (color >> 24 != 255)
        buffer_print(t->out, " %u", color >> 24);
}

void tiled_write_tile(tiled *t, const element *from, uint32_t gid)
{
    const uint32_t number = gid & ~GID_FLAGS, flips = number ? gid : 0;
    if (number && !tiled_tileset_of(t, gid))
        tiled_fail(t, from, "no tileset has the tile with the gid %u", number);
    check_length(t, from);
    buffer_print(t->out, " %u%s%s%s", number, flips & GID_FLIP_X ? "h" : "",
                 flips & GID_FLIP_Y ? "v" : "", flips & GID_FLIP_DIAGONAL ? "d" : "");
}

void tiled_write_image(tiled *t, const element *image)
{
    const char *source = tiled_text(image, "source", "");
    if (tiled_child(image, "data"))
        tiled_fail(t, image, "embedded images are not supported; keep the image in a PNG file");
    tiled_write_word(t, image, tiled_path(t, image, source));
    const pp_color key = tiled_color(t, image, "trans", 0);
    if (key) {
        buffer_print(t->out, " transparent");
        tiled_write_color(t, key);
    }
}

void tiled_write_property(tiled *t, const element *from, const char *name, const char *value)
{
    const size_t start = t->out->length;
    buffer_print(t->out, "property");
    tiled_write_word(t, from, name);
    write_quoted(t, value, true);
    buffer_print(t->out, "\n");
    if (t->out->length - start > MAX_VALUE)
        tiled_fail(t, from, "the property \"%.40s\" is longer than %d bytes", name, MAX_VALUE);
}

void tiled_warn(tiled *t, const char *format, ...)
{
    char text[sizeof t->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_print(t->out, "warning");
    write_quoted(t, text, false);
    buffer_print(t->out, "\n");
}
