/* The developer's keys and the panel in a real window. */
#include "support/check.h"
#include "support/display.h"

#include <protoplay.h>

#include <stdlib.h>

static const char traveller[] = FIXTURE("traveller");

#define STORED scratch("share/protoplay/saves/traveller/stored.cfg")

/* It starts recording, and reports at the end. */
static process open_traveller(void)
{
    const process p = OPEN_WINDOW("run", traveller, "--record", scratch("run.replay"), "--report");
    WAIT_UNTIL(display_shows("Presses 0."));
    return p;
}

static void press_a(int expected)
{
    PRESS("space");
    WAIT_UNTIL(display_shows(pp_format("Presses %d.", expected)));
}

/* Ends the run, whose recording must lead to the same report. */
static const char *quit_and_replay(process p)
{
    display_close_window();
    const outcome live = finish(p);
    assert_status(live, 0);
    const outcome again =
        RUN(PROGRAM, "run", traveller, "--headless", "--report", "--replay", scratch("run.replay"));
    assert_string_equal(again.out, live.out);
    return live.out;
}

static void rewind_to_the_start(void)
{
    XDOTOOL("keydown", "F6");
    WAIT_UNTIL(display_shows("As far back as it goes") && display_shows("Presses 0."));
    XDOTOOL("keyup", "F6");
}

SCRATCH_TEST(after_rewinding_the_same_input_plays_again_and_no_best_score_is_set)
{
    const process p = open_traveller();
    press_a(1);
    press_a(2);
    rewind_to_the_start();
    WAIT_UNTIL(display_shows("Presses 2.") && !display_shows("Playing it again"));
    press_a(3);
    assert_int_equal(reported_number(quit_and_replay(p), "stored"), 3);
    assert_contains(read_file(STORED, NULL), "best \"2\"");
}

SCRATCH_TEST(a_press_takes_over_from_the_past_and_steps_go_one_tick_either_way)
{
    const process p = open_traveller();
    press_a(1);
    press_a(2);
    PRESS("F3");
    rewind_to_the_start();
    PRESS("F8", "F8", "F8", "F7");
    WAIT_UNTIL(display_shows("Paused at tick 2"));
    XDOTOOL("keydown", "Right", "key", "F8");
    WAIT_UNTIL(display_shows("Paused at tick 3") && display_shows("now"));
    XDOTOOL("keyup", "Right", "key", "F8");
    WAIT_UNTIL(display_shows("Paused at tick 4") && display_shows("Right up."));
    const char *report = quit_and_replay(p);
    assert_int_equal(reported_number(report, "distance"), 1);
    assert_int_equal(reported_number(report, "presses"), 0);
    assert_contains(read_file(scratch("run.replay"), NULL), "2 press right\n");
}

SCRATCH_TEST(a_saved_state_is_loaded_in_this_run_and_in_the_next)
{
    process p = open_traveller();
    PRESS("F9"); /* there is none yet */
    press_a(1);
    PRESS("shift+F9");
    press_a(2);
    PRESS("F9");
    WAIT_UNTIL(display_shows("Presses 1."));
    assert_int_equal(reported_number(quit_and_replay(p), "stored"), 1);

    p = open_traveller();
    PRESS("F9");
    WAIT_UNTIL(display_shows("Presses 1."));
    PRESS("F4");
    WAIT_UNTIL(display_shows("Slow motion, 1/2"));
    press_a(2);
    assert_int_equal(reported_number(quit_and_replay(p), "stored"), 2);
}

SCRATCH_TEST(a_tweak_set_by_keyboard_holds_for_the_input_that_plays_again)
{
    const process p = open_traveller();
    PRESS("F3");
    XDOTOOL("keydown", "Right", "key", "F8", "F8", "F8", "F8");
    WAIT_UNTIL(display_shows("Right down."));
    XDOTOOL("keyup", "Right", "key", "F2");
    WAIT_UNTIL(display_shows("stride") && display_shows("distance"));
    PRESS("Tab", "Tab", "Right");
    WAIT_UNTIL(display_shows("Stride 2."));
    PRESS("2", "5", "Return");
    WAIT_UNTIL(display_shows("Stride 25."));
    PRESS("Escape", "F2");
    rewind_to_the_start();
    PRESS("F3");
    WAIT_UNTIL(!display_shows("Paused at") && !display_shows("Playing it again"));
    press_a(1);
    const long distance = reported_number(quit_and_replay(p), "distance");
    assert_true(distance > 0 && distance % 25 == 0);
    assert_contains(read_file(scratch("run.replay"), NULL), "\n0 tweak \"stride\" 25\n");
    assert_lacks(read_file(STORED, NULL), "best");
}

SCRATCH_TEST(the_help_card_lists_the_keys_and_escape_closes_it)
{
    const process p = open_traveller();
    PRESS("F1");
    WAIT_UNTIL(display_shows("Hold to rewind"));
    PRESS("Escape");
    press_a(1);
    quit_and_replay(p);
    assert_contains(read_file(STORED, NULL), "best \"1\"");
}

SCRATCH_TEST(the_pause_menu_leaves_the_past_as_it_was)
{
    const process p = open_traveller();
    XDOTOOL("keydown", "Right");
    WAIT_UNTIL(display_shows("Right down."));
    press_a(1);
    XDOTOOL("key", "F3", "keyup", "Right");
    PRESS("F7", "Escape");
    display_click_text("Resume");
    PRESS("F3");
    WAIT_UNTIL(display_shows("Right up.") && display_shows("Presses 1."));
    quit_and_replay(p);
}
