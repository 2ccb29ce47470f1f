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

/* The blue of a frame's top left pixel, or -1 where that is magenta. */
static int corner_of(int frame)
{
    uint32_t pixel = 0;
    pp_canvas canvas = pp_canvas_over(&pixel, PP_PREMULTIPLIED, 1, 1);
    pp_draw_frame(&canvas, sprite, frame, 0, 0, NULL);
    return pixel == 0xffff00ff ? -1 : (int)(pixel & 255);
}

TEST(a_sheet_may_have_gaps_with_or_without_one_after_its_last_frame)
{
    assert_true(load("image a.png\nframe 2 1\nspacing 1"));
    assert_int_equal(pp_sprite_frame_count(sprite), 8);
    for (int frame = 0; frame < 8; frame++)
        assert_int_equal(corner_of(frame), frame + 1);
    assert_true(load("image a.png\nframe 3 4\nspacing 6 0"));
    assert_int_equal(pp_sprite_frame_count(sprite), 2);
    assert_int_equal(corner_of(1), 4);
}

TEST(a_margin_holds_no_frames_however_wide_it_is)
{
    assert_true(load("image a.png\nframe 3 2\nmargin 3 0"));
    assert_int_equal(pp_sprite_frame_count(sprite), 4);
    assert_int_equal(corner_of(0), 2);
    assert_int_equal(corner_of(3), 7);
}

TEST(a_trimmed_piece_is_mirrored_within_its_whole_frame)
{
    assert_true(load("image a.png\npiece 0 0 1 1 size 4 1 at 1 0"));
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 8, 1);
    pp_draw_frame(&canvas, sprite, 0, 0, 0, NULL);
    pp_draw_frame(&canvas, sprite, 0, 8, 0, &(pp_draw_options){.flip_x = true});
    check_picture(&canvas, ".#....#.");
    pp_canvas_free(&canvas);
}

TEST(a_part_counts_from_the_untrimmed_frame)
{
    assert_true(load("image a.png\npiece 0 0 2 1 size 8 1 at 3 0"));
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 4, 1);
    pp_draw_frame(&canvas, sprite, 0, 0, 0, &(pp_draw_options){.part = {1, 0, 3, 1}});
    check_picture(&canvas, "..#.");
    pp_canvas_free(&canvas);
}

TEST(with_its_origin_in_the_middle_of_a_pixel_a_frame_and_its_box_flip_in_place)
{
    assert_true(load(SHEET "origin 1.5 0\nbox all 0 0 3 1"));
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 6, 1);
    for (int flip = 0; flip < 2; flip++) {
        const pp_draw_options options = {.flip_x = flip};
        pp_draw_frame(&canvas, sprite, 0, 2, 0, &options);
        check_picture(&canvas, ".###..");
        assert_int_equal(pp_frame_box(sprite, 0, "all", 2, 0, &options).x, 1);
    }
    pp_canvas_free(&canvas);
}

/* A tick is 16 2/3 ms, so 50, 100 and 25 ms end at ticks 3, 9 and 10.5. */
TEST(pieces_have_their_own_times_unless_the_animation_has_a_rate)
{
    assert_true(load("image a.png\npiece 0 0 1 1 ms 50\npiece 0 0 1 1\npiece 1 0 1 1 ms 25\n"
                     "animation a frames 0-1\nand frames 2\nanimation b steps 5 frames 0-2\n"
                     "animation c fps 60 frames 0-2"));
    check_frames("a", 1, "0001111112200011111120");
    check_frames(NULL, 1, "0001111112200011111120");
    check_frames("b", 1, "00011111122000111111111111");
    check_frames("c", 1, "0120");
    assert_int_equal(pp_animation_ticks(sprite, "a"), 11);
    assert_int_equal(pp_animation_ticks(sprite, "b"), 20); /* 325 ms */
    assert_int_equal(pp_animation_frame(sprite, "a", 21 * 100000000 + 9), 2);
    assert_int_equal(pp_animation_frame(sprite, "b", INT32_MAX), 1);
}

#define assert_rect(got, ...) assert_memory_equal(((pp_rect[]){got}), (&(pp_rect){__VA_ARGS__}), 16)

TEST(a_box_follows_the_frame_as_it_is_drawn)
{
    assert_true(load(SHEET "origin 1 2\nbox hit 2 0 3 1 frames 1-2\nbox hit 0 0 1 1"));
    assert_rect(pp_frame_box(sprite, 2, "hit", 10, 20, NULL), 11, 18, 3, 1);
    assert_rect(pp_frame_box(sprite, 3, "hit", 10, 20, NULL), 9, 18, 1, 1);
    const pp_draw_options options = {.flip_x = true, .scale = PP_SCALE(PP_FIX(2), PP_FIX(3))};
    assert_rect(pp_frame_box(sprite, 1, "hit", 10, 20, &options), 2, 14, 6, 3);
    assert_rect(pp_frame_box(sprite, 1, "miss", 10, 20, NULL), 10, 20, 0, 0);
    assert_rect(pp_frame_box(sprite, 8, "hit", 10, 20, NULL), 10, 20, 0, 0);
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
        {SHEET "animation a twice frames 0", "expected fps, once, steps or frames"},
        {SHEET "animation \"\" frames 0", "from 1 to 255 bytes"},
        {SHEET "and frames 0", "a.cfg:3: there is no animation above"},
        {SHEET "spacing 2",
         "a.cfg:2: a frame of 3 x 2 pixels does not divide a.png, which is 12 x 4, "
         "with that margin and spacing"},
        {SHEET "piece 0 0 1 1", "a.cfg:2: a sheet is cut either by"},
        {"image a.png\npiece 9 0 4 2", "a.cfg:1: a.png: it is 12 x 4, and frame 0 lies outside"},
        {"image a.png\npiece 0 0 5 2 turned", "frame 0 lies outside"},
        {SHEET "box a 0 0 2 2 center 1 1 2 1", "a.cfg:3: the center"},
        {SHEET "box a 0 0 2 2 frames 3-1", "a.cfg:3: expected a frame or a range"},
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
