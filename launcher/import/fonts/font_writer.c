/* A font with a thousand accented letters has hundreds of thousands of kerned pairs, but few rows
 * and columns that differ. Those that are alike are told by a 64-bit hash, and are kept once. */
#include "font_writer.h"

#include <protoplay/fixed.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t hash;
    uint16_t number; /* 0 while the slot is free */
} slot;

typedef struct {
    uint64_t column_hash;
    int32_t amount; /* as the second glyph, in the row in hand */
    uint16_t row, column;
    bool is_in_row, stands_for_column;
} glyph_kerning;

struct font_kerning {
    uint32_t glyph_count, slot_count;
    glyph_kerning *glyphs;
    slot *slots;
    buffer seconds; /* of the row in hand */
    buffer rows;    /* where each ends among the pairs, after a 0 for the start */
    buffer pairs;   /* with glyphs for columns, until the end */
};

void font_start(font_writer *font, uint32_t glyph_count)
{
    font_kerning *k = font->kerning = must_alloc(sizeof *k);
    k->glyph_count = glyph_count;
    k->slot_count = 2 * glyph_count + 1;
    k->glyphs = must_alloc((glyph_count + 1) * sizeof *k->glyphs);
    k->slots = must_alloc(k->slot_count * sizeof *k->slots);
    buffer_add(&k->rows, (uint32_t[]){0, 0}, 2 * sizeof(uint32_t));
}

void font_free(font_writer *font)
{
    font_kerning *k = font->kerning;
    if (k) {
        buffer_free(&k->seconds);
        buffer_free(&k->rows);
        buffer_free(&k->pairs);
        free(k->glyphs);
        free(k->slots);
        free(k);
    }
    buffer_free(&font->shapes);
    buffer_free(&font->characters);
}

void font_add_character(font_writer *font, uint32_t character, uint16_t glyph, uint32_t shape,
                        int32_t advance)
{
    const ppi_font_character added = {character, shape, advance, glyph, glyph};
    buffer_add(&font->characters, &added, sizeof added);
}

void font_add_kerning(font_writer *font, uint16_t second, int32_t amount)
{
    glyph_kerning *glyph = &font->kerning->glyphs[second];
    if (!glyph->is_in_row)
        buffer_add(&font->kerning->seconds, &second, sizeof second);
    glyph->is_in_row = true;
    glyph->amount = pp_clamp(glyph->amount + amount, INT16_MIN, INT16_MAX);
}

/* Sums of these do not depend on the order of the pairs. */
static uint64_t hash_of(uint16_t place, int32_t amount)
{
    uint64_t bits = (uint64_t)place << 32 | (uint32_t)amount;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15u;
    return bits;
}

/* The number that this hash was first given, or else `fresh`. */
static uint16_t number_for(font_kerning *k, uint64_t hash, uint16_t fresh)
{
    uint32_t place = (uint32_t)(hash >> 32) % k->slot_count;
    while (k->slots[place].number && k->slots[place].hash != hash)
        place = (place + 1) % k->slot_count;
    if (!k->slots[place].number)
        k->slots[place] = (slot){hash, fresh};
    return k->slots[place].number;
}

bool font_end_kerning_row(font_writer *font, uint16_t first)
{
    font_kerning *k = font->kerning;
    const uint16_t *seconds = (const uint16_t *)k->seconds.bytes;
    const size_t count = k->seconds.length / sizeof *seconds;
    if (count == 0)
        return true;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        if (k->glyphs[seconds[i]].amount)
            hash += hash_of(seconds[i], k->glyphs[seconds[i]].amount);
    const uint16_t fresh = (uint16_t)(k->rows.length / sizeof(uint32_t) - 1);
    const uint16_t row = k->glyphs[first].row = hash ? number_for(k, hash, fresh) : 0;
    for (size_t i = 0; i < count; i++) {
        glyph_kerning *glyph = &k->glyphs[seconds[i]];
        if (row == fresh && glyph->amount) {
            const ppi_font_pair pair = {seconds[i], (int16_t)glyph->amount};
            buffer_add(&k->pairs, &pair, sizeof pair);
            glyph->column_hash += hash_of(row, glyph->amount);
        }
        glyph->amount = 0;
        glyph->is_in_row = false;
    }
    buffer_set_length(&k->seconds, 0);
    const uint32_t end = (uint32_t)(k->pairs.length / sizeof(ppi_font_pair));
    if (row == fresh)
        buffer_add(&k->rows, &end, sizeof end);
    return end <= FONT_MAX_PAIRS;
}

static void number_columns(font_kerning *k)
{
    memset(k->slots, 0, k->slot_count * sizeof *k->slots);
    uint16_t fresh = 1;
    for (glyph_kerning *glyph = k->glyphs; glyph < k->glyphs + k->glyph_count; glyph++) {
        if (!glyph->column_hash)
            continue;
        glyph->column = number_for(k, glyph->column_hash, fresh);
        glyph->stands_for_column = glyph->column == fresh;
        fresh += glyph->stands_for_column;
    }
}

static int by_column(const void *a, const void *b)
{
    return ((const ppi_font_pair *)a)->column - ((const ppi_font_pair *)b)->column;
}

static void merge_columns(font_kerning *k)
{
    ppi_font_pair *pairs = (ppi_font_pair *)k->pairs.bytes;
    uint32_t *rows = (uint32_t *)k->rows.bytes, read = 0, kept = 0;
    if (!pairs)
        return;
    number_columns(k);
    for (size_t row = 1; row < k->rows.length / sizeof *rows; row++) {
        for (; read < rows[row]; read++) {
            const glyph_kerning *glyph = &k->glyphs[pairs[read].column];
            if (glyph->stands_for_column)
                pairs[kept++] = (ppi_font_pair){glyph->column, pairs[read].amount};
        }
        rows[row] = kept;
        qsort(pairs + rows[row - 1], kept - rows[row - 1], sizeof *pairs, by_column);
    }
    buffer_set_length(&k->pairs, kept * sizeof *pairs);
}

static int by_character(const void *a, const void *b)
{
    return (int)((const ppi_font_character *)a)->character -
           (int)((const ppi_font_character *)b)->character;
}

void font_finish(font_writer *font, buffer *out)
{
    font_kerning *k = font->kerning;
    merge_columns(k);
    ppi_font_head *head = &font->head;
    ppi_font_character *characters = (ppi_font_character *)font->characters.bytes;
    memcpy(head->magic, PPI_FONT_MAGIC, sizeof head->magic);
    head->character_count = (uint32_t)(font->characters.length / sizeof *characters);
    head->row_count = (uint32_t)(k->rows.length / sizeof(uint32_t) - 1);
    head->pair_count = (uint32_t)(k->pairs.length / sizeof(ppi_font_pair));
    head->shapes_length = (uint32_t)font->shapes.length;
    for (uint32_t i = 0; i < head->character_count; i++) {
        characters[i].row = k->glyphs[characters[i].row].row;
        characters[i].column = k->glyphs[characters[i].column].column;
    }
    if (characters)
        qsort(characters, head->character_count, sizeof *characters, by_character);
    buffer_add(out, head, sizeof *head);
    buffer_append(out, &font->characters);
    buffer_append(out, &k->rows);
    buffer_append(out, &k->pairs);
    buffer_append(out, &font->shapes);
}
