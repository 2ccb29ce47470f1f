/* A game's own rows in the pause menu: in replays, and in a real window. */
#include "support/check.h"
#include "support/compiling.h"
#include "support/display.h"

#include <protoplay.h>

static const char inn[] = FIXTURE("inn");

#define SEE(text) WAIT_UNTIL(display_shows(text))

static outcome play_replay(const char *plugin, const char *text)
{
    write_text(scratch("given.replay"), text);
    return RUN(PROGRAM, "run", plugin, "--headless", "--report", "--replay",
               scratch("given.replay"), "--record", scratch("again.replay"));
}

SCRATCH_TEST(a_replay_uses_rows_by_their_labels)
{
    const char *rows = "3 row \"Night\" 1\n3 row \"Rob the till\"\n5 row \"Text speed\" 2\n";
    const outcome run = play_replay(inn, rows);
    assert_string_equal(run.err, "");
    assert_int_equal(reported_number(run.out, "coins"), 10);
    assert_int_equal(reported_number(run.out, "speed"), 2);
    assert_contains(read_file(scratch("again.replay"), NULL), rows);
    assert_contains(read_file(scratch("again.replay"), NULL), "version 2\n");
    assert_status(play_replay(inn, "3 press a\n"), 0);
    assert_contains(read_file(scratch("again.replay"), NULL), "version 1\n");
}

SCRATCH_TEST(a_row_that_the_game_lacks_changes_nothing_and_is_named)
{
    const outcome run =
        play_replay(inn, "1 row \"Rob the till\"\n2 row \"Text speed\" 3\n3 row \"Night\"\n");
    assert_string_equal(run.out, play_replay(inn, "3 end\n").out);
    assert_contains(run.err, "tick 1: the pause menu has no row \"Rob the till\"");
    assert_contains(run.err, "no row \"Text speed\" that can be 3");
    assert_contains(run.err, "no row \"Night\" that is an action");
    assert_contains(play_replay(FIXTURE("hello"), "0 row \"Night\" 1\n").err, "has no row");
}

static process open_inn(void)
{
    const process p = OPEN_WINDOW("run", inn, "--record", scratch("run.replay"), "--report");
    SEE("0 coins");
    return p;
}

/* Ends the run, whose recording must lead to the same report. */
static const char *quit_and_replay(process p, const char *plugin)
{
    display_close_window();
    const outcome live = finish(p);
    assert_status(live, 0);
    assert_string_equal(play_replay(plugin, read_file(scratch("run.replay"), NULL)).out, live.out);
    return live.out;
}

static void rob_the_till(void)
{
    PRESS("Escape");
    display_click_text("Night");
    display_click_text("Rob the till");
    SEE("10 coins");
}

SCRATCH_TEST(a_row_shows_at_once_and_outlasts_quitting_from_the_menu)
{
    const process p = open_inn();
    PRESS("Escape");
    SEE("< brisk >");
    assert_false(display_shows("Rob the till"));
    PRESS("Down", "Left", "Left");
    SEE("< instant >");
    PRESS("Down", "Return");
    SEE("Rob the till");
    assert_int_equal(reported_number(quit_and_replay(p, inn), "speed"), 2);
    assert_contains(read_file(scratch("share/protoplay/saves/inn/stored.cfg"), NULL),
                    "night \"1\"");
}

SCRATCH_TEST(rewinding_takes_rows_back_and_one_used_in_the_past_replaces_the_future)
{
    const process p = open_inn();
    rob_the_till();
    PRESS("F3");
    XDOTOOL("keydown", "F6");
    SEE("As far back as it goes");
    XDOTOOL("keyup", "F6");
    PRESS("Escape");
    SEE("Night");
    assert_false(display_shows("Rob the till"));
    PRESS("Down", "Right");
    SEE("< instant >");
    PRESS("Escape");
    const char *report = quit_and_replay(p, inn);
    assert_int_equal(reported_number(report, "coins"), 0);
    assert_int_equal(reported_number(report, "speed"), 2);
    assert_lacks(read_file(scratch("run.replay"), NULL), "Night");
}

static void save_trial(const char *rows)
{
    write_text(scratch(TRIAL "/game.c"),
               pp_format("#include <protoplay.h>\n"
                         "typedef struct { int looks; bool fog, rain; } State;\n"
                         "static void rows(State *s) { s->looks++; %s }\n"
                         "static void render(const State *s, pp_canvas *canvas)\n"
                         "{ pp_draw_text(canvas, pp_format(\"Uses %%d, fog %%d.\", s->looks,\n"
                         "    s->fog), 10, 130, PP_WHITE); }\n"
                         "PP_PLUGIN(State, .id = \"trial\", .render = render,\n"
                         "    .pause_menu = rows);\n",
                         rows));
}

SCRATCH_TEST(a_reload_changes_the_open_menu_and_a_look_at_it_leaves_no_trace)
{
    save_trial("pp_pause_switch(\"Fog\", &s->fog);");
    const process p = OPEN_WINDOW("dev", scratch(TRIAL));
    SEE("Uses 0, fog 0.");
    PRESS("Escape");
    SEE("Fog");
    PRESS("Down");
    save_trial("pp_pause_switch(\"Rain\", &s->rain); pp_pause_switch(\"Fog\", &s->fog);"
               "pp_pause_action(\"Fog\");");
    SEE("Rain");
    PRESS("Return", "Escape");
    SEE("Uses 1, fog 1.");
    display_close_window();
    assert_contains(finish(p).err, "\"Fog\" is left out of the pause menu: another row has");
}

SCRATCH_TEST(a_crash_in_a_row_is_shown_as_any_other)
{
    save_trial("if (pp_pause_switch(\"Fog\", &s->fog)) __builtin_trap();");
    const process p = OPEN_WINDOW("dev", scratch(TRIAL));
    SEE("Uses 0, fog 0.");
    PRESS("Escape", "Down", "Return");
    WAIT_UNTIL(strstr(read_file(p.err_path, NULL), "crashed"));
    save_trial("pp_pause_switch(\"Fog\", &s->fog);");
    WAIT_UNTIL(strstr(read_file(p.err_path, NULL), "reloaded"));
    display_close_window();
    assert_status(finish(p), 0);
}
