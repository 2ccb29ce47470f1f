#include "formatting.h"

#include <protoplay/debug.h>

#include <stdio.h>
#include <string.h>

enum { LEAST_GROWTH = 64 };

bool ppi_writer_reserve(pp_writer *writer, size_t more, ppi_tracking tracking)
{
    if (more < writer->capacity - writer->length)
        return true;
    const size_t limit = tracking == PPI_TRACKED ? INT32_MAX : PTRDIFF_MAX / 2;
    if (more >= limit - writer->length)
        return false;
    const size_t needed = writer->length + more + 1;
    const size_t grown = writer->capacity + writer->capacity / 2 + LEAST_GROWTH;
    const size_t capacity = needed > grown ? needed : grown;
    char *bytes = tracking == PPI_TRACKED ? pp_realloc(writer->bytes, capacity)
                                          : ppi_realloc_at(writer->bytes, capacity, NULL, 0);
    if (!bytes)
        return false;
    writer->bytes = bytes;
    writer->capacity = capacity;
    return true;
}

bool ppi_writer_add(pp_writer *writer, const void *bytes, size_t length, ppi_tracking tracking)
{
    if (!ppi_writer_reserve(writer, length, tracking))
        return false;
    if (length > 0)
        memcpy(writer->bytes + writer->length, bytes, length);
    writer->length += length;
    writer->bytes[writer->length] = '\0';
    return true;
}

bool ppi_writer_print(pp_writer *writer, const char *format, va_list list, ppi_tracking tracking)
{
    /* Most text fits in the room that there is, and is formatted only once. */
    for (int length = 0; length >= 0 && ppi_writer_reserve(writer, (size_t)length, tracking);) {
        const size_t room = writer->capacity - writer->length;
        va_list copy;
        va_copy(copy, list);
        length = vsnprintf(writer->bytes + writer->length, room, format, copy);
        va_end(copy);
        if (length >= 0 && (size_t)length < room) {
            writer->length += (size_t)length;
            return true;
        }
        writer->bytes[writer->length] = '\0';
    }
    return false;
}

void pp_write_bytes(pp_writer *writer, const void *bytes, size_t length)
{
    writer->failed = writer->failed || !ppi_writer_add(writer, bytes, length, PPI_TRACKED);
}

void pp_write_text(pp_writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    writer->failed = writer->failed || !ppi_writer_print(writer, format, arguments, PPI_TRACKED);
    va_end(arguments);
}
