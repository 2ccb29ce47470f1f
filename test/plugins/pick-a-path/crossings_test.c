/* Crossings in the editor: seeing them and joining them. */
#include "editor_user.h"

#include <stdlib.h>

#define PLUS "node 1 0 64\nnode 2 128 64\nnode 3 64 0\nnode 4 64 128\n"

static int edges_at(pp_node_id node) { return pp_paths_node(now()->map, node).edge_count; }

static int crossings(void)
{
    harness_tick(2);
    return now()->survey.crossing_count;
}

static pp_color shown_at(pp_vec pixel) { return pp_get_pixel(harness_render(), pixel.x, pixel.y); }

USER_TEST(a_node_put_on_a_crossing_joins_every_edge_there)
{
    user_start(PLUS "node 5 0 0\nnode 6 128 128\nedge 1 2 one-way\nedge 3 4\nedge 5 6\n");
    assert_int_equal(crossings(), 1);
    user_key(PP_KEY_N, 0);
    user_click(at(64, 64));
    assert_int_equal(edges_at(7), 6);
    assert_int_equal(crossings(), 0);
    assert_contains(user_saves(), "edge 7 2 one-way");
    user_key(PP_KEY_Z, PP_CTRL);
    assert_int_equal(crossings(), 1);
}

USER_TEST(a_node_dragged_to_a_crossing_joins_it)
{
    user_start(PLUS "node 5 16 16\nedge 1 2\nedge 3 4\n");
    user_drag(PP_MOUSE1, on(5), at(64, 64));
    assert_int_equal(edges_at(5), 4);
}

USER_TEST(a_crossing_is_a_bridge_and_is_listed_and_one_click_joins_it)
{
    user_start(PLUS "node 5 64 64\nedge 3 4\nedge 1 5\nedge 5 2\n");
    assert_int_equal(crossings(), 1);
    const pp_vec beside = pp_vec_add(at(64, 64), (pp_vec){view_node_radius(now()) * 9 / 8, 0});
    assert_true(shown_at(beside) != PP_BLUE);
    user_click_text("Problems");
    assert_true(user_sees("Crossing at 64, 64"));
    user_click_text("Join at 64, 64");
    assert_int_equal(edges_at(5), 4);
    assert_int_equal(crossings(), 0);
    assert_int_equal(shown_at(beside), PP_BLUE);
}

USER_TEST(a_curve_is_joined_off_the_grid_and_keeps_its_shape)
{
    user_start(PLUS "edge 3 4\nedge 1 2 curve 0 30 0 30\n");
    const int64_t length = pp_paths_edge(now()->map, 1, 2).length;
    user_key(PP_KEY_N, 0);
    user_click(at(64, 86));
    assert_int_equal(edges_at(5), 4);
    assert_int_equal(pp_paths_node(now()->map, 5).position.y, PP_FIX(64 + 30 * 0.75));
    const int64_t halves =
        pp_paths_edge(now()->map, 1, 5).length + pp_paths_edge(now()->map, 5, 2).length;
    assert_true(llabs(halves - length) < PP_ONE / 4);
}

USER_TEST(two_ways_between_the_same_nodes_both_survive_a_join)
{
    user_start(PLUS "edge 1 2\nedge 1 3 curve 20 120 0 60\n");
    user_click_text("Problems");
    user_click_text("Join at");
    assert_int_equal(crossings(), 0);
    assert_int_equal(edges_at(1), 2);
    assert_int_equal(edges_at(5), 4);
}

USER_TEST(two_nodes_in_one_place_become_one_with_all_that_they_had)
{
    user_start(PLUS "node 5 64 64 den\nnode 6 64 64 power\nedge 1 5\nedge 6 2\n"
                    "route r\nstop 5 wait 9\ncharacter cat 5 # tom\n");
    user_click_text("Problems");
    user_click_text("Join at");
    const char *text = user_saves();
    assert_contains(text, "node 6 64 64 power den\n");
    assert_contains(text, "stop 6 wait 9\n\ncharacter cat 6 wander # tom\n");
    assert_int_equal(edges_at(6), 2);
}

USER_TEST(the_command_line_lists_crossings_and_pictures_show_them)
{
    write_text(scratch("a.paths"), PLUS "edge 1 2\nedge 3 4\n");
    const outcome checked =
        RUN(PROGRAM, "pick-a-path", scratch("a.paths"), "--check", "--out", scratch("a.svg"));
    assert_int_equal(checked.status, 1);
    assert_contains(checked.out, "Crossing: 64,64\n");
    assert_contains(read_file(scratch("a.svg"), NULL), "M67,58 L67,70");
    assert_string_equal(
        RUN(PROGRAM, "pick-a-path", "data/pick-a-path/example.paths", "--check").out,
        "problems=0\n");
}
