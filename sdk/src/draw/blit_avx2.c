/* With AVX2 a whole box is drawn, transparent pixels too: that costs less than following the runs.
 */
#include "blit_avx2.h"

#if PPI_HAS_AVX2
#include "sweep_avx2.h"

enum { AREA_FOR_A_RUN = 128 /* pixels of a box that cost as much as copying one run */ };

/* ---- From pixels that are ready ---- */

PPI_AVX2_INLINE ppi_lanes copied(const void *tables, const uint8_t *from, ptrdiff_t first,
                                 ptrdiff_t second, ppi_lanes below)
{
    (void)tables, (void)below;
    return load_groups(from, first, second);
}

PPI_AVX2_INLINE ppi_lanes unless_hole(ppi_lanes pixels, ppi_lanes below)
{
    return (ppi_lanes)_mm256_blendv_epi8((__m256i)pixels, (__m256i)below,
                                         (__m256i)(pixels == PPI_HOLE));
}

PPI_AVX2_INLINE ppi_lanes keyed(const void *tables, const uint8_t *from, ptrdiff_t first,
                                ptrdiff_t second, ppi_lanes below)
{
    (void)tables;
    return unless_hole(load_groups(from, first, second), below);
}

PPI_AVX2_INLINE ppi_lanes shuffled(ppi_lanes lanes, __m128i order)
{
    return (ppi_lanes)_mm256_shuffle_epi8((__m256i)lanes, _mm256_set_m128i(order, order));
}

PPI_AVX2_INLINE ppi_lanes keyed_backwards(const void *tables, const uint8_t *from, ptrdiff_t first,
                                          ptrdiff_t second, ppi_lanes below)
{
    (void)tables;
    const __m128i order = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    return unless_hole(shuffled(load_groups(from, -first, -second), order), below);
}

PPI_AVX2_INLINE ppi_lanes inked(const void *tables, const uint8_t *from, ptrdiff_t first,
                                ptrdiff_t second, ppi_lanes below)
{
    const ptrdiff_t part = *(const ptrdiff_t *)tables;
    const ppi_channels inks = {
        load_groups(from, first, second), load_groups(from + part, first, second),
        load_groups(from + 2 * part, first, second), load_groups(from + 3 * part, first, second)};
    return ppi_over_565_avx2(below, inks, false);
}

/* ---- From colours ---- */

static const ppi_shade no_shade;

typedef struct {
    ptrdiff_t step;
    ptrdiff_t early, late; /* where a group's first four colours are, and its other four */
    __m128i order;
    bool shaded, flashes, adds;
    ppi_shade_565 shade;
} recipe_565;

PPI_AVX2_INLINE ppi_lanes blended_565(const void *tables, const uint8_t *from, ptrdiff_t first,
                                      ptrdiff_t second, ppi_lanes below)
{
    const recipe_565 *how = tables;
    first *= 2 * how->step, second *= 2 * how->step;
    const __m256i early =
        (__m256i)shuffled(load_groups(from + how->early, first, second), how->order);
    const __m256i late =
        (__m256i)shuffled(load_groups(from + how->late, first, second), how->order);
    const ppi_lanes low = (ppi_lanes)_mm256_unpacklo_epi64(early, late);
    const ppi_lanes high = (ppi_lanes)_mm256_unpackhi_epi64(early, late);
    ppi_channels c = {high & 255, low >> 8, low & 255, high >> 8};
    if (how->shaded) {
        c = ppi_shaded_high(c, &how->shade, how->flashes);
        if (how->adds)
            return ppi_add_565_avx2(below, c);
        c = (ppi_channels){c.red >> 8, c.green >> 8, c.blue >> 8, c.alpha >> 8};
    } else if (how->adds) {
        return ppi_add_565_avx2(below, (ppi_channels){high << 8, low, low << 8, high});
    }
    return ppi_over_565_avx2(below, ppi_inks_of(c), true);
}

PPI_AVX2_INLINE void blend_565_as(const area *a, const ppi_blending *look, bool backwards,
                                  bool shaded, bool flashes, bool adds)
{
    /* The order puts four colours' low halves before their high halves. */
    const recipe_565 how = {
        backwards ? -1 : 1,
        backwards ? GROUP : 0,
        backwards ? 0 : GROUP,
        backwards ? _mm_setr_epi8(12, 13, 8, 9, 4, 5, 0, 1, 14, 15, 10, 11, 6, 7, 2, 3)
                  : _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15),
        shaded,
        flashes,
        adds,
        ppi_spread_shade_565(shaded ? &look->shade : &no_shade)};
    sweep(*a, blended_565, &how);
}

/* A test inside the loop would show in the time, so the usual cases have loops of their own. */
PPI_AVX2 static void blend_565(const area *a, const ppi_blending *look)
{
    if (a->step > 0 && (look->blend == PP_BLEND_ADD) && look->shaded && !look->shade.flash_green)
        blend_565_as(a, look, false, true, false, true);
    else if (a->step > 0 && !(look->blend == PP_BLEND_ADD) && !look->shaded)
        blend_565_as(a, look, false, false, false, false);
    else
        blend_565_as(a, look, a->step < 0, look->shaded, true, (look->blend == PP_BLEND_ADD));
}

typedef struct {
    ptrdiff_t step;
    bool shaded, flashes, adds;
    ppi_shade_32 shade;
} recipe_32;

PPI_AVX2_INLINE ppi_lanes blended_32(const void *tables, const uint8_t *from, ptrdiff_t first,
                                     ptrdiff_t second, ppi_lanes below)
{
    const recipe_32 *how = tables;
    ppi_lanes colors = load_groups(from, first * how->step, second * how->step);
    if (how->step < 0)
        colors = (ppi_lanes)_mm256_shuffle_epi32((__m256i)colors, _MM_SHUFFLE(0, 1, 2, 3));
    if (how->shaded)
        colors = ppi_shaded_colors(colors, &how->shade, how->flashes);
    return how->adds ? ppi_add_32_avx2(below, colors) : ppi_over_32_avx2(below, colors);
}

PPI_AVX2 static void blend_32(const area *a, const ppi_blending *look)
{
    const ppi_shade_32 shade = ppi_spread_shade_32(look->shaded ? &look->shade : &no_shade);
    if (a->step != 1 ||
        (look->shaded && (!(look->blend == PP_BLEND_ADD) || look->shade.flash_green)))
        sweep(*a, blended_32,
              &(recipe_32){a->step, look->shaded, true, (look->blend == PP_BLEND_ADD), shade});
    else if (look->shaded)
        sweep(*a, blended_32, &(recipe_32){1, true, false, true, shade});
    else if ((look->blend == PP_BLEND_ADD))
        sweep(*a, blended_32, &(recipe_32){1, false, false, true, shade});
    else
        sweep(*a, blended_32, &(recipe_32){1, false, false, false, shade});
}

static void blend(const area *a, const ppi_blending *look)
{
    (look->narrow ? blend_565 : blend_32)(a, look);
}

/* ---- Choosing ---- */

/* `from` is what lands on `to`, and both lead on by `step`, as in a ppi_blit. */
PPI_INLINE area area_of(uint8_t *to, int step, int pixel_bytes, const uint8_t *from, int from_bytes,
                        int width)
{
    if (step < 0) {
        to -= (width - 1) * pixel_bytes;
        from += (width - GROUP / pixel_bytes) * from_bytes;
    }
    return (area){to, 0, width * pixel_bytes, 1, from, 0, step};
}

PPI_INLINE area area_from(const ppi_blit *blit, const ppi_plane *plane, int from_bytes)
{
    const ppi_box *part = &blit->part;
    area a = area_of(blit->to, blit->step, blit->look.narrow ? 2 : 4,
                     (const uint8_t *)ppi_row_of(plane, part->top) + part->left * from_bytes,
                     from_bytes, part->right - part->left);
    a.pitch = blit->pitch;
    a.from_pitch = plane->pitch;
    a.height = part->bottom - part->top;
    return a;
}

static bool has_long_runs(const ppi_blit *blit)
{
    const uint32_t *first_run = blit->image->first_run;
    const ppi_box *part = &blit->part;
    return first_run &&
           first_run[part->bottom] - first_run[part->top] <
               (uint32_t)(part->right - part->left) * (part->bottom - part->top) / AREA_FOR_A_RUN;
}

PPI_AVX2 bool ppi_blit_avx2(const ppi_blit *blit)
{
    const pp_image *image = blit->image;
    const ppi_blending *look = &blit->look;
    if (look->blend > PP_BLEND_ADD)
        return false;
    const bool as_it_is = !look->shaded && !(look->blend == PP_BLEND_ADD),
               forwards = blit->step > 0;
    if ((blit->part.right - blit->part.left) * (look->narrow ? 2 : 4) < GROUP &&
        !(forwards && image->is_padded))
        return false;
    const bool has_565 = as_it_is && look->narrow && image->rgb565.data;
    const bool copies = as_it_is && forwards && !image->runs && !image->soft;
    if (has_565 && has_long_runs(blit))
        return false;
    if (copies && has_565)
        sweep(area_from(blit, &image->rgb565, 2), copied, NULL);
    else if (has_565 && image->has_holes && forwards)
        sweep(area_from(blit, &image->rgb565, 2), keyed, NULL);
    else if (has_565 && image->has_holes)
        sweep(area_from(blit, &image->rgb565, 2), keyed_backwards, NULL);
    else if (as_it_is && look->narrow && forwards && image->inks.data)
        sweep(area_from(blit, &image->inks, 2), inked, &(ptrdiff_t){image->width * 2});
    else if (!image->colors.data)
        return false;
    else if (copies && !look->narrow)
        sweep(area_from(blit, &image->colors, 4), copied, NULL);
    else
        blend((area[]){area_from(blit, &image->colors, 4)}, look);
    return true;
}

bool ppi_blend_span_avx2(void *to, int step, const uint32_t *from, int count, bool narrow,
                         bool adds)
{
    const int pixel_bytes = narrow ? 2 : 4;
    if (count * pixel_bytes < GROUP)
        return false;
    const area row = area_of(to, step, pixel_bytes, (const uint8_t *)from, 4, count);
    blend(&row, &(ppi_blending){.narrow = narrow, .blend = adds ? PP_BLEND_ADD : PP_BLEND_ALPHA});
    return true;
}

/* ---- One colour ---- */

PPI_AVX2_INLINE ppi_lanes washed_565(const void *inks, const uint8_t *from, ptrdiff_t first,
                                     ptrdiff_t second, ppi_lanes below)
{
    (void)from, (void)first, (void)second;
    return ppi_over_565_avx2(below, *(const ppi_channels *)inks, false);
}

PPI_AVX2_INLINE ppi_lanes washed_32(const void *colors, const uint8_t *from, ptrdiff_t first,
                                    ptrdiff_t second, ppi_lanes below)
{
    (void)from, (void)first, (void)second;
    return ppi_over_32_avx2(below, *(const ppi_lanes *)colors);
}

PPI_AVX2 bool ppi_wash_span_565_avx2(uint16_t *to, int count, ppi_ink ink)
{
    if (count * 2 < GROUP)
        return false;
    const ppi_channels inks = {ppi_all_lanes(ink.term >> 11 & 0x3ff), ppi_all_lanes(ink.term >> 21),
                               ppi_all_lanes(ink.term & 0x3ff), ppi_all_lanes(ink.keep)};
    sweep(area_of((uint8_t *)to, 1, 2, (uint8_t *)to, 2, count), washed_565, &inks);
    return true;
}

PPI_AVX2 bool ppi_wash_span_32_avx2(uint32_t *to, int count, uint32_t color)
{
    if (count * 4 < GROUP)
        return false;
    const ppi_lanes colors = ppi_alternating(color, 0);
    sweep(area_of((uint8_t *)to, 1, 4, (uint8_t *)to, 4, count), washed_32, &colors);
    return true;
}

#endif
