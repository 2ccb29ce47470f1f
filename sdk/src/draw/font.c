/* Turns the pictures of font_art.c into columns of bits, each when it is first needed. */
#include "font.h"

#include <protoplay/format.h>

#include <string.h>

enum { CAPITAL_TOP = 2, SMALL_TOP = 4, BOX = 0xfffd, DOTLESS_I = 0x131, CEDILLA = 0xb8 };
enum { EN_DASH = 0x2013, FIRST_ARROW = 0x2190, ARROWS = 4, MINUS = 0x2212 };
enum { DELTA = 0x3b4, OMEGA = 0x3c9, GREEK_LETTERS = 2 };

/* Each list of accented letters goes with the plain letters below it. */
static const struct {
    uint16_t mark;
    const char *accented, *plain;
} accents[] = {
    {0x300, "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
    {0x301, "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeiouy"},
    {0x302, "ÂÊÎÔÛâêîôû", "AEIOUaeiou"},
    {0x303, "ÃÑÕãñõ", "ANOano"},
    {0x308, "ÄËÏÖÜäëïöüÿ", "AEIOUaeiouy"},
    {0x30a, "Åå", "Aa"},
    {CEDILLA, "Çç", "Cc"},
};

/* The place of a character in a string, or -1. */
static int place_in(const char *characters, uint32_t character)
{
    for (int place = 0; *characters; place++)
        if (pp_utf8_next(&characters) == character)
            return place;
    return -1;
}

static bool read_picture(ppi_glyph *glyph, uint32_t character)
{
    for (const ppi_font_strip *strip = ppi_font_strips; strip->characters; strip++) {
        int place = place_in(strip->characters, character), start = 0;
        if (place < 0)
            continue;
        for (; place > 0; start++)
            place -= strip->rows[0][start] == ' ';
        const int width = (int)strcspn(strip->rows[0] + start, " ");
        *glyph = (ppi_glyph){.advance = (uint16_t)(width + 1)};
        for (int y = 0; y < PP_COUNT(strip->rows) && strip->rows[y]; y++)
            for (int x = 0; x < width; x++)
                glyph->columns[x] |= (strip->rows[y][start + x] == '#') << (CAPITAL_TOP + y);
        return true;
    }
    return false;
}

static uint32_t rows_in_use(const ppi_glyph *glyph)
{
    uint32_t rows = 0;
    for (int x = 0; x < glyph->advance; x++)
        rows |= glyph->columns[x];
    return rows;
}

/* Makes a capital one row lower, by leaving out the first row that the next repeats. */
static void lower_capital(ppi_glyph *glyph)
{
    uint32_t differences = 0, above = (1u << CAPITAL_TOP) - 1;
    for (int x = 0; x < glyph->advance; x++)
        differences |= glyph->columns[x] ^ glyph->columns[x] >> 1;
    while (differences & (above + 1))
        above = above * 2 + 1;
    for (int x = 0; x < glyph->advance; x++)
        glyph->columns[x] = (glyph->columns[x] & above) << 1 | (glyph->columns[x] & ~above);
}

/* A mark is written in a capital's top rows, and is moved to leave a blank row above the letter. */
static void add_mark(ppi_glyph *letter, const ppi_glyph *mark, bool is_above)
{
    const bool capital = rows_in_use(letter) & ((1u << SMALL_TOP) - 1);
    const bool tall = rows_in_use(mark) >> (CAPITAL_TOP + 1);
    if (is_above && capital && tall)
        lower_capital(letter);
    const int lift = !is_above ? 0 : capital ? 2 : tall;
    const int left = (letter->advance - mark->advance + 1) / 2;
    for (int x = 0; x < mark->advance - 1; x++)
        letter->columns[left + x] |= mark->columns[x] >> lift;
}

static bool compose(ppi_glyph *glyph, uint32_t character)
{
    for (int i = 0; i < PP_COUNT(accents); i++) {
        const int place = place_in(accents[i].accented, character);
        if (place < 0)
            continue;
        const char plain = accents[i].plain[place];
        ppi_glyph mark;
        if (!read_picture(glyph, plain == 'i' ? DOTLESS_I : (uint32_t)plain) ||
            !read_picture(&mark, accents[i].mark))
            return false;
        add_mark(glyph, &mark, accents[i].mark != CEDILLA);
        return true;
    }
    return false;
}

/* Those of Unicode's "default ignorable" characters that turn up in saved and pasted text. */
static bool is_invisible(uint32_t character)
{
    static const struct {
        uint16_t first, last;
    } ranges[] = {
        {0x00ad, 0x00ad}, /* soft hyphen */
        {0x034f, 0x034f}, /* grapheme joiner */
        {0x061c, 0x061c}, /* Arabic letter mark */
        {0x200b, 0x200f}, /* zero-width space and joiners, and marks of direction */
        {0x202a, 0x202e}, /* changes of direction */
        {0x2060, 0x206f}, /* word joiner, invisible operators, and isolates */
        {0xfe00, 0xfe0f}, /* variation selectors */
        {0xfeff, 0xfeff}, /* byte-order mark */
    };
    for (int i = 0; i < PP_COUNT(ranges) && character >= ranges[i].first; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

const ppi_glyph *ppi_glyph_of(uint32_t character)
{
    static ppi_glyph cache[256 + ARROWS + GREEK_LETTERS];
    if (character < 0x80 && cache[character].advance)
        return &cache[character];
    uint32_t slot = character;
    if (is_invisible(character))
        slot = character = '\r';
    else if (character >= FIRST_ARROW && character < FIRST_ARROW + ARROWS)
        slot = 256 + character - FIRST_ARROW;
    else if (character == DELTA || character == OMEGA) /* an L-system's angle and axiom */
        slot = 256 + ARROWS + (character == OMEGA);
    else if (character == MINUS || character == EN_DASH) /* pasted from a web page */
        slot = character = '-';
    else if (character > 255)
        slot = character = 0;
    ppi_glyph *glyph = &cache[slot];
    if (glyph->advance || character == '\r')
        return glyph;
    if (character == '\t')
        glyph->advance = PPI_MAX_GLYPH_WIDTH + 1;
    else if (!read_picture(glyph, character) && !compose(glyph, character))
        read_picture(glyph, BOX);
    return glyph;
}
