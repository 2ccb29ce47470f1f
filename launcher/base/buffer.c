#include "buffer.h"

#include "../../sdk/src/core/formatting.h"

#include <protoplay/debug.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void out_of_memory(void)
{
    fputs("protoplay: out of memory\n", stderr);
    exit(1);
}

void *must_alloc(size_t size)
{
    void *block = calloc(1, size ? size : 1);
    if (!block)
        out_of_memory();
    return block;
}

bool buffer_reserve(buffer *b, size_t length)
{
    return ppi_writer_reserve(b, length > b->length ? length - b->length : 0, PPI_UNTRACKED);
}

size_t buffer_room(const buffer *b) { return b->bytes ? b->capacity - b->length - 1 : 0; }

void buffer_set_length(buffer *b, size_t length)
{
    b->length = length;
    if (b->bytes)
        b->bytes[length] = '\0';
}

void buffer_add(buffer *b, const void *bytes, size_t length)
{
    if (!ppi_writer_add(b, bytes, length, PPI_UNTRACKED))
        out_of_memory();
}

void buffer_append(buffer *b, const buffer *more) { buffer_add(b, more->bytes, more->length); }

void buffer_print(buffer *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool is_printed = ppi_writer_print(b, format, arguments, PPI_UNTRACKED);
    va_end(arguments);
    if (!is_printed)
        out_of_memory();
}

void buffer_add_string(buffer *b, const char *text) { buffer_add(b, text, strlen(text) + 1); }

const char *buffer_next_string(const buffer *b, const char *previous)
{
    const size_t offset = previous ? (size_t)(previous - b->bytes) + strlen(previous) + 1 : 0;
    return offset < b->length ? b->bytes + offset : NULL;
}

bool buffer_has_string(const buffer *b, const char *text)
{
    for (const char *known = NULL; (known = buffer_next_string(b, known));)
        if (strcmp(known, text) == 0)
            return true;
    return false;
}

bool buffer_add_new_string(buffer *b, const char *text)
{
    if (buffer_has_string(b, text))
        return false;
    buffer_add_string(b, text);
    return true;
}

bool buffer_equals(const buffer *a, const buffer *b)
{
    return a->length == b->length && (a->length == 0 || memcmp(a->bytes, b->bytes, a->length) == 0);
}

void buffer_free(buffer *b)
{
    pp_free(b->bytes);
    *b = (buffer){0};
}
