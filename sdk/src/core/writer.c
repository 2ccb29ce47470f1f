#include <protoplay/debug.h>
#include <protoplay/writer.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

/* Makes room for so many more bytes and a zero. */
static bool reserve(pp_writer *writer, size_t more)
{
    if (writer->failed || more < writer->capacity - writer->length)
        return !writer->failed;
    const bool is_sane = more < INT32_MAX - writer->length;
    const size_t capacity = writer->length + writer->length / 2 + more + FIRST_CAPACITY;
    char *bytes = is_sane ? pp_realloc(writer->bytes, capacity) : NULL;
    if (bytes) {
        writer->bytes = bytes;
        writer->capacity = capacity;
    }
    writer->failed = !bytes;
    return bytes;
}

void pp_write_bytes(pp_writer *writer, const void *bytes, size_t length)
{
    if (!reserve(writer, length))
        return;
    if (length > 0)
        memcpy(writer->bytes + writer->length, bytes, length);
    writer->length += length;
    writer->bytes[writer->length] = '\0';
}

void pp_write_text(pp_writer *writer, const char *format, ...)
{
    /* Most text fits in the room that there is, and is formatted only once. */
    for (size_t needed = 0; reserve(writer, needed);) {
        const size_t room = writer->capacity - writer->length;
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(writer->bytes + writer->length, room, format, arguments);
        va_end(arguments);
        if (length >= 0 && (size_t)length < room) {
            writer->length += (size_t)length;
            return;
        }
        writer->bytes[writer->length] = '\0';
        writer->failed = length < 0;
        needed = (size_t)length;
    }
}
