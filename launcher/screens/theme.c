#include "theme.h"

#include "base/viewport.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/image.h>
#include <protoplay/palette.h>

#include <string.h>

pp_pixel_format theme_format(void)
{
    return platform.has_16_bit_screen ? PP_RGB565 : PP_PREMULTIPLIED;
}

void theme_fit_surface(pp_canvas *surface, platform_screen screen, pp_vec least)
{
    const pp_vec size = viewport_cover(least, screen);
    if (surface->width == size.x && surface->height == size.y)
        return;
    pp_canvas_free(surface);
    *surface = pp_canvas_create(theme_format(), size.x, size.y);
}

void theme_backdrop(pp_canvas *canvas)
{
    enum { GRID = 16 };
    pp_clear(canvas, PP_INK);
    for (int y = GRID / 2; y < canvas->height; y += GRID)
        for (int x = canvas->width / 2 % GRID; x < canvas->width; x += GRID)
            pp_draw_pixel(canvas, x, y, PP_NIGHT);
}

void theme_panel(pp_canvas *canvas, pp_rect box)
{
    pp_fill_round_rect(canvas, box.x - 1, box.y - 1, box.width + 2, box.height + 4, 4, PP_BLACK);
    pp_fill_round_rect(canvas, box.x, box.y, box.width, box.height, 3, PP_SLATE);
    pp_fill_round_rect(canvas, box.x + 1, box.y + 1, box.width - 2, box.height - 2, 2, PP_NIGHT);
}

void theme_highlight(pp_canvas *canvas, pp_rect row, pp_color color)
{
    pp_fill_round_rect(canvas, row.x, row.y, row.width, row.height, 2,
                       pp_mix_colors(color, PP_WINE, PP_ONE / 3));
    pp_fill_round_rect(canvas, row.x, row.y, row.width, row.height - 1, 2, color);
}

void theme_meter(pp_canvas *canvas, pp_rect box, int percent, pp_color color)
{
    pp_fill_round_rect(canvas, box.x, box.y, box.width, box.height, 2, PP_BLACK);
    pp_fill_round_rect(canvas, box.x + 1, box.y + 1, (box.width - 2) * percent / 100,
                       box.height - 2, 1, color);
}

enum { CAP_PADDING = 4, CAP_GAP = 4, HINT_GAP = 12 };

int theme_hint_width(const char *key, const char *action)
{
    return pp_measure_text(key, NULL).x + 2 * CAP_PADDING + CAP_GAP +
           pp_measure_text(action, NULL).x;
}

int theme_hint(pp_canvas *canvas, int x, int y, const char *key, const char *action)
{
    const int width = pp_measure_text(key, NULL).x + 2 * CAP_PADDING;
    pp_fill_round_rect(canvas, x, y, width, PP_LINE_HEIGHT + 2, 2, PP_STONE);
    pp_fill_round_rect(canvas, x, y, width, PP_LINE_HEIGHT, 2, PP_MIST);
    pp_draw_text(canvas, key, x + CAP_PADDING, y, PP_INK);
    pp_draw_text(canvas, action, x + width + CAP_GAP, y, PP_STEEL);
    return x + theme_hint_width(key, action) + HINT_GAP;
}

void theme_row_text(pp_canvas *canvas, const char *text, pp_rect row, pp_text_style style)
{
    const int x = row.x + row.width * (int)style.align / 2;
    style.wrap_width = row.width;
    style.max_lines = 1;
    pp_draw_text_with(canvas, text, x, row.y + (row.height - PP_LINE_HEIGHT) / 2, &style);
}

/* Red and blue in the low half and green in the high one, so that each has room for a sum. */
#define SPREAD 0x07e0f81fu

/* The sum of two pixels that share an aligned word. */
static uint32_t sum_pair(const char *pixels)
{
    uint32_t pair;
    memcpy(&pair, __builtin_assume_aligned(pixels, sizeof pair), sizeof pair);
    return (pair & SPREAD) + ((pair << 16 | pair >> 16) & SPREAD);
}

/* The usual case: a game in the small menu. */
static void halve(pp_canvas *canvas, const pp_canvas *source, pp_rect place)
{
    for (int y = 0; y < place.height; y++) {
        const char *top = (const char *)source->pixels + 2 * y * source->pitch;
        const char *bottom = top + source->pitch;
        uint16_t *to = (void *)((char *)canvas->pixels + (place.y + y) * canvas->pitch);
        for (int x = 0; x < place.width; x++, top += 4, bottom += 4) {
            const uint32_t mean = (sum_pair(top) + sum_pair(bottom)) >> 2 & SPREAD;
            to[place.x + x] = (uint16_t)(mean | mean >> 16);
        }
    }
}

/* Premultiplied, and so the colour that it has over black. */
static uint32_t pixel_of(const pp_canvas *source, int x, int y)
{
    if (source->format == PP_RGB565)
        return pp_get_pixel(source, x, y);
    return ((const uint32_t *)((const char *)source->pixels + y * source->pitch))[x];
}

static pp_color mean_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t red_blue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
    const uint32_t green = (a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00);
    return 0xff000000 | ((red_blue + 0x020002) >> 2 & 0xff00ff) | ((green + 0x0200) >> 2 & 0xff00);
}

static void shrink(pp_canvas *canvas, const pp_canvas *source, pp_rect place)
{
    const uint32_t quarter = ((uint32_t)source->width << 14) / (uint32_t)place.width;
    for (int y = 0; y < place.height; y++) {
        const int top = (4 * y + 1) * source->height / (4 * place.height);
        const int bottom = (4 * y + 3) * source->height / (4 * place.height);
        uint32_t means[256];
        for (int start = 0; start < place.width; start += PP_COUNT(means)) {
            const int count = pp_min(place.width - start, PP_COUNT(means));
            for (int i = 0; i < count; i++) {
                const uint32_t at = (uint32_t)(4 * (start + i) + 1) * quarter;
                const int left = (int)(at >> 16), right = (int)((at + 2 * quarter) >> 16);
                means[i] = mean_of(pixel_of(source, left, top), pixel_of(source, right, top),
                                   pixel_of(source, left, bottom), pixel_of(source, right, bottom));
            }
            const pp_canvas row = pp_canvas_over(means, PP_PREMULTIPLIED, count, 1);
            pp_draw_canvas(canvas, &row, place.x + start, place.y + y, NULL);
        }
    }
}

void theme_stretch(pp_canvas *canvas, const pp_canvas *source, pp_rect place)
{
    const pp_rect inside = pp_rect_intersection(place, canvas->clip);
    if (!source->pixels || inside.width == 0)
        return;
    const bool is_aligned = ((uintptr_t)source->pixels | (uintptr_t)source->pitch) % 4 == 0;
    if (source->format == PP_RGB565 && canvas->format == PP_RGB565 && is_aligned &&
        source->width == 2 * inside.width && source->height == 2 * inside.height &&
        memcmp(&inside, &place, sizeof place) == 0)
        halve(canvas, source, place);
    else if (place.width == source->width && place.height == source->height)
        pp_draw_canvas(canvas, source, place.x, place.y, NULL);
    else if (place.width < source->width)
        shrink(canvas, source, place);
    else
        pp_draw_canvas(canvas, source, place.x, place.y,
                       &(pp_draw_options){.scale = PP_SCALE(pp_div(place.width, source->width),
                                                            pp_div(place.height, source->height))});
}

const char *theme_sentence(const char *problem)
{
    const bool has_subject = strncmp(problem, "it", 2) == 0 || strncmp(problem, "the", 3) == 0;
    return has_subject ? pp_format("%c%s.", problem[0] - 'a' + 'A', problem + 1) : problem;
}
