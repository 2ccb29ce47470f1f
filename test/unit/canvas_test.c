#include "draw_stage.h"

TEST(a_new_canvas_is_black_or_transparent)
{
    pp_canvas narrow = pp_canvas_create(PP_RGB565, 3, 2);
    pp_canvas wide = pp_canvas_create(PP_PREMULTIPLIED, 3, 2);
    assert_int_equal(pp_get_pixel(&narrow, 2, 1), 0xff000000);
    assert_int_equal(pp_get_pixel(&narrow, 3, 1), 0);
    assert_int_equal(pp_get_pixel(&narrow, 0, -1), 0);
    assert_int_equal(pp_get_pixel(&wide, 2, 1), 0);
    assert_int_equal(pp_canvas_pixels(&wide).pitch, 12);
    pp_canvas_free(&narrow);
    pp_canvas_free(&wide);
    assert_null(wide.pixels);
    assert_int_equal(wide.width, 0);
}

TEST(a_canvas_that_cannot_be_made_is_empty_and_safe_to_draw_on)
{
    pp_canvas bad[] = {pp_canvas_create(PP_RGB565, 0, 5), pp_canvas_create(PP_RGB565, 5, -1),
                       pp_canvas_create(PP_PREMULTIPLIED, PP_MAX_CANVAS_SIDE + 1, 1),
                       pp_canvas_create(PP_INDEX8, 5, 5), pp_canvas_over(NULL, PP_RGB565, 5, 5)};
    pp_canvas good = pp_canvas_create(PP_RGB565, 2, 1);
    for (int i = 0; i < PP_COUNT(bad); i++) {
        assert_null(bad[i].pixels);
        assert_int_equal(bad[i].width, 0);
        pp_clear(&bad[i], PP_RED);
        pp_fill_circle(&bad[i], 0, 0, 9, PP_RED);
        pp_draw_text(&bad[i], "Hello", -2, -4, PP_RED);
        pp_draw_canvas(&bad[i], &good, 0, 0, NULL);
        pp_draw_canvas(&good, &bad[i], 0, 0, NULL);
        pp_canvas_free(&bad[i]);
    }
    check_picture(&good, "..");
    pp_canvas_free(&good);
}

TEST(the_camera_moves_drawing_and_the_clip_stays_put)
{
    uint16_t pixels[5 * 3] = {0};
    pp_canvas canvas = pp_canvas_over(pixels, PP_RGB565, 5, 3);
    pp_set_camera(&canvas, 100, -50);
    const pp_rect before = pp_set_clip(&canvas, (pp_rect){2, -5, 99, 7});
    assert_memory_equal(&before, &((pp_rect){0, 0, 5, 3}), sizeof before);
    assert_memory_equal(&canvas.clip, &((pp_rect){2, 0, 3, 2}), sizeof before);
    pp_fill_rect(&canvas, 101, -49, 3, 9, PP_RED);
    pp_reset_clip(&canvas);
    pp_draw_pixel(&canvas, 100, -48, PP_RED);
    check_picture(&canvas, "..... ..##. #....");
}

TEST(white_at_half_alpha_is_128)
{
    uint32_t wide[2] = {0, 0xff000000};
    pp_canvas canvas = pp_canvas_over(wide, PP_PREMULTIPLIED, 2, 1);
    pp_fill_rect(&canvas, 0, 0, 2, 1, PP_RGBA(255, 255, 255, 128));
    assert_int_equal(wide[0], 0x80808080);
    assert_int_equal(wide[1], 0xff808080);
    assert_int_equal(pp_get_pixel(&canvas, 0, 0), 0x80ffffff);

    uint16_t narrow = 0;
    canvas = pp_canvas_over(&narrow, PP_RGB565, 1, 1);
    pp_draw_pixel(&canvas, 0, 0, PP_RGBA(255, 255, 255, 128));
    assert_int_equal(narrow, 16 << 11 | 31 << 5 | 16); /* half of 31, 63 and 31 */
}

TEST(a_blend_on_rgb565_is_within_a_step_of_the_true_one)
{
    for (int round = 0; round < 100000; round++) {
        uint16_t pixel = (uint16_t)any_bits();
        pp_canvas canvas = pp_canvas_over(&pixel, PP_RGB565, 1, 1);
        const pp_color below = pp_get_pixel(&canvas, 0, 0), color = any_bits();
        pp_draw_pixel(&canvas, 0, 0, color);
        const uint32_t exact = mix_32(below, premultiplied(color), OVER);
        for (int i = 0; i < 3; i++)
            assert_between(channel(pp_get_pixel(&canvas, 0, 0), i) - channel(exact, i), -9, 9);
    }
}

TEST(every_rgb565_pixel_survives_being_read_and_drawn)
{
    for (uint32_t value = 0; value <= 0xffff; value++) {
        uint16_t pixels[2] = {(uint16_t)value, 0x1234};
        pp_canvas canvas = pp_canvas_over(pixels, PP_RGB565, 2, 1);
        pp_draw_pixel(&canvas, 1, 0, pp_get_pixel(&canvas, 0, 0));
        assert_int_equal(pixels[1], value);
    }
}

TEST(colours_mix_and_take_a_new_alpha)
{
    assert_int_equal(pp_with_alpha(0x12345678, 300), 0xff345678);
    assert_int_equal(pp_with_alpha(0x12345678, -1), 0x00345678);
    assert_int_equal(pp_mix_colors(0x00ff0010, 0xff00ff30, PP_HALF), 0x80808020);
    assert_int_equal(pp_mix_colors(PP_RED, PP_SKY, -5), PP_RED);
    assert_int_equal(pp_mix_colors(PP_RED, PP_SKY, PP_FIXED_MAX), PP_SKY);
}
