#include <protoplay/format.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffdu

static bool is_continuation(char byte) { return ((uint8_t)byte & 0xc0) == 0x80; }

static size_t sequence_length(char first)
{
    const uint8_t byte = (uint8_t)first;
    return byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 1;
}

/* Drops the first bytes of a character whose last ones were cut off. */
static void trim_cut_character(char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && length - start < 3 && is_continuation(text[start - 1]))
        start--;
    if (start > 0 && sequence_length(text[start - 1]) > length - start + 1)
        text[start - 1] = '\0';
}

static void format_into(char *buffer, size_t capacity, const char *format, va_list arguments)
{
    const int length = vsnprintf(buffer, capacity, format, arguments);
    if (length < 0)
        buffer[0] = '\0';
    else if ((size_t)length >= capacity)
        trim_cut_character(buffer, capacity - 1);
}

const char *pp_format(const char *format, ...)
{
    static char pool[PP_FORMAT_SLOTS][PP_FORMAT_SIZE];
    static unsigned next;
    char *slot = pool[next++ % PP_FORMAT_SLOTS];
    va_list arguments;
    va_start(arguments, format);
    format_into(slot, PP_FORMAT_SIZE, format, arguments);
    va_end(arguments);
    return slot;
}

bool pp_fail(pp_error *error, const char *format, ...)
{
    if (!error)
        return false;
    pp_error fresh = {{0}};
    va_list arguments;
    va_start(arguments, format);
    format_into(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}

bool pp_copy_text(char *buffer, size_t capacity, const char *text)
{
    if (capacity == 0)
        return false;
    const size_t length = strlen(text);
    const size_t kept = length < capacity ? length : capacity - 1;
    memmove(buffer, text, kept);
    buffer[kept] = '\0';
    if (kept < length)
        trim_cut_character(buffer, kept);
    return kept == length;
}

uint32_t pp_hash_text(const char *text)
{
    uint32_t hash = 2166136261u;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619u;
    return hash;
}

uint32_t pp_utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const char *bytes = *text;
    uint32_t character = (uint8_t)bytes[0];
    if (character == 0)
        return 0;
    *text = bytes + 1;
    if (character < 0x80)
        return character;

    const size_t length = sequence_length(bytes[0]);
    if (length == 1 || character >= 0xf8)
        return REPLACEMENT_CHARACTER;
    character &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(bytes[i]))
            return REPLACEMENT_CHARACTER;
        character = character << 6 | ((uint8_t)bytes[i] & 0x3fu);
    }
    if (character < smallest[length] || character > 0x10ffff || (character >> 11) == 0x1b)
        return REPLACEMENT_CHARACTER;
    *text = bytes + length;
    return character;
}

int pp_utf8_put(char bytes[4], uint32_t character)
{
    if (character < 0x80) {
        bytes[0] = (char)character;
        return 1;
    }
    if (character > 0x10ffff || (character >> 11) == 0x1b)
        character = REPLACEMENT_CHARACTER;
    const int length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(0xf00u >> length | character);
    return length;
}
