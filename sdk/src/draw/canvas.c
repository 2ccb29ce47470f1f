#include "brush.h"

#include <stdlib.h>

pp_color pp_with_alpha(pp_color color, int alpha)
{
    const uint32_t rgb = ppi_bare_color(color) & 0xffffff;
    return PPI_GIVEN_COLOR(rgb | (uint32_t)pp_clamp(alpha, 0, 255) << 24);
}

pp_color pp_mix_colors(pp_color from, pp_color to, pp_fixed t)
{
    const uint32_t share = (uint32_t)pp_clamp(t, 0, PP_ONE);
    from = ppi_bare_color(from);
    to = ppi_bare_color(to);
    pp_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const uint32_t sum = (from >> shift & 255) * (PP_ONE - share) + (to >> shift & 255) * share;
        mixed |= (sum + PP_HALF) >> 16 << shift;
    }
    return PPI_GIVEN_COLOR(mixed);
}

static int pixel_bytes(pp_pixel_format format) { return format == PP_RGB565 ? 2 : 4; }

static bool can_be_a_canvas(pp_pixel_format format, int width, int height)
{
    return (format == PP_RGB565 || format == PP_PREMULTIPLIED) && width >= 1 && height >= 1 &&
           width <= PP_MAX_CANVAS_SIDE && height <= PP_MAX_CANVAS_SIDE;
}

pp_canvas pp_canvas_over(void *pixels, pp_pixel_format format, int width, int height)
{
    if (!pixels || !can_be_a_canvas(format, width, height))
        return (pp_canvas){.format = format};
    return (pp_canvas){.pixels = pixels,
                       .format = format,
                       .width = width,
                       .height = height,
                       .pitch = width * pixel_bytes(format),
                       .clip = {0, 0, width, height}};
}

pp_canvas pp_canvas_create(pp_pixel_format format, int width, int height)
{
    if (!can_be_a_canvas(format, width, height))
        return (pp_canvas){.format = format};
    void *pixels = calloc((size_t)width * (size_t)height, (size_t)pixel_bytes(format));
    return pp_canvas_over(pixels, format, width, height);
}

void pp_canvas_free(pp_canvas *canvas)
{
    free(canvas->pixels);
    *canvas = (pp_canvas){.format = canvas->format};
}

pp_pixels pp_canvas_pixels(const pp_canvas *canvas)
{
    return (pp_pixels){.size = sizeof(pp_pixels),
                       .format = canvas->format,
                       .width = canvas->width,
                       .height = canvas->height,
                       .pitch = canvas->pitch,
                       .data = canvas->pixels};
}

void pp_set_camera(pp_canvas *canvas, int x, int y) { canvas->camera = (pp_vec){x, y}; }

pp_rect pp_set_clip(pp_canvas *canvas, pp_rect clip)
{
    const pp_rect before = canvas->clip;
    canvas->clip = pp_rect_intersection(clip, (pp_rect){0, 0, canvas->width, canvas->height});
    return before;
}

void pp_reset_clip(pp_canvas *canvas)
{
    canvas->clip = (pp_rect){0, 0, canvas->width, canvas->height};
}

static pp_color straighten(uint32_t color)
{
    const uint32_t alpha = color >> 24;
    if (alpha == 0 || alpha == 255)
        return alpha ? color : 0;
    pp_color straight = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t channel = ((color >> shift & 255) * 255 + alpha / 2) / alpha;
        straight |= (channel < 255 ? channel : 255) << shift;
    }
    return straight;
}

pp_color pp_get_pixel(const pp_canvas *canvas, int x, int y)
{
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return 0;
    const void *address = ppi_pixel_address(canvas, x, y);
    return canvas->format == PP_RGB565 ? ppi_from_565(*(const uint16_t *)address)
                                       : straighten(*(const uint32_t *)address);
}
