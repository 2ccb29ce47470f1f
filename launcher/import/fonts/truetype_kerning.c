/* The pairs in a font's GPOS table, or in its older kern table.
 *
 * No library lists them. FreeType does not read GPOS, where most fonts now keep their kerning, and
 * HarfBuzz would have to shape every pair, which is millions for a font of a few alphabets. */
#include "truetype.h"

#include <stdlib.h>

#define TAG(text) ((uint32_t)(text)[0] << 24 | (text)[1] << 16 | (text)[2] << 8 | (text)[3])

enum { MOST_STEPS = 200000000, MOST_LOOKUPS = 1024, PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9 };

typedef struct {
    size_t at;
    uint16_t script;
} lookup;

/* What has been said of a second glyph, in the row in hand. */
typedef struct {
    uint32_t visit; /* the last lookup that had a say, as only its first match counts */
    uint32_t row;   /* plus 1, if `script` is of this row */
    uint16_t script;
} second_glyph;

typedef struct {
    font_writer *font;
    const kerning_source *source;
    pp_bytes table;
    int64_t steps_left;
    lookup lookups[MOST_LOOKUPS];
    int lookup_count;
    second_glyph *seconds;
    uint32_t visit;
    uint16_t first, script;
} reader;

/* All beyond the table is 0, and so is everything once the steps run out, which ends every loop. */
static uint16_t u16(reader *r, size_t at)
{
    const uint8_t *bytes = r->table.data;
    if (--r->steps_left < 0 || at + 2 > r->table.length)
        return 0;
    return (uint16_t)(bytes[at] << 8 | bytes[at + 1]);
}

static uint32_t u32(reader *r, size_t at) { return (uint32_t)u16(r, at) << 16 | u16(r, at + 2); }

/* Of `count` records that are sorted by the number at `at`, the first whose is `key` or more. */
static size_t first_from(reader *r, size_t at, size_t count, size_t size, uint16_t key)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (u16(r, at + middle * size) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Scripts often repeat each other's pairs of digits and punctuation, so one alone has its say. */
static void add(reader *r, uint32_t second, int16_t amount)
{
    if (second >= r->source->glyph_count || !r->source->is_used[second])
        return;
    second_glyph *said = &r->seconds[second];
    if (said->visit == r->visit || (said->row == r->first + 1u && said->script != r->script))
        return;
    *said = (second_glyph){r->visit, r->first + 1u, r->script};
    font_add_kerning(r->font, (uint16_t)second, amount / r->source->shrink);
}

/* ---- GPOS ---- */

/* In a list of ranges, each a first glyph, a last and a value: the one that has `glyph`, or 0. */
static size_t range_with(reader *r, size_t at, uint16_t glyph)
{
    const size_t count = u16(r, at + 2), place = first_from(r, at + 6, count, 6, glyph);
    const size_t range = at + 4 + 6 * place;
    return place < count && u16(r, range) <= glyph ? range : 0;
}

/* The first glyph's place in a coverage table, or -1. */
static int32_t place_in_coverage(reader *r, size_t at)
{
    if (u16(r, at) == 2) {
        const size_t range = range_with(r, at, r->first);
        return range ? u16(r, range + 4) + r->first - u16(r, range) : -1;
    }
    const size_t count = u16(r, at + 2), place = first_from(r, at + 4, count, 2, r->first);
    return place < count && u16(r, at + 4 + 2 * place) == r->first ? (int32_t)place : -1;
}

static size_t class_of_first(reader *r, size_t at)
{
    if (u16(r, at) == 2) {
        const size_t range = range_with(r, at, r->first);
        return range ? u16(r, range + 4) : 0;
    }
    const size_t place = (uint16_t)(r->first - u16(r, at + 2));
    return place < u16(r, at + 4) ? u16(r, at + 6 + 2 * place) : 0;
}

/* A pair's record has two bytes for each bit of its two formats. The first glyph's advance, which
 * is the kerning, is the third bit of the first. */
typedef struct {
    size_t size, advance_at;
    bool has_advance;
} record_form;

static record_form form_of(reader *r, size_t subtable)
{
    enum { PLACEMENTS = 3, ADVANCE = 4 };
    const uint16_t first = u16(r, subtable + 4), second = u16(r, subtable + 6);
    return (record_form){2 * (size_t)(__builtin_popcount(first) + __builtin_popcount(second)),
                         2 * (size_t)__builtin_popcount(first & PLACEMENTS), first & ADVANCE};
}

static int16_t amount_at(reader *r, const record_form *form, size_t record)
{
    return (int16_t)(form->has_advance ? u16(r, record + form->advance_at) : 0);
}

static void add_listed_pairs(reader *r, size_t subtable, size_t place)
{
    const record_form form = form_of(r, subtable);
    if (place >= u16(r, subtable + 8))
        return;
    const size_t set = subtable + u16(r, subtable + 10 + 2 * place);
    for (size_t i = 0, count = u16(r, set); i < count; i++) {
        const size_t pair = set + 2 + i * (2 + form.size);
        add(r, u16(r, pair), amount_at(r, &form, pair + 2));
    }
}

static void add_pairs_of_classes(reader *r, size_t subtable)
{
    const record_form form = form_of(r, subtable);
    const size_t own_class = class_of_first(r, subtable + u16(r, subtable + 8));
    const size_t classes = subtable + u16(r, subtable + 10), class_count = u16(r, subtable + 14);
    if (own_class >= u16(r, subtable + 12))
        return;
    const size_t records = subtable + 16 + own_class * class_count * form.size;
    const bool has_ranges = u16(r, classes) == 2;
    const uint32_t start = u16(r, classes + 2), count = has_ranges ? start : u16(r, classes + 4);
    for (size_t i = 0; i < count; i++) {
        const size_t entry = has_ranges ? classes + 8 + 6 * i : classes + 6 + 2 * i;
        const size_t other_class = u16(r, entry);
        if (other_class >= class_count)
            continue;
        const int16_t amount = amount_at(r, &form, records + other_class * form.size);
        if (amount == 0)
            continue;
        const uint32_t from = has_ranges ? u16(r, entry - 4) : start + (uint32_t)i;
        const uint32_t to = has_ranges ? u16(r, entry - 2) : from;
        for (uint32_t second = from; second <= to; second++, r->steps_left--)
            add(r, second, amount);
    }
}

static void apply_lookup(reader *r, const lookup *which)
{
    r->visit++;
    r->script = which->script;
    const uint16_t type = u16(r, which->at);
    for (size_t i = 0, count = u16(r, which->at + 4); i < count; i++) {
        size_t subtable = which->at + u16(r, which->at + 6 + 2 * i);
        if (type == EXTENSION_LOOKUP && u16(r, subtable + 2) == PAIR_LOOKUP)
            subtable += u32(r, subtable + 4);
        else if (type != PAIR_LOOKUP)
            return;
        const int32_t place = place_in_coverage(r, subtable + u16(r, subtable + 2));
        if (place >= 0 && u16(r, subtable) == 1) {
            add_listed_pairs(r, subtable, (size_t)place);
        } else if (place >= 0) {
            /* Classes speak for every second glyph, so no later subtable is reached. */
            add_pairs_of_classes(r, subtable);
            return;
        }
    }
}

static void note_lookup(reader *r, size_t index, uint16_t script)
{
    const size_t list = u16(r, 8), at = list + u16(r, list + 2 + 2 * index);
    for (int i = 0; i < r->lookup_count; i++, r->steps_left--)
        if (r->lookups[i].at == at)
            return;
    if (index < u16(r, list) && r->lookup_count < MOST_LOOKUPS)
        r->lookups[r->lookup_count++] = (lookup){at, script};
}

/* Those of the "kern" feature, in the script's default language or else its first. */
static void note_lookups_of_script(reader *r, uint16_t number)
{
    const size_t scripts = u16(r, 4), features = u16(r, 6);
    const size_t script = scripts + u16(r, scripts + 6 + 6 * (size_t)number);
    if (!u16(r, script) && !u16(r, script + 2))
        return;
    const size_t language = script + u16(r, u16(r, script) ? script : script + 8);
    for (size_t i = 0; i < u16(r, language + 4); i++) {
        const size_t record = features + 2 + 6 * (size_t)u16(r, language + 6 + 2 * i);
        if (u32(r, record) != TAG("kern"))
            continue;
        const size_t feature = features + u16(r, record + 4);
        for (size_t j = 0; j < u16(r, feature + 2); j++)
            note_lookup(r, u16(r, feature + 4 + 2 * j), number);
    }
}

static void note_lookups(reader *r)
{
    const size_t scripts = u16(r, 4);
    const uint16_t count = scripts ? u16(r, scripts) : 0;
    for (uint16_t i = 0; i < count; i++)
        if (u32(r, scripts + 2 + 6 * (size_t)i) == TAG("latn"))
            note_lookups_of_script(r, i);
    for (uint16_t i = 0; i < count; i++)
        note_lookups_of_script(r, i);
}

/* ---- kern ---- */

static void apply_old_table(reader *r)
{
    enum { PLAIN_HORIZONTAL_LIST = 0x0001, HEAD = 14, PAIR = 6 };
    size_t subtable = 4;
    for (int left = u16(r, 0) == 0 ? u16(r, 2) : 0; left > 0; left--) {
        if (u16(r, subtable + 4) != PLAIN_HORIZONTAL_LIST) {
            subtable += u16(r, subtable + 2);
            continue;
        }
        r->visit++;
        const size_t pairs = subtable + HEAD, count = u16(r, subtable + 6);
        for (size_t i = first_from(r, pairs, count, PAIR, r->first);
             i < count && u16(r, pairs + i * PAIR) == r->first; i++)
            add(r, u16(r, pairs + i * PAIR + 2), (int16_t)u16(r, pairs + i * PAIR + 4));
        /* The stored length has only 16 bits, which long lists overflow. */
        subtable = pairs + count * PAIR;
    }
}

bool truetype_add_kerning(font_writer *font, const kerning_source *source)
{
    reader r = {.font = font, .source = source, .table = source->gpos, .steps_left = MOST_STEPS};
    r.seconds = must_alloc((source->glyph_count + 1) * sizeof *r.seconds);
    note_lookups(&r);
    if (r.lookup_count == 0)
        r.table = source->kern;
    bool fits = true;
    for (uint32_t first = 0; fits && first < source->glyph_count; first++) {
        if (!source->is_used[first])
            continue;
        r.first = (uint16_t)first;
        for (int i = 0; i < r.lookup_count; i++)
            apply_lookup(&r, &r.lookups[i]);
        if (r.lookup_count == 0)
            apply_old_table(&r);
        fits = font_end_kerning_row(font, r.first) && r.steps_left >= 0;
    }
    free(r.seconds);
    return fits;
}
