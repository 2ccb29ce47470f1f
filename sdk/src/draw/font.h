/* The built-in font's glyphs. Not public. */
#ifndef PPI_FONT_H
#define PPI_FONT_H

#include <protoplay/base.h>

enum { PPI_MAX_GLYPH_WIDTH = 8, PPI_BASELINE = 9, PPI_CAPITAL_HEIGHT = 7 };

typedef struct ppi_glyph {
    uint16_t columns[PPI_MAX_GLYPH_WIDTH + 1]; /* bit 0 is a line's top row; the last is blank */
    uint8_t advance;                           /* the columns in use and the blank one after */
    bool is_box;
} ppi_glyph;

/* Whether a character is not meant to be seen, such as a carriage return or a byte-order mark. */
bool ppi_is_ignorable(uint32_t character);

/* For ppi_glyph_of: those that have been made so far, ASCII's first, and the way to the others. */
extern ppi_glyph ppi_glyphs[];
const ppi_glyph *ppi_find_glyph(uint32_t character);

/* Never NULL: a character that the font lacks is a box. An ignorable one has an advance of 0. */
static inline const ppi_glyph *ppi_glyph_of(uint32_t character)
{
    if (character < 0x80 && ppi_glyphs[character].advance)
        return &ppi_glyphs[character];
    return ppi_find_glyph(character);
}

/* The first few characters that were drawn as boxes, for the plugin layer to warn of. */
typedef struct ppi_box_list {
    uint32_t characters[16];
    int count, reported;
} ppi_box_list;
extern ppi_box_list ppi_boxes;
void ppi_note_box(uint32_t character);

/* By these words `protoplay check` knows the warning. */
#define PPI_BOX_WARNING " was drawn as a box"

/* Glyphs as they are written: side by side with a space between, from the top of a capital to the
 * foot of a descender. Rows that are left out are blank. */
typedef struct ppi_font_strip {
    const char *characters; /* UTF-8 */
    const char *rows[9];
} ppi_font_strip;

/* Ends with a strip whose `characters` is NULL. */
extern const ppi_font_strip ppi_font_strips[];

#endif
