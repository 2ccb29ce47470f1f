/* What is learnt about pixels before an image is made of them. Not public. */
#ifndef PPI_SURVEY_H
#define PPI_SURVEY_H

#include "prepared.h"

enum { PPI_MAX_COLORS = 256, PPI_SURVEY_SLOTS = 1024 };

typedef struct ppi_survey {
    const pp_pixels *pixels;
    pp_rect part;
    pp_color key;
    uint8_t *indices; /* the caller's room for the part's indices, in rows without gaps */
    bool nibbles;     /* they have four bits */

    int color_count;                     /* 0 if there are too many, and `indices` is of no use */
    uint32_t palette[PPI_MAX_COLORS];    /* premultiplied */
    uint32_t palette565[PPI_MAX_COLORS]; /* room for the caller */
    size_t run_count;
    bool soft, opaque;

    /* Which index each value in the source has: a hash table with no collisions kept. */
    struct ppi_known {
        uint32_t value, index;
    } known[PPI_SURVEY_SLOTS];
    uint16_t slots[PPI_SURVEY_SLOTS]; /* a hash table of the palette's indices, plus one */

    uint32_t row[]; /* premultiplied, with room for a zero after it */
} ppi_survey;

/* Takes a survey that is zeroed but for its first five fields. */
void ppi_take_survey(ppi_survey *facts);

/* Fills in `row`. */
void ppi_survey_read_row(ppi_survey *facts, int y);

/* Moves on to the next run of `row`, or returns false. */
bool ppi_survey_find_run(const ppi_survey *facts, ppi_pixel_run *run);

PPI_INLINE int ppi_index_pitch(const ppi_survey *facts)
{
    return facts->nibbles ? (facts->part.width + 1) / 2 : facts->part.width;
}

#endif
