/* Finding crossings, against plain geometry. */
#include "support/check.h"

#include <protoplay/format.h>
#include <protoplay/paths.h>

#include <math.h>

enum { MOST = 4000 };
static pp_crossing found[MOST];
static int count;

static void note(void *user, const pp_crossing *crossing)
{
    (void)user;
    assert_true(count < MOST);
    found[count++] = *crossing;
}

static int search(pp_paths *map)
{
    count = 0;
    assert_true(pp_paths_crossings_in(map, pp_paths_bounds(map), note, NULL));
    pp_paths_free(map);
    return count;
}

static int crossings_of(const char *text)
{
    pp_reader reader;
    pp_reader_start(&reader, "map", text, strlen(text), PP_PATHS_VERSION);
    pp_paths *map = pp_paths_read(&reader);
    assert_non_null(map);
    return search(map);
}

#define PLUS "node 1 0 50\nnode 2 100 50\nnode 3 50 0\nnode 4 50 100\n"
#define BOX "node 1 0 0\nnode 2 16 0\nnode 3 16 16\nnode 4 0 16\nedge 1 3\nedge 2 4\n"
#define SIDES "edge 1 2\nedge 2 3\nedge 3 4\nedge 4 1\n"

TEST(edges_that_cross_are_found_once_and_the_later_is_the_bridge)
{
    assert_int_equal(crossings_of(PLUS "node 5 0 0\nnode 6 100 100\nedge 5 6\nedge 1 2\nedge 3 4"),
                     1);
    assert_true(found[0].position.x == PP_FIX(50) && found[0].position.y == PP_FIX(50));
    assert_true(found[0].from == 3 && found[0].heading == PP_DEGREES(90) && found[0].node == 0);
    assert_int_equal(crossings_of(PLUS "edge 1 2\nedge 3 4 jump"), 0);
    assert_int_equal(crossings_of("node 1 -16000 -16000\nnode 2 16000 16000\nnode 3 -16000 16000\n"
                                  "node 4 16000 -16000\nedge 1 2\nedge 3 4"),
                     1);
    assert_true(found[0].position.x == 0 && found[0].position.y == 0);
}

TEST(a_node_that_an_edge_only_passes_is_a_crossing)
{
    assert_int_equal(crossings_of(PLUS "node 5 50 50\nedge 3 4\nedge 1 5\nedge 5 2"), 1);
    assert_true(found[0].node == 5 && found[0].from == 3);
    assert_int_equal(crossings_of(PLUS "node 5 50 50\nedge 3 5\nedge 5 4\nedge 1 5\nedge 5 2"), 0);
    assert_int_equal(crossings_of(PLUS "node 5 50 50\nnode 6 50 50\nedge 1 5\nedge 6 2"), 1);
    assert_int_equal(crossings_of(PLUS "node 5 48 50\nedge 3 4\nedge 1 5"), 0);
}

TEST(a_curve_crosses_where_it_runs_and_not_where_its_chord_does)
{
    assert_int_equal(crossings_of(PLUS "edge 3 4\nedge 1 2 curve 0 100 0 100"), 0);
    assert_int_equal(crossings_of(PLUS "edge 3 4\nedge 1 2 curve 0 40 0 40"), 1);
    assert_int_equal(pp_round(found[0].position.y), 50 + 40 * 3 / 4);
    assert_int_equal(crossings_of(PLUS "edge 1 2\nedge 3 4 curve 40 200 -40 -200"), 3);
    assert_int_equal(crossings_of(PLUS "edge 1 2\nedge 1 3 curve 20 100 0 50"), 1);
}

TEST(the_diagonals_of_an_open_cell_of_the_grid_do_not_count)
{
    assert_int_equal(crossings_of(BOX SIDES), 0);
    assert_int_equal(crossings_of(BOX), 1);
    assert_int_equal(crossings_of("grid 8\n" BOX SIDES), 1);
}

static bool was_found(double x, double y)
{
    for (int i = 0; i < count; i++)
        if (hypot(found[i].position.x - x, found[i].position.y - y) < 1.5 * PP_ONE)
            return true;
    return false;
}

TEST(random_lines_cross_where_comparing_every_pair_says)
{
    enum { LINES = 120 };
    pp_vec ends[LINES][2];
    pp_paths *map = NULL;
    uint32_t seed = 7;
    assert_true(
        pp_paths_reserve(&map, (pp_paths_counts){.nodes = 2 * LINES, .edges = LINES}, NULL));
    for (int i = 0; i < 2 * LINES; i++) {
        const pp_fixed x = (pp_fixed)((seed = seed * 1664525 + 1013904223) >> 2);
        ends[i / 2][i % 2] = (pp_vec){x, (pp_fixed)((seed = seed * 1664525 + 1013904223) >> 3)};
        ends[i / 2][i % 2].x -= PP_FIX(8000);
        pp_paths_add_node(map, ends[i / 2][i % 2]);
        pp_paths_link(map, &(pp_edge){.from = i % 2 ? i : 0, .to = i + 1});
    }
    search(map);
    int expected = 0;
    for (int i = 0; i < LINES; i++) {
        for (int j = 0; j < i; j++) {
            const pp_vec a = ends[i][0], u = pp_vec_sub(ends[i][1], a);
            const pp_vec v = pp_vec_sub(ends[j][1], ends[j][0]), w = pp_vec_sub(ends[j][0], a);
            const double area = (double)u.x * v.y - (double)u.y * v.x;
            const double s = ((double)w.x * v.y - (double)w.y * v.x) / area;
            const double t = ((double)w.x * u.y - (double)w.y * u.x) / area;
            if (s < 0 || s > 1 || t < 0 || t > 1)
                continue;
            expected++;
            assert_true(was_found(a.x + s * u.x, a.y + s * u.y));
        }
    }
    /* A few lie within a pixel of each other or of an end. */
    assert_true(expected > 1000 && pp_abs(count - expected) <= 5);
}

TEST(a_tangle_is_refused_whole_and_a_small_part_of_it_is_not)
{
    enum { SIDE = 1000 };
    pp_paths *map = NULL;
    assert_true(
        pp_paths_reserve(&map, (pp_paths_counts){.nodes = 4 * SIDE, .edges = 2 * SIDE}, NULL));
    for (int i = 0; i < 2 * SIDE; i++) {
        const pp_fixed at = PP_FIX(4) * (i / 2 + 1), far = PP_FIX(8 * SIDE);
        const pp_node_id from = pp_paths_add_node(map, i % 2 ? (pp_vec){at, 0} : (pp_vec){0, at});
        const pp_node_id to = pp_paths_add_node(map, i % 2 ? (pp_vec){at, far} : (pp_vec){far, at});
        pp_paths_link(map, &(pp_edge){.from = from, .to = to});
    }
    count = 0;
    assert_false(pp_paths_crossings_in(map, pp_paths_bounds(map), note, NULL));
    assert_true(pp_paths_crossings_in(
        map, (pp_rect){PP_FIX(40), PP_FIX(40), PP_FIX(40), PP_FIX(40)}, note, NULL));
    assert_int_equal(count, 10 * 10);
    pp_paths_free(map);
}
