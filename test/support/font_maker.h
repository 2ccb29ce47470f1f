/* Small fonts for tests, made here so that every number in them is known. */
#ifndef TEST_FONT_MAKER_H
#define TEST_FONT_MAKER_H

#include "base/buffer.h"

typedef enum made_kerning { KERNING_NONE, KERNING_OLD_TABLE, KERNING_GPOS } made_kerning;

/* A TTF of 800 units to the em, with 700 above the baseline and 200 below. At a size of 8:
 *
 *     A  ###  advance 4      L  #..  advance 4     猫 and U+1F600 are as A, and 。 is as L.
 *        #.#                    #..                A space has an advance of 2, and a full stop,
 *        ###                    ###                which is one pixel, too.
 *
 * They stand on the baseline. With `has_curves` there is also an O, a ring 6 across with an advance
 * of 7, and so it is no pixel font. "LA" is kerned by -100 units. GPOS also gives "AL" +200 and
 * "A." -100. */
buffer make_truetype(bool has_curves, made_kerning kerning);

/* A PNG of rows of colours. */
buffer make_png(const uint32_t *colors, int width, int height);

#endif
