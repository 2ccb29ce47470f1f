/* A colour is keyed and premultiplied when it is first met. Most images have few, so that on the
 * GP2X a pixel costs a handful of instructions, and all later work starts from its index. */
#include "survey.h"

enum { MIN_SOLID_RUN = 8 /* among translucent pixels, fewer opaque ones are not worth a run */ };

PPI_INLINE uint32_t from_straight(pp_color color, pp_color key)
{
    return key && ((color ^ key) & 0xffffff) == 0 ? 0 : ppi_premultiply(color);
}

static uint32_t from_premultiplied(uint32_t color, pp_color key)
{
    const int32_t alpha = (int32_t)(color >> 24);
    if (key && color == ppi_premultiply(pp_with_alpha(key, alpha)))
        return 0;
    if (alpha == 255)
        return color;
    /* A channel above alpha would overflow into its neighbour when blended. */
    return PPI_PACK_COLOR(pp_min(color >> 16 & 255, alpha), pp_min(color >> 8 & 255, alpha),
                          pp_min(color & 255, alpha), alpha);
}

PPI_INLINE uint32_t value_at(const void *row, int x, pp_pixel_format format)
{
    if (format == PP_INDEX8 || format == PP_INDEX4)
        return ppi_index_at(row, x, format == PP_INDEX4);
    return format == PP_RGB565 ? ((const uint16_t *)row)[x] : ((const uint32_t *)row)[x];
}

PPI_INLINE uint32_t color_of(const pp_pixels *pixels, pp_pixel_format format, uint32_t value,
                             pp_color key)
{
    if (format == PP_ARGB)
        return from_straight(value, key);
    if (format == PP_PREMULTIPLIED)
        return from_premultiplied(value, key);
    if (format == PP_RGB565)
        return key && value == ppi_to_565(key) ? 0 : ppi_from_565(value);
    const bool listed = pixels->palette && (int)value < pixels->palette_size;
    return from_straight(listed ? pixels->palette[value] : 0xff000000, key);
}

static const void *source_row(const ppi_survey *facts, int y)
{
    return (uint8_t *)facts->pixels->data + (ptrdiff_t)(facts->part.y + y) * facts->pixels->pitch;
}

/* ---- Indices ---- */

PPI_INLINE uint32_t slot_of(uint32_t value) { return value * 0x9e3779b1u >> 22; }

/* The value's place in the palette, which its colour joins if it is new; -1 if there is no room. */
__attribute__((noinline)) static int learn(ppi_survey *facts, uint32_t value)
{
    const uint32_t color = color_of(facts->pixels, facts->pixels->format, value, facts->key);
    uint32_t slot = slot_of(color);
    while (facts->slots[slot] && facts->palette[facts->slots[slot] - 1] != color)
        slot = (slot + 1) % PPI_SURVEY_SLOTS;
    if (!facts->slots[slot]) {
        if (facts->color_count == PPI_MAX_COLORS)
            return -1;
        facts->palette[facts->color_count++] = color;
        facts->slots[slot] = (uint16_t)facts->color_count;
    }
    facts->known[slot_of(value)] = (struct ppi_known){value, facts->slots[slot] - 1u};
    return facts->slots[slot] - 1;
}

PPI_INLINE bool index_row_as(ppi_survey *facts, int y, pp_pixel_format format, bool nibbles)
{
    const void *from = source_row(facts, y);
    const int left = facts->part.x, width = facts->part.width;
    uint8_t *to = facts->indices + (size_t)y * ppi_index_pitch(facts);
    uint32_t last = ~value_at(from, left, format);
    int index = 0;
#pragma GCC unroll 4
    for (int x = 0; x < width; x++) {
        const uint32_t value = value_at(from, left + x, format);
        if (value != last) {
            const struct ppi_known *known = &facts->known[slot_of(value)];
            last = value;
            if (known->value == value)
                index = (int)known->index;
            else if ((index = learn(facts, value)) < 0)
                return false;
        }
        if (nibbles)
            to[x / 2] = (uint8_t)(x & 1 ? to[x / 2] | index : index << 4);
        else
            to[x] = (uint8_t)index;
    }
    return true;
}

static bool index_row(ppi_survey *facts, int y)
{
    switch (facts->pixels->format) {
    case PP_INDEX4: return index_row_as(facts, y, PP_INDEX4, facts->nibbles);
    case PP_INDEX8: return index_row_as(facts, y, PP_INDEX8, false);
    case PP_RGB565: return index_row_as(facts, y, PP_RGB565, false);
    default: return index_row_as(facts, y, PP_ARGB, false);
    }
}

/* ---- Rows and runs ---- */

PPI_INLINE void convert_row(ppi_survey *facts, int y, pp_pixel_format format)
{
    const void *from = source_row(facts, y);
    const int left = facts->part.x, width = facts->part.width;
    const pp_color key = facts->key;
    for (int x = 0; x < width; x++)
        facts->row[x] = color_of(NULL, format, value_at(from, left + x, format), key);
}

PPI_INLINE void look_up_row(ppi_survey *facts, int y, bool nibbles)
{
    const uint8_t *indices = facts->indices + (size_t)y * ppi_index_pitch(facts);
    const uint32_t *palette = facts->palette;
    const int width = facts->part.width;
#pragma GCC unroll 8
    for (int x = 0; x < width; x++)
        facts->row[x] = palette[ppi_index_at(indices, x, nibbles)];
}

void ppi_survey_read_row(ppi_survey *facts, int y)
{
    if (facts->nibbles)
        look_up_row(facts, y, true);
    else if (facts->color_count)
        look_up_row(facts, y, false);
    else if (facts->pixels->format == PP_ARGB)
        convert_row(facts, y, PP_ARGB);
    else if (facts->pixels->format == PP_RGB565)
        convert_row(facts, y, PP_RGB565);
    else
        convert_row(facts, y, PP_PREMULTIPLIED);
}

/* The zero after the row stops this. */
static int end_of_opaque(const uint32_t *row, int x)
{
    while (row[x] >= 0xff000000)
        x++;
    return x;
}

bool ppi_survey_find_run(const ppi_survey *facts, ppi_pixel_run *run)
{
    const uint32_t *row = facts->row;
    const int width = facts->part.width;
    int x = run->start + run->count;
    while (x < width && !row[x])
        x++;
    int end = end_of_opaque(row, x);
    const bool soft = end - x < MIN_SOLID_RUN && row[end];
    while (soft && row[end]) {
        const int solid_end = end_of_opaque(row, end);
        if (solid_end - end >= MIN_SOLID_RUN)
            break;
        end = pp_max(solid_end, end + 1);
    }
    *run = (ppi_pixel_run){run->y, (uint16_t)x, (uint16_t)(end - x), soft};
    return x < end;
}

static void count_runs(ppi_survey *facts)
{
    facts->opaque = true;
    for (int y = 0; y < facts->part.height; y++) {
        ppi_survey_read_row(facts, y);
        bool covered = false;
        for (ppi_pixel_run run = {0}; ppi_survey_find_run(facts, &run);) {
            facts->run_count++;
            facts->soft |= run.soft;
            covered = !run.soft && run.count == facts->part.width;
        }
        facts->opaque &= covered;
    }
}

void ppi_take_survey(ppi_survey *facts)
{
    /* Zero's own slot would otherwise claim to know it. */
    facts->known[slot_of(0)].value = 1;
    for (int y = 0; y < facts->part.height; y++) {
        if (!index_row(facts, y)) {
            facts->color_count = 0;
            break;
        }
    }
    facts->opaque = facts->color_count > 0;
    for (int i = 0; i < facts->color_count; i++)
        facts->opaque &= facts->palette[i] >= 0xff000000;
    if (!facts->opaque)
        count_runs(facts);
}
