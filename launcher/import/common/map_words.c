#include "map_words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line break becomes the word \n in a value, and a space in a name. */
static void write_quoted(buffer *out, const char *text, bool keeps_lines)
{
    buffer_add(out, " \"", 2);
    for (; *text; text++) {
        if (*text == '\n' && keeps_lines)
            buffer_print(out, "\" \\n \"");
        else if (*text == '"')
            buffer_add(out, "\"\"", 2);
        else if (*text != '\r')
            buffer_add(out, *text == '\n' ? " " : text, 1);
    }
    buffer_add(out, "\"", 1);
}

void map_write_word(buffer *out, const char *text) { write_quoted(out, text, false); }

/* To four places, and with a point whatever the locale. */
void map_write_number(buffer *out, double number)
{
    long long parts = llround(fmin(fabs(number), 1e12) * 10000);
    buffer_print(out, " %s%lld", number < 0 && parts ? "-" : "", parts / 10000);
    int places = 4;
    for (parts %= 10000; parts && parts % 10 == 0; parts /= 10)
        places--;
    if (parts)
        buffer_print(out, ".%0*lld", places, parts);
}

void map_write_color(buffer *out, pp_color color)
{
    buffer_print(out, " %u %u %u", color >> 16 & 255, color >> 8 & 255, color & 255);
    if (color >> 24 != 255)
        buffer_print(out, " %u", color >> 24);
}

bool map_write_property(buffer *out, const char *name, const char *value)
{
    const size_t start = out->length;
    buffer_print(out, "property");
    write_quoted(out, name, false);
    write_quoted(out, value, true);
    buffer_print(out, "\n");
    return out->length - start <= MAP_MAX_PROPERTY;
}

void map_write_warning(buffer *out, const char *format, ...)
{
    char text[MAP_MAX_NAME];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_print(out, "warning");
    write_quoted(out, text, false);
    buffer_print(out, "\n");
}

bool map_parse_color(const char *text, pp_color *color)
{
    const char *digits = text + (*text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8))
        return false;
    *color = (pp_color)strtoul(digits, NULL, 16) | (length == 6 ? PP_RGB(0, 0, 0) : 0);
    return true;
}
