/* Ellipses, arcs, wide lines, gradients and blends, each against its plain definition. */
#include "draw_stage.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 72, MIDDLE = 36 };
#define TURN 6.283185307179586
#define ONE_STEP PP_RGB(0, 0, 1)

static stage on;
static uint32_t pixels[SIDE][SIDE];

/* A canvas that adds, so that each pixel counts how often ONE_STEP has covered it. */
static pp_canvas counter(void)
{
    pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, SIDE, SIDE);
    pp_clear(&canvas, 0);
    pp_set_blend(&canvas, PP_BLEND_ADD);
    return canvas;
}

static int coats(int x, int y) { return (int)(pixels[y][x] & 255); }

#define EACH_X_AND_Y                                                                               \
    for (int y = 0; y < SIDE; y++)                                                                 \
        for (int x = 0; x < SIDE; x++)

/* A centre inside the ellipse that fills the box, less what would be a small circle's corners. */
static bool in_ellipse(int x, int y, int radius_x, int radius_y)
{
    const double width = 2 * radius_x + 1, height = 2 * radius_y + 1, least = fmin(width, height);
    if (radius_x < 0 || radius_y < 0 || abs(x) > radius_x || abs(y) > radius_y)
        return false;
    return 4 * x * x * height * height + 4 * y * y * width * width +
               (least >= 3) * 5 * least * least <=
           width * width * height * height;
}

static bool in_ring(int x, int y, int radius_x, int radius_y, int width)
{
    const bool is_outermost = !in_ellipse(abs(x) + 1, y, radius_x, radius_y) ||
                              !in_ellipse(x, abs(y) + 1, radius_x, radius_y);
    return in_ellipse(x, y, radius_x, radius_y) &&
           (is_outermost || (width > 1 && !in_ellipse(x, y, radius_x - width, radius_y - width)));
}

TEST(an_ellipse_and_its_outline_of_any_width_cover_the_right_pixels_once)
{
    for (int round = 0; round < 2000; round++) {
        set_stage(&on, 40, 30);
        const pp_vec at = seen_at(&on, between(-5, 45), 12);
        const int radius_x = between(-1, 30), radius_y = between(-1, 20), width = between(0, 5);
        const pp_color color = any_color();
        const mixing how = (mixing)between(OVER, SUBTRACT);
        pp_set_blend(&on.canvas, (pp_blend)how);
        pp_set_line_width(&on.canvas, width);
        (width ? pp_draw_ellipse : pp_fill_ellipse)(&on.canvas, at.x, at.y, radius_x, radius_y,
                                                    color);
        for (int y = -20; y <= 20; y++)
            for (int x = -30; x <= 30; x++)
                if (width ? in_ring(x, y, radius_x, radius_y, width)
                          : in_ellipse(x, y, radius_x, radius_y))
                    expect_pixel(&on, (int64_t)at.x + x - on.canvas.camera.x,
                                 (int64_t)at.y + y - on.canvas.camera.y, premultiplied(color), how);
        check_stage(&on, round);
    }
}

TEST(a_round_ellipse_is_the_circle)
{
    for (int radius = 0; radius < MIDDLE; radius++) {
        pp_canvas canvas = counter();
        pp_fill_circle(&canvas, MIDDLE, MIDDLE, radius, ONE_STEP);
        pp_fill_ellipse(&canvas, MIDDLE, MIDDLE, radius, radius, ONE_STEP);
        pp_draw_circle(&canvas, MIDDLE, MIDDLE, radius, PP_RGB(0, 0, 4));
        pp_draw_ellipse(&canvas, MIDDLE, MIDDLE, radius, radius, PP_RGB(0, 0, 4));
        EACH_X_AND_Y { assert_true(coats(x, y) == 0 || coats(x, y) == 2 || coats(x, y) == 10); }
    }
}

TEST(the_edge_of_a_vast_ellipse_is_in_its_place)
{
    /* (3/5, 4/5) of the two radii is on it. */
    pp_canvas canvas = counter();
    pp_fill_ellipse(&canvas, MIDDLE - 600000000, MIDDLE - 400000000, 1000000000, 500000000,
                    ONE_STEP);
    EACH_X_AND_Y
    {
        const double outside = (3 * (x - MIDDLE) + 8 * (y - MIDDLE)) / sqrt(73);
        if (fabs(outside) > 1.5)
            assert_int_equal(coats(x, y), outside < 0);
    }
}

TEST(an_arc_has_its_angles_and_arcs_that_meet_make_the_circle_once)
{
    for (int round = 0; round < 300; round++) {
        pp_canvas canvas = counter();
        const int radius = between(0, 33), width = between(0, 4),
                  grain = one_in(2) ? PP_ONE / 8 : 1;
        const pp_angle from = between(-PP_ONE, PP_ONE) / grain * grain;
        const pp_angle sweep = between(0, PP_ONE) / grain * grain;
        void (*arc)(pp_canvas *, int, int, int, pp_angle, pp_angle, pp_color) =
            width ? pp_draw_arc : pp_fill_arc;
        pp_set_line_width(&canvas, width);
        arc(&canvas, MIDDLE, MIDDLE, radius, from, sweep, ONE_STEP);
        arc(&canvas, MIDDLE, MIDDLE, radius, from, sweep - PP_ONE, PP_RGB(0, 0, 2));
        EACH_X_AND_Y
        {
            const int dx = x - MIDDLE, dy = y - MIDDLE;
            const double turn = fmod(atan2(dy, dx) / TURN - (double)from / PP_ONE + 2, 1);
            const double past = turn - (double)sweep / PP_ONE;
            if (width ? !in_ring(dx, dy, radius, radius, width)
                      : !in_ellipse(dx, dy, radius, radius))
                assert_int_equal(coats(x, y), 0);
            else if ((dx || dy) && fabs(past) > 1e-4 && turn > 1e-4 && turn < 1 - 1e-4)
                assert_int_equal(coats(x, y), past < 0 ? 1 : 2);
            else
                assert_between(coats(x, y), 1, 2);
        }
    }
}

/* From the pixel to the line's middle, which for an even width runs along the pixels' corners. */
static double distance(int x, int y, pp_vec from, pp_vec to, int width)
{
    const double shift = width % 2 ? 0 : 0.5, dx = (double)to.x - from.x,
                 dy = (double)to.y - from.y;
    const double px = x - shift - from.x, py = y - shift - from.y;
    const double t = fmax(0, fmin(1, (px * dx + py * dy) / fmax(dx * dx + dy * dy, 1)));
    return hypot(px - t * dx, py - t * dy);
}

/* The pen is the SDK's circle, which is a little smaller than a true one while it is small. */
static void check_coat(int x, int y, double away, int width, double slack)
{
    assert_between(coats(x, y), 0, 1);
    if (away > width / 2.0 + slack)
        assert_int_equal(coats(x, y), 0);
    if (away < width / 2.0 - 0.25 - slack)
        assert_int_equal(coats(x, y), 1);
}

static pp_vec any_point(void)
{
    const int x = between(-3, 14) * 6;
    return (pp_vec){x + between(0, 1), between(-3, 14) * 6};
}

TEST(a_wide_line_covers_what_is_within_half_its_width)
{
    for (int round = 0; round < 600; round++) {
        pp_canvas canvas = counter();
        const int width = between(2, 21), stretch = one_in(10) ? 10000000 : 0;
        const pp_vec a = any_point(), b = any_point();
        const pp_vec from = {a.x + (a.x - b.x) * stretch, a.y + (a.y - b.y) * stretch};
        const pp_vec to = {b.x - (a.x - b.x) * stretch, b.y - (a.y - b.y) * stretch};
        pp_set_line_width(&canvas, width);
        pp_draw_line(&canvas, from.x, from.y, to.x, to.y, ONE_STEP);
        EACH_X_AND_Y
        {
            check_coat(x, y, distance(x, y, from, to, width), width, stretch ? 0.3 : 0.06);
        }
    }
}

TEST(a_wide_polygon_is_even_where_its_lines_meet_and_a_rectangle_grows_inwards)
{
    for (int round = 0; round < 100; round++) {
        pp_canvas canvas = counter();
        const int width = between(2, 12);
        const pp_vec at[4] = {any_point(), any_point(), any_point(), any_point()};
        pp_set_line_width(&canvas, width);
        pp_draw_polygon(&canvas, at, 4, ONE_STEP);
        EACH_X_AND_Y
        {
            double away = SIDE;
            for (int i = 0; i < 4; i++)
                away = fmin(away, distance(x, y, at[i], at[(i + 1) % 4], width));
            check_coat(x, y, away, width, 0.06);
        }
        pp_clear(&canvas, 0);
        pp_draw_rect(&canvas, 5, 7, 40, 19, ONE_STEP);
        EACH_X_AND_Y
        {
            const int depth = pp_min(pp_min(x - 5, 44 - x), pp_min(y - 7, 25 - y));
            assert_int_equal(coats(x, y), depth >= 0 && depth < width);
        }
    }
}

static void check_mix(uint32_t drawn, pp_color from, pp_color to, double t, double slack)
{
    for (int k = 0; k < 4; k++) {
        const double exact =
            channel(premultiplied(from), k) * (1 - t) + channel(premultiplied(to), k) * t;
        assert_true(fabs(channel(drawn, k) - exact) <= slack);
    }
}

TEST(a_gradient_runs_from_its_hindmost_pixel_to_its_foremost)
{
    for (int round = 0; round < 300; round++) {
        pp_canvas canvas = counter();
        pp_set_blend(&canvas, PP_BLEND_ALPHA);
        const pp_rect r = {between(-20, 30), 4, between(2, 90), one_in(9) ? 2000000000 : 50};
        const pp_angle angle = one_in(2) ? between(0, 3) * PP_ONE / 4 : between(0, PP_ONE);
        const pp_color from = any_color(), to = any_color();
        pp_fill_gradient(&canvas, r.x, r.y, r.width, r.height, angle, from, to);
        const double across = pp_cos(angle), down = pp_sin(angle);
        const double length = (r.width - 1) * fabs(across) + (r.height - 1) * fabs(down);
        EACH_X_AND_Y
        {
            const double along =
                (x - r.x - (r.width - 1) / 2.0) * across + (y - r.y - (r.height - 1) / 2.0) * down;
            if (pp_point_in_rect((pp_vec){x, y}, r))
                check_mix(pixels[y][x], from, to, 0.5 + along / length, 0.53);
            else
                assert_int_equal(pixels[y][x], 0);
        }
    }
}

TEST(a_radial_gradient_follows_the_distance_from_its_middle)
{
    for (int round = 0; round < 200; round++) {
        pp_canvas canvas = counter();
        const int radius = between(0, one_in(2) ? 20 : 300);
        const pp_vec at = any_point();
        const pp_color inner = any_color(), outer = any_color();
        pp_fill_radial_gradient(&canvas, at.x, at.y, radius, inner, outer);
        /* Half of a ring's step, of which a small circle has fewer than 255, and rounding. */
        const double slack = 0.55 + 0.52 * 255 / pp_min(8 * (2 * radius + 1), 255);
        EACH_X_AND_Y
        {
            if (in_ellipse(x - at.x, y - at.y, radius, radius))
                check_mix(pixels[y][x], inner, outer, hypot(x - at.x, y - at.y) / (radius + 0.5),
                          slack);
            else
                assert_int_equal(pixels[y][x], 0);
        }
    }
}

TEST(a_gradient_on_either_canvas_is_its_colours_blended_as_any_others_are)
{
    for (int round = 0; round < 300; round++) {
        set_stage(&on, 40, 30);
        pp_set_camera(&on.canvas, 0, 0);
        pp_canvas both[2] = {counter(), on.canvas};
        const mixing how = (mixing)between(OVER, SUBTRACT);
        const bool is_radial = one_in(3);
        const pp_color from = any_color(), to = any_color();
        const pp_angle angle = between(0, 7) * PP_ONE / 8;
        pp_set_blend(&both[1], (pp_blend)how);
        for (int i = 0; i < 2; i++) {
            if (is_radial)
                pp_fill_radial_gradient(&both[i], 17, 12, 15, from, to);
            else
                pp_fill_gradient(&both[i], -3, 2, 36, 40, angle, from, to);
        }
        EACH_X_AND_Y
        {
            if (pixels[y][x])
                expect_pixel(&on, x, y, pixels[y][x], how);
        }
        check_stage(&on, round);
    }
}

TEST(rectangles_lines_and_pixels_take_the_canvass_blend)
{
    for (int round = 0; round < 400; round++) {
        set_stage(&on, 70, 12);
        pp_set_camera(&on.canvas, 0, 0);
        const mixing how = (mixing)between(OVER, SUBTRACT);
        const pp_color color = any_color();
        const int width = between(1, 70);
        pp_set_blend(&on.canvas, (pp_blend)how);
        pp_fill_rect(&on.canvas, 0, 0, width, 5, color);
        pp_draw_line(&on.canvas, 0, 5, width - 1, 5, color);
        for (int i = 0; i < width; i++)
            pp_draw_pixel(&on.canvas, i, 6, color);
        for (int i = 0; i < width * 7; i++)
            expect_pixel(&on, i % width, i / width, premultiplied(color), how);
        check_stage(&on, round);
    }
}

/* The image's pixel for a place along a nine-patch of 12 pixels, with borders of 3 and 4. */
static int patch_source(int at, int room)
{
    if (at < 3 || at >= room - 4)
        return at < 3 ? at : 12 - (room - at);
    return 3 + (2 * (at - 3) + 1) * 5 / (2 * (room - 7));
}

TEST(a_nine_patch_keeps_its_corners_and_stretches_the_rest)
{
    pp_color colors[12][20];
    for (int i = 0; i < 12 * 20; i++)
        colors[i / 20][i % 20] = any_color();
    const pp_pixels view = {sizeof view, PP_ARGB, 20, 12, 80, 0, colors, NULL};
    pp_image *image = pp_image_create(&view, NULL, NULL);
    const pp_rect middle = {3, 3, 5, 5};
    for (int round = 0; round < 200; round++) {
        set_stage(&on, 60, 40);
        pp_set_camera(&on.canvas, 2, 0);
        /* With an odd stretch no centre falls between two of the image's pixels. */
        const pp_rect box = {between(-5, 9), 1, 8 + 2 * between(0, 30), 8 + 2 * between(0, 20)};
        pp_draw_nine_patch(&on.canvas, image, middle, box,
                           &(pp_draw_options){.part = {8, 0, 12, 12}});
        for (int y = 0; y < box.height; y++)
            for (int x = 0; x < box.width; x++)
                expect_pixel(
                    &on, box.x + x - 2, box.y + y,
                    premultiplied(
                        colors[patch_source(y, box.height)][8 + patch_source(x, box.width)]),
                    OVER);
        check_stage(&on, round);
    }
    pp_image_free(image);
}

TEST(a_nine_patch_covers_its_box_once_however_small_and_at_any_zoom)
{
    pp_color colors[12 * 12];
    for (int i = 0; i < PP_COUNT(colors); i++)
        colors[i] = ONE_STEP;
    const pp_pixels view = {sizeof view, PP_ARGB, 12, 12, 48, 0, colors, NULL};
    pp_image *image = pp_image_create(&view, NULL, NULL);
    for (int round = 0; round < 200; round++) {
        pp_canvas canvas = counter();
        const pp_rect box = {between(20, 40), 30, between(0, 30), between(0, 9)};
        pp_set_zoom(&canvas, between(PP_ONE / 3, PP_FIX(3)));
        pp_draw_nine_patch(&canvas, image, (pp_rect){3, 3, 5, 5}, box,
                           &(pp_draw_options){.blend = PP_BLEND_ADD});
        pp_fill_rect(&canvas, box.x, box.y, box.width, box.height, PP_RGB(0, 0, 16));
        EACH_X_AND_Y { assert_true(coats(x, y) == 0 || coats(x, y) == 17); }
    }
    pp_image_free(image);
}

TEST(any_numbers_at_any_zoom_and_width_stay_inside_the_clip)
{
    for (int round = 0; round < 12000; round++) {
        set_stage(&on, 24, 16);
        pp_canvas *c = &on.canvas;
        pp_set_zoom(c, one_in(2) ? PP_ONE : extreme());
        pp_set_line_width(c, extreme());
        const pp_vec at[3] = {
            {extreme(), extreme()}, {extreme(), extreme()}, {extreme(), extreme()}};
        const int x = at->x, y = at->y, a = at[1].x, b = at[1].y, d = at[2].x;
        switch (round % 12) {
        case 0: pp_draw_line(c, x, y, a, b, any_color()); break;
        case 1: pp_draw_polygon(c, at, 3, any_color()); break;
        case 2: pp_fill_polygon(c, at, 3, any_color()); break;
        case 3: pp_draw_ellipse(c, x, y, a, b, any_color()); break;
        case 4: pp_fill_arc(c, x, y, a, b, d, any_color()); break;
        case 5: pp_draw_rect(c, x, y, a, b, any_color()); break;
        case 6: pp_fill_round_rect(c, x, y, a, b, d, any_color()); break;
        case 7: pp_fill_gradient(c, x, y, a, b, d, any_color(), 0); break;
        case 8: pp_fill_radial_gradient(c, x, y, a, any_color(), 0); break;
        case 9: pp_draw_text(c, "Hello", x, y, any_color()); break;
        case 10: pp_draw_pixel(c, x, y, any_color()); break;
        default:
            pp_draw_canvas(c, &(pp_canvas){pixels, PP_PREMULTIPLIED, 9, 9, 36, .clip = {0}}, x, y,
                           &(pp_draw_options){.origin = at[1], .flip_x = d & 1});
        }
        allow_the_clip(&on);
        check_stage(&on, round);
    }
}
