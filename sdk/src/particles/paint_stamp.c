/* Drawing a texture that was scaled ahead of time, at a whole pixel. */
#include "ink.h"
#include "loops.h"

PPI_INLINE void stamp_clipped(mode how, const ppi_painter *painter, const ppi_stamp *stamp, int x,
                              int y, ink with)
{
    const int bottom = pp_min(painter->bottom - y, stamp->height);
    const uint8_t *const cover = how == ADD_565 ? stamp->cover_32 : stamp->cover;
    for (int line = pp_max(painter->top - y, 0); line < bottom; line++) {
        const uint8_t *run = (how <= OVER_565 ? stamp->runs_32 : stamp->runs) + 2 * line;
        uint8_t *const row = painter->pixels + (ptrdiff_t)(y + line) * painter->pitch;
        const int end = pp_min(run[0] + run[1], painter->right - x), start = line * stamp->pitch;
        for (int i = pp_max(run[0], painter->left - x); i < end; i++) {
            if (how == COLORED)
                put_colored(painter, row, x + i, with, stamp->colors[start + i]);
            else
                put_white(how, row, x + i, with, cover[start + i]);
        }
    }
}

/* Two pixels share one test for overflow, which is rare. */
PPI_INLINE void add_pair_565(uint16_t *to, uint32_t color, const uint8_t *cover_32)
{
    uint32_t left = lit(to[0], color, cover_32[0]), right = lit(to[1], color, cover_32[1]);
    if (__builtin_expect(((left | right) & ~PPI_SPREAD) != 0, 0)) {
        left = saturated(left);
        right = saturated(right);
    }
    to[0] = gathered(left);
    to[1] = gathered(right);
}

/* `corner` is the canvas pixel under the stamp's top left. */
PPI_INLINE void stamp_whole(mode how, uint8_t *corner, int pitch, const ppi_stamp *stamp, ink with)
{
    const int pixel_bytes = how <= OVER_565 ? 2 : 4;
    const uint8_t *run = how <= OVER_565 ? stamp->runs_32 : stamp->runs;
    const uint8_t *const last = run + 2 * (stamp->height - 1);
    const uint8_t *row = how == ADD_565 ? stamp->cover_32 : stamp->cover;
    for (const int stamp_pitch = stamp->pitch;; run += 2, row += stamp_pitch, corner += pitch) {
        const uint8_t *cover = row + run[0], *const end = cover + run[1];
        for (uint8_t *to = corner + run[0] * pixel_bytes; cover != end;
             to += 2 * pixel_bytes, cover += 2) {
            if (how == ADD_565) {
                add_pair_565((uint16_t *)to, with.color, cover);
            } else {
                put_white(how, to, 0, with, cover[0]);
                put_white(how, to, 1, with, cover[1]);
            }
        }
        if (run == last)
            break;
    }
}

PPI_INLINE void stamp_as(mode how, const ppi_painter *painter, const ppi_stamp *stamp, int x, int y,
                         pp_color color)
{
    if (how == COLORED || x < painter->left || y < painter->top ||
        x + stamp->pitch > painter->right || y + stamp->height > painter->bottom) {
        stamp_clipped(how, painter, stamp, x, y, ink_of(how, color));
        return;
    }
    uint8_t *corner =
        painter->pixels + (ptrdiff_t)y * painter->pitch + x * (how <= OVER_565 ? 2 : 4);
    const ppi_particle_loops *loops = how >= ADD_32 ? ppi_particle_loops_for(stamp->pitch) : NULL;
    if (loops)
        loops->stamp(how == ADD_32, corner, painter->pitch, stamp, ink_of(how, color).color);
    else
        stamp_whole(how, corner, painter->pitch, stamp, ink_of(how, color));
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
