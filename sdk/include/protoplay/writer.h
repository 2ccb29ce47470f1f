/* Building a file's bytes on the heap, piece by piece, with one check for failure at the end. */
#ifndef PROTOPLAY_WRITER_H
#define PROTOPLAY_WRITER_H

#include "base.h"

PPI_BEGIN_C

/* Bytes that grow. All zero is empty; `bytes` is for pp_free, and has a zero after its end. */
typedef struct pp_writer {
    char *bytes;
    size_t length, capacity;
    bool failed; /* memory ran out, and all writes since were dropped */
} pp_writer;

/* Append bytes, or text as printf does. */
void pp_write_bytes(pp_writer *writer, const void *bytes, size_t length);
void pp_write_text(pp_writer *writer, const char *format, ...) PP_PRINTF(2, 3);

PPI_END_C

#endif
