/* Prepares an image: one pass learns its colours and runs, and a second fills in the forms that
 * suit it, all in one block of memory. */
#include "prepared.h"
#include "spans.h"

#include <protoplay/format.h>

#include <stdlib.h>

enum {
    MAX_COLORS = 256,
    SLOTS = 1024,
    MIN_SOLID_RUN = 8,     /* among translucent pixels, fewer opaque ones are not worth a run */
    MIN_PAIRED_WIDTH = 17, /* of a 4-bit image that gets a table of pairs */
    MIN_SHIFTED_WIDTH = 8, /* of an image that is kept at both alignments, */
    MAX_SHIFTED_AREA = 1 << 19, /* unless that would take too much memory */
    MAX_SMALL_AREA = 128 * 128  /* of an image that keeps its full colours beside a palette */
};

typedef struct {
    const pp_pixels *pixels;
    pp_rect part;
    pp_color key;
    uint32_t source_palette[MAX_COLORS]; /* keyed and premultiplied */

    int color_count; /* MAX_COLORS + 1 if there are more */
    uint32_t palette[MAX_COLORS];
    uint16_t slots[SLOTS]; /* a hash table of indices, plus one */
    size_t run_count;
    bool soft, opaque;
    uint32_t row[]; /* premultiplied */
} survey;

static bool is_indexed(const pp_pixels *pixels)
{
    return pixels->format == PP_INDEX8 || pixels->format == PP_INDEX4;
}

static uint32_t from_straight(pp_color color, pp_color key)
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
    return PP_RGBA(pp_min(color >> 16 & 255, alpha), pp_min(color >> 8 & 255, alpha),
                   pp_min(color & 255, alpha), alpha);
}

static void read_row(survey *facts, int y)
{
    const pp_pixels *pixels = facts->pixels;
    const void *from = (uint8_t *)pixels->data + (ptrdiff_t)(facts->part.y + y) * pixels->pitch;
    const int left = facts->part.x, width = facts->part.width;
    const pp_color key = facts->key;
    uint32_t *to = facts->row;
    if (is_indexed(pixels)) {
        const bool nibbles = pixels->format == PP_INDEX4;
        for (int x = 0; x < width; x++)
            to[x] = facts->source_palette[ppi_index_at(from, left + x, nibbles)];
    } else if (pixels->format == PP_RGB565) {
        const uint32_t key565 = key ? ppi_to_565(key) : UINT32_MAX;
        for (int x = 0; x < width; x++) {
            const uint32_t pixel = ((const uint16_t *)from)[left + x];
            to[x] = pixel == key565 ? 0 : ppi_from_565(pixel);
        }
    } else if (pixels->format == PP_ARGB) {
        for (int x = 0; x < width; x++)
            to[x] = from_straight(((const uint32_t *)from)[left + x], key);
    } else {
        for (int x = 0; x < width; x++)
            to[x] = from_premultiplied(((const uint32_t *)from)[left + x], key);
    }
}

/* The colour's place in the palette, which it joins if it is new and there is room. */
static int index_of(survey *facts, uint32_t color)
{
    uint32_t slot = color * 0x9e3779b1u >> 22;
    for (; facts->slots[slot]; slot = (slot + 1) % SLOTS)
        if (facts->palette[facts->slots[slot] - 1] == color)
            return facts->slots[slot] - 1;
    if (facts->color_count < MAX_COLORS) {
        facts->palette[facts->color_count] = color;
        facts->slots[slot] = (uint16_t)(facts->color_count + 1);
    }
    return facts->color_count++;
}

static int end_of_opaque(const uint32_t *row, int x, int width)
{
    while (x < width && row[x] >= 0xff000000)
        x++;
    return x;
}

/* Moves on to the next run of the row, or returns false. */
static bool find_run(const uint32_t *row, int width, ppi_run *run)
{
    int x = run->start + run->count;
    while (x < width && !row[x])
        x++;
    int end = end_of_opaque(row, x, width);
    const bool soft = end - x < MIN_SOLID_RUN && end < width && row[end];
    while (soft && end < width && row[end]) {
        const int solid_end = end_of_opaque(row, end, width);
        if (solid_end - end >= MIN_SOLID_RUN)
            break;
        end = pp_max(solid_end, end + 1);
    }
    *run = (ppi_run){run->y, (uint16_t)x, (uint16_t)(end - x), soft};
    return x < end;
}

static void take_survey(survey *facts)
{
    const pp_pixels *pixels = facts->pixels;
    const int width = facts->part.width;
    for (int i = 0; is_indexed(pixels) && i < (pixels->format == PP_INDEX4 ? 16 : 256); i++) {
        const bool listed = pixels->palette && i < pixels->palette_size;
        facts->source_palette[i] =
            from_straight(listed ? pixels->palette[i] : 0xff000000, facts->key);
    }
    facts->opaque = true;
    for (int y = 0; y < facts->part.height; y++) {
        read_row(facts, y);
        for (int x = 0; x < width && facts->color_count <= MAX_COLORS; x++)
            if (x == 0 || facts->row[x] != facts->row[x - 1])
                index_of(facts, facts->row[x]);
        bool covered = false;
        for (ppi_run run = {0}; find_run(facts->row, width, &run);) {
            facts->run_count++;
            facts->soft |= run.soft;
            covered = !run.soft && run.count == width;
        }
        facts->opaque &= covered;
    }
}

/* Where each part of an image starts in its block; 0 for one that it does not have. */
typedef struct {
    uint64_t first_run, runs, colors, rgb565, shifted565, indices, palette, palette565, pairs;
    uint64_t size;
    int pitch565, index_pitch;
} block_plan;

static uint64_t reserve(block_plan *plan, bool wanted, uint64_t bytes)
{
    const uint64_t start = plan->size;
    plan->size += wanted ? (bytes + 3) / 4 * 4 : 0;
    return wanted ? start : 0;
}

static block_plan plan_block(const survey *facts)
{
    const int width = facts->part.width;
    const uint64_t height = (uint64_t)facts->part.height, area = height * width;
    const bool nibbles = facts->pixels->format == PP_INDEX4, direct = !is_indexed(facts->pixels);
    const bool indices = facts->color_count <= MAX_COLORS;
    const bool rgb565 = direct && !(indices && facts->soft);
    const bool colors = indices ? direct && area <= MAX_SMALL_AREA
                                : !(facts->pixels->format == PP_RGB565 && facts->opaque);
    const bool shifted = rgb565 && width >= MIN_SHIFTED_WIDTH && area <= MAX_SHIFTED_AREA;

    block_plan plan = {.size = sizeof(pp_image),
                       .pitch565 = (width + 1) / 2 * 4,
                       .index_pitch = nibbles ? (width + 1) / 2 : width};
    plan.first_run = reserve(&plan, !facts->opaque, (height + 1) * 4);
    plan.runs = reserve(&plan, !facts->opaque, (uint64_t)facts->run_count * sizeof(ppi_run));
    plan.colors = reserve(&plan, colors, area * 4);
    plan.rgb565 = reserve(&plan, rgb565, height * plan.pitch565);
    plan.shifted565 = reserve(&plan, shifted, height * plan.pitch565 + 2) + (shifted ? 2 : 0);
    plan.indices = reserve(&plan, indices, height * plan.index_pitch);
    plan.palette = reserve(&plan, indices, (uint64_t)facts->color_count * 4);
    plan.palette565 = reserve(&plan, indices, (uint64_t)facts->color_count * 4);
    plan.pairs = reserve(&plan, nibbles && width >= MIN_PAIRED_WIDTH, 256 * 4);
    return plan;
}

static void *part_of(pp_image *image, uint64_t start, size_t offset)
{
    return start ? (uint8_t *)image + start + offset : NULL;
}

static void store_indices(survey *facts, uint8_t *to, bool nibbles)
{
    int index = 0;
    for (int x = 0; x < facts->part.width; x++) {
        if (facts->row[x] != facts->palette[index])
            index = index_of(facts, facts->row[x]);
        if (nibbles)
            to[x / 2] = (uint8_t)(x & 1 ? to[x / 2] | index : index << 4);
        else
            to[x] = (uint8_t)index;
    }
}

static void store_row(survey *facts, pp_image *image, const block_plan *plan, size_t y)
{
    const int width = image->width;
    if (plan->colors)
        ppi_copy_span_32(part_of(image, plan->colors, y * width * 4), facts->row, width);
    uint16_t *rgb565 = part_of(image, plan->rgb565, y * plan->pitch565);
    for (int x = 0; rgb565 && x < width; x++)
        rgb565[x] = (uint16_t)ppi_to_565(facts->row[x]);
    if (plan->shifted565)
        ppi_copy_span_565(part_of(image, plan->shifted565, y * plan->pitch565), rgb565, width);
    if (plan->indices)
        store_indices(facts, part_of(image, plan->indices, y * plan->index_pitch), image->nibbles);
    if (plan->runs) {
        uint32_t *first_run = part_of(image, plan->first_run, 0);
        ppi_run *runs = part_of(image, plan->runs, 0);
        first_run[0] = 0;
        first_run[y + 1] = first_run[y];
        for (ppi_run run = {.y = (uint16_t)y}; find_run(facts->row, width, &run);)
            runs[first_run[y + 1]++] = run;
    }
}

void ppi_make_pairs(uint32_t pairs[256], const uint32_t *palette565, int count)
{
    for (int left = 0; left < count; left++)
        for (int right = 0; right < count; right++)
            pairs[left << 4 | right] = palette565[left] | palette565[right] << 16;
}

static pp_image *build(survey *facts)
{
    const block_plan plan = plan_block(facts);
    pp_image *image = plan.size <= PTRDIFF_MAX ? malloc((size_t)plan.size) : NULL;
    if (!image)
        return NULL;
    uint32_t *palette = part_of(image, plan.palette, 0);
    uint32_t *palette565 = part_of(image, plan.palette565, 0);
    *image = (pp_image){.width = facts->part.width,
                        .height = facts->part.height,
                        .soft = facts->soft,
                        .nibbles = facts->pixels->format == PP_INDEX4,
                        .first_run = part_of(image, plan.first_run, 0),
                        .runs = part_of(image, plan.runs, 0),
                        .colors = {part_of(image, plan.colors, 0), facts->part.width * 4},
                        .rgb565 = {part_of(image, plan.rgb565, 0), plan.pitch565},
                        .shifted565 = part_of(image, plan.shifted565, 0),
                        .indices = {part_of(image, plan.indices, 0), plan.index_pitch},
                        .color_count = palette ? facts->color_count : 0,
                        .palette = palette,
                        .palette565 = palette565,
                        .pairs = part_of(image, plan.pairs, 0)};
    for (int i = 0; i < image->color_count; i++) {
        palette[i] = facts->palette[i];
        palette565[i] = ppi_to_565(palette[i]);
    }
    if (plan.pairs)
        ppi_make_pairs(part_of(image, plan.pairs, 0), palette565, image->color_count);
    for (int y = 0; y < image->height; y++) {
        read_row(facts, y);
        store_row(facts, image, &plan, (size_t)y);
    }
    return image;
}

static bool check_pixels(const pp_pixels *pixels, pp_rect part, pp_error *error)
{
    if (part.width < 1 || part.height < 1 || part.width > PP_MAX_CANVAS_SIDE ||
        part.height > PP_MAX_CANVAS_SIDE)
        return pp_fail(error, "an image cannot be %d x %d pixels: each side must be from 1 to %d",
                       (int)part.width, (int)part.height, PP_MAX_CANVAS_SIDE);
    if (part.x < 0 || part.y < 0 || (int64_t)part.x + part.width > pixels->width ||
        (int64_t)part.y + part.height > pixels->height)
        return pp_fail(error, "the part of %d x %d pixels at (%d, %d) is not inside the %d x %d",
                       (int)part.width, (int)part.height, (int)part.x, (int)part.y,
                       (int)pixels->width, (int)pixels->height);
    if (pixels->format < PP_RGB565 || pixels->format > PP_INDEX4)
        return pp_fail(error, "%u is not a pixel format", (unsigned)pixels->format);
    static const int bits[] = {[PP_RGB565] = 16,
                               [PP_ARGB] = 32,
                               [PP_PREMULTIPLIED] = 32,
                               [PP_INDEX8] = 8,
                               [PP_INDEX4] = 4};
    if (pixels->height > 1 &&
        pp_abs(pixels->pitch) * 8ll < (int64_t)pixels->width * bits[pixels->format])
        return pp_fail(error, "a pitch of %d bytes is too little for a row of %d pixels",
                       (int)pixels->pitch, (int)pixels->width);
    return pixels->data || pp_fail(error, "the pixels have no data");
}

pp_image *pp_image_create(const pp_pixels *pixels, const pp_image_options *options, pp_error *error)
{
    pp_rect part = options ? options->part : (pp_rect){0, 0, 0, 0};
    if (!part.x && !part.y && !part.width && !part.height)
        part = (pp_rect){0, 0, pixels->width, pixels->height};
    if (!check_pixels(pixels, part, error))
        return NULL;
    pp_image *image = NULL;
    survey *facts = calloc(1, sizeof *facts + (size_t)part.width * sizeof facts->row[0]);
    if (facts) {
        facts->pixels = pixels;
        facts->part = part;
        facts->key = options ? options->key : 0;
        take_survey(facts);
        image = build(facts);
    }
    free(facts);
    if (!image)
        pp_fail(error, "there is not enough memory for an image of %d x %d pixels", (int)part.width,
                (int)part.height);
    return image;
}

void pp_image_free(pp_image *image) { free(image); }

pp_vec pp_image_size(const pp_image *image)
{
    return image ? (pp_vec){image->width, image->height} : (pp_vec){0, 0};
}
