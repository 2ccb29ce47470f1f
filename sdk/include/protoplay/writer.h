/* Building a file's bytes on the heap, piece by piece, with one check for failure at the end. */
#ifndef PROTOPLAY_WRITER_H
#define PROTOPLAY_WRITER_H

#include "base.h"

#include <stdarg.h>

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

/* What those call, and the launcher too. Only tracked bytes are in the leak report, and limited
 * to 2 GB. Each returns false if there is no room for so many more bytes and a zero. */
typedef enum ppi_tracking { PPI_TRACKED, PPI_UNTRACKED } ppi_tracking;
bool ppi_writer_reserve(pp_writer *writer, size_t more, ppi_tracking tracking);
bool ppi_writer_add(pp_writer *writer, const void *bytes, size_t length, ppi_tracking tracking);
bool ppi_writer_print(pp_writer *writer, const char *format, va_list list, ppi_tracking tracking);

PPI_END_C

#endif
