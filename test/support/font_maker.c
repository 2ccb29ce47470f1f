#include "font_maker.h"

#include "check.h"
#include "import/codecs/codecs.h"

#include <stdlib.h>

enum { UNIT = 100, EM = 800, ASCENT = 700, DESCENT = -200 };
enum { NOTHING, SPACE, STOP, LETTER_A, LETTER_L, LETTER_O, GLYPHS };

typedef struct {
    int16_t x, y;
    bool is_control, ends_contour;
} point;

static const struct {
    int advance, count;
    point points[12];
} glyphs[GLYPHS] = {
    [SPACE] = {2, 0, {{0}}},
    [STOP] = {2, 4, {{0, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {1, 0, 0, 1}}},
    [LETTER_A] = {4,
                  8,
                  {{0, 0, 0, 0},
                   {0, 3, 0, 0},
                   {3, 3, 0, 0},
                   {3, 0, 0, 1},
                   {1, 1, 0, 0},
                   {2, 1, 0, 0},
                   {2, 2, 0, 0},
                   {1, 2, 0, 1}}},
    [LETTER_L] =
        {4,
         6,
         {{0, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {1, 1, 0, 0}, {3, 1, 0, 0}, {3, 0, 0, 1}}},
    [LETTER_O] = {7,
                  8,
                  {{0, 0, 1, 0},
                   {0, 6, 1, 0},
                   {6, 6, 1, 0},
                   {6, 0, 1, 1},
                   {3, 1, 0, 0},
                   {5, 3, 0, 0},
                   {3, 5, 0, 0},
                   {1, 3, 0, 1}}},
};

static void put(buffer *to, const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_add(to, (uint8_t[]){(uint8_t)(numbers[i] >> 8), (uint8_t)numbers[i]}, 2);
}

/* Numbers of 16 bits, the high byte first. */
#define PUT(to, ...) put(to, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))
#define LONG(number) (int)((number) >> 16), (int)((number)&0xffff)
#define TAG(a, b, c, d) (a) << 8 | (b), (c) << 8 | (d)

static void put_outline(buffer *glyf, const point *points, int count)
{
    int contours = 0;
    for (int i = 0; i < count; i++)
        contours += points[i].ends_contour;
    PUT(glyf, contours, 0, 0, EM, EM);
    for (int i = 0; i < count; i++)
        if (points[i].ends_contour)
            PUT(glyf, i);
    PUT(glyf, 0);
    for (int i = 0; i < count; i++)
        buffer_add(glyf, &(uint8_t){!points[i].is_control}, 1);
    for (int i = 0; i < count; i++)
        PUT(glyf, UNIT * (points[i].x - (i ? points[i - 1].x : 0)));
    for (int i = 0; i < count; i++)
        PUT(glyf, UNIT * (points[i].y - (i ? points[i - 1].y : 0)));
}

static void put_characters(buffer *cmap, bool has_curves)
{
    static const int pairs[][2] = {{' ', SPACE},       {'.', STOP},        {'A', LETTER_A},
                                   {'L', LETTER_L},    {'O', LETTER_O},    {0x3002, LETTER_L},
                                   {0x732b, LETTER_A}, {0x1f600, LETTER_A}};
    const int count = PP_COUNT(pairs) - !has_curves;
    PUT(cmap, 0, 1, 3, 10, LONG(12), 12, 0, LONG(16 + 12 * count), LONG(0), LONG(count));
    for (int i = 0; i < PP_COUNT(pairs); i++)
        if (has_curves || pairs[i][1] != LETTER_O)
            PUT(cmap, LONG(pairs[i][0]), LONG(pairs[i][0]), LONG(pairs[i][1]));
}

/* One extension lookup. Its first subtable lists "AL"; its second has classes, of which the one for
 * "AL" must lose. Two scripts name it, and it must count once. */
static void put_gpos(buffer *gpos)
{
    PUT(gpos, 1, 0, 10, 36, 50);
    PUT(gpos, 2, TAG('D', 'F', 'L', 'T'), 14, TAG('l', 'a', 't', 'n'), 14, 4, 0, 0, 0xffff, 1, 0);
    PUT(gpos, 1, TAG('k', 'e', 'r', 'n'), 8, 0, 1, 0);
    PUT(gpos, 1, 4, 9, 0, 2, 10, 18, 1, 2, LONG(16), 1, 2, LONG(32));
    PUT(gpos, 1, 12, 4, 0, 1, 18, 1, 1, LETTER_A, 1, LETTER_L, 2 * UNIT);
    PUT(gpos, 2, 32, 4, 0, 42, 50, 2, 4);
    PUT(gpos, 0, -UNIT, 0, -3 * UNIT, 0, 0, -UNIT, 0);
    PUT(gpos, 2, 1, LETTER_A, LETTER_L, 0, 1, LETTER_L, 1, 1);
    PUT(gpos, 2, 3, STOP, STOP, 1, LETTER_A, LETTER_A, 2, LETTER_L, LETTER_L, 3);
}

buffer make_truetype(bool has_curves, made_kerning kerning)
{
    enum { GPOS, CMAP, GLYF, HEAD, HHEA, HMTX, KERN, LOCA, MAXP, TABLES };
    static const char tags[] = "GPOScmapglyfheadhheahmtxkernlocamaxp";
    buffer tables[TABLES] = {{0}}, file = {0};
    PUT(&tables[HEAD], 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, EM, 0, 0, 0, 0, 0, 0, 0, 0, 0, DESCENT,
        EM, EM, 0, 8, 2, 0, 0);
    PUT(&tables[HHEA], 1, 0, ASCENT, DESCENT, 0, EM, 0, 0, EM, 1, 0, 0, 0, 0, 0, 0, 0, GLYPHS);
    PUT(&tables[MAXP], 1, 0, GLYPHS, 12, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    PUT(&tables[LOCA], 0);
    for (int i = 0; i < GLYPHS; i++) {
        if (glyphs[i].count)
            put_outline(&tables[GLYF], glyphs[i].points, glyphs[i].count);
        PUT(&tables[LOCA], (int)tables[GLYF].length / 2);
        PUT(&tables[HMTX], glyphs[i].advance * UNIT, 0);
    }
    put_characters(&tables[CMAP], has_curves);
    if (kerning == KERNING_GPOS)
        put_gpos(&tables[GPOS]);
    if (kerning != KERNING_NONE)
        PUT(&tables[KERN], 0, 1, 0, 20, 1, 1, 6, 0, 0, LETTER_L, LETTER_A, -UNIT);

    PUT(&file, 1, 0, TABLES, 128, 3, 16);
    for (size_t i = 0, offset = 12 + 16 * TABLES; i < TABLES; offset += tables[i++].length) {
        buffer_add(&file, tags + 4 * i, 4);
        PUT(&file, 0, 0, LONG(offset), LONG(tables[i].length));
    }
    for (int i = 0; i < TABLES; i++) {
        buffer_append(&file, &tables[i]);
        buffer_free(&tables[i]);
    }
    return file;
}

static void *allocate(uint32_t size) { return malloc(size); }

buffer make_png(const uint32_t *colors, int width, int height)
{
    const pp_pixels pixels = {sizeof pixels, PP_ARGB, width,          height,
                              width * 4,     0,       (void *)colors, 0};
    pp_bytes bytes;
    assert_true(codecs_encode_image(&pixels, PP_PNG, allocate, &bytes, &(pp_error){0}));
    buffer file = {0};
    buffer_add(&file, bytes.data, bytes.length);
    free((void *)bytes.data);
    return file;
}
