/* The form in which a font reaches a game, which launcher/import/fonts/ writes. Not public.
 *
 * It keeps a TTF's outlines and not pictures of them, so that a game may ask for any size, and gets
 * the same pixels on every machine. The file is a head, the characters in order, `row_count + 1`
 * uint32_t that say where each row of kerning starts among the pairs, the pairs, and the shapes.
 * Numbers are little-endian, and lengths are in the font's own units, with y upwards. */
#ifndef PPI_FONT_FILE_H
#define PPI_FONT_FILE_H

#include <protoplay/base.h>

#define PPI_FONT_MAGIC "\x89PPFont1"

/* What the shapes are: outlines, or pictures with a byte of coverage or a premultiplied colour for
 * each pixel. */
enum { PPI_FONT_OUTLINES, PPI_FONT_MASKS, PPI_FONT_COLORS };

typedef struct ppi_font_head {
    char magic[8];
    uint32_t kind;
    int16_t em, ascent, line_height;
    int16_t small_height, capital_height; /* 0 if it has no such letters */
    int16_t pixel;                        /* of outlines that are drawn on a grid; otherwise 0 */
    uint32_t character_count, row_count, pair_count, shapes_length;
} ppi_font_head;

/* Kerning is a sparse table. Characters that kern alike as the first of a pair share a row, and as
 * the second a column. Row 0 and column 0 are empty. */
typedef struct ppi_font_character {
    uint32_t character;
    uint32_t shape; /* its offset among the shapes */
    int32_t advance;
    uint16_t row, column;
} ppi_font_character;

/* Those of a row are in the order of their columns. */
typedef struct ppi_font_pair {
    uint16_t column;
    int16_t amount;
} ppi_font_pair;

/* An outline is a list of points, each as two numbers: its step across times 4 plus one of these,
 * and its step up. A number is stored seven bits to a byte, the lowest first, with the top bit set
 * in all bytes but the last; a step of n is the number 2n, and one of -n is 2n - 1. No more than
 * two control points come together, and each contour closes itself. */
enum { PPI_POINT_END, PPI_POINT_MOVE, PPI_POINT_ON_CURVE, PPI_POINT_CONTROL };

/* A picture's rows follow it, from the top. Nothing among the shapes is aligned. */
typedef struct ppi_font_picture {
    int16_t left, top; /* from the pen, on the baseline */
    uint16_t width, height;
} ppi_font_picture;

PPI_STATIC_ASSERT(sizeof(ppi_font_head) == 40 && sizeof(ppi_font_character) == 16 &&
                      sizeof(ppi_font_pair) == 4 && sizeof(ppi_font_picture) == 8,
                  "a font's file is the same on every machine");

#endif
