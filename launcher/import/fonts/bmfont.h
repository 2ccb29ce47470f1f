/* AngelCode's BMFont as its three forms all describe it, for the files of its importer. */
#ifndef FONTS_BMFONT_H
#define FONTS_BMFONT_H

#include "font_writer.h"

enum { BMFONT_MAX_PAGES = 256 };

/* The channels of a page, in the order of a colour's bytes. */
enum { BMFONT_BLUE, BMFONT_GREEN, BMFONT_RED, BMFONT_ALPHA };

typedef struct bmfont_char {
    int32_t id, x, y, width, height, x_offset, y_offset, advance, page, channels;
    int32_t place; /* in the file */
} bmfont_char;

typedef struct bmfont_kerning {
    int32_t first, second, amount;
} bmfont_kerning;

typedef struct bmfont {
    int32_t size, outline, line_height, base, is_packed;
    int32_t contents[4];            /* of each channel: 0 the glyph, 1 its outline, 2 both */
    buffer pages[BMFONT_MAX_PAGES]; /* their files' names */
    buffer chars, kernings;
} bmfont;

/* bmfont_read.c. Every value that it gives is in range. Free the font either way. */
bool bmfont_read(const char *name, const pp_bytes *file, bmfont *font, pp_error *error);
void bmfont_free(bmfont *font);

#endif
