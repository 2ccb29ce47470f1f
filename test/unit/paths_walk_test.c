/* Walkers, and places on routes. */
#include "paths_maps.h"

#include <math.h>

#define SQUARE "node 1 0 0\nnode 2 10 0\nnode 3 10 10\nnode 4 0 10\nedge 1 2\nedge 2 3\nedge 3 4\n"

/* From 1, node 2 is nearer to 5 as the crow flies, but the shortest way is by 3 and 4. */
#define DETOUR                                                                                     \
    "node 1 0 0\nnode 2 30 0\nnode 3 0 10\nnode 4 40 10\nnode 5 40 0\nnode 6 30 -90\n"             \
    "edge 1 2\nedge 1 3\nedge 3 4\nedge 4 5\nedge 2 6\nedge 6 5\n"

static pp_way_scratch scratch[PP_WAY_ROOM(10)];
#define WITH_SCRATCH .scratch = scratch, .scratch_bytes = sizeof scratch

typedef struct trail {
    char nodes[64];
    size_t count;
} trail;

static void note(void *user, pp_node_id node)
{
    trail *seen = user;
    if (seen->count + 1 < sizeof seen->nodes)
        seen->nodes[seen->count++] = (char)('0' + node);
}

/* The nodes that it reaches in one step of `pixels`. */
static const char *walked(const pp_paths *paths, pp_walker *walker, int pixels,
                          pp_steering steering)
{
    trail seen = {0};
    steering.arrive = note;
    steering.user = &seen;
    const int reached = pp_walk(paths, walker, PP_FIX(pixels), &steering);
    assert_int_equal(reached, seen.count);
    return pp_format("%s", seen.nodes);
}

static pp_steering input(int x, int y)
{
    return (pp_steering){.behavior = PP_FOLLOW_INPUT, .input = {x, y}};
}

TEST(leftover_distance_is_carried_through_nodes)
{
    pp_paths *paths = map_of(SQUARE);
    pp_walker walker = pp_walker_at(paths, 1);
    assert_string_equal(walked(paths, &walker, 7, (pp_steering){0}), "");
    assert_string_equal(walked(paths, &walker, 17, (pp_steering){0}), "23");
    assert_near(pp_walker_pose(paths, &walker).position, 6, 10);
    assert_int_equal(pp_walker_pose(paths, &walker).heading, PP_HALF);
    assert_true(pp_walker_reverse(paths, &walker));
    assert_near(pp_walker_pose(paths, &walker).position, 6, 10);
    assert_int_equal(pp_walker_pose(paths, &walker).heading, 0);
    assert_int_equal(pp_walker_ahead(&walker), 3);
    pp_paths_free(paths);
}

/* Handles of 0.5523 of the radius make a quarter circle, to 3 parts in 10,000. */
TEST(a_quarter_circle_is_walked_at_constant_speed_and_facing_along_it)
{
    pp_paths *paths = map_of("node 1 100 0\nnode 2 0 100\nedge 1 2 curve 0 55.23 55.23 0");
    assert_between(pp_paths_edge(paths, 1, 2).length, PP_FIX(157.03), PP_FIX(157.13));
    pp_walker walker = pp_walker_at(paths, 1);
    for (int tick = 1; tick <= 157; tick++) {
        pp_walk(paths, &walker, PP_ONE, &(pp_steering){0});
        const pp_pose pose = pp_walker_pose(paths, &walker);
        const double angle = tick / 100.0;
        const pp_vec expected = AT(100 * cos(angle), 100 * sin(angle));
        assert_between(pp_distance(pose.position, expected), 0, PP_FIX(0.07));
        assert_between(pose.heading - PP_DEGREES(90 + angle * 57.29578), -60, 60);
    }
    pp_paths_free(paths);
}

TEST(speed_is_constant_on_a_curve_whose_parameter_is_very_uneven)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 200 0\nedge 2 1 curve 0 0 190 0");
    pp_walker walker = pp_walker_at(paths, 1);
    for (int tick = 1; tick < 100; tick++) {
        pp_walk(paths, &walker, PP_FIX(2), &(pp_steering){0});
        assert_near(pp_walker_pose(paths, &walker).position, 2 * tick, 0);
    }
    pp_paths_free(paths);
}

TEST(with_no_way_out_every_kind_of_walker_stops)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 0 5\nedge 1 2 one-way\nroute r\nstop 2\nstop 1");
    for (int behavior = PP_WANDER; behavior <= PP_FOLLOW_INPUT; behavior++) {
        const pp_steering steering = {(pp_behavior)behavior, 2, .input = {0, 1}, WITH_SCRATCH};
        pp_walker walker = pp_walker_at(paths, 1);
        walked(paths, &walker, 1, steering);
        assert_false(pp_walker_reverse(paths, &walker));
        assert_string_equal(walked(paths, &walker, 99, steering), "2");
        assert_string_equal(walked(paths, &walker, 99, steering), "");
        assert_near(pp_walker_pose(paths, &walker).position, 0, 5);
        assert_int_equal(pp_walker_pose(paths, &walker).heading, PP_DEGREES(90));
    }
    pp_paths_free(paths);
}

TEST(edges_without_length_are_crossed_and_a_ring_of_them_ends)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 5 0\nnode 3 5 0\nnode 4 20 0\n"
                             "edge 1 2\nedge 2 3\nedge 3 4");
    pp_walker walker = pp_walker_at(paths, 1);
    assert_string_equal(walked(paths, &walker, 8, input(1, 0)), "23");
    assert_near(pp_walker_pose(paths, &walker).position, 8, 0);
    pp_paths_remove_node(paths, 1);
    pp_paths_remove_node(paths, 4);
    assert_memory_equal(walked(paths, &walker, 1, (pp_steering){0}), "2323", 4);
    assert_near(pp_walker_pose(paths, &walker).position, 5, 0);
    pp_paths_free(paths);
}

TEST(a_tick_on_edges_far_shorter_than_a_pixel_ends_soon)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 0 0.00002\nedge 1 2");
    pp_rng rng = pp_rng_seeded(1);
    pp_walker walker = pp_walker_at(paths, 1);
    assert_int_equal(pp_walk(paths, &walker, PP_FIX(40), &(pp_steering){.rng = &rng}), 1024);
    pp_paths_free(paths);
}

TEST(a_wanderer_takes_each_way_on_equally_and_never_the_way_back)
{
    pp_paths *paths = map_of(SQUARE "node 5 20 0\nnode 6 10 -10\nedge 2 5\nedge 2 6");
    pp_rng rng = pp_rng_seeded(1);
    int taken[7] = {0};
    for (int i = 0; i < 3000; i++)
        taken[pp_walker_choice(paths, &(pp_walker){.from = 2, .previous = 1},
                               &(pp_steering){.rng = &rng})]++;
    assert_int_equal(taken[3] + taken[5] + taken[6], 3000);
    assert_between(taken[3], 900, 1100);
    assert_between(taken[6], 900, 1100);
    pp_paths_free(paths);
}

TEST(a_chaser_goes_the_shortest_way_and_stops_at_its_target)
{
    pp_paths *paths = map_of(DETOUR);
    pp_walker walker = pp_walker_at(paths, 1);
    pp_steering chase = {PP_CHASE, 5, WITH_SCRATCH};
    assert_string_equal(walked(paths, &walker, 500, chase), "345");
    assert_int_equal(
        pp_walker_choice(paths, &(pp_walker){.from = 1}, &(pp_steering){PP_CHASE, .target = 5}), 2);
    chase.no_turning_back = true;
    assert_int_equal(pp_walker_choice(paths, &walker, &chase), 6);
    assert_int_equal(pp_walker_choice(paths, &(pp_walker){.from = 1, .previous = 3}, &chase), 2);
    pp_paths_unlink(paths, 6, 5);
    assert_int_equal(pp_walker_choice(paths, &(pp_walker){.from = 1, .previous = 3}, &chase), 3);
    pp_paths_free(paths);
}

TEST(one_that_flees_goes_by_the_length_of_the_way_and_not_of_the_line)
{
    pp_paths *paths = map_of(DETOUR);
    pp_steering flee = {PP_FLEE, 5, WITH_SCRATCH};
    assert_int_equal(pp_walker_choice(paths, &(pp_walker){.from = 1}, &flee), 2);
    flee.scratch = NULL;
    assert_int_equal(pp_walker_choice(paths, &(pp_walker){.from = 1}, &flee), 3);
    pp_paths_free(paths);
}

TEST(input_turns_at_the_next_node_that_allows_it_and_reverses_at_once)
{
    pp_paths *paths = map_of(SQUARE "node 5 -10 0\nedge 5 1");
    pp_walker walker = pp_walker_at(paths, 5);
    assert_string_equal(walked(paths, &walker, 30, input(0, 0)), "");
    assert_string_equal(walked(paths, &walker, 4, input(1, 0)), "");
    assert_string_equal(walked(paths, &walker, 19, input(0, 1)), "12");
    assert_near(pp_walker_pose(paths, &walker).position, 10, 3);
    assert_string_equal(walked(paths, &walker, 1, input(0, -1)), "");
    assert_near(pp_walker_pose(paths, &walker).position, 10, 2);
    assert_string_equal(walked(paths, &walker, 50, input(0, -1)), "2");
    assert_near(pp_walker_pose(paths, &walker).position, 10, 0);
    pp_paths_free(paths);
}

TEST(holding_a_direction_carries_a_walker_round_a_hairpin)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 0 20\nedge 1 2 curve 40 0 40 0");
    const pp_steering right = input(1, 0);
    pp_walker walker = pp_walker_at(paths, 1);
    int reached = 0;
    for (int tick = 0; tick < 75; tick++)
        reached += pp_walk(paths, &walker, PP_ONE, &right);
    assert_int_equal(reached, 1);
    assert_int_equal(walker.from, 2);
    pp_paths_free(paths);
}

TEST(a_jump_wraps_round_at_no_cost_and_keeps_the_heading)
{
    pp_paths *paths = map_of("node 1 0 0\nnode 2 10 0\nnode 3 290 0\nnode 4 300 0\n"
                             "edge 1 2\nedge 2 3\nedge 3 4\nedge 1 4 jump");
    pp_walker walker = pp_walker_at(paths, 2);
    assert_string_equal(walked(paths, &walker, 13, input(-1, 0)), "14");
    assert_near(pp_walker_pose(paths, &walker).position, 297, 0);
    pp_node_id nodes[3];
    const pp_way way = pp_find_way(paths, 2, 3, nodes, 3, scratch, sizeof scratch);
    assert_int_equal(way.length, PP_FIX(20));
    assert_int_equal(way.count, 4);
    assert_memory_equal(nodes, ((pp_node_id[]){2, 1, 4}), sizeof nodes);
    assert_int_equal(pp_find_way(paths, 2, 3, NULL, 0, scratch, 64).count, 0);
    pp_paths_free(paths);
}

static pp_node_id choose_next_id(void *user, const pp_paths *paths, const pp_walker *walker)
{
    (void)user, (void)paths;
    return walker->from + 1;
}

TEST(a_games_own_choice_is_followed_as_far_as_there_are_edges)
{
    pp_paths *paths = map_of(DETOUR);
    pp_walker walker = pp_walker_at(paths, 3);
    assert_string_equal(walked(paths, &walker, 900, (pp_steering){.choose = choose_next_id}),
                        "456");
    pp_paths_free(paths);
}

TEST(a_patrol_keeps_to_its_mode_and_finds_the_way_between_stops)
{
    static const char *const cases[][2] = {
        {"loop", "23412341"}, {"there-and-back", "23432123"}, {"once", "234"}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_paths *paths = map_of(
            pp_format(SQUARE "edge 4 1\nroute r %s\nstop 1\nstop 2\nstop 3\nstop 4", cases[i][0]));
        pp_walker walker = pp_walker_at(paths, 1);
        assert_string_equal(walked(paths, &walker, 80, (pp_steering){.behavior = PP_PATROL}),
                            cases[i][1]);
        assert_int_equal(walker.finished, i == 2);
        pp_paths_free(paths);
    }
    pp_paths *paths = map_of(DETOUR "route r\nstop 5\nstop 1");
    pp_walker walker = pp_walker_at(paths, 1);
    assert_string_equal(walked(paths, &walker, 120, (pp_steering){PP_PATROL, WITH_SCRATCH}),
                        "345431");
    pp_paths_free(paths);
}

TEST(a_patrol_that_starts_on_a_later_stop_goes_on_from_there)
{
    static const struct {
        const char *mode, *nodes;
        pp_node_id start;
    } cases[] = {{"loop", "3412", 2},
                 {"loop", "1234", 4},
                 {"there-and-back", "3212", 4},
                 {"once", "1234", 2}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        pp_paths *paths = map_of(pp_format(
            SQUARE "edge 4 1\nroute r %s\nstop 1\nstop 2\nstop 3\nstop 4", cases[i].mode));
        pp_walker walker = pp_walker_at(paths, cases[i].start);
        assert_string_equal(walked(paths, &walker, 40, (pp_steering){.behavior = PP_PATROL}),
                            cases[i].nodes);
        pp_paths_free(paths);
    }
}

TEST(a_patrol_waits_at_stops_and_is_where_its_route_says_at_every_tick)
{
    static const int across[] = {0, 0, 5, 10, 10, 10, 10, 5, 0, 0, 0, 5};
    pp_paths *paths = map_of(SQUARE "route r there-and-back\nstop 1 wait 2\nstop 2 wait 3");
    pp_walker walker = pp_walker_at(paths, 1);
    for (int tick = 0; tick < PP_COUNT(across); tick++) {
        pp_walk(paths, &walker, PP_FIX(5), &(pp_steering){.behavior = PP_PATROL});
        assert_near(pp_walker_pose(paths, &walker).position, across[tick], 0);
        assert_near(pp_route_pose_after(paths, 0, PP_FIX(5), tick + 1).position, across[tick], 0);
    }
    pp_walk(paths, &walker, PP_FIX(5), &(pp_steering){.behavior = PP_PATROL});
    assert_int_equal(walker.wait, 3);
    assert_string_equal(walked(paths, &walker, 10, (pp_steering){PP_CHASE, .target = 3}), "3");
    pp_paths_free(paths);
}

TEST(a_route_found_by_name_gives_position_and_heading_at_any_distance)
{
    pp_paths *paths = map_of(SQUARE "route ring\nstop 1\nstop 2 wait 9\nstop 3\nstop 4\n"
                                    "route trip once\nstop 1\nstop 2\nstop 3\nroute post\nstop 3\n"
                                    "route beat there-and-back\nstop 1\nstop 2\nstop 3");
    static const struct {
        const char *name;
        int length, distance, x, y, degrees;
    } cases[] = {{"ring", 40, 13, 10, 3, 90}, {"ring", 40, 4037, 0, 3, -90},
                 {"ring", 40, -3, 0, 3, -90}, {"trip", 20, 99, 10, 10, 90},
                 {"trip", 20, -5, 0, 0, 0},   {"post", 0, 7, 10, 10, 0},
                 {"beat", 40, 33, 7, 0, 180}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const int route = pp_paths_find_route(paths, cases[i].name);
        const pp_pose pose = pp_route_pose(paths, route, PP_FIX(cases[i].distance));
        assert_int_equal(pp_route_length(paths, route), PP_FIX(cases[i].length));
        assert_near(pose.position, cases[i].x, cases[i].y);
        assert_int_equal(pose.heading, PP_DEGREES(cases[i].degrees));
    }
    pp_paths_free(paths);
}

TEST(the_largest_curve_overflows_nothing)
{
    pp_paths *paths = map_of("node 1 -16000 -16000\nnode 2 16000 16000\n"
                             "edge 1 2 curve -8000 -8000 8000 8000");
    const pp_edge edge = pp_paths_edge(paths, 1, 2);
    const pp_pose middle = pp_edge_pose(&edge, edge.length / 2);
    assert_true(edge.length > (int64_t)45254 * PP_ONE);
    assert_near(middle.position, 0, 0);
    assert_between(middle.heading, PP_DEGREES(45) - 2, PP_DEGREES(45) + 2);
    assert_int_equal(way_between(paths, 2, 1).length, edge.length);
    pp_paths_free(paths);
}
