/* A zoomed canvas, against the same drawing magnified; and an asset's own pixels. */
#include "particles_stage.h"
#include "tilemap_stage.h"

enum { WIDTH = 96, HEIGHT = 72 };

static uint32_t plain[HEIGHT][WIDTH], zoomed[HEIGHT][WIDTH];

static pp_canvas black(uint32_t (*pixels)[WIDTH])
{
    pp_canvas canvas = pp_canvas_over(pixels, PP_PREMULTIPLIED, WIDTH, HEIGHT);
    pp_clear(&canvas, PP_RGB(0, 0, 0));
    return canvas;
}

static void load_floor(void)
{
    pp_writer text = {0};
    pp_write_text(&text, "size 28 30\ntileset tiles.png\nlayer floor numbers\n");
    for (int i = 0; i < 28 * 30; i++)
        pp_write_text(&text, "%d%s", 1 + i % 5, i % 28 == 27 ? "\n" : " ");
    pp_write_text(&text, "end\n");
    load(text.bytes);
    pp_free(text.bytes);
}

static void draw_world(pp_canvas *canvas)
{
    const pp_image *image = pp_get_image("tiles.png");
    pp_draw_tilemap(canvas, &map);
    pp_fill_rect(canvas, 140, 125, 9, 5, PP_RGBA(200, 0, 0, 100));
    pp_draw_rect(canvas, 150, 130, 9, 12, PP_RGBA(0, 200, 0, 100));
    pp_draw_pixel(canvas, 147, 133, PP_WHITE);
    pp_draw_line(canvas, 100, 139, 190, 139, PP_RGBA(0, 0, 200, 100));
    pp_draw_image_with(canvas, image, 145, 144,
                       &(pp_draw_options){.flip_x = true, .origin = {3, 2}});
    pp_draw_text_with(canvas, "A line that is wider than a piece\nand\ntwo more", 148, 112,
                      &(pp_text_style){.outline = PP_INK, .align = PP_ALIGN_CENTER});
}

STAGE_TEST(a_whole_zoom_magnifies_the_world_about_the_middle)
{
    load_floor();
    pp_canvas small = black(plain);
    pp_set_camera(&small, 100, 97);
    draw_world(&small);
    for (int zoom = 2; zoom <= 5; zoom++) {
        pp_canvas large = black(zoomed);
        pp_set_camera(&large, 100, 97);
        pp_set_zoom(&large, PP_FIX(zoom));
        draw_world(&large);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(zoomed[y][x], plain[(y + (zoom - 1) * HEIGHT / 2) / zoom]
                                                    [(x + (zoom - 1) * WIDTH / 2) / zoom]);
    }
}

STAGE_TEST(at_any_zoom_a_map_has_no_seams_and_the_camera_shows_nothing_beyond_it)
{
    load_floor();
    pp_rng rng = pp_rng_seeded(1);
    for (int round = 0; round < 300; round++) {
        pp_camera camera = {.view = {5, 3, 83, 60}};
        camera.extra_zoom = pp_rng_range(&rng, -PP_ONE * 3 / 4, PP_FIX(3));
        const pp_vec target = {PP_FIX(round % 3 * 230), PP_FIX(round / 3 % 3 * 250)};
        pp_camera_follow(&camera, target, pp_tilemap_bounds(&map));
        pp_canvas canvas = black(zoomed);
        pp_use_camera(&canvas, &camera);
        pp_draw_layer(&canvas, &map, 0);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                assert_int_equal(zoomed[y][x] != PP_RGB(0, 0, 0),
                                 pp_point_in_rect((pp_vec){x, y}, camera.view));

        /* What is drawn at the place under a pixel covers that pixel. */
        const pp_vec under = pp_camera_to_world(&camera, (pp_vec){20, 50});
        assert_true(pp_point_in_rect(under, pp_camera_sight(&camera)));
        const int spare = camera.extra_zoom < 0 ? 4 : 1;
        pp_fill_rect(&canvas, pp_floor(under.x) - spare, pp_floor(under.y) - spare, 2 * spare + 1,
                     2 * spare + 1, PP_WHITE);
        assert_int_equal(zoomed[50][20], PP_WHITE);
    }
}

/* The smallest rectangle round all that is not black. */
static pp_rect inked(void)
{
    pp_vec least = {WIDTH, HEIGHT}, most = {0, 0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (zoomed[i / WIDTH][i % WIDTH] & 0xffffff) {
            least = (pp_vec){pp_min(least.x, i % WIDTH), pp_min(least.y, i / WIDTH)};
            most = (pp_vec){pp_max(most.x, i % WIDTH), pp_max(most.y, i / WIDTH)};
        }
    }
    return (pp_rect){least.x, least.y, most.x + 1 - least.x, most.y + 1 - least.y};
}

TEST(each_shape_has_three_times_its_size_and_its_distance_from_the_middle)
{
    static const pp_vec square[4] = {{45, 35}, {54, 35}, {54, 44}, {45, 44}};
    static const pp_vec pixels[4] = {{45, 35}, {53, 35}, {53, 43}, {45, 43}};
    static const pp_vertex triangle[3] = {{.position = {PP_FIX(45), PP_FIX(35)}},
                                          {.position = {PP_FIX(54.125), PP_FIX(35)}},
                                          {.position = {PP_FIX(45), PP_FIX(44.25)}}};
    for (int shape = 0; shape < 9; shape++) {
        pp_canvas canvas = black(zoomed);
        pp_set_zoom(&canvas, PP_FIX(3));
        switch (shape) {
        case 0: pp_fill_circle(&canvas, 49, 39, 4, PP_WHITE); break;
        case 1: pp_draw_circle(&canvas, 49, 39, 4, PP_WHITE); break;
        case 2: pp_fill_round_rect(&canvas, 45, 35, 9, 9, 2, PP_WHITE); break;
        case 3: pp_fill_polygon(&canvas, square, 4, PP_WHITE); break;
        case 4: pp_draw_polygon(&canvas, pixels, 4, PP_RGBA(255, 0, 0, 99)); break;
        case 5: pp_draw_line(&canvas, 45, 35, 53, 43, PP_WHITE); break;
        case 6: pp_fill_gradient(&canvas, 45, 35, 9, 9, 99, PP_RED, PP_WHITE); break;
        case 7: pp_fill_radial_gradient(&canvas, 49, 39, 4, PP_RED, PP_WHITE); break;
        default: pp_fill_triangles(&canvas, triangle, 3, NULL);
        }
        const pp_rect found = inked(), expected = {48 - 9, 36 - 3, 27, 27};
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

TEST(particles_take_the_canvass_zoom_as_they_take_their_own)
{
    play_one("size 6\n");
    run(2);
    pp_canvas by_view = black(plain), by_canvas = black(zoomed);
    pp_set_camera(&by_view, -WIDTH / 2 - 15, -HEIGHT / 2);
    pp_particles_draw(&by_view, pool, &source, &(pp_particle_view){.extra_zoom = PP_FIX(2)});
    pp_set_camera(&by_canvas, -WIDTH / 2 - 5, -HEIGHT / 2);
    pp_set_zoom(&by_canvas, PP_FIX(3));
    pp_particles_draw(&by_canvas, pool, &source, NULL);
    assert_between(inked().width, 12, 20);
    assert_memory_equal(plain, zoomed, sizeof plain);
}

STAGE_TEST(a_card_ignores_zoom_blend_and_line_width_and_leaves_them_as_they_were)
{
    pp_canvas bare = black(plain), set = black(zoomed);
    pp_set_zoom(&set, PP_FIX(2));
    pp_set_blend(&set, PP_BLEND_ADD);
    pp_set_line_width(&set, 5);
    const pp_canvas before = set;
    const pp_title_card card = {.title = "Title", .goal = "Goal"};
    pp_draw_title_card(&bare, &card, 100);
    pp_draw_title_card(&set, &card, 100);
    assert_memory_equal(plain, zoomed, sizeof plain);
    assert_int_equal(set.extra_zoom, before.extra_zoom);
}

STAGE_TEST(an_assets_pixels_are_the_files_own_even_where_they_are_transparent)
{
    pp_vec size;
    const pp_color *colors = pp_get_pixels("tiles.png", &size);
    assert_vec(size, ((pp_vec){128, 32}));
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++)
            assert_int_equal(colors[y * size.x + x], art(y / 16 * 8 + x / 16 + 1, x % 16, y % 16));
    assert_null(pp_get_pixels("missing.png", &size));
    assert_vec(size, ((pp_vec){0, 0}));
}
