/* Opening, importing and exporting from the window, backgrounds, and large maps. */
#include "editor_user.h"

#include <stdio.h>

#define PAIR "node 1 0 0\nnode 2 128 64\nedge 1 2\n"

static void dismiss(const char *part)
{
    assert_true(user_sees(part));
    user_click_text("OK");
}

static void export_as(const char *format, const char *name)
{
    user_click_text("Export");
    user_click_text(format);
    user_choose(scratch(name));
}

USER_TEST(it_opens_on_an_example_without_problems_and_new_is_empty)
{
    user_start(NULL);
    assert_true(harness_watched("nodes") > 40 && harness_watched("characters") > 3);
    assert_int_equal(harness_watched("problems"), 0);
    user_key(PP_KEY_N, PP_CTRL);
    assert_int_equal(harness_watched("nodes"), 0);
}

USER_TEST(a_bad_file_is_named_with_its_line_and_the_open_map_is_untouched)
{
    user_start(PAIR);
    const char *before = user_saves();
    write_text(scratch("bad.paths"), "node 1 0 0\n\nedge 1 9\n");
    user_drop(scratch("bad.paths"));
    dismiss("bad.paths:3");
    export_as("Three files", "three");
    assert_int_equal(remove(scratch("three.edat")), 0);
    user_drop(scratch("three.ndat"));
    dismiss("three.edat");
    assert_string_equal(user_saves(), before);
}

USER_TEST(following_a_change_on_disk_keeps_the_view_and_another_file_is_fitted)
{
    user_start(PAIR);
    user_key(PP_KEY_EQUALS, 0);
    user_key(PP_KEY_RIGHT, 0);
    const pp_vec before = at(128, 64);
    write_text(now()->doc.path, PAIR "node 3 4000 0\n");
    harness_tick(PP_TICKS_PER_SECOND);
    assert_int_equal(harness_watched("nodes"), 3);
    assert_true(at(128, 64).x == before.x && at(128, 64).y == before.y);
    write_text(scratch("other.paths"), PAIR "node 3 4000 0\n");
    user_drop(scratch("other.paths"));
    assert_true(pp_point_in_rect(at(4000, 0), now()->camera.area));
}

USER_TEST(a_tiled_map_opens_beneath_its_routes_and_save_leaves_it_alone)
{
    const char *text = read_file("test/gp2x/games/scroller/data/level.tmx", NULL);
    write_text(scratch("level.tmx"), text);
    copy_file("test/gp2x/games/scroller/data/tiles.png", scratch("tiles.png"));
    harness_start_with(1, (const char *const[]){scratch("level.tmx"), NULL});
    harness_tick(2);
    assert_int_equal(harness_watched("nodes"), 4);
    assert_int_equal(pp_image_size(now()->backdrop.picture.image).x, 1024);
    assert_true(pp_point_in_rect(at(0, 0), now()->camera.area));
    user_key(PP_KEY_S, PP_CTRL);
    user_choose(scratch("level.tmx"));
    assert_string_equal(read_file(scratch("level.tmx"), NULL), text);
    assert_contains(read_file(now()->doc.path, NULL), "background 0 0 1 level.tmx\n");
}

USER_TEST(each_export_is_written_and_imports_ask_for_a_new_name)
{
    user_start(PAIR "character hero 2 player\n");
    export_as("JSON", "out");
    assert_contains(read_file(scratch("out.json"), NULL), "\"hero\"");
    export_as("SVG drawing", "out");
    assert_contains(read_file(scratch("out.svg"), NULL), "<svg");
    export_as("PNG picture", "out");
    assert_memory_equal(read_file(scratch("out.png"), NULL), "\x89PNG", 4);
    export_as("Three files", "out");

    write_text(scratch("typed.txt"), "#####\n#...#\n#.###\n#####\n");
    user_drop(scratch("typed.txt"));
    assert_int_equal(harness_watched("nodes"), 4);
    assert_string_equal(now()->doc.path, "");
    user_key(PP_KEY_O, PP_CTRL);
    user_choose(scratch("out.cdat"));
    assert_int_equal(harness_watched("nodes"), 2);
    assert_int_equal(harness_watched("characters"), 1);
}

static bool shows_red_at(int x, int y)
{
    const pp_vec pixel = at(x, y);
    return (pp_get_pixel(harness_render(), pixel.x, pixel.y) >> 16 & 255) > 120;
}

USER_TEST(a_background_shows_in_place_and_is_found_from_wherever_the_map_is_saved)
{
    user_start(PAIR);
    write_text(scratch("art/red.png"), "no image");
    user_drop(scratch("art/red.png"));
    dismiss("neither a map nor an image");
    assert_status(RUN("convert", "-size", "100x20", "xc:red", scratch("art/red.png")), 0);
    user_drop(scratch("art/red.png"));
    assert_true(shows_red_at(98, 18) && !shows_red_at(102, 18) && !shows_red_at(98, 22));
    assert_contains(user_saves(), " art/red.png\n");
    user_key(PP_KEY_Z, PP_CTRL);
    assert_false(shows_red_at(98, 18));
    user_key(PP_KEY_Y, PP_CTRL);

    write_text(scratch("maps/keep"), "");
    user_key(PP_KEY_S, PP_CTRL | PP_SHIFT);
    user_choose(scratch("maps/moved.paths"));
    assert_contains(read_file(scratch("maps/moved.paths"), NULL), " ../art/red.png\n");
    user_key(PP_KEY_N, PP_CTRL);
    user_drop(scratch("maps/moved.paths"));
    assert_true(shows_red_at(98, 18));
}

USER_TEST(maze_chase_is_refused_with_the_reason)
{
    user_start(PAIR);
    user_click_text("Maze Chase");
    user_key(PP_KEY_F5, 0);
    assert_true(user_sees("needs a player"));
    user_press(PP_MOUSE2, on(1));
    user_key(PP_KEY_F5, 0);
    assert_true(user_sees("cannot be started"));
}

USER_TEST(a_large_grid_shows_at_every_zoom_and_is_edited)
{
    enum { SIDE = 200 };
    static char text[SIDE * (SIDE + 1) + 1];
    for (int i = 0; i < SIDE * (SIDE + 1); i++)
        text[i] = i % (SIDE + 1) == SIDE ? '\n' : '.';
    write_text(scratch("large.txt"), text);
    user_start(NULL);
    user_drop(scratch("large.txt"));
    assert_int_equal(harness_watched("nodes"), SIDE * SIDE);
    const pp_node_id node = pp_paths_node_at(now()->map, SIDE * (SIDE + 1) / 2).id;
    const pp_vec pixel = on(node);
    for (int i = 0; i < 6; i++) {
        const pp_color color = pp_get_pixel(harness_render(), on(node).x, on(node).y);
        assert_true(color == PP_BLUE || color == PP_SKY || color == PP_ICE);
        user_point(pixel);
        user_send((pp_event){.type = PP_EVENT_WHEEL, .y = 2});
    }
    user_key(PP_KEY_N, 0);
    user_click(on(node));
    assert_int_equal(pp_paths_node_index(now()->map, node), -1);
    assert_int_equal(harness_watched("nodes"), SIDE * SIDE - 1);

    user_key(PP_KEY_A, PP_CTRL);
    const pp_fixed top = pp_paths_node(now()->map, 1).position.y;
    const pp_fixed row = pp_paths_get_settings(now()->map).grid;
    user_drag(PP_MOUSE1, on(node + 1), on(node + 1 + 3 * SIDE));
    assert_int_equal(pp_paths_node(now()->map, 1).position.y, top + 3 * row);
}
