/* Zombie Run as a program: from the command line, and in a real window with real keys. */
#include "support/check.h"
#include "support/display.h"

#include <protoplay.h>

#define HEADLESS(...) RUN(PROGRAM, "run", "zombie-run", "--headless", "--report", __VA_ARGS__)

SCRATCH_TEST(a_bad_level_ends_with_status_1_and_says_where)
{
    write_text(scratch("bad.cfg"), "decor.cfg\n1\n0 200 wide 40\n0\n");
    outcome result = HEADLESS("--ticks", "10", "--", scratch("bad.cfg"));
    assert_status(result, 1);
    assert_contains(result.err, "bad.cfg:3: expected a solid's width");
    result = HEADLESS("--ticks", "10", "--", scratch("none.cfg"));
    assert_status(result, 1);
    assert_contains(result.err, "none.cfg");
}

SCRATCH_TEST(a_bundled_scene_plays_alone_by_a_relative_path)
{
    write_text(scratch("run.replay"), "0 press right\n90 end\n");
    const outcome result =
        HEADLESS("--replay", scratch("run.replay"), "--", "data/zombie-run/graveyard/1-gate.cfg");
    assert_status(result, 0);
    assert_string_equal(result.err, "");
    assert_int_equal(reported_number(result.out, "score"), 40);
    assert_int_equal(reported_number(result.out, "x"), 203);
}

SCRATCH_TEST(a_zombie_in_the_first_view_rises_without_a_complaint)
{
    write_text(scratch("near.cfg"),
               "town/decor.cfg\n1 0 200 320 40\n1 220 170 zombies/walker.cfg\n");
    const outcome result = HEADLESS("--ticks", "10", "--", scratch("near.cfg"));
    assert_status(result, 0);
    assert_string_equal(result.err, "");
}

SCRATCH_TEST(real_keys_run_and_jump_over_a_wall_to_the_goal)
{
    write_text(scratch("wall.cfg"), "town/decor.cfg\n2  0 200 320 40  120 160 32 40\n0\n"
                                    "sign 24 200 Start\nsign 150 200 Wall\ngoal 260 200\n");
    const process launcher = OPEN_WINDOW("zombie-run", scratch("wall.cfg"));
    WAIT_UNTIL(display_shows("Start"));
    XDOTOOL("keydown", "Right");
    WAIT_UNTIL(display_shows("Wall"));
    XDOTOOL("keydown", "a");
    WAIT_UNTIL(display_shows("You made it!"));
    XDOTOOL("keyup", "a", "keyup", "Right");
    PRESS("Escape", "BackSpace");
    const outcome ended = finish(launcher);
    assert_status(ended, 0);
    assert_string_equal(ended.err, "");
}
