/* A value that an animation reaches is never taken for an option that was left out. */
#include "draw_stage.h"

#include <protoplay.h>

enum { SIDE = 48, COIN = 16 };

static uint32_t screen[SIDE * SIDE], coin_pixels[COIN * COIN];

static pp_canvas cleared(uint32_t *pixels, int side, pp_color color)
{
    pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, side, side);
    pp_clear(&canvas, color);
    return canvas;
}

static int pixels_other_than(pp_color color)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += screen[i] != color;
    return count;
}

static int area_of_coin(const pp_draw_options *options)
{
    pp_canvas canvas = cleared(screen, SIDE, PP_SKY);
    const pp_canvas coin = cleared(coin_pixels, COIN, PP_YELLOW);
    pp_draw_canvas(&canvas, &coin, SIDE / 2, SIDE / 2, options);
    return pixels_other_than(PP_SKY);
}

static int area_at_scale(pp_fixed x, pp_fixed y)
{
    return area_of_coin(&(pp_draw_options){.origin = {8, 8}, .scale = PP_SCALE(x, y)});
}

TEST(a_coin_spun_by_a_cosine_is_gone_when_edge_on)
{
    /* 8 cos 80 = 1.39, which covers one pixel's centre on each side. */
    assert_int_equal(area_at_scale(pp_cos(PP_DEGREES(80)), PP_ONE), 2 * COIN);
    assert_int_equal(area_at_scale(pp_cos(PP_DEGREES(90)), PP_ONE), 0);
    assert_int_equal(area_at_scale(pp_cos(PP_DEGREES(100)), PP_ONE), 2 * COIN);
    assert_int_equal(area_at_scale(PP_ONE, 0), 0);
    assert_int_equal(area_at_scale(0, 0), 0);
}

TEST(a_scale_that_is_left_out_is_full_size)
{
    const pp_draw_options wide = {.origin = {8, 8}, .scale = PP_SCALE(PP_FIX(2), PP_ONE)};
    assert_int_equal(area_of_coin(&(pp_draw_options){0}), COIN * COIN);
    assert_int_equal(area_of_coin(&wide), 2 * COIN * COIN);
}

TEST(black_faded_to_nothing_is_invisible_however_it_was_faded)
{
    static const pp_color constant = PP_RGBA(0, 0, 0, 0);
    const pp_gradient fading = {.count = 2, .stops = {{0, PP_WHITE}, {PP_ONE, 0}}};
    const pp_color ways[] = {constant, pp_with_alpha(PP_RGB(0, 0, 0), 0),
                             pp_mix_colors(PP_WHITE, 0, PP_ONE), pp_gradient_at(&fading, PP_ONE)};
    for (int i = 0; i < PP_COUNT(ways); i++) {
        assert_int_equal(area_of_coin(&(pp_draw_options){.tint = ways[i]}), 0);
        pp_canvas canvas = cleared(screen, SIDE, PP_SKY);
        pp_draw_text_with(&canvas, "Hi", 4, 4, &(pp_text_style){.color = ways[i]});
        assert_int_equal(pixels_other_than(PP_SKY), 0);
        assert_int_equal(pp_with_alpha(ways[i], 255), 0xff000000);
        cleared(screen, SIDE, ways[i]);
        assert_int_equal(pixels_other_than(0), 0);
    }
}

TEST(a_colour_reads_each_of_its_parts_once)
{
    int alpha = 0;
    assert_int_equal(PP_RGBA(0, 0, 0, ++alpha), 0x01000000);
    assert_int_equal(alpha, 1);
}

TEST(clear_black_written_straight_into_a_canvas_leaves_white_as_it_is)
{
    pp_canvas canvas = cleared(screen, SIDE, 0xffffffff);
    const pp_canvas mask = cleared(coin_pixels, COIN, 0);
    for (int i = 0; i < COIN * COIN; i++)
        coin_pixels[i] = PP_RGBA(0, 0, 0, 0);
    pp_draw_canvas(&canvas, &mask, 0, 0, NULL);
    pp_draw_canvas(&canvas, &mask, SIDE - 3, 0, NULL);
    pp_draw_canvas(&canvas, &mask, 20, 20, &(pp_draw_options){.angle = PP_DEGREES(30)});
    assert_int_equal(pixels_other_than(0xffffffff), 0);
}

TEST(a_view_that_slides_shut_shows_nothing)
{
    for (int width = 2; width >= -1; width--) {
        pp_canvas canvas = cleared(screen, SIDE, PP_SKY);
        pp_use_camera(&canvas, &(pp_camera){.view = {0, 0, width, SIDE}});
        pp_clear(&canvas, PP_RED);
        assert_int_equal(pixels_other_than(PP_SKY), pp_max(width, 0) * SIDE);
    }
}
