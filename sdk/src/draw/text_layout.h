/* Breaking text into lines. Widths are in font pixels, before the style's scale. Not public. */
#ifndef PPI_TEXT_LAYOUT_H
#define PPI_TEXT_LAYOUT_H

#include "font.h"

#include <protoplay/format.h>
#include <protoplay/text.h>

typedef struct ppi_layout {
    const char *next; /* NULL after the last line */
    const pp_font *font;
    int scale, bold;
    int line_height;
    int gap;        /* the blank end of the last advance, which is no part of a line's width */
    int room;       /* the most that a line's advances may add up to */
    int lines_left; /* negative for no limit */
} ppi_layout;

#define PPI_ELLIPSIS "..."

typedef struct ppi_text_line {
    const char *start, *end;
    bool ellipsis; /* PPI_ELLIPSIS follows `end` */
    int width;
} ppi_text_line;

/* Neither `text` nor `style` is NULL. */
ppi_layout ppi_layout_start(const char *text, const pp_text_style *style);

/* Returns false when there are no more lines. */
bool ppi_layout_line(ppi_layout *layout, ppi_text_line *line);

/* These two step over a character, which is not the final zero. */
static inline uint32_t ppi_next_code(const char **text)
{
    if ((uint8_t) * *text < 0x80)
        return (uint8_t) * (*text)++;
    const char *rest = *text;
    const uint32_t character = pp_utf8_next(&rest);
    *text = rest;
    return character;
}

static inline const ppi_glyph *ppi_next_glyph(const char **text)
{
    return ppi_glyph_of(ppi_next_code(text));
}

/* Whether the character at `text`, which may be the final zero, takes no room. */
static inline bool ppi_is_invisible(const char *text)
{
    return *text == '\r' || ((uint8_t)*text >= 0x80 && ppi_is_ignorable(ppi_next_code(&text)));
}

/* Bold widens every character that takes any room. */
static inline int ppi_advance(const ppi_glyph *glyph, int bold)
{
    return glyph->advance ? glyph->advance + bold : 0;
}

#endif
