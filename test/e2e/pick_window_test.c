/* Pick-a-Path in a real window, with a real mouse and keys. */
#include "support/check.h"
#include "support/display.h"

#include <protoplay.h>

static void mouse(pp_vec from, pp_vec to, const char *button)
{
    XDOTOOL("mousemove", pp_format("%d", from.x), pp_format("%d", from.y), "mousedown", button,
            "mousemove", pp_format("%d", to.x), pp_format("%d", to.y), "mouseup", button);
}

static void choose_character(const char *shown, const char *wanted)
{
    display_click_text(shown);
    display_click_text(wanted);
    WAIT_UNTIL(!display_shows("A new kind..."));
}

SCRATCH_TEST(a_map_is_drawn_cast_saved_and_played_in_maze_chase)
{
    static const pp_vec corners[] = {{560, 200}, {680, 200}, {680, 320}, {560, 320}};
    const process launcher = OPEN_WINDOW("pick-a-path");
    WAIT_UNTIL(display_shows("No problems"));
    PRESS("ctrl+n");
    WAIT_UNTIL(display_shows("Click to add a node."));

    display_click(corners[0]);
    for (int i = 1; i < PP_COUNT(corners); i++)
        mouse(corners[i - 1], corners[i], "1");
    display_click_text("Link");
    display_click(corners[3]);
    display_click(corners[0]);
    choose_character("player", "chaser");
    mouse(corners[2], corners[2], "3");
    WAIT_UNTIL(display_shows("1 problem"));
    choose_character("chaser", "player");
    mouse(corners[0], corners[0], "3");
    WAIT_UNTIL(display_shows("No problems"));

    PRESS("ctrl+s");
    WAIT_UNTIL(display_shows("Save the map as"));
    PRESS("ctrl+a");
    XDOTOOL("type", "--delay", "4", scratch("square.paths"));
    PRESS("Return");
    WAIT_UNTIL(read_file(scratch("square.paths"), NULL)[0]);
    const char *saved = read_file(scratch("square.paths"), NULL);
    assert_int_equal(times_in_text(saved, "\nnode "), 4);
    assert_contains(saved, "edge 1 2\nedge 2 3\nedge 3 4\nedge 4 1\n");
    assert_contains(saved, "character chaser 3 chase");
    assert_contains(saved, "character player 1 player");

    display_click_text("Maze Chase");
    WAIT_UNTIL(display_shows("Get ready!"));
    PRESS("Right");
    /* The words come back once the chaser has caught the player. */
    WAIT_UNTIL(!display_shows("Get ready!"));
    WAIT_UNTIL(display_shows("Get ready!"));
    PRESS("Escape", "BackSpace");
    WAIT_UNTIL(display_shows("square.paths") && display_shows("No problems"));
    PRESS("ctrl+z");
    WAIT_UNTIL(display_shows("1 problem"));
    PRESS("ctrl+y", "ctrl+q");
    const outcome ended = finish(launcher);
    assert_status(ended, 0);
    assert_string_equal(ended.err, "");
}

SCRATCH_TEST(a_file_that_is_named_on_the_command_line_is_opened)
{
    write_text(scratch("two.paths"), "node 1 0 0\nnode 2 50 0\nedge 1 2\n");
    OPEN_WINDOW("pick-a-path", scratch("two.paths"));
    WAIT_UNTIL(display_shows("two.paths") && display_shows("3 problems"));
}
