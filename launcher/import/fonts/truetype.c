/* TTF and OTF, with FreeType: the outline of each character that the font has, unscaled. */
#include "truetype.h"

#include "import/import.h"

#include <protoplay/format.h>
#include <protoplay/geometry.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

#include <stdlib.h>

#define DAMAGED "the font is damaged or cut short; save or download it again"

/* Finer units than this are divided down, so that a glyph of several ems fits in 15 bits. */
enum { MOST_EM = 4096 };

typedef struct {
    uint32_t shape;
    int32_t advance;
    bool was_tried;
} known_glyph;

typedef struct {
    FT_Library library;
    FT_Face face;
    font_writer font;
    int shrink;
    known_glyph *glyphs;
    bool *is_used;
    pp_vec pen; /* the last point written */
} importing;

static int16_t in_our_units(const importing *in, FT_Pos units)
{
    return (int16_t)pp_clamp(pp_saturate(units / in->shrink), -INT16_MAX / 2, INT16_MAX / 2);
}

/* ---- Outlines ---- */

static uint8_t *put_number(uint8_t *to, uint32_t number)
{
    for (; number >= 128; number >>= 7)
        *to++ = (uint8_t)(number | 128);
    *to++ = (uint8_t)number;
    return to;
}

static uint32_t as_step(int32_t step) { return (uint32_t)(step < 0 ? -2 * step - 1 : 2 * step); }

static int add_point(importing *in, const FT_Vector *point, uint32_t kind)
{
    const pp_vec at = {in_our_units(in, point->x), in_our_units(in, point->y)};
    uint8_t bytes[8];
    uint8_t *end = put_number(bytes, as_step(at.x - in->pen.x) << 2 | kind);
    end = put_number(end, as_step(at.y - in->pen.y));
    buffer_add(&in->font.shapes, bytes, (size_t)(end - bytes));
    in->pen = at;
    return 0;
}

static int on_move(const FT_Vector *to, void *in) { return add_point(in, to, PPI_POINT_MOVE); }
static int on_line(const FT_Vector *to, void *in) { return add_point(in, to, PPI_POINT_ON_CURVE); }

static int on_conic(const FT_Vector *control, const FT_Vector *to, void *in)
{
    add_point(in, control, PPI_POINT_CONTROL);
    return on_line(to, in);
}

static int on_cubic(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *in)
{
    add_point(in, first, PPI_POINT_CONTROL);
    return on_conic(second, to, in);
}

/* NULL if it is damaged. It lasts until the next call. */
static FT_Outline *load_outline(const importing *in, FT_UInt glyph)
{
    if (FT_Load_Glyph(in->face, glyph, FT_LOAD_NO_SCALE) != 0 ||
        in->face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return NULL;
    return &in->face->glyph->outline;
}

static bool add_glyph(importing *in, FT_UInt glyph)
{
    static const FT_Outline_Funcs writing = {on_move, on_line, on_conic, on_cubic, 0, 0};
    FT_Outline *outline = load_outline(in, glyph);
    if (!outline)
        return false;
    in->glyphs[glyph].shape = (uint32_t)in->font.shapes.length;
    in->glyphs[glyph].advance = in_our_units(in, in->face->glyph->metrics.horiAdvance);
    in->pen = (pp_vec){0, 0};
    const bool is_whole = FT_Outline_Decompose(outline, &writing, in) == 0;
    buffer_add(&in->font.shapes, &(uint8_t){PPI_POINT_END}, 1);
    return is_whole;
}

/* ---- Characters ---- */

/* Old fonts have no Unicode table. A "symbol" one has Latin-1 at U+F000, and any other has ASCII.
 */
static void choose_characters(FT_Face face)
{
    if (!face->charmap && FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL) != 0 &&
        face->num_charmaps > 0)
        FT_Set_Charmap(face, face->charmaps[0]);
}

/* 0 for a code that stands for none. */
static uint32_t character_of(FT_Face face, FT_ULong code)
{
    enum { SYMBOLS = 0xf000 };
    if (face->charmap->encoding == FT_ENCODING_UNICODE)
        return (uint32_t)code;
    if (code >> 8 == SYMBOLS >> 8 && !FT_Get_Char_Index(face, code - SYMBOLS))
        return (uint32_t)code - SYMBOLS;
    return code < 128 ? (uint32_t)code : 0;
}

/* A few bad glyphs are left to the built-in font, since fonts that are in wide use have some. */
static bool add_characters(importing *in, pp_error *why)
{
    enum { LAST_CHARACTER = 0x10ffff };
    int good = 0, bad = 0;
    FT_UInt glyph;
    for (FT_ULong code = FT_Get_First_Char(in->face, &glyph); glyph && code <= LAST_CHARACTER;
         code = FT_Get_Next_Char(in->face, code, &glyph)) {
        const uint32_t character = character_of(in->face, code);
        known_glyph *known = &in->glyphs[glyph];
        if (character && !known->was_tried) {
            known->was_tried = true;
            in->is_used[glyph] = add_glyph(in, glyph);
            good += in->is_used[glyph];
            bad += !in->is_used[glyph];
        }
        if (in->font.shapes.length > FONT_MAX_MB << 20)
            return pp_fail(why, "its outlines come to more than %d MB; use a subset of it",
                           FONT_MAX_MB);
        if (character && in->is_used[glyph])
            font_add_character(&in->font, character, (uint16_t)glyph, known->shape, known->advance);
    }
    return good > 10 * bad || pp_fail(why, DAMAGED);
}

/* ---- The font as a whole ---- */

/* The flat top of the first of these letters that the font has, or 0. */
static int16_t height_of_letters(const importing *in, const char *letters)
{
    for (; *letters; letters++) {
        const FT_UInt glyph = FT_Get_Char_Index(in->face, (FT_ULong)*letters);
        if (glyph && load_outline(in, glyph))
            return in_our_units(in, in->face->glyph->metrics.horiBearingY);
    }
    return 0;
}

typedef struct {
    uint32_t of_length[MOST_EM / 2]; /* those that are level or upright */
    uint32_t square, other;
} edge_census;

static void count_edges(const importing *in, const FT_Outline *outline, edge_census *edges)
{
    for (int contour = 0, first = 0; contour < outline->n_contours; contour++) {
        const int last = outline->contours[contour];
        for (int i = first; i <= last; i++) {
            const FT_Vector from = outline->points[i == first ? last : i - 1];
            const int across = pp_abs(in_our_units(in, outline->points[i].x - from.x));
            const int up = pp_abs(in_our_units(in, outline->points[i].y - from.y));
            if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON || (across && up)) {
                edges->other++;
            } else if (across + up >= in->font.head.em / 64) { /* not where squares overlap */
                edges->of_length[pp_min(across + up, PP_COUNT(edges->of_length) - 1)]++;
                edges->square++;
            }
        }
        first = last + 1;
    }
}

/* A pixel font's letters have only level and upright edges, and the short ones are a pixel long. */
static int16_t pixel_of_grid(const importing *in)
{
    edge_census edges = {0};
    for (FT_ULong character = '0'; character <= 'z'; character++) {
        const FT_UInt glyph = FT_Get_Char_Index(in->face, character);
        const FT_Outline *outline = glyph ? load_outline(in, glyph) : NULL;
        if (outline)
            count_edges(in, outline, &edges);
    }
    if (edges.square <= 20 * edges.other)
        return 0;
    int16_t length = 0;
    for (uint32_t shorter = edges.of_length[0]; shorter <= edges.square / 10;)
        shorter += edges.of_length[++length];
    return length;
}

/* A variable font's default is often its thinnest. */
static void choose_regular_weight(const importing *in)
{
    enum { MOST_AXES = 64, REGULAR = 400 << 16 };
    FT_MM_Var *variations;
    if (!FT_HAS_MULTIPLE_MASTERS(in->face) || FT_Get_MM_Var(in->face, &variations) != 0)
        return;
    FT_Fixed values[MOST_AXES];
    const FT_UInt count = variations->num_axis < MOST_AXES ? variations->num_axis : MOST_AXES;
    for (FT_UInt i = 0; i < count; i++) {
        const FT_Var_Axis *axis = &variations->axis[i];
        const bool is_weight = axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't') &&
                               axis->minimum <= REGULAR && axis->maximum >= REGULAR;
        values[i] = is_weight ? REGULAR : axis->def;
    }
    FT_Set_Var_Design_Coordinates(in->face, count, values);
    FT_Done_MM_Var(in->library, variations);
}

static void describe(importing *in)
{
    ppi_font_head *head = &in->font.head;
    head->kind = PPI_FONT_OUTLINES;
    head->em = in_our_units(in, in->face->units_per_EM);
    head->ascent = in_our_units(in, in->face->ascender);
    head->line_height = in_our_units(in, in->face->height);
    if (head->ascent <= 0 || head->line_height <= 0) {
        head->ascent = head->em;
        head->line_height = (int16_t)(head->em + head->em / 4);
    }
    head->small_height = height_of_letters(in, "zx");
    head->capital_height = height_of_letters(in, "EH");
    head->pixel = pixel_of_grid(in);
}

/* The bytes are for free(). */
static pp_bytes load_table(FT_Face face, FT_ULong tag)
{
    FT_ULong length = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, NULL, &length) != 0 || length > FONT_MAX_MB << 20)
        return (pp_bytes){0};
    FT_Byte *bytes = must_alloc(length + 1);
    const bool is_loaded = FT_Load_Sfnt_Table(face, tag, 0, bytes, &length) == 0;
    return (pp_bytes){bytes, is_loaded ? (uint32_t)length : 0};
}

static bool add_kerning(importing *in, pp_error *why)
{
    const kerning_source source = {load_table(in->face, TTAG_GPOS), load_table(in->face, TTAG_kern),
                                   (uint32_t)in->face->num_glyphs, in->is_used, in->shrink};
    const bool fits = truetype_add_kerning(&in->font, &source);
    free((void *)source.gpos.data);
    free((void *)source.kern.data);
    return fits || pp_fail(why, "it has more than %d different kerning pairs; use a subset of it",
                           FONT_MAX_PAIRS);
}

static bool open_face(importing *in, const pp_bytes *file, pp_error *why)
{
    if (file->length > FONT_MAX_MB << 20)
        return pp_fail(why, "a font may have at most %d MB; use a subset of it", FONT_MAX_MB);
    if (FT_Init_FreeType(&in->library) != 0)
        return pp_fail(why, "there is not enough memory to load it");
    if (FT_New_Memory_Face(in->library, file->data, file->length, 0, &in->face) != 0)
        return pp_fail(why, DAMAGED);
    if (!FT_IS_SCALABLE(in->face) && FT_HAS_FIXED_SIZES(in->face))
        return pp_fail(why, "the font has pictures and no outlines; export it as a BMFont");
    choose_characters(in->face);
    return (FT_IS_SCALABLE(in->face) && in->face->charmap && in->face->units_per_EM > 0 &&
            in->face->num_glyphs <= FONT_MAX_GLYPHS) ||
           pp_fail(why, DAMAGED);
}

static bool read_face(importing *in, pp_error *why)
{
    const uint32_t count = (uint32_t)in->face->num_glyphs;
    in->shrink = (in->face->units_per_EM + MOST_EM - 1) / MOST_EM;
    in->glyphs = must_alloc((count + 1) * sizeof *in->glyphs);
    in->is_used = must_alloc((count + 1) * sizeof *in->is_used);
    font_start(&in->font, count);
    choose_regular_weight(in);
    describe(in);
    return add_characters(in, why) && add_kerning(in, why);
}

bool truetype_import(const import_source *source, buffer *out, pp_error *error)
{
    importing in = {0};
    pp_error why;
    const bool well = open_face(&in, &source->bytes, &why) && read_face(&in, &why);
    if (well)
        font_finish(&in.font, out);
    font_free(&in.font);
    free(in.glyphs);
    free(in.is_used);
    FT_Done_FreeType(in.library);
    return well || pp_fail(error, "%s: %s", source->name, why.message);
}
