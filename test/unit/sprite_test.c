#include "draw_stage.h"
#include "sdk/src/draw/sprite_file.h"

#include <stdio.h>

static pp_error error, warning;
static pp_sprite *sprite;

/* 12 x 4 pixels. In frames of 3 x 2, frame n has the blue n + 1 at its top left and is otherwise
 * magenta. */
static bool give_sheet(void *user, const char *path, pp_pixels *pixels, pp_error *failure)
{
    static uint32_t sheet[12 * 4];
    (void)user;
    if (strcmp(path, "art/my sheet.png") != 0 && strcmp(path, "a.png") != 0)
        return pp_fail(failure, "%s: no such file", path);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 12; x++)
            sheet[y * 12 + x] = x % 3 || y % 2 ? 0xffff00ff : PP_RGB(0, 0, y * 2 + x / 3 + 1);
    *pixels = (pp_pixels){sizeof *pixels, PP_ARGB, 12, 4, 48, 0, sheet, NULL};
    return true;
}

static void keep_warning(void *user, const char *message) { pp_fail(user, "%s", message); }

/* Replaces `sprite`. */
static bool load(const char *text)
{
    pp_reader reader;
    pp_reader_start(&reader, "a.cfg", text, strlen(text), PP_SPRITE_VERSION);
    reader.warn = keep_warning;
    reader.user = &warning;
    ppi_sprite_free(sprite);
    sprite = ppi_sprite_read(&reader, give_sheet, NULL);
    assert_int_equal(pp_reader_finish(&reader, &error), sprite != NULL);
    return sprite != NULL;
}

#define SHEET "image a.png\nframe 3 2\n"

/* The frames that an animation shows at ticks 0, step, 2 * step and so on, as digits. */
static void check_frames(const char *animation, int step, const char *expected)
{
    char seen[64] = "";
    for (int i = 0; expected[i]; i++)
        seen[i] = (char)('0' + pp_animation_frame(sprite, animation, i * step));
    assert_string_equal(seen, expected);
}

TEST(an_image_alone_is_one_frame)
{
    assert_true(load("image art\\my sheet.png"));
    assert_int_equal(pp_sprite_frame_count(sprite), 1);
    assert_int_equal(pp_sprite_size(sprite).x, 12);
    assert_int_equal(pp_sprite_size(sprite).y, 4);
}

TEST(frames_are_cut_row_by_row_whatever_the_order_of_the_keys)
{
    assert_true(load("animation a frames 7\norigin -1 0\nFRAME 3 2\ntransparent 255 0 255\n"
                     "image a.png\n"));
    assert_int_equal(pp_sprite_frame_count(sprite), 8);
    for (int frame = 0; frame < 8; frame++) {
        uint32_t pixels[4] = {0};
        pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, 4, 1);
        pp_draw_frame(&canvas, sprite, frame, 0, 0, NULL);
        assert_memory_equal(pixels, ((uint32_t[]){0, PP_RGB(0, 0, frame + 1), 0, 0}), 16);
    }
}

TEST(flipping_mirrors_about_the_origin)
{
    assert_true(load(SHEET "origin 2 1\ntransparent 255 0 255\nanimation a frames 3"));
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 6, 2);
    pp_draw_sprite(&canvas, sprite, "a", 0, 3, 1, NULL);
    check_picture(&canvas, ".#.... ......");
    pp_draw_sprite(&canvas, sprite, "a", 0, 3, 1, &(pp_draw_options){.flip_x = true});
    check_picture(&canvas, ".#..#. ......");
    pp_draw_sprite(&canvas, sprite, "a", 0, 3, 1,
                   &(pp_draw_options){.origin = {1, 0}, .flip_y = true});
    check_picture(&canvas, ".#..#. #.....");
    pp_canvas_free(&canvas);
}

TEST(animations_loop_or_stay_on_their_last_frame)
{
    assert_true(load(SHEET "animation walk frames 0 1 4-6 3-2\n"
                           "animation die fps 30 once frames 5, 6,7\n"
                           "animation \"sit down\" frames 1-2 ONCE fps 60\n"));
    check_frames("walk", 6, "014563201");
    check_frames("walk", 1, "0000001");
    check_frames("die", 1, "55667777");
    check_frames("sit down", 1, "1222");
    assert_int_equal(pp_animation_ticks(sprite, "walk"), 42);
    assert_int_equal(pp_animation_ticks(sprite, "die"), 6);
    assert_int_equal(pp_animation_frame(sprite, "walk", INT32_MIN), 0);
    assert_int_equal(pp_animation_frame(sprite, "walk", INT32_MAX), 0); /* 42 * 51130563 + 1 */
    assert_int_equal(pp_animation_frame(sprite, "die", INT32_MAX), 7);
    assert_int_equal(pp_animation_frame(sprite, "run", 0), -1);
    assert_int_equal(pp_animation_ticks(sprite, "run"), 0);
}

TEST(a_speed_may_be_a_fraction)
{
    assert_true(load(SHEET "animation a fps 1.2 frames 0-2\nanimation b fps 7,5 frames 0-1\n"
                           "animation c fps 7 frames 0"));
    assert_int_equal(pp_animation_frame(sprite, "a", 49), 0);
    assert_int_equal(pp_animation_frame(sprite, "a", 50), 1);
    assert_int_equal(pp_animation_ticks(sprite, "a"), 150);
    check_frames("b", 4, "001100");
    assert_int_equal(pp_animation_ticks(sprite, "c"), 9); /* 8.57, rounded up */
}

TEST(each_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"frame 3 2", "a.cfg: the sheet is not named"},
        {"\nimage b.png", "a.cfg:2: b.png: no such file"},
        {"frame 13 2\nimage a.png", "a.cfg:1: a frame of 13 x 2 pixels is larger than a.png"},
        {"image a.png\nframe 5 2\n\n", "a.cfg:2: a frame of 5 x 2 pixels does not divide a.png, "
                                       "which is 12 x 4"},
        {"image a.png\nframe 0 2", "a.cfg:2: expected a whole number from 1"},
        {"image a.png\nframe 3", "a.cfg:2: expected a whole number"},
        {SHEET "frame 3 2", "a.cfg:3: \"frame\" is already given on line 2"},
        {"animation a frames 6-8\n" SHEET,
         "a.cfg:1: the animation \"a\" has frame 8, but the last frame of a.png is 7"},
        {SHEET "animation a frames 0\nanimation a frames 1",
         "a.cfg:4: there is already an animation \"a\", on line 3"},
        {SHEET "animation", "a.cfg:3: expected a name"},
        {SHEET "animation a fps 5", "a.cfg:3: the animation \"a\" has no frames"},
        {SHEET "animation a frames", "a.cfg:3: expected a frame number"},
        {SHEET "animation a frames 1-", "found \"1-\""},
        {SHEET "animation a frames 0 -1", "found \"-1\""},
        {SHEET "animation a frames 1.5", "found \"1.5\""},
        {SHEET "animation a frames 99999999999", "from 0 to 65535"},
        {SHEET "animation a frames 0-65535 0", "at most 65536 frames"},
        {SHEET "animation a fps 0 frames 0", "a.cfg:3: expected a number from 0.01 to 120"},
        {SHEET "animation a twice frames 0", "expected fps, once or frames"},
        {SHEET "animation a123456789b123456789c123456789d123456789e123456789f123456789g123",
         "from 1 to 63 bytes"},
        {"version 2\n" SHEET, "a.cfg:1:"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        assert_false(load(cases[i][0]));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_sprite_takes_4096_animations_and_says_so_at_the_next)
{
    static char text[4097 * 32] = SHEET;
    char *end = text + strlen(text);
    for (int i = 0; i < 4096; i++)
        end += snprintf(end, 32, "animation a%d frames %d\n", i, i % 8);
    assert_true(load(text));
    assert_int_equal(pp_animation_frame(sprite, "a4095", 0), 7);
    snprintf(end, 32, "animation last frames 0");
    assert_false(load(text));
    assert_contains(error.message, "a.cfg:4099: a sprite can have at most 4096 animations");
}

TEST(an_unknown_key_is_only_a_warning)
{
    assert_true(load(SHEET "orign 1 1"));
    assert_contains(warning.message, "a.cfg:3: unknown key \"orign\"; did you mean \"origin\"?");
}

TEST(what_does_not_exist_is_drawn_as_the_chequered_placeholder)
{
    assert_true(load(SHEET));
    for (int way = 0; way < 4; way++) {
        pp_canvas canvas = pp_canvas_create(way % 2 ? PP_RGB565 : PP_PREMULTIPLIED, 16, 16);
        if (way == 0)
            pp_draw_frame(&canvas, sprite, 8, 0, 0, NULL);
        else if (way == 1)
            pp_draw_sprite(&canvas, sprite, "none", 0, 0, 0, NULL);
        else if (way == 2)
            pp_draw_sprite(&canvas, ppi_placeholder_sprite(), "any", 99, 0, 0, NULL);
        else
            pp_draw_image(&canvas, ppi_placeholder_image(), 0, 0);
        for (int y = 0; y < 16; y++)
            for (int x = 0; x < 16; x++)
                assert_int_equal(pp_get_pixel(&canvas, x, y),
                                 (x / 4 + y / 4) % 2 ? 0xff000000 : 0xffff00ff);
        pp_canvas_free(&canvas);
    }
    assert_int_equal(pp_animation_frame(ppi_placeholder_sprite(), "any", 99), 0);
    assert_int_equal(pp_animation_ticks(ppi_placeholder_sprite(), "any"), 1);
}

TEST(plain_pixels_make_a_sprite_of_one_frame)
{
    pp_pixels pixels;
    give_sheet(NULL, "a.png", &pixels, NULL);
    pp_sprite *whole = ppi_sprite_from_pixels(&pixels, &error);
    assert_int_equal(pp_sprite_frame_count(whole), 1);
    assert_int_equal(pp_sprite_size(whole).x, 12);
    ppi_sprite_free(whole);
    pixels.width = 0;
    assert_null(ppi_sprite_from_pixels(&pixels, &error));
    assert_contains(error.message, "0 x 4");
}
