/* Aseprite's 19 blend modes, to the last bit. Most of the formulas are the W3C's, but over a
 * translucent backdrop Aseprite mixes in the result twice where the W3C does so once. */
#include "ase.h"

#include <math.h>

static int channel(pp_color color, int shift) { return (int)(color >> shift & 255); }

/* ---- Modes that work on each channel alone ---- */

static int screen(int below, int above) { return below + above - ase_times(below, above); }

static int quotient(int a, int b)
{
    if (a == 0)
        return 0;
    return a >= b ? 255 : (255 * a + b / 2) / b;
}

static int hard_light(int below, int above)
{
    return above < 128 ? ase_times(below, 2 * above) : screen(below, 2 * above - 255);
}

static int soft_light(int below, int above)
{
    const double b = below / 255.0, s = above / 255.0;
    const double lighter = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double result =
        s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lighter - b);
    return (int)(result * 255 + 0.5);
}

static int blend_channel(ase_blend mode, int below, int above)
{
    switch (mode) {
    case ASE_MULTIPLY: return ase_times(below, above);
    case ASE_SCREEN: return screen(below, above);
    case ASE_OVERLAY: return hard_light(above, below);
    case ASE_DARKEN: return pp_min(below, above);
    case ASE_LIGHTEN: return pp_max(below, above);
    case ASE_DODGE: return quotient(below, 255 - above);
    case ASE_BURN: return 255 - quotient(255 - below, above);
    case ASE_HARD_LIGHT: return hard_light(below, above);
    case ASE_SOFT_LIGHT: return soft_light(below, above);
    case ASE_DIFFERENCE: return pp_abs(below - above);
    case ASE_EXCLUSION: return below + above - 2 * ase_times(below, above);
    case ASE_ADD: return pp_min(below + above, 255);
    case ASE_SUBTRACT: return pp_max(below - above, 0);
    case ASE_DIVIDE: return quotient(below, above);
    default: return above;
    }
}

/* ---- Modes that work on hue, saturation and luminosity ---- */

typedef struct {
    double of[3]; /* red, green and blue, from 0 to 1 */
} shade;

static shade shade_of(pp_color color)
{
    return (shade){
        {channel(color, 16) / 255.0, channel(color, 8) / 255.0, channel(color, 0) / 255.0}};
}

static double lowest(shade c) { return fmin(c.of[0], fmin(c.of[1], c.of[2])); }
static double highest(shade c) { return fmax(c.of[0], fmax(c.of[1], c.of[2])); }
static double saturation(shade c) { return highest(c) - lowest(c); }
static double luminosity(shade c) { return 0.3 * c.of[0] + 0.59 * c.of[1] + 0.11 * c.of[2]; }

static shade with_saturation(shade c, double wanted)
{
    const double low = lowest(c), range = saturation(c);
    for (int i = 0; i < 3; i++)
        c.of[i] = range > 0 ? (c.of[i] - low) * wanted / range : 0;
    return c;
}

static shade with_luminosity(shade c, double wanted)
{
    const double change = wanted - luminosity(c);
    for (int i = 0; i < 3; i++)
        c.of[i] += change;
    const double light = luminosity(c), low = lowest(c), high = highest(c);
    for (int i = 0; low < 0 && light > low && i < 3; i++)
        c.of[i] = light + (c.of[i] - light) * light / (light - low);
    for (int i = 0; high > 1 && high > light && i < 3; i++)
        c.of[i] = light + (c.of[i] - light) * (1 - light) / (high - light);
    return c;
}

static shade blend_shades(ase_blend mode, shade below, shade above)
{
    switch (mode) {
    case ASE_HUE:
        return with_luminosity(with_saturation(above, saturation(below)), luminosity(below));
    case ASE_SATURATION:
        return with_luminosity(with_saturation(below, saturation(above)), luminosity(below));
    case ASE_COLOR: return with_luminosity(above, luminosity(below));
    default: return with_luminosity(below, luminosity(above));
    }
}

/* ---- Compositing ---- */

/* The mode's colour, with the alpha of `above`. */
static pp_color blend_colors(ase_blend mode, pp_color below, pp_color above)
{
    pp_color result = above >> 24;
    if (mode >= ASE_HUE && mode <= ASE_LUMINOSITY) {
        const shade blended = blend_shades(mode, shade_of(below), shade_of(above));
        for (int i = 0; i < 3; i++)
            result = result << 8 | (pp_color)pp_clamp((int)(255 * blended.of[i]), 0, 255);
        return result;
    }
    for (int shift = 16; shift >= 0; shift -= 8)
        result = result << 8 |
                 (pp_color)blend_channel(mode, channel(below, shift), channel(above, shift));
    return result;
}

/* `alpha` is that of `above` with the opacity counted in, and is not 0. */
static pp_color over(pp_color below, pp_color above, int alpha)
{
    const int below_alpha = channel(below, 24);
    const int total = alpha + below_alpha - ase_times(below_alpha, alpha);
    pp_color result = (pp_color)total;
    for (int shift = 16; shift >= 0; shift -= 8) {
        const int from = channel(below, shift);
        result = result << 8 | (pp_color)(from + (channel(above, shift) - from) * alpha / total);
    }
    return result;
}

static pp_color mix(pp_color from, pp_color to, int amount)
{
    pp_color result = 0;
    for (int shift = 24; shift >= 0; shift -= 8) {
        const int start = channel(from, shift);
        result = result << 8 | (pp_color)(start + ase_times(channel(to, shift) - start, amount));
    }
    return result;
}

static pp_color blend_pixel(pp_color below, pp_color above, ase_blend mode, int opacity)
{
    const int alpha = ase_times(channel(above, 24), opacity), below_alpha = channel(below, 24);
    if (alpha == 0)
        return below;
    if (below_alpha == 0)
        return (above & 0xffffff) | (pp_color)alpha << 24;
    const pp_color normal = over(below, above, alpha);
    if (mode == ASE_NORMAL)
        return normal;
    const pp_color blended = over(below, blend_colors(mode, below, above), alpha);
    return mix(mix(normal, blended, below_alpha), blended, ase_times(below_alpha, alpha));
}

void ase_blend_row(pp_color *below, const pp_color *above, int count, ase_blend mode, int opacity)
{
    /* Nearly all of a sprite is either clear or simply covers, and the rest comes in runs. */
    const uint32_t covering_alpha = mode == ASE_NORMAL && opacity == 255 ? 255 : 256;
    pp_color last_below = 0, last_above = 0, last_result = 0;
    for (int x = 0; x < count; x++) {
        const pp_color color = above[x];
        if (color >> 24 == covering_alpha) {
            below[x] = color;
        } else if (color >> 24) {
            if (color != last_above || below[x] != last_below) {
                last_above = color;
                last_below = below[x];
                last_result = blend_pixel(last_below, color, mode, opacity);
            }
            below[x] = last_result;
        }
    }
}
