/* Puts together the form that the SDK reads (sdk/src/draw/font_file.h), for both kinds of font. */
#ifndef FONTS_FONT_WRITER_H
#define FONTS_FONT_WRITER_H

#include "../../../sdk/src/draw/font_file.h"
#include "base/importer.h"

/* docs/limits.md */
enum { FONT_MAX_MB = 64, FONT_MAX_GLYPHS = 65535, FONT_MAX_PAIRS = 1 << 22 };

typedef struct font_kerning font_kerning;

/* A glyph is a number below `glyph_count`, and may serve several characters. */
typedef struct font_writer {
    ppi_font_head head; /* but for the magic and the counts, it is the importer's to fill in */
    buffer shapes;      /* and so is this */
    buffer characters;
    font_kerning *kerning;
} font_writer;

void font_start(font_writer *font, uint32_t glyph_count);
void font_free(font_writer *font);

/* In any order, and each character once. */
void font_add_character(font_writer *font, uint32_t character, uint16_t glyph, uint32_t shape,
                        int32_t advance);

/* Kerning comes a row at a time: the amounts for one first glyph, which add up, and then its end.
 * That returns false if there are too many pairs. */
void font_add_kerning(font_writer *font, uint16_t second, int32_t amount);
bool font_end_kerning_row(font_writer *font, uint16_t first);

void font_finish(font_writer *font, buffer *out);

#endif
