/* How particles look, and the presets. */
#include "particles_stage.h"

#include <malloc.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 240, CENTRE = HEIGHT / 2 * WIDTH + WIDTH / 2 };
static uint32_t pixels[WIDTH * HEIGHT], other[WIDTH * HEIGHT];

static pp_canvas blank(uint32_t *memory, pp_pixel_format format, pp_color background)
{
    pp_canvas canvas = pp_canvas_over(memory, format, WIDTH, HEIGHT);
    pp_clear(&canvas, background);
    pp_set_camera(&canvas, -WIDTH / 2, -HEIGHT / 2);
    return canvas;
}

static pp_canvas shot(uint32_t *memory, pp_pixel_format format, pp_color background)
{
    pp_canvas canvas = blank(memory, format, background);
    pp_particles_draw(&canvas, pool, &source, NULL);
    return canvas;
}

static void play_preset(const char *name)
{
    static char text[8192];
    FILE *file = fopen(pp_format("data/cutey-cute/presets/%s.particles", name), "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    play(text);
    assert_string_equal(warning.message, "");
}

TEST(white_at_half_alpha_gives_128)
{
    for (int i = 0; i < 4; i++) {
        play_one(pp_format("texture square\ncolor 0 255 255 255 128\nblend %s\nspin %d",
                           i & 1 ? "add" : "alpha", i & 2));
        run(1);
        shot(pixels, PP_PREMULTIPLIED, 0);
        assert_int_equal(pixels[CENTRE], 0x80808080);
        shot(pixels, PP_PREMULTIPLIED, 0xff000000);
        assert_int_equal(pixels[CENTRE], 0xff808080);
        const pp_canvas narrow = shot(pixels, PP_RGB565, 0xff000000);
        assert_between(pp_get_pixel(&narrow, 160, 120) >> 8 & 255, 128, 132);
    }
}

TEST(added_light_saturates_on_rgb565)
{
    play_one("texture square\nblend add\ncolor 0 200 200 0");
    run(1);
    const pp_canvas canvas = shot(pixels, PP_RGB565, PP_RGB(200, 200, 0));
    assert_int_equal(pp_get_pixel(&canvas, 160, 120), PP_RGB(255, 255, 0));
}

TEST(curves_gradient_formulas_tint_and_zoom_multiply)
{
    play_one("texture square\nsize 4\nend_size 12\nsize_curve 0 1 1 2\ncolor 0 0 200 80\n"
             "color 1 200 0 80\nalpha_curve 0 1 1 0\nformula blue 2\nformula size 0.5");
    pp_particles_tint(pool, playing, PP_RGB(255, 128, 255));
    run(120);
    shot(pixels, PP_PREMULTIPLIED, 0);
    static const int expected[] = {80, 25, 50, 127};
    for (int i = 0; i < 4; i++)
        assert_between(pixels[CENTRE] >> 8 * i & 255, expected[i] - 1, expected[i] + 1);
    const pp_rect bounds =
        pp_particles_bounds(pool, &source, &(pp_particle_view){.extra_zoom = PP_ONE});
    assert_int_equal(
        pp_particles_bounds(pool, &source, &(pp_particle_view){.extra_zoom = -PP_ONE}).width, 0);
    assert_memory_equal(&bounds, (&(pp_rect){-6, -6, 12, 12}), sizeof bounds);
}

TEST(colour_variance_spans_its_range_in_its_own_channel)
{
    play_one("texture square\ncolor 0 100 100 100\nstart_color_variance 50 0 0 0");
    int low = 255, high = 0;
    for (uint32_t seed = 1; seed <= 100; seed++) {
        pp_particles_init(pool, sizeof pool, 4, seed);
        pp_particles_start(pool, 0, 0, 0, NULL);
        run(1);
        shot(pixels, PP_PREMULTIPLIED, 0);
        assert_int_equal(pixels[CENTRE] & 0xff00ffff, 0xff006464);
        low = pp_min(low, pixels[CENTRE] >> 16 & 255);
        high = pp_max(high, pixels[CENTRE] >> 16 & 255);
    }
    assert_between(low, 50, 56);
    assert_between(high, 144, 150);
}

TEST(a_tiny_particle_keeps_its_light_as_it_moves)
{
    for (int spin = 0; spin <= 90; spin += 90) {
        play_one(pp_format("texture square\nsize 0.5\nspeed 7\ndirection 20\nspin %d", spin));
        for (int tick = 0; tick < 40; tick++) {
            run(1);
            shot(pixels, PP_PREMULTIPLIED, 0);
            int light = 0;
            for (int i = CENTRE - 9 * WIDTH; i < CENTRE + 9 * WIDTH; i++)
                light += (int)(pixels[i] >> 24);
            assert_between(light, 110, 145);
        }
    }
}

TEST(an_arrow_points_clockwise_by_its_rotation_or_along_its_travel)
{
    static const char *const ways[] = {"rotation 90", "face_travel yes\nspeed 1\ndirection 90",
                                       "spin 90", "end_rotation 360"};
    for (int i = 0; i < PP_COUNT(ways); i++) {
        play_one(pp_format("texture arrow\nsize 40\n%s", ways[i]));
        run(60);
        shot(pixels, PP_PREMULTIPLIED, 0);
        assert_int_equal(pixels[CENTRE + 3 * WIDTH + 9], 0xffffffff); /* the wide head, below */
        assert_int_equal(pixels[CENTRE - 4 * WIDTH + 9], 0);          /* beside the shaft, above */
    }
}

TEST(a_picture_keeps_its_colours_and_proportions)
{
    play_one("texture p\nsize 16\npicture p 2 1\npixels ff0000ff 0000ffff");
    run(1);
    shot(pixels, PP_PREMULTIPLIED, 0);
    assert_int_equal(pixels[CENTRE - 4], 0xffff0000);
    assert_int_equal(pixels[CENTRE + 4], 0xff0000ff);
    assert_int_equal(pp_particles_bounds(pool, &source, NULL).height, 8);
}

TEST(a_missing_texture_gives_a_dot_and_a_warning)
{
    play_one("texture gone.png");
    assert_contains(warning.message, "gone.png");
    run(1);
    shot(pixels, PP_PREMULTIPLIED, 0);
    assert_between(pixels[CENTRE] >> 24, 200, 255);
}

TEST(clipping_moves_no_pixel_and_bounds_hold_them_all)
{
    play_preset("explosion");
    run(20);
    const pp_rect bounds = pp_particles_bounds(pool, &source, NULL);
    for (pp_pixel_format format = PP_RGB565; format <= PP_PREMULTIPLIED; format += 2) {
        const pp_canvas whole = shot(pixels, format, 0);
        pp_canvas strips = blank(other, format, 0);
        for (int x = 0; x < bounds.width; x += 3) {
            pp_set_clip(&strips, (pp_rect){bounds.x + 160 + x, bounds.y + 120,
                                           pp_min(3, bounds.width - x), bounds.height});
            pp_particles_draw(&strips, pool, &source, NULL);
        }
        assert_memory_equal(pixels, other, (size_t)whole.pitch * HEIGHT);
    }
}

TEST(starting_again_with_the_same_seed_makes_a_seamless_loop)
{
    play_preset("fire");
    for (int round = 0; round < 6; round++) {
        pp_particles_stop(pool, playing);
        playing = pp_particles_start(pool, 0, 0, 0, &(pp_play_options){.seed = 5});
        pp_particles_step(pool, &source, 23, 24, NULL);
        shot(round % 2 ? pixels : other, PP_PREMULTIPLIED, 0);
    }
    assert_int_not_equal(pixels[CENTRE + 50 * WIDTH], 0);
    assert_memory_equal(pixels, other, sizeof pixels);
}

TEST(stretch_and_flutter_change_the_shape)
{
    play_one("texture square\nsize 8\nspeed 100\ndirection 0\nstretch 0.2");
    run(1);
    assert_between(pp_particles_bounds(pool, &source, NULL).width, 28, 32);

    play_one("texture square\nsize 40\nflutter 1");
    int lowest = INT32_MAX, highest = 0;
    for (int tick = 0; tick < 60; tick++) {
        run(1);
        shot(pixels, PP_PREMULTIPLIED, 0);
        int height = 0;
        for (int y = 0; y < HEIGHT; y++)
            height += pixels[y * WIDTH + WIDTH / 2] >> 24 > 127;
        lowest = pp_min(lowest, height);
        highest = pp_max(highest, height);
    }
    assert_between(lowest, 0, 8);
    assert_between(highest, 38, 40);
}

TEST(a_random_colour_is_one_place_on_the_gradient_for_life)
{
    play_one("texture square\ncolor 0 0 0 0\ncolor 1 255 0 0\nrandom_color yes");
    int low = 255, high = 0;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        pp_particles_init(pool, sizeof pool, 4, seed);
        pp_particles_start(pool, 0, 0, 0, NULL);
        run(1);
        shot(pixels, PP_PREMULTIPLIED, 0);
        run(200);
        shot(other, PP_PREMULTIPLIED, 0);
        assert_int_equal(other[CENTRE], pixels[CENTRE]);
        low = pp_min(low, pixels[CENTRE] >> 16 & 255);
        high = pp_max(high, pixels[CENTRE] >> 16 & 255);
    }
    assert_true(low < 50 && high > 205);
}

/* The effect is tinted pure red, so any green or blue is a dot that no particle should have made.
 */
static void assert_frame_is_lit_and_only_red(void)
{
    uint32_t light = 0;
    shot(pixels, PP_PREMULTIPLIED, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        light |= pixels[i];
    assert_int_not_equal(light >> 24, 0);
    assert_int_equal(light & 0xffff, 0);
}

TEST(every_preset_lives_through_10000_frames_without_growing_or_straying)
{
    static const char *const names[] = {"fire", "smoke",    "explosion", "sparks",   "rain",
                                        "snow", "fountain", "magic",     "confetti", "trail"};
    for (int i = 0; i < PP_COUNT(names); i++) {
        play_preset(names[i]);
        pp_particles_tint(pool, playing, PP_RGB(255, 0, 0));
        run(10);
        const size_t heap = mallinfo2().uordblks;
        for (int frame = 0; frame < 10000; frame++) {
            if (pp_effect_length(source.only) != PP_ENDLESS && frame % 60 == 0)
                pp_particles_start(pool, 0, 0, 0, &(pp_play_options){.tint = PP_RGB(255, 0, 0)});
            run(1);
            assert_between(pp_particles_count(pool).alive, 1, 700);
            /* Drawing keeps no state, so the frames between need not be drawn. */
            if (frame % 23 != 0)
                continue;
            assert_frame_is_lit_and_only_red();
            const pp_rect bounds = pp_particles_bounds(pool, &source, NULL);
            assert_between(bounds.width, 1, 700);
            assert_between(bounds.height, 1, 600);
        }
        assert_int_equal(mallinfo2().uordblks, heap);
    }
}
