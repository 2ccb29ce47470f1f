/* Which colour goes where. */
#include "figure.h"

enum { MOST_STOPS = 6, VGA_COLORS = 256, VGA_WHITE = 15 };

const char *const coloring_names[] = {"Automatic",   "The file's", "By depth", "By order",
                                      "By distance", "One ink",    NULL};
const char *const ramp_names[] = {"The file's", "Aurora", "Sunset", "Forest", "Rainbow", NULL};

/* Each ends with 0. */
static const pp_color ramps[][MOST_STOPS + 1] = {
    {PP_PURPLE, PP_BLUE, PP_SKY, PP_MINT, PP_LIME},
    {PP_PURPLE, PP_MAGENTA, PP_CORAL, PP_ORANGE, PP_YELLOW},
    {PP_BROWN, PP_FOREST, PP_GREEN, PP_LIME},
    {PP_RED, PP_ORANGE, PP_YELLOW, PP_GREEN, PP_SKY, PP_PURPLE}};

/* A transparent picture will most likely be seen on white. */
static pp_color plain_ink(pp_color background)
{
    const uint32_t light =
        (background >> 16 & 255) + 2 * (background >> 8 & 255) + (background & 255);
    return background >> 24 < 128 || light > 400 ? PP_RGB(0, 0, 0) : PP_WHITE;
}

static void spread(const pp_color *stops, int count, pp_color inks[INK_COUNT])
{
    for (int i = 0; i < INK_COUNT; i++) {
        const pp_fixed place = i * (count - 1) * (PP_ONE / (INK_COUNT - 1));
        inks[i] = pp_mix_colors(stops[place >> 16], stops[pp_min((place >> 16) + 1, count - 1)],
                                place & (PP_ONE - 1));
    }
}

coloring look_inks(const look *l, const figure *f, pp_color inks[INK_COUNT])
{
    const pp_lsystem_info *info = pp_lsystem_describe(f->system);
    const int count = info->color_count;
    coloring chosen = (coloring)l->coloring;
    if (chosen == COLOR_AUTOMATIC)
        chosen = f->changes_color || count == 1 ? COLOR_OWN : COLOR_BY_DISTANCE;
    if (chosen == COLOR_OWN || chosen == COLOR_ONE) {
        /* Fractint's white is for its black screen. */
        for (int i = 0; i < INK_COUNT; i++)
            inks[i] = chosen == COLOR_ONE || i >= count || (count == VGA_COLORS && i == VGA_WHITE)
                          ? plain_ink(l->background)
                          : info->colors[i];
    } else if (l->ramp == 0 && count > 0 && count < VGA_COLORS) {
        spread(info->colors, count, inks);
    } else {
        const pp_color *stops = ramps[pp_clamp(l->ramp - 1, 0, PP_COUNT(ramps) - 1)];
        int stop_count = 0;
        while (stops[stop_count])
            stop_count++;
        spread(stops, stop_count, inks);
    }
    return chosen;
}
