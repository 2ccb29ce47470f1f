/* Narrows full colour to RGB565 with an ordered dither, which holds still from frame to frame. */
#ifndef BASE_DITHER_H
#define BASE_DITHER_H

#include <stdint.h>

/* What is added to the pixel at (x, y) before its low bits are dropped. It repeats every four. */
static inline uint32_t dither_bias(int x, int y)
{
#define EIGHTHS(n) ((n) << 16 | (n) / 2 << 8 | (n))
    static const uint32_t pattern[4][4] = {{EIGHTHS(0), EIGHTHS(4), EIGHTHS(1), EIGHTHS(5)},
                                           {EIGHTHS(6), EIGHTHS(2), EIGHTHS(7), EIGHTHS(3)},
                                           {EIGHTHS(1), EIGHTHS(5), EIGHTHS(0), EIGHTHS(4)},
                                           {EIGHTHS(7), EIGHTHS(3), EIGHTHS(6), EIGHTHS(2)}};
#undef EIGHTHS
    return pattern[y & 3][x & 3];
}

/* Each channel is first scaled to the screen's own steps. So no bias can overflow it, and a colour
 * that RGB565 has stays flat. Alpha is ignored: over black, a premultiplied colour is itself. */
static inline uint16_t dither_pixel(uint32_t color, uint32_t bias)
{
    color += bias - (color >> 5 & 0x070007) - (color >> 6 & 0x0300);
    return (uint16_t)((color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f));
}

#endif
