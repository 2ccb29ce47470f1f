/* A font's file, its sizes, and the glyphs that have been made from it. */
#include "font_face.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SIZE = 16,
    SIZE_BUCKETS = 64,
    GLYPH_BUCKETS = 1024,
    LEAST_STORE = 256 << 10,
    AMPLE_STORE = 2 << 20,
    MOST_ADVANCE = 1 << 16,
    MOST_GLYPH_PIXELS = 4 * PP_MAX_FONT_SIZE * PP_MAX_FONT_SIZE
};

struct ppi_face {
    const ppi_font_head *head;
    const ppi_font_character *characters;
    const uint32_t *rows;
    const ppi_font_pair *pairs;
    const uint8_t *shapes;
    pp_font *sizes[SIZE_BUCKETS];

    /* Glyphs of all sizes fill one store, which starts afresh when it is full. So a title that
     * swells through hundreds of sizes takes no more memory than one that stands still. */
    ppi_sized_glyph *glyphs[GLYPH_BUCKETS];
    uint8_t *store;
    size_t capacity, used;
    ppi_sized_glyph unstored;

    uint32_t file[];
};

/* ---- The file ---- */

static bool has_sound_head(const ppi_font_head *head, size_t length)
{
    const uint64_t expected = sizeof *head +
                              (uint64_t)head->character_count * sizeof(ppi_font_character) +
                              ((uint64_t)head->row_count + 1) * sizeof(uint32_t) +
                              (uint64_t)head->pair_count * sizeof(ppi_font_pair);
    return memcmp(head->magic, PPI_FONT_MAGIC, sizeof head->magic) == 0 &&
           head->kind <= PPI_FONT_COLORS && head->em > 0 && head->line_height > 0 &&
           expected + head->shapes_length == length;
}

ppi_face *ppi_face_read(const void *bytes, size_t length, pp_error *error)
{
    ppi_font_head head = {0};
    if (length >= sizeof head)
        memcpy(&head, bytes, sizeof head);
    if (!has_sound_head(&head, length)) {
        pp_fail(error, "it is no font that a game can use; use a TTF, an OTF or a BMFont's .fnt");
        return NULL;
    }
    ppi_face *face = calloc(1, sizeof *face + length);
    if (!face) {
        pp_fail(error, "there is not enough memory to load it");
        return NULL;
    }
    face->head = memcpy(face->file, bytes, length);
    face->characters = (const ppi_font_character *)(face->head + 1);
    face->rows = (const uint32_t *)(face->characters + head.character_count);
    face->pairs = (const ppi_font_pair *)(face->rows + head.row_count + 1);
    face->shapes = (const uint8_t *)(face->pairs + head.pair_count);
    return face;
}

void ppi_face_free(ppi_face *face)
{
    if (!face)
        return;
    for (int i = 0; i < SIZE_BUCKETS; i++) {
        for (pp_font *font = face->sizes[i], *next; font; font = next) {
            next = font->next;
            free(font);
        }
    }
    free(face->store);
    free(face);
}

static const ppi_font_character *find_character(const ppi_face *face, uint32_t character)
{
    for (uint32_t low = 0, high = face->head->character_count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (face->characters[middle].character == character)
            return &face->characters[middle];
        if (face->characters[middle].character < character)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

int ppi_font_kerning(const pp_font *font, uint32_t row, int32_t units, uint32_t column)
{
    const ppi_face *face = font->face;
    if (row >= face->head->row_count || face->rows[row + 1] > face->head->pair_count)
        return 0;
    for (uint32_t low = face->rows[row], high = face->rows[row + 1]; low < high;) {
        const ppi_font_pair *pair = &face->pairs[(low + high) / 2];
        /* Rounding the sum, and not each part, keeps a pair within half a pixel of its design. */
        if (pair->column == column)
            return ppi_font_whole(font, units + pair->amount) - ppi_font_whole(font, units);
        if (pair->column < column)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return 0;
}

/* ---- Sizes ---- */

static int own_size(const ppi_font_head *head)
{
    if (head->kind != PPI_FONT_OUTLINES)
        return head->em;
    return head->pixel > 0 ? (head->em + head->pixel / 2) / head->pixel : USUAL_SIZE;
}

const pp_font *ppi_face_at_size(ppi_face *face, int size)
{
    const ppi_font_head *head = face->head;
    /* No sane file comes near the second bound, which keeps every coordinate in 32 bits. */
    const int most = pp_min(PP_MAX_FONT_SIZE, head->em * 128);
    size = pp_clamp(size > 0 ? size : own_size(head), 1, most);
    pp_font **bucket = &face->sizes[size % SIZE_BUCKETS];
    for (const pp_font *font = *bucket; font; font = font->next)
        if (font->size == size)
            return font;
    pp_font *font = malloc(sizeof *font);
    if (!font)
        return NULL;
    *font = (pp_font){.calls = &ppi_calls_of_fonts, .face = face, .size = size, .next = *bucket};
    font->factor = (((int64_t)size << 24) + head->em / 2) / head->em;
    font->ascent = ppi_font_whole(font, head->ascent);
    font->line_height = pp_max(ppi_font_whole(font, head->line_height), 1);
    /* Below its own size, a pixel font would lose whole strokes if it were held to the grid. */
    font->is_smooth = head->kind == PPI_FONT_OUTLINES && ppi_font_fine(font, head->pixel) < 240;
    return *bucket = font;
}

/* ---- Glyphs ---- */

/* Where a glyph's pixels come from. */
typedef struct {
    ppi_outline outline; /* if it has a font */
    ppi_picture picture;
    uint8_t built_in[PP_LINE_HEIGHT * PPI_MAX_GLYPH_WIDTH];
} origin;

/* It is magnified by as many whole times as bring its capitals nearest the font's. */
static void take_built_in(const pp_font *font, uint32_t character, origin *from,
                          ppi_sized_glyph *glyph)
{
    const ppi_glyph *plain = ppi_glyph_of(character);
    const ppi_font_head *head = font->face->head;
    const int capital = head->capital_height > 0 ? head->capital_height : head->em * 2 / 3;
    const int times = pp_clamp((ppi_font_whole(font, capital) + 2) / PPI_CAPITAL_HEIGHT, 1,
                               PP_MAX_FONT_SIZE / PPI_CAPITAL_HEIGHT);
    const int width = pp_max(plain->advance - 1, 0);
    for (int y = 0; y < PP_LINE_HEIGHT; y++)
        for (int x = 0; x < width; x++)
            from->built_in[y * width + x] = (plain->columns[x] >> y & 1) * 255;
    from->picture =
        (ppi_picture){{0, PPI_BASELINE, (uint16_t)width, PP_LINE_HEIGHT}, from->built_in, times, 1};
    glyph->advance = plain->advance * times;
    glyph->is_box = plain->is_box;
}

static void take_own(const pp_font *font, const ppi_font_character *own, origin *from,
                     ppi_sized_glyph *glyph)
{
    const ppi_face *face = font->face;
    const ppi_font_head *head = face->head;
    glyph->units = pp_clamp(own->advance, 0, INT16_MAX);
    glyph->advance = pp_min(ppi_font_whole(font, glyph->units), MOST_ADVANCE);
    glyph->row = own->row;
    glyph->column = own->column;
    if (own->shape >= head->shapes_length)
        return;
    const uint8_t *shape = face->shapes + own->shape;
    const uint32_t left = head->shapes_length - own->shape;
    if (head->kind == PPI_FONT_OUTLINES) {
        from->outline = (ppi_outline){font, head, shape, shape + left};
    } else if (left >= sizeof(ppi_font_picture)) {
        ppi_font_picture box;
        memcpy(&box, shape, sizeof box);
        glyph->depth = head->kind == PPI_FONT_COLORS ? 4 : 1;
        if ((uint64_t)box.width * box.height * glyph->depth <= left - sizeof box)
            from->picture = (ppi_picture){box, shape + sizeof box, font->size, head->em};
    }
}

static void describe(const pp_font *font, uint32_t character, origin *from, ppi_sized_glyph *glyph)
{
    enum { NO_BREAK_SPACE = 0xa0, WIDE_SPACE = 0x3000, TAB_SPACES = 3 };
    if (ppi_is_ignorable(character))
        return;
    const ppi_font_character *own = character >= ' ' ? find_character(font->face, character) : NULL;
    const bool is_space = character == '\t' || character == NO_BREAK_SPACE;
    if (!own && is_space)
        own = find_character(font->face, ' ');
    if (own)
        take_own(font, own, from, glyph);
    else if (character == WIDE_SPACE)
        glyph->advance = font->size;
    else
        take_built_in(font, character, from, glyph);
    if (own && character == '\t')
        glyph->advance *= TAB_SPACES;

    if (from->outline.font)
        ppi_outline_place(&from->outline, glyph);
    else if (from->picture.pixels)
        ppi_picture_place(&from->picture, font->ascent, glyph);
    if (glyph->height == 0 || (int64_t)glyph->width * glyph->height > MOST_GLYPH_PIXELS)
        glyph->width = glyph->height = 0;
}

/* For a thousand glyphs of this size, or fewer if they are large. It goes by the largest glyph and
 * not by how many there have been, so that `check` never takes its growth for a leak. */
static size_t store_for(size_t glyph_size)
{
    size_t capacity = LEAST_STORE;
    while (capacity / (capacity < AMPLE_STORE ? 1024 : 8) < glyph_size &&
           capacity < 16 * AMPLE_STORE)
        capacity *= 2;
    return capacity < glyph_size ? glyph_size : capacity;
}

/* Zeroed room in the store, or NULL. All other glyphs may be gone afterwards. */
static void *take_room(ppi_face *face, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    const size_t capacity = store_for(size);
    uint8_t *larger = capacity > face->capacity ? malloc(capacity) : NULL;
    if (larger) {
        free(face->store);
        face->store = larger;
        face->capacity = capacity;
    }
    if (larger || size > face->capacity - face->used) {
        memset(face->glyphs, 0, sizeof face->glyphs);
        face->used = 0;
    }
    if (size > face->capacity)
        return NULL;
    face->used += size;
    return memset(face->store + face->used - size, 0, size);
}

static ppi_sized_glyph *make_glyph(const pp_font *font, uint32_t character, bool bold,
                                   bool wants_pixels)
{
    origin from = {0};
    ppi_sized_glyph plain = {.depth = 1};
    describe(font, character, &from, &plain);
    ppi_sized_glyph made = plain;
    made.advance += bold && plain.advance;
    made.width += bold && plain.width;
    const size_t bytes = wants_pixels ? (size_t)made.width * made.height * made.depth : 0;
    ppi_sized_glyph *glyph = take_room(font->face, sizeof made + bytes);
    if (!glyph) {
        font->face->unstored = made;
        return &font->face->unstored;
    }
    *glyph = made;
    if (bytes == 0)
        return glyph;
    glyph->pixels = plain.pixels = (uint8_t *)(glyph + 1);
    if (from.outline.font)
        ppi_outline_paint(&from.outline, &plain, made.width);
    else
        ppi_picture_paint(&from.picture, font->ascent, &plain, made.width);
    if (bold)
        ppi_embolden(glyph);
    return glyph;
}

const ppi_sized_glyph *ppi_font_glyph(const pp_font *font, uint32_t character, bool bold,
                                      bool wants_pixels)
{
    ppi_face *face = font->face;
    const uint32_t key = (uint32_t)(font->size - 1) << 21 | character;
    /* Bold and plain never share a bucket, so the key need not tell them apart. */
    ppi_sized_glyph **bucket =
        &face->glyphs[((character + (uint32_t)font->size * 97) * 2 + bold) % GLYPH_BUCKETS];
    for (const ppi_sized_glyph *glyph = *bucket; glyph; glyph = glyph->next)
        if (glyph->key == key && (glyph->pixels || !wants_pixels || glyph->width == 0))
            return glyph;
    ppi_sized_glyph *glyph = make_glyph(font, character, bold, wants_pixels);
    if (glyph != &face->unstored) {
        glyph->key = key;
        glyph->next = *bucket;
        *bucket = glyph;
    }
    return glyph;
}
