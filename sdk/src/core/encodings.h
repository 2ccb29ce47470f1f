/* The encodings that text is saved in. Not public. */
#ifndef PPI_ENCODINGS_H
#define PPI_ENCODINGS_H

#include <protoplay/reader.h>

/* The values of a pp_reader's `encoding`. */
enum { PPI_UTF8, PPI_UTF16_LITTLE, PPI_UTF16_BIG };

enum { PPI_END_OF_TEXT = -1, PPI_NOT_TEXT = -2 };
enum { PPI_DOS_END = 0x1a, PPI_NO_BREAK_SPACE = 0xa0, PPI_BYTE_ORDER_MARK = 0xfeff };

/* Steps over the character at the reader's `next`. Every kind of line ending is one '\n'. */
int32_t ppi_decode_character(pp_reader *reader);

/* The same, without a call for printable ASCII, which is most of any file. */
static inline int32_t ppi_next_character(pp_reader *reader)
{
    const uint8_t *next = reader->next;
    if (reader->encoding == PPI_UTF8 && next != reader->end && *next >= ' ' && *next < 0x80)
        return *reader->next++;
    return ppi_decode_character(reader);
}

/* Whether bytes are text throughout: UTF-8, or UTF-16 behind a byte-order mark, with no control
 * character but tabs and the ends of lines. If so, `plain` gets it as UTF-8 without the mark and
 * with '\n' for every line ending, and `plain_length` its length. `plain` may be NULL to measure.
 */
bool ppi_plain_text(const void *bytes, size_t length, char *plain, size_t *plain_length);

#endif
