/* A game's own font: a face, which is the file, and a pp_font for each of its sizes. Not public. */
#ifndef PPI_FONT_FACE_H
#define PPI_FONT_FACE_H

#include "font_file.h"
#include "text_layout.h"

typedef struct ppi_face ppi_face;

/* The rest of the SDK calls a font through this, so a game that has none links none of the code. */
typedef struct ppi_font_calls {
    /* Steps over characters up to `end`, which may be NULL, or the end of the line or of the room.
     * Returns their advances. */
    int (*take)(const pp_font *font, bool bold, const char **text, const char *end, int room);
    /* (x, y) is on the canvas. */
    void (*draw_line)(pp_canvas *canvas, const pp_text_style *style, int scale,
                      const ppi_text_line *line, int64_t x, int64_t y);
    /* The same face at another size, or NULL if there is no memory. */
    const pp_font *(*at_size)(ppi_face *face, int size);
} ppi_font_calls;

struct pp_font {
    const ppi_font_calls *calls;
    ppi_face *face;
    int size, ascent, line_height; /* in pixels */
    bool is_smooth;                /* it has curves, and is neither pictures nor on a grid */
    int64_t factor;                /* pixels to a unit, with 24 bits of fraction */
    pp_font *next;
};

/* ---- font_face.c ---- */

/* Copies the bytes. NULL if they are no font of ours, with a message that names no file. */
ppi_face *ppi_face_read(const void *bytes, size_t length, pp_error *error);
void ppi_face_free(ppi_face *face);

/* A size of 0 or less is the font's own. It lasts as long as the face; NULL if there is no memory.
 */
const pp_font *ppi_face_at_size(ppi_face *face, int size);

/* A character of one font, as pixels. */
typedef struct ppi_sized_glyph {
    struct ppi_sized_glyph *next;
    uint32_t key;
    int32_t units; /* its advance in the file */
    int advance;
    int left, top, width, height; /* from the pen, at the top of the line */
    uint16_t row, column;         /* of kerning */
    uint8_t depth;                /* 1 for coverage, or 4 for premultiplied colours */
    bool is_box;
    uint8_t *pixels; /* rows without gaps; NULL if it has none or they were not asked for */
} ppi_sized_glyph;

/* Never NULL, and it lasts until the face's next call. What the face lacks is the built-in font's.
 */
const ppi_sized_glyph *ppi_font_glyph(const pp_font *font, uint32_t character, bool bold,
                                      bool wants_pixels);

/* The pixels to add between a glyph of this row and advance in units, and one of this column. */
int ppi_font_kerning(const pp_font *font, uint32_t row, int32_t units, uint32_t column);

/* Units as pixels with 8 bits of fraction, and as the nearest whole ones. */
static inline int32_t ppi_font_fine(const pp_font *font, int32_t units)
{
    return (int32_t)((units * font->factor + (1 << 15)) >> 16);
}
static inline int ppi_font_whole(const pp_font *font, int32_t units)
{
    return (int)((units * font->factor + (1 << 23)) >> 24);
}

/* ---- font_outline.c and font_picture.c ----
 *
 * Each `place` sets a glyph's left, top, width and height. Each `paint` then fills that much of
 * `pixels`, whose rows are `pitch` pixels apart. */

typedef struct ppi_outline {
    const pp_font *font;
    const ppi_font_head *head;
    const uint8_t *start, *limit; /* it is not read past the limit, whatever it holds */
} ppi_outline;

void ppi_outline_place(const ppi_outline *outline, ppi_sized_glyph *glyph);
void ppi_outline_paint(const ppi_outline *outline, const ppi_sized_glyph *glyph, int pitch);

typedef struct ppi_picture {
    ppi_font_picture box;
    const uint8_t *pixels;
    int times, over; /* it is drawn this much larger */
} ppi_picture;

void ppi_picture_place(const ppi_picture *picture, int ascent, ppi_sized_glyph *glyph);
void ppi_picture_paint(const ppi_picture *picture, int ascent, const ppi_sized_glyph *glyph,
                       int pitch);

/* Makes each stroke a pixel wider, into the glyph's last column, which is blank. */
void ppi_embolden(const ppi_sized_glyph *glyph);

/* ---- text_font.c ---- */

extern const ppi_font_calls ppi_calls_of_fonts;

#endif
