/* The built-in font's glyphs. Not public. */
#ifndef PPI_FONT_H
#define PPI_FONT_H

#include <protoplay/base.h>

enum { PPI_MAX_GLYPH_WIDTH = 8 };

typedef struct ppi_glyph {
    uint16_t columns[PPI_MAX_GLYPH_WIDTH + 1]; /* bit 0 is a line's top row; the last is blank */
    uint16_t advance;                          /* the columns in use and the blank one after */
} ppi_glyph;

/* Never NULL: a character that the font lacks is a box. One that is not meant to be seen, such as a
 * carriage return or a byte-order mark, has an advance of 0. */
const ppi_glyph *ppi_glyph_of(uint32_t character);

/* Glyphs as they are written: side by side with a space between, from the top of a capital to the
 * foot of a descender. Rows that are left out are blank. */
typedef struct ppi_font_strip {
    const char *characters; /* UTF-8 */
    const char *rows[9];
} ppi_font_strip;

/* Ends with a strip whose `characters` is NULL. */
extern const ppi_font_strip ppi_font_strips[];

#endif
