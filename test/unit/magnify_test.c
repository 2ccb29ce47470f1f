/* The workbench's quick magnification, against the SDK's general one. */
#include "base/stretch.h"
#include "base/viewport.h"
#include "dev/workbench/view.h"
#include "support/check.h"

#include <protoplay.h>

static void scatter(pp_canvas *canvas, pp_rng *rng)
{
    static const int alphas[] = {0, 0, 1, 128, 254, 255, 255, 255};
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const pp_color color = pp_rng_next(rng);
            pp_draw_pixel(canvas, x, y, pp_with_alpha(color, alphas[color >> 29]));
        }
    }
}

TEST(it_gives_the_colours_that_drawing_a_scaled_canvas_does)
{
    pp_rng rng = pp_rng_seeded(1);
    for (int scale = 1; scale <= 4; scale++) {
        const pp_vec size = {3 + 17 * scale, 2 + 9 * scale};
        /* It overhangs on the right and below. */
        pp_canvas source = pp_canvas_create(PP_PREMULTIPLIED, 20, 10);
        pp_canvas quick = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
        pp_canvas general = pp_canvas_create(PP_PREMULTIPLIED, size.x, size.y);
        scatter(&source, &rng);
        pp_clear(&quick, PP_ORANGE);
        pp_clear(&general, PP_ORANGE);
        magnify(&quick, &source, (pp_vec){3, 2}, scale);
        pp_draw_canvas(&general, &source, 3, 2,
                       &(pp_draw_options){.scale = PP_SCALE(scale * PP_ONE, scale * PP_ONE)});
        for (int i = 0; i < size.x * size.y * 4; i++)
            assert_between(((uint8_t *)quick.pixels)[i] - ((uint8_t *)general.pixels)[i], -2, 2);
        pp_canvas_free(&source);
        pp_canvas_free(&quick);
        pp_canvas_free(&general);
    }
}

TEST(filling_a_place_shows_under_each_point_the_pixel_that_the_pointer_finds)
{
    pp_rng rng = pp_rng_seeded(2);
    pp_canvas source = pp_canvas_create(PP_PREMULTIPLIED, 20, 10);
    scatter(&source, &rng);
    for (int width = 7; width <= 200; width++) {
        const pp_rect place = {3, 2, width, width / 2};
        const int spare = pp_rng_range(&rng, -2, 4); /* it may overhang */
        pp_canvas canvas =
            pp_canvas_create(PP_PREMULTIPLIED, 3 + width + spare, 2 + width / 2 + spare);
        stretch_copy(&canvas, &source, place);
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            const pp_vec point = {i % canvas.width, i / canvas.width};
            const pp_vec at = viewport_to_canvas(place, (pp_vec){20, 10}, point);
            assert_int_equal(pp_get_pixel(&canvas, point.x, point.y),
                             pp_get_pixel(&source, at.x, at.y));
        }
        pp_canvas_free(&canvas);
    }
    pp_canvas_free(&source);
}
