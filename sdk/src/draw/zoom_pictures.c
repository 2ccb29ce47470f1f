#include "zoom_pictures.h"

#include "brush.h"
#include "divide.h"
#include "prepared.h"
#include "zoom.h"

#include <protoplay/draw.h>

static pp_fixed scale_to(int64_t pixels, int size)
{
    if (pixels == size)
        return PP_ONE;
    const uint64_t rounded = (uint64_t)pixels * PP_ONE + (uint64_t)size / 2;
    return pp_saturate((int64_t)ppi_divide(rounded, (uint64_t)size));
}

void ppi_draw_fitted(const pp_canvas *canvas, const pp_image *image, ppi_area area,
                     pp_draw_options *options)
{
    const pp_rect part = options->part;
    if (part.width <= 0 || part.height <= 0)
        return;
    area = ppi_zoomed_area(canvas, area.left, area.top, area.right - area.left,
                           area.bottom - area.top);
    options->scale = PP_SCALE(scale_to(area.right - area.left, part.width),
                              scale_to(area.bottom - area.top, part.height));
    options->angle = 0;
    options->origin_fraction = (pp_vec){0, 0};
    const pp_canvas plain = ppi_plain_canvas(canvas);
    ppi_draw_image_about(&plain, image, pp_saturate(options->flip_x ? area.right : area.left),
                         pp_saturate(options->flip_y ? area.bottom : area.top), (pp_vec){0, 0},
                         options);
}

void ppi_draw_image_zoomed(const pp_canvas *canvas, const pp_image *image, int x, int y,
                           pp_vec origin, const pp_draw_options *options)
{
    pp_draw_options zoomed = *options;
    if (options->scale.x_bits || options->scale.y_bits || options->angle % PP_ONE ||
        options->origin_fraction.x || options->origin_fraction.y) {
        const pp_canvas plain = ppi_plain_canvas(canvas);
        zoomed.scale = PP_SCALE(pp_mul(options->scale.x_bits ^ PP_ONE, ppi_zoom_of(canvas)),
                                pp_mul(options->scale.y_bits ^ PP_ONE, ppi_zoom_of(canvas)));
        ppi_draw_image_about(&plain, image, pp_saturate(ppi_zoomed_x(canvas, x)),
                             pp_saturate(ppi_zoomed_y(canvas, y)), origin, &zoomed);
        return;
    }
    if (!ppi_has_part(options))
        zoomed.part = (pp_rect){0, 0, image->width, image->height};
    const int width = zoomed.part.width, height = zoomed.part.height;
    const int64_t left = options->flip_x ? (int64_t)x + origin.x - width : (int64_t)x - origin.x;
    const int64_t top = options->flip_y ? (int64_t)y + origin.y - height : (int64_t)y - origin.y;
    ppi_draw_fitted(canvas, image, (ppi_area){left, top, left + width, top + height}, &zoomed);
}

/* Text is drawn at its own size, a piece at a time, and each piece is zoomed as an image is. */
int ppi_draw_text_zoomed(pp_canvas *canvas, const char *text, int x, int y,
                         const pp_text_style *style)
{
    enum { WIDTH = 96, HEIGHT = 32 };
    const pp_vec size = pp_measure_text(text, style);
    const int margin = pp_measure_text("M", style).y / 2; /* for outlines, and letters that lean */
    const int64_t left = (int64_t)x - (int64_t)size.x * (int)style->align / 2 - margin;
    const int64_t top = (int64_t)y - margin;
    const pp_rect sight = ppi_unzoomed_clip(canvas);
    const ppi_box seen = {sight.x, sight.y, sight.x + sight.width, sight.y + sight.height};
    const pp_vec camera = canvas->camera;
    const ppi_box box =
        ppi_box_within(&seen, left - camera.x, top - camera.y,
                       left + size.x + 2 * margin - camera.x, top + size.y + 2 * margin - camera.y);
    if (ppi_box_is_empty(&box))
        return size.y;
    const pp_draw_options options = {.blend = (pp_blend)canvas->blend};
    uint32_t pixels[WIDTH * HEIGHT];
    /* The pieces lie on a grid from the text's own corner, which a clip does not move. */
    const int first_x = box.left - (int)((box.left + (int64_t)camera.x - left) % WIDTH);
    const int first_y = box.top - (int)((box.top + (int64_t)camera.y - top) % HEIGHT);
    for (int row = first_y; row < box.bottom; row += HEIGHT) {
        for (int column = first_x; column < box.right; column += WIDTH) {
            pp_canvas piece = pp_canvas_over(pixels, PP_PREMULTIPLIED, WIDTH, HEIGHT);
            piece.camera = pp_vec_add(camera, (pp_vec){column, row});
            pp_clear(&piece, 0);
            pp_draw_text_with(&piece, text, x, y, style);
            pp_draw_canvas(canvas, &piece, piece.camera.x, piece.camera.y, &options);
        }
    }
    return size.y;
}
