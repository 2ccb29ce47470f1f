/* Triangles, against a test of each pixel's centre and against weights in floating point. */
#include "draw_stage.h"

#include <math.h>

enum { WIDTH = 300, HEIGHT = 40 };

static stage on;
static uint32_t pixels[HEIGHT][WIDTH], others[HEIGHT][WIDTH];

static pp_canvas cleared(uint32_t (*memory)[WIDTH])
{
    pp_canvas canvas = pp_canvas_over(memory, PP_PREMULTIPLIED, WIDTH, HEIGHT);
    pp_clear(&canvas, 0);
    return canvas;
}

/* On the grid of sixteenths, and often on a pixel's centre or corner, where ties are. */
static pp_fixed any_place(int size)
{
    const int grain = one_in(2) ? 8 : 1;
    const int sixteenths = one_in(12) ? between(-500000, 500000) : between(-64, size * 16 + 64);
    return sixteenths / grain * grain * (PP_ONE / 16);
}

static void any_corners(pp_vertex at[3], int width, int height)
{
    for (int i = 0; i < 3; i++) {
        at[i] = (pp_vertex){.position.x = any_place(width)};
        at[i].position.y = any_place(height);
    }
    if (one_in(8)) /* a sliver */
        at[2].position = pp_vec_add(at[1].position, (pp_vec){PP_ONE / 16, 0});
}

/* Twice the area between the edge opposite corner `i` and a point. It is exact in a double. */
static double side_of(const pp_vertex at[3], int i, double x, double y)
{
    const pp_vec a = at[(i + 1) % 3].position, b = at[(i + 2) % 3].position;
    return ((double)b.x - a.x) / PP_ONE * (y - (double)a.y / PP_ONE) -
           ((double)b.y - a.y) / PP_ONE * (x - (double)a.x / PP_ONE);
}

/* A centre on an edge is in if it would be a hair to the right, or failing that, below. */
static bool weigh(const pp_vertex at[3], int x, int y, double weights[3])
{
    const double area =
        side_of(at, 0, (double)at->position.x / PP_ONE, (double)at->position.y / PP_ONE);
    for (int i = 0; i < 3; i++) {
        double side = side_of(at, i, x + 0.5, y + 0.5);
        if (area != 0)
            weights[i] = side / area;
        if (side == 0)
            side = side_of(at, i, x + 1.5, y + 0.5);
        if (side == 0)
            side = side_of(at, i, x + 0.5, y + 1.5);
        if (side * area <= 0)
            return false;
    }
    return true;
}

TEST(a_flat_triangle_covers_the_centres_inside_it_and_on_its_top_and_left_edges)
{
    for (int round = 0; round < 3000; round++) {
        set_stage(&on, 40, 30);
        const pp_vec camera = {between(-9, 9), 3};
        pp_set_camera(&on.canvas, camera.x, camera.y);
        const mixing how = (mixing)between(OVER, SUBTRACT);
        pp_set_blend(&on.canvas, (pp_blend)how);
        pp_vertex at[3];
        any_corners(at, 40, 30);
        at[0].color = at[1].color = at[2].color = any_color() | 0x01000000;
        pp_fill_triangles(&on.canvas, at, 3, NULL);
        double weights[3];
        for (int y = 0; y < 30; y++)
            for (int x = 0; x < 40; x++)
                if (weigh(at, x + camera.x, y + camera.y, weights))
                    expect_pixel(&on, x, y, premultiplied(at->color), how);
        check_stage(&on, round);
    }
}

TEST(colours_are_spread_between_the_corners_to_the_nearest_step)
{
    for (int round = 0; round < 400; round++) {
        pp_canvas canvas = cleared(pixels);
        pp_vertex at[3];
        any_corners(at, WIDTH, HEIGHT);
        for (int i = 0; i < 3; i++)
            at[i].color = any_color() | 0x01000000;
        pp_fill_triangles(&canvas, at, 3, NULL);
        for (int n = 0; n < WIDTH * HEIGHT; n++) {
            const uint32_t drawn = pixels[n / WIDTH][n % WIDTH];
            double weights[3];
            const bool is_inside = weigh(at, n % WIDTH, n / WIDTH, weights);
            assert_int_equal(drawn != 0, is_inside);
            for (int k = 0; is_inside && k < 4; k++) {
                double exact = 0;
                for (int i = 0; i < 3; i++)
                    exact += weights[i] * channel(premultiplied(at[i].color), k);
                assert_true(fabs(channel(drawn, k) - exact) < 0.53);
                assert_true(channel(drawn, k) <= channel(drawn, 3));
            }
        }
    }
}

enum { ACROSS = 24, DOWN = 16 };
static pp_color texels[DOWN][ACROSS];

/* With few colours it is kept as indices, and with many as they are. */
static pp_image *any_texture(void)
{
    pp_color palette[ACROSS * DOWN];
    const int count = one_in(2) ? PP_COUNT(palette) : between(2, 40);
    const pp_color alpha = one_in(3) ? 0xff000000 : 0;
    for (int i = 0; i < count; i++)
        palette[i] = any_color() | alpha;
    for (int i = 0; i < ACROSS * DOWN; i++)
        texels[i / ACROSS][i % ACROSS] = palette[i * 7 % count];
    const pp_pixels view = {sizeof view, PP_ARGB, ACROSS, DOWN, ACROSS * 4, 0, texels, NULL};
    return pp_image_create(&view, NULL, NULL);
}

TEST(two_triangles_draw_a_texture_at_its_own_size_as_an_image_is_drawn)
{
    static const pp_vec quad[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {0, 1}, {1, 1}};
    for (int round = 0; round < 200; round++) {
        set_stage(&on, 40, 30);
        pp_set_camera(&on.canvas, between(-10, 10), 0);
        pp_image *texture = any_texture();
        pp_vertex at[6];
        for (int i = 0; i < 6; i++) {
            const pp_vec texel = {PP_FIX(quad[i].x * ACROSS), PP_FIX(quad[i].y * DOWN)};
            at[i] = (pp_vertex){pp_vec_add(texel, (pp_vec){PP_FIX(5), PP_FIX(3)}), 0, texel};
        }
        pp_fill_triangles(&on.canvas, at, 6, texture);
        for (int y = 0; y < DOWN; y++)
            for (int x = 0; x < ACROSS; x++)
                expect_pixel(&on, 5 + x - on.canvas.camera.x, 3 + y, premultiplied(texels[y][x]),
                             OVER);
        check_stage(&on, round);
        pp_image_free(texture);
    }
}

TEST(a_texture_repeats_and_is_tinted_and_no_clip_moves_a_texel)
{
    int compared = 0;
    for (int round = 0; round < 300; round++) {
        pp_canvas canvas = cleared(pixels), pieces = cleared(others);
        pp_image *texture = any_texture();
        const pp_color tint = one_in(2) ? 0xffffffff : any_color() | 0x01000000;
        pp_vertex at[3];
        any_corners(at, WIDTH, HEIGHT);
        for (int i = 0; i < 3; i++) {
            at[i].color = tint;
            at[i].texel.x = between(PP_FIX(-90), PP_FIX(90));
            at[i].texel.y = between(PP_FIX(-90), PP_FIX(90));
        }
        pp_fill_triangles(&canvas, at, 3, texture);
        for (int x = 0; x < WIDTH; x += 77) {
            pp_set_clip(&pieces, (pp_rect){x, 0, 77, HEIGHT});
            pp_fill_triangles(&pieces, at, 3, texture);
        }
        assert_memory_equal(pixels, others, sizeof pixels);
        for (int n = 0; n < WIDTH * HEIGHT; n++) {
            double weights[3], x = 0, y = 0;
            if (!weigh(at, n % WIDTH, n / WIDTH, weights))
                continue;
            for (int i = 0; i < 3; i++) {
                x += weights[i] * at[i].texel.x / PP_ONE;
                y += weights[i] * at[i].texel.y / PP_ONE;
            }
            if (fabs(x - rint(x)) < 0.01 || fabs(y - rint(y)) < 0.01)
                continue;
            const uint32_t texel =
                premultiplied(texels[pp_wrap((int)floor(y), DOWN)][pp_wrap((int)floor(x), ACROSS)]);
            for (int k = 0; k < 4; k++)
                assert_int_equal(channel(pixels[n / WIDTH][n % WIDTH], k),
                                 times(channel(texel, k), channel(premultiplied(tint), k)));
            compared++;
        }
        pp_image_free(texture);
    }
    assert_true(compared > 100000);
}

TEST(any_numbers_at_any_zoom_stay_inside_the_clip)
{
    pp_image *texture = any_texture();
    for (int round = 0; round < 4000; round++) {
        set_stage(&on, 40, 30);
        if (one_in(2))
            pp_set_zoom(&on.canvas, extreme());
        pp_vertex at[3];
        for (int i = 0; i < 3; i++)
            at[i] = (pp_vertex){{extreme(), extreme()}, any_color(), {extreme(), extreme()}};
        pp_fill_triangles(&on.canvas, at, 3, one_in(2) ? texture : NULL);
        allow_the_clip(&on);
        check_stage(&on, round);
    }
    pp_image_free(texture);
}
