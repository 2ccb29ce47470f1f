/* Strings with nothing to free: formatting into a pool, error messages, hashes and UTF-8. */
#ifndef PROTOPLAY_FORMAT_H
#define PROTOPLAY_FORMAT_H

#include "base.h"

PPI_BEGIN_C

#define PP_FORMAT_SLOTS 16
#define PP_FORMAT_SIZE 512

/* Formats as printf does, into a preallocated pool. The result lasts for the next
 * PP_FORMAT_SLOTS - 1 calls, so copy what you keep. It may be of any length: one of PP_FORMAT_SIZE
 * bytes or more is on the heap for that time. */
const char *pp_format(const char *format, ...) PP_PRINTF(1, 2);

/* Fills in `error`, which may be NULL, and returns false: `return pp_fail(error, ...);`.
 * The old message may be one of the arguments. A message that is too long keeps its start and its
 * end, with "..." between them. */
bool pp_fail(pp_error *error, const char *format, ...) PP_PRINTF(2, 3);

/* Copies `text` and ends it with a zero. Returns false if it was cut (at a character's edge). */
bool pp_copy_text(char *buffer, size_t capacity, const char *text);

/* The 32-bit FNV-1a hash of a string; the same on every platform and in every release. */
uint32_t pp_hash_text(const char *text);

/* Returns the character at *text and steps past it. At the end it returns 0 and stays.
 * A byte that is not UTF-8 is stepped over and gives U+FFFD. */
uint32_t pp_utf8_next(const char **text);

/* Writes a character as UTF-8, with no zero after it, and returns the number of bytes. */
int pp_utf8_put(char bytes[4], uint32_t character);

PPI_END_C

#endif
