/* The game's files as release 0.1 had them open whole, and newer ones are refused. */
#include "compat/frozen.h"
#include "plugins/maze-chase/maze.h"
#include "plugins/maze-chase/settings.h"

SCRATCH_TEST(the_mazes_and_the_pace_open_whole_unless_they_are_newer)
{
    Settings s;
    assert_true(
        settings_read(&s, reading_file(FROZEN("maze-chase/chase.cfg"), SETTINGS_VERSION), NULL));
    assert_true(s.maze_count == 2 && s.mazes[0].ragged && !s.mazes[1].ragged);
    assert_string_equal(s.mazes[0].file, "mazes/garden.paths");
    assert_string_equal(s.mazes[0].title, "The Hedge Garden");
    assert_string_equal(s.mazes[1].walls, "looks/ice.cfg");
    assert_string_equal(s.mazes[1].props, "looks/ice-props.cfg");
    const Level *pace = s.levels;
    assert_true(pace->mouse_speed == PP_FIX(2) && pace->ghost_speed == PP_ONE);
    assert_true(pace->scared_speed == PP_HALF && pace->lantern_ticks == 480);
    assert_true(pace->scatter_ticks == 540 && pace->chase_ticks == 780 && pace->wake_ticks == 210);
    assert_refuses_newer(SETTINGS_VERSION, settings_read(&s, reader, NULL));
}

SCRATCH_TEST(the_kinds_and_tags_of_a_users_map_mean_the_same)
{
    static const int kinds[] = {CHASER, AMBUSHER, WANDERER, SHY};
    static Maze maze;
    pp_paths *map = pp_paths_read(reading_file(FROZEN("maze-chase/own.paths"), PP_PATHS_VERSION));
    assert_true(maze_survey(&maze, map, "own.paths", NULL));
    assert_true(maze.start == 1 && maze.ghost_count == 4);
    for (int i = 0; i < PP_COUNT(kinds); i++)
        assert_int_equal(maze.homes[i].kind, kinds[i]);
    assert_int_equal(maze_marks(&maze, map, 2) & MARK_FOOD, MARK_CHEESE);
    assert_int_equal(maze_marks(&maze, map, 3) & MARK_FOOD, MARK_LANTERN);
    assert_int_equal(maze_marks(&maze, map, 4) & (MARK_FOOD | MARK_HOLE), MARK_HOLE);
    assert_true(maze_marks(&maze, map, 6) & MARK_DEN);
    pp_paths_free(map);
}
