/* UTF-8 text, in the built-in proportional pixel font or in one from pp_get_font (docs/text.md).
 *
 * The built-in one has Latin-1, Latin Extended-A, Greek, Cyrillic, typeset punctuation, € and ←↑→↓.
 * It stands in for what another font lacks, and any other character is drawn as a box. A newline
 * starts a new line, and a tab is a wide space.
 * What is not meant to be seen takes no room: a carriage return, a byte-order mark, a soft hyphen
 * and the zero-width characters. Empty text, or NULL, is one blank line. */
#ifndef PROTOPLAY_TEXT_H
#define PROTOPLAY_TEXT_H

#include "canvas.h"

PPI_BEGIN_C

/* From the top of one line to the top of the next, in the built-in font. A line has two rows for
 * accents, capitals of seven rows, and two rows for descenders. All digits have the same width. */
#define PP_LINE_HEIGHT 11

/* A font at one size. Its line is pp_measure_text("", &style).y high. */
typedef struct pp_font pp_font;

#define PP_MAX_FONT_SIZE 2048

typedef enum pp_align { PP_ALIGN_LEFT, PP_ALIGN_CENTER, PP_ALIGN_RIGHT } pp_align;

/* How text is drawn. Zero means the default in every field. */
typedef struct pp_text_style {
    pp_color color;   /* default PP_WHITE */
    pp_color outline; /* one font pixel all round; default none */
    pp_color shadow;  /* one font pixel below; default none */
    pp_align align;   /* whether x is each line's left edge, middle or right edge */
    int scale;        /* magnification, 1 to 64 */
    bool bold;        /* strokes, and so characters, are one font pixel wider */
    int wrap_width;   /* lines break at spaces, or failing that anywhere, to fit this many pixels */
    int max_lines;    /* text beyond so many lines is left out, and the last ends in "..." */
    const pp_font *font; /* default the built-in one */
} pp_text_style;

/* Draws text with the top left of its first line at (x, y). */
void pp_draw_text(pp_canvas *canvas, const char *text, int x, int y, pp_color color);

/* The same in a style, which may be NULL. Returns the height of the lines drawn. */
int pp_draw_text_with(pp_canvas *canvas, const char *text, int x, int y,
                      const pp_text_style *style);

/* The width of the widest line and the height of all lines, without outline and shadow. */
pp_vec pp_measure_text(const char *text, const pp_text_style *style);

PPI_END_C

#endif
