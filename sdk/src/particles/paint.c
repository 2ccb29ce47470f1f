/* The pixel loops for particles. On a 32-bit canvas they use pixel.h's arithmetic. On RGB565 a
 * white texture's alpha goes in steps of 1/32, as all blending there does, and is rounded to the
 * nearest so that many faint particles add up to the right light. */
#include "paint.h"

#include "../draw/pixel.h"
#include "quick_maths.h"

#define HALF_STEPS (16u << 21 | 16u << 11 | 16u)

/* The loops are compiled once for each of these. */
typedef enum { ADD_565, OVER_565, ADD_32, OVER_32, COLORED } mode;

/* A colour in the form that a mode multiplies fastest. */
typedef struct {
    uint32_t color, alpha;
} ink;

static mode mode_of(const ppi_painter *painter)
{
    if (!painter->texture->white)
        return COLORED;
    return painter->narrow ? (painter->adds ? ADD_565 : OVER_565)
                           : (painter->adds ? ADD_32 : OVER_32);
}

PPI_INLINE uint32_t spread(uint32_t pixel) { return (pixel | pixel << 16) & PPI_SPREAD; }

PPI_INLINE ink ink_of(mode how, pp_color color)
{
    if (how == OVER_565)
        return (ink){spread(ppi_to_565(color)), (color >> 24) + (color >> 31) * 2};
    const uint32_t light = ppi_premultiply(color);
    return (ink){how == ADD_565 ? spread(ppi_to_565(light)) : light, 0};
}

PPI_INLINE uint32_t folded(uint32_t sum)
{
    const uint32_t channels = sum >> 5 & PPI_SPREAD;
    return channels | channels >> 16;
}

/* Adds to a pixel with its channels spread, where a carry out of each shows in a bit of its own. */
PPI_INLINE void add_565(uint16_t *to, uint32_t color, uint32_t cover_32)
{
    uint32_t sum = spread(*to) + ((color * cover_32 + HALF_STEPS) >> 5 & PPI_SPREAD);
    const uint32_t carries = sum & ~PPI_SPREAD;
    if (carries)
        sum = (sum | (carries - (carries >> 5)) | carries >> 6) & PPI_SPREAD;
    *to = (uint16_t)(sum | sum >> 16);
}

/* `cover` runs to 32 for ADD_565 and to 255 for the others. */
PPI_INLINE void put_white(mode how, void *row, int x, ink with, uint32_t cover)
{
    uint16_t *const narrow = (uint16_t *)row + x;
    uint32_t *const wide = (uint32_t *)row + x;
    if (how == ADD_565) {
        add_565(narrow, with.color, cover);
    } else if (how == OVER_565) {
        const uint32_t weight = (cover * with.alpha + 1024) >> 11, below = spread(*narrow);
        *narrow = (uint16_t)folded((below << 5) + (with.color - below) * weight + HALF_STEPS);
    } else {
        const uint32_t color = ppi_times_all(with.color, cover);
        *wide = how == ADD_32 ? ppi_add_32(*wide, color) : ppi_over_32(*wide, color);
    }
}

PPI_INLINE void put_colored(const ppi_painter *painter, void *row, int x, ink with, uint32_t texel)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |= ppi_times(texel >> shift & 255, with.color >> shift & 255) << shift;
    if (painter->narrow) {
        uint16_t *const to = (uint16_t *)row + x;
        *to = (uint16_t)(painter->adds ? ppi_add_565(*to, ppi_to_565(color))
                                       : ppi_over_565(*to, ppi_ink_of(color)));
    } else {
        uint32_t *const to = (uint32_t *)row + x;
        *to = painter->adds ? ppi_add_32(*to, color) : ppi_over_32(*to, color);
    }
}

PPI_INLINE void stamp_rows(mode how, bool clipped, const ppi_painter *painter,
                           const ppi_stamp *stamp, int x, int y, ink with)
{
    const int top = clipped ? pp_max(painter->top - y, 0) : 0;
    const int bottom = clipped ? pp_min(painter->bottom - y, stamp->height) : stamp->height;
    if (top >= bottom)
        return;
    const int width = stamp->width, pitch = painter->pitch;
    const uint8_t *run = (how <= OVER_565 ? stamp->runs_32 : stamp->runs) + 2 * top;
    const uint8_t *const last = run + 2 * (bottom - top);
    const uint8_t *cover = (how == ADD_565 ? stamp->cover_32 : stamp->cover) + top * width;
    ptrdiff_t row = (ptrdiff_t)(y + top) * pitch;
    for (uint8_t *const pixels = painter->pixels; run < last;
         run += 2, cover += width, row += pitch) {
        const int first = clipped ? pp_max(run[0], painter->left - x) : run[0];
        const int count = clipped ? pp_min(run[0] + run[1], painter->right - x) - first : run[1];
        for (int i = first; i < first + count; i++) {
            if (how == COLORED)
                put_colored(painter, pixels + row, x + i, with,
                            stamp->colors[cover - stamp->cover + i]);
            else
                put_white(how, pixels + row, x + i, with, cover[i]);
        }
    }
}

PPI_INLINE void stamp_as(mode how, const ppi_painter *painter, const ppi_stamp *stamp, int x, int y,
                         pp_color color)
{
    if (how != COLORED && x >= painter->left && y >= painter->top &&
        x + stamp->width <= painter->right && y + stamp->height <= painter->bottom)
        stamp_rows(how, false, painter, stamp, x, y, ink_of(how, color));
    else if (x < painter->right && x + stamp->width > painter->left)
        stamp_rows(how, true, painter, stamp, x, y, ink_of(how, color));
}

#define STAMPER(name, how)                                                                         \
    static void name(const ppi_painter *painter, const ppi_stamp *stamp, int x, int y,             \
                     pp_color color)                                                               \
    {                                                                                              \
        stamp_as(how, painter, stamp, x, y, color);                                                \
    }
STAMPER(stamp_add_565, ADD_565)
STAMPER(stamp_over_565, OVER_565)
STAMPER(stamp_add_32, ADD_32)
STAMPER(stamp_over_32, OVER_32)
STAMPER(stamp_colored, COLORED)

ppi_stamper *ppi_stamper_for(const ppi_painter *painter)
{
    static ppi_stamper *const stampers[] = {stamp_add_565, stamp_over_565, stamp_add_32,
                                            stamp_over_32, stamp_colored};
    return stampers[mode_of(painter)];
}

/* The level whose pixels are nearest in size to the canvas's: from 0.75 to 1.5 of them. */
static int level_for(pp_fixed side, int top)
{
    int level = 0;
    while (level < top && side >= PP_FIX(1.5) << level)
        level++;
    return level;
}

static pp_vec levels_for(const ppi_texture *texture, const ppi_quad *quad)
{
    return (pp_vec){level_for(quad->size.x, texture->top_level.x),
                    level_for(quad->size.y, texture->top_level.y)};
}

/* Filtering reaches half a texel beyond each edge. */
static pp_rect bounds_at(const ppi_quad *quad, pp_vec level)
{
    const pp_fixed along = (quad->size.x + (quad->size.x >> level.x)) >> 1;
    const pp_fixed across = (quad->size.y + (quad->size.y >> level.y)) >> 1;
    const pp_fixed cosine = pp_abs(quad->heading.x), sine = pp_abs(quad->heading.y);
    const pp_vec reach = {ppi_part(along, cosine) + ppi_part(across, sine),
                          ppi_part(along, sine) + ppi_part(across, cosine)};
    const int left = pp_round(quad->fraction.x - reach.x),
              top = pp_round(quad->fraction.y - reach.y);
    return (pp_rect){quad->pixel.x + left, quad->pixel.y + top,
                     pp_round(quad->fraction.x + reach.x) - left,
                     pp_round(quad->fraction.y + reach.y) - top};
}

pp_rect ppi_quad_bounds(const ppi_texture *texture, const ppi_quad *quad)
{
    return bounds_at(quad, levels_for(texture, quad));
}

/* A walk over canvas pixels and, in step, over a level and its border, in pp_fixed texels. */
typedef struct {
    int left, top, right, bottom;
    pp_vec start, across, down;
    const uint32_t *texels;
    int pitch;
    uint32_t u_end, v_end;
} walk;

/* Two channels of each, in the low bytes of the halves. */
PPI_INLINE uint32_t mix_pairs(uint32_t from, uint32_t to, uint32_t share)
{
    return ((from << 8) + (to - from) * share + 0x800080) >> 8 & 0xff00ff;
}

PPI_INLINE uint32_t mix_texels(uint32_t from, uint32_t to, uint32_t share)
{
    return mix_pairs(from & 0xff00ff, to & 0xff00ff, share) |
           mix_pairs(from >> 8 & 0xff00ff, to >> 8 & 0xff00ff, share) << 8;
}

PPI_INLINE void put_filtered(mode how, const ppi_painter *painter, void *row, int x, ink with,
                             const uint32_t *above, const uint32_t *below, uint32_t u, uint32_t v)
{
    if (how == COLORED) {
        put_colored(
            painter, row, x, with,
            mix_texels(mix_texels(above[0], above[1], u), mix_texels(below[0], below[1], u), v));
        return;
    }
    const uint32_t both = mix_pairs(above[0] >> 24 | (below[0] & 0xff0000),
                                    above[1] >> 24 | (below[1] & 0xff0000), u);
    const uint32_t cover = (both & 255) * (256 - v) + (both >> 16) * v;
    if (cover >= 128)
        put_white(how, row, x, with, how == ADD_565 ? (cover + 1024) >> 11 : (cover + 128) >> 8);
}

PPI_INLINE void walk_as(mode how, const ppi_painter *painter, walk w, pp_color color)
{
    const ink with = ink_of(how, color);
    for (int y = w.top; y < w.bottom; y++, w.start.x += w.down.x, w.start.y += w.down.y) {
        uint8_t *const row = painter->pixels + (ptrdiff_t)y * painter->pitch;
        uint32_t u = (uint32_t)w.start.x, v = (uint32_t)w.start.y;
        int x = w.left;
        for (; x < w.right && (u >= w.u_end || v >= w.v_end); x++) {
            u += (uint32_t)w.across.x;
            v += (uint32_t)w.across.y;
        }
        for (; x < w.right && u < w.u_end && v < w.v_end; x++) {
            const uint32_t *above = w.texels + (v >> 16) * (uint32_t)w.pitch + (u >> 16);
            put_filtered(how, painter, row, x, with, above, above + w.pitch, u >> 8 & 255,
                         v >> 8 & 255);
            u += (uint32_t)w.across.x;
            v += (uint32_t)w.across.y;
        }
    }
}

void ppi_paint_quad(const ppi_painter *painter, const ppi_quad *quad, pp_color color)
{
    const pp_vec level = levels_for(painter->texture, quad);
    const pp_rect bounds = bounds_at(quad, level);
    walk w = {.left = pp_max(bounds.x, painter->left),
              .top = pp_max(bounds.y, painter->top),
              .right = pp_min(bounds.x + bounds.width, painter->right),
              .bottom = pp_min(bounds.y + bounds.height, painter->bottom),
              .texels = painter->texture->levels[level.y][level.x],
              .pitch = (1 << level.x) + 2,
              .u_end = ((1u << level.x) + 1) << 16,
              .v_end = ((1u << level.y) + 1) << 16};
    if (w.left >= w.right || w.top >= w.bottom)
        return;
    const pp_fixed u_scale = (pp_fixed)ppi_inverse((uint32_t)quad->size.x, 32 + level.x);
    const pp_fixed v_scale = (pp_fixed)ppi_inverse((uint32_t)quad->size.y, 32 + level.y);
    w.across = (pp_vec){ppi_part(u_scale, quad->heading.x), ppi_part(v_scale, -quad->heading.y)};
    w.down = (pp_vec){ppi_part(u_scale, quad->heading.y), ppi_part(v_scale, quad->heading.x)};
    const int64_t x = (w.left - quad->pixel.x) * PP_ONE + PP_HALF - quad->fraction.x;
    const int64_t y = (w.top - quad->pixel.y) * PP_ONE + PP_HALF - quad->fraction.y;
    w.start = (pp_vec){(pp_fixed)(w.u_end / 2 + ((x * w.across.x + y * w.down.x) >> 16)),
                       (pp_fixed)(w.v_end / 2 + ((x * w.across.y + y * w.down.y) >> 16))};
    switch (mode_of(painter)) {
    case ADD_565: walk_as(ADD_565, painter, w, color); break;
    case OVER_565: walk_as(OVER_565, painter, w, color); break;
    case ADD_32: walk_as(ADD_32, painter, w, color); break;
    case OVER_32: walk_as(OVER_32, painter, w, color); break;
    case COLORED: walk_as(COLORED, painter, w, color); break;
    }
}
