/* The encodings that text is saved in. Not public. */
#ifndef PPI_ENCODINGS_H
#define PPI_ENCODINGS_H

#include <stdbool.h>
#include <stddef.h>

/* The values of a pp_reader's `encoding`. */
enum { PPI_UTF8, PPI_UTF16_LITTLE, PPI_UTF16_BIG };

/* Whether bytes are text throughout: UTF-8, or UTF-16 behind a byte-order mark, with no control
 * character but tabs and the ends of lines. If so, `plain` gets it as UTF-8 without the mark and
 * with '\n' for every line ending, and `plain_length` its length. `plain` may be NULL to measure.
 */
bool ppi_plain_text(const void *bytes, size_t length, char *plain, size_t *plain_length);

#endif
