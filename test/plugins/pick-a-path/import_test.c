/* Grid maps and the three files. With CORPUS=FOLDER, A* against the lengths that Moving AI
 * published for the scenarios in its movingai/. */
#include "plugins/pick-a-path/load.h"
#include "support/check.h"
#include "support/harness.h"
#include "support/process.h"

#include <math.h>
#include <stdlib.h>

static pp_paths *map;
static pp_error said;

static pp_load_result load_text(const char *path, const char *text)
{
    return load_map(&map, NULL, path, text, strlen(text), &said);
}

static pp_node_id cell(int x, int y)
{
    const pp_fixed grid = pp_paths_get_settings(map).grid;
    return pp_paths_nearest_node(map, (pp_vec){x * grid, y * grid}, 0);
}

/* In cells; -1 if there is no way. */
static double distance(pp_node_id from, pp_node_id to)
{
    const size_t bytes = PP_WAY_ROOM(pp_paths_count(map).nodes) * sizeof(pp_way_scratch);
    pp_way_scratch *room = malloc(bytes);
    const pp_way way = pp_find_way(map, from, to, NULL, 0, room, bytes);
    free(room);
    return way.count ? (double)way.length / pp_paths_get_settings(map).grid : -1;
}

static void finish_test(void)
{
    pp_paths_free(map);
    map = NULL;
    harness_stop();
}

SCRATCH_TEST(a_typed_maze_has_a_node_for_each_free_cell_and_four_neighbours)
{
    harness_start(1, NULL);
    assert_int_equal(load_text("a.txt", "\r\n#####\r\n#P.o#\r\n#. ##\r\n  G#\r\n"),
                     PP_LOAD_IMPORTED);
    assert_int_equal(pp_paths_count(map).nodes, 6);
    assert_int_equal(pp_paths_count(map).edges, 6);
    assert_true(distance(cell(1, 1), cell(2, 3)) == 3);
    assert_true(pp_paths_has_tag(map, cell(3, 1), "power"));
    assert_int_equal(pp_paths_character(map, pp_paths_find_player(map)).node, cell(1, 1));
    assert_int_equal(pp_paths_character(map, 1).node, cell(2, 3));
    finish_test();
}

SCRATCH_TEST(a_moving_ai_map_has_diagonals_that_cut_no_corner_and_water_that_is_only_left)
{
    harness_start(1, NULL);
    assert_int_equal(
        load_text("a.map", "type octile\nheight 3\nwidth 5\nmap\n..@WW\n.S..T\nO.TG.\n"),
        PP_LOAD_IMPORTED);
    assert_int_equal(pp_paths_count(map).nodes, 11);
    assert_true(fabs(distance(cell(0, 0), cell(4, 2)) - (4 + sqrt(2))) < 1e-5);
    assert_true(distance(cell(4, 0), cell(3, 1)) == 2);
    assert_true(distance(cell(3, 1), cell(3, 0)) == -1);
    finish_test();
}

SCRATCH_TEST(what_is_in_a_file_tells_its_format_where_the_name_does_not)
{
    harness_start(1, NULL);
    assert_int_equal(load_text("a.map", "###\n#..\n"), PP_LOAD_IMPORTED);
    assert_int_equal(pp_paths_count(map).nodes, 2);
    assert_int_equal(load_text("a", "type octile\nwidth 3\nheight 1\nmap\n..."), PP_LOAD_IMPORTED);
    assert_int_equal(pp_paths_count(map).nodes, 3);
    assert_int_equal(load_text("a", "####\nnode 1 0 0\nnoed\nnoed"), PP_LOAD_DONE);
    assert_contains(said.message, "a:3: unknown key \"noed\"; did you mean \"node\"? (and 1 more)");
    assert_int_equal(load_text(NULL, "node 1 0 0"), PP_LOAD_DONE);
    assert_string_equal(said.message, "");
    finish_test();
}

static void assert_refused(const char *path, const char *text, const char *reason)
{
    assert_int_equal(load_text(NULL, "node 7 1 2 kept"), PP_LOAD_DONE);
    assert_int_equal(load_text(path, text), PP_LOAD_FAILED);
    assert_contains(said.message, reason);
    assert_int_equal(pp_paths_find_tag(map, "kept"), 7);
}

SCRATCH_TEST(a_bad_grid_is_refused_with_its_line_and_the_open_map_is_untouched)
{
    harness_start(1, NULL);
#define HEADER "type octile\nheight 2\nwidth 2\nmap\n"
    assert_refused("a.map", HEADER "..\n.\n", "a.map:6: expected a row of 2 cells, found 1");
    assert_refused("a.map", HEADER "..\n", "a.map: expected 2 rows, found 1");
    assert_refused("a.map", HEADER "..\n..\n..\n", "a.map:7: expected only 2 rows");
    assert_refused("a.map", HEADER ".x\n..\n", "found \"x\" in column 2");
    assert_refused("a.map", "type octile\nheight 99999\n", "a.map:2: expected a whole number");
    assert_refused("a.map", "", "expected \"height\" and \"width\"");
    assert_refused("a.txt", "##\n#\xc3\xa9\n", "a.txt:2: expected # for a wall");
    assert_refused("a.txt", "##\n", "no free cell");
    finish_test();
}

static char *open_field(int columns, int rows)
{
    char *text = calloc((size_t)(columns + 1) * rows + 1, 1);
    for (int i = 0; i < (columns + 1) * rows; i++)
        text[i] = i % (columns + 1) == columns ? '\n' : '.';
    return text;
}

SCRATCH_TEST(a_grid_past_the_limit_is_refused_and_a_wide_one_gets_smaller_cells)
{
    harness_start(1, NULL);
    char *huge = open_field(1100, 1200), *wide = open_field(4096, 2);
    assert_refused("a.txt", huge, "a.txt:1001: a map has at most 1100000 nodes");
    assert_int_equal(load_text("a.txt", wide), PP_LOAD_IMPORTED);
    assert_true(distance(cell(0, 0), cell(4095, 1)) == 4096);
    free(huge);
    free(wide);
    finish_test();
}

SCRATCH_TEST(the_three_files_load_together_and_a_fault_names_its_own_file)
{
    harness_start(1, NULL);
    static const char nodes[] = "1 0 0 home\n2 30 40\n";
    write_text(scratch("M.NDAT"), nodes);
    write_text(scratch("M.EDAT"), "# edges\n1 2\n2 3\n");
    assert_refused(scratch("M.NDAT"), nodes, "M.EDAT:3: there is no node 3");
    write_text(scratch("M.EDAT"), "1 2\n");
    assert_refused(scratch("M.NDAT"), nodes, "M.CDAT");
    write_text(scratch("M.cdat"), "");
    assert_int_equal(load_text(scratch("M.NDAT"), nodes), PP_LOAD_IMPORTED);
    assert_int_equal(load_text(scratch("M.CDAT"), "hero 2 player\n"), PP_LOAD_IMPORTED);
    assert_int_equal(pp_paths_edge(map, 1, 2).length, PP_FIX(50));
    assert_string_equal(pp_paths_character(map, 0).kind, "hero");
    finish_test();
}

SCRATCH_TEST(a_background_is_renamed_to_stay_the_same_image)
{
    static const char *const cases[][4] = {
        {"art/a.png", "/maps/m.paths", "/maps/n.paths", "art/a.png"},
        {"art/a.png", "/maps/m.paths", "/maps/art/n.paths", "a.png"},
        {"./a.png", "/maps/m.paths", "/maps2/x/n.paths", "../../maps/a.png"},
        {"../a.png", "/maps/old/m.paths", "/n.paths", "maps/a.png"},
        {"a.png", "/maps/m.paths", NULL, "/maps/a.png"},
        {"/maps/a.png", NULL, "/maps/n.paths", "a.png"},
    };
    harness_start(1, NULL);
    for (int i = 0; i < PP_COUNT(cases); i++) {
        load_text(NULL, pp_format("background 0 0 1 %s", cases[i][0]));
        assert_true(load_carry_background(&map, cases[i][1], cases[i][2]));
        assert_string_equal(pp_paths_get_settings(map).background, cases[i][3]);
    }
    finish_test();
}

SCRATCH_TEST(a_game_gets_a_map_as_an_asset_or_by_its_path)
{
    write_text(scratch("data/a.paths"), "node 5 1 2 start");
    write_text(scratch("data/bad.paths"), "edge 1 2");
    harness_start(1, scratch("data"));
    assert_int_equal(pp_paths_find_tag(pp_get_paths("a.paths"), "start"), 5);
    assert_int_equal(pp_paths_find_tag(pp_get_paths(scratch("data/a.paths")), "start"), 5);
    assert_null(pp_get_paths("bad.paths"));
    assert_null(pp_get_paths("missing.paths"));
    finish_test();
}

/* Checks `wanted` scenarios spread over the file, which is in order of length. */
static void assert_published_lengths(const char *name, int wanted)
{
    const char *path = pp_format("%s/movingai/%s.map", getenv("CORPUS"), name);
    const char *scenarios = read_file(pp_format("%s.scen", path), NULL);
    assert_int_equal(load_text("a.map", read_file(path, NULL)), PP_LOAD_IMPORTED);
    int total = 0, checked = 0;
    for (const char *line = scenarios; (line = strstr(line + 1, ".map"));)
        total++;
    wanted = wanted ? wanted : total;
    const char *line = scenarios;
    for (int i = 0; (line = strstr(line + 1, ".map")); i++) {
        if ((i + 1) * wanted / total == checked)
            continue;
        double field[7];
        char *rest = (char *)line + strlen(".map");
        for (int j = 0; j < PP_COUNT(field); j++)
            field[j] = strtod(rest, &rest);
        const double found =
            distance(cell((int)field[2], (int)field[3]), cell((int)field[4], (int)field[5]));
        if (fabs(found - field[6]) > 0.001 + field[6] / 100000)
            fail_msg("%s, scenario %d: %f, not %f", name, i, found, field[6]);
        checked++;
    }
    print_message("%s: %d of %d scenarios\n", name, checked, total);
    assert_true(checked > 0 && checked == wanted);
}

SCRATCH_TEST(a_star_gives_the_published_lengths)
{
    const char *corpus = getenv("CORPUS");
    if (!corpus || !corpus[0])
        skip();
    harness_start(1, NULL);
    assert_published_lengths("arena", 0);
    assert_published_lengths("maze512-32-9", 200);
    finish_test();
}
