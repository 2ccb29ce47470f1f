#include "ramp.h"

#include "brush.h"

#include <protoplay/image.h>

void ppi_ramp_colors(uint32_t *colors, const ppi_color_ramp *ramp, int x, int y, int count)
{
    uint32_t at[4], step[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        at[i] = ppi_ramp_at(&ramp->channels[i], x, y);
        step[i] = ppi_ramp_step(&ramp->channels[i]);
    }
    for (int i = 0; i < count; i++) {
        colors[i] =
            (at[3] << 8 & 0xff000000) | (at[2] & 0xff0000) | (at[1] >> 8 & 0xff00) | at[0] >> 16;
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++)
            at[k] += step[k];
    }
}

void ppi_paint_ramp(const pp_canvas *canvas, const ppi_color_ramp *ramp, bool is_opaque, int y,
                    int left, int right)
{
    const bool stores = is_opaque && canvas->format != PP_RGB565 && canvas->blend == PP_BLEND_ALPHA;
    uint32_t colors[PPI_RAMP_RUN];
    for (int count; left < right; left += count) {
        count = ppi_ramp_run(left, right);
        void *to = ppi_pixel_address(canvas, left, y);
        ppi_ramp_colors(stores ? to : colors, ramp, left, y, count);
        if (!stores)
            ppi_blend_colors(canvas, to, colors, count);
    }
}
