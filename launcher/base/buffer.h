/* Bytes that grow, and allocation that does not fail. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <protoplay/writer.h>

/* All zero is empty. Once it has any room, a zero follows its bytes, so it is a string too. Write
 * to it only with the calls below: pp_write_text would make it a plugin's leak. */
typedef pp_writer buffer;

/* Makes room for `length` bytes in all. For sizes that come from outside: it can fail. */
bool buffer_reserve(buffer *b, size_t length);

/* How many more bytes fit without growing. */
size_t buffer_room(const buffer *b);

/* These end the program with a message if there is no memory, as must_alloc does. */
void buffer_add(buffer *b, const void *bytes, size_t length);
void buffer_append(buffer *b, const buffer *more);
void buffer_print(buffer *b, const char *format, ...) PP_PRINTF(2, 3);

/* Adds a string with its zero. buffer_next_string walks a buffer of them: pass NULL for the first,
 * and get NULL after the last. */
void buffer_add_string(buffer *b, const char *text);
const char *buffer_next_string(const buffer *b, const char *previous);

bool buffer_has_string(const buffer *b, const char *text);

/* Adds a string unless it is there already. Returns whether it was new. */
bool buffer_add_new_string(buffer *b, const char *text);

bool buffer_equals(const buffer *a, const buffer *b);

/* Sets a length that has been reserved. */
void buffer_set_length(buffer *b, size_t length);

void buffer_free(buffer *b);

/* Zeroed memory for free(). */
void *must_alloc(size_t size) __attribute__((returns_nonnull));

#endif
