/* What the files of the importer of TTF and OTF share. */
#ifndef FONTS_TRUETYPE_H
#define FONTS_TRUETYPE_H

#include "font_writer.h"

typedef struct kerning_source {
    pp_bytes gpos, kern; /* the font's tables of those names; either may be empty */
    uint32_t glyph_count;
    const bool *is_used; /* for each glyph */
    int shrink;          /* what to divide the font's units by */
} kerning_source;

/* truetype_kerning.c. Returns false if there is too much. What is damaged is passed over. */
bool truetype_add_kerning(font_writer *font, const kerning_source *source);

#endif
