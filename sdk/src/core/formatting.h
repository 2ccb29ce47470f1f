/* For the SDK's and the launcher's own functions that take a printf format. */
#ifndef PPI_FORMATTING_H
#define PPI_FORMATTING_H

#include <protoplay/writer.h>

#include <stdarg.h>

/* Formats a text of any length. If it fits in `room` it returns NULL; if not, it returns all of it
 * in memory that the caller frees with `free`. Should there be no such memory, `room` has the start
 * of the text and then "...". */
char *ppi_format_whole(char *room, size_t capacity, const char *format, va_list arguments)
    PP_PRINTF(3, 0);

/* pp_fail, for arguments that were passed on. */
void ppi_set_error(pp_error *error, const char *format, va_list arguments) PP_PRINTF(2, 0);

/* pp_copy_text for text that is only shown: one that does not fit ends in "...". */
void ppi_copy_shortened(char *buffer, size_t capacity, const char *text);

/* What pp_write_bytes and pp_write_text call, and the launcher too. Only tracked bytes are in the
 * leak report, and limited to 2 GB. Each returns false if there is no room for so many more bytes
 * and a zero. */
typedef enum ppi_tracking { PPI_TRACKED, PPI_UNTRACKED } ppi_tracking;
bool ppi_writer_reserve(pp_writer *writer, size_t more, ppi_tracking tracking);
bool ppi_writer_add(pp_writer *writer, const void *bytes, size_t length, ppi_tracking tracking);
bool ppi_writer_print(pp_writer *writer, const char *format, va_list list, ppi_tracking tracking);

#endif
