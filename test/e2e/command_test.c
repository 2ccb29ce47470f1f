/* The command line, headless runs, replays and the build of a user's plugin. */
#include "support/check.h"
#include "support/process.h"

#include <protoplay.h>

static const char hello[] = FIXTURE("hello"), monitor[] = FIXTURE("monitor"),
                  gallery[] = FIXTURE("gallery");

static outcome replay(const char *plugin, const char *text)
{
    write_text(scratch("t.replay"), text);
    return RUN(PROGRAM, "run", plugin, "--headless", "--report", "--replay", scratch("t.replay"));
}

static outcome compile(const char *source, const char *library)
{
    return RUN("cc", "-Wall", "-Wextra", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,defs",
               "-Isdk/include", source, (TEST_OUT "build/libprotoplay.a"), "-lm", "-o", library,
               TEST_SANITIZED ? "-fsanitize=address,undefined" : NULL);
}

SCRATCH_TEST(the_readme_game_builds_without_warnings_and_exports_one_symbol)
{
    const char *start = strstr(read_file("README.md", NULL), "```c\n");
    assert_non_null(start);
    start += strlen("```c\n");
    write_file(scratch("hello.c"), start, (size_t)(strstr(start, "```") - start));
    const outcome built = compile(scratch("hello.c"), scratch("plugins/hello.so"));
    assert_status(built, 0);
    assert_string_equal(built.err, "");
    const outcome symbols = RUN("nm", "-D", "--defined-only", "-j", scratch("plugins/hello.so"));
    assert_string_equal(symbols.out, "pp_plugin_entry\n");

    const outcome run =
        replay("hello", "plugin hello\nseed 7\n0 press right\n30 release right\n90 end\n");
    assert_status(run, 0);
    assert_int_equal(reported_number(run.out, "tick"), 91);
    assert_int_equal(reported_number(run.out, "x"), 180);
}

SCRATCH_TEST(a_callback_of_the_wrong_type_does_not_compile)
{
    write_text(scratch("wrong.c"), "#include <protoplay.h>\nstatic void tick(char *s) { *s = 1; }\n"
                                   "PP_PLUGIN(int, .id = \"wrong\", .tick = tick);\n");
    const outcome built = compile(scratch("wrong.c"), scratch("wrong.so"));
    assert_int_not_equal(built.status, 0);
    assert_contains(built.err, "incompatible");
}

SCRATCH_TEST(assertions_vanish_in_release)
{
    write_text(scratch("a.c"),
               "#define NDEBUG\n#include <protoplay.h>\n"
               "static void tick(int *s) { PP_ASSERT(++*s < 0); pp_watch(\"s\", *s); }\n"
               "PP_PLUGIN(int, .id = \"a\", .tick = tick);\n");
    assert_status(compile(scratch("a.c"), scratch("a.so")), 0);
    assert_int_equal(reported_number(replay(scratch("a.so"), "3 end").out, "s"), 0);
}

SCRATCH_TEST(wrong_usage_is_status_two_and_says_what_is_wrong)
{
    static const char *const cases[][4] = {
        {"needs a plugin", "run"},
        {"no option --fast", "run", "x", "--fast"},
        {"--ticks needs a value", "run", "x", "--ticks"},
        {"not \"-1\"", "run", "x", "--ticks=-1"},
        {"not \"4294967296\"", "run", "x", "--seed=4294967296"},
        {"must end in .png", "run", "x", "--shot=a.jpg"},
        {"go after --", "run", "x", "y"},
        {"no arguments", "list", "x"},
        {"is no command", "--headless"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const outcome result = RUN(PROGRAM, cases[i][1], cases[i][2], cases[i][3]);
        assert_status(result, 2);
        assert_contains(result.err, cases[i][0]);
        assert_string_equal(result.out, "");
    }
}

SCRATCH_TEST(help_works_everywhere)
{
    copy_file(FIXTURE("copier"), scratch("plugins/copier.so"));
    assert_contains(RUN(PROGRAM, "--help").out, "--headless");
    assert_contains(RUN(PROGRAM, "list", "--help").out, "Usage");
    assert_contains(RUN(PROGRAM, "run", "--help").out, "--replay FILE");
    assert_contains(RUN(PROGRAM, "copier", "--help").out, "FROM TO  copy a file");
    assert_contains(RUN(PROGRAM, monitor, "--help").out, "B: score");
}

SCRATCH_TEST(what_is_not_there_is_status_one_and_is_named)
{
    outcome result = RUN(PROGRAM, "nonesuch");
    assert_status(result, 1);
    assert_contains(result.err, "no plugin \"nonesuch\"");
    result = RUN(PROGRAM, "run", hello, "--headless", "--replay", "gone.replay");
    assert_status(result, 1);
    assert_contains(result.err, "gone.replay: cannot read it");
    result =
        RUN(PROGRAM, "run", hello, "--headless", "--ticks", "1", "--shot", scratch("no/a.png"));
    assert_status(result, 1);
    assert_contains(result.err, "no/a.png: cannot write it");
}

SCRATCH_TEST(without_a_display_the_message_points_to_headless)
{
    for (int i = 0; i < 2; i++) {
        const outcome result = RUN(PROGRAM, i ? hello : NULL);
        assert_status(result, 1);
        assert_contains(result.err, "--headless");
    }
}

SCRATCH_TEST(a_tool_does_a_job_from_its_arguments_with_no_display)
{
    copy_file(FIXTURE("copier"), scratch("plugins/copier.so"));
    write_text(scratch("work/b \xc3\xa9.txt"), "contents");
    write_text(scratch("work/sub/x"), "x");
    assert_status(RUN(PROGRAM, "copier", scratch("work/b \xc3\xa9.txt"), scratch("work/a.txt")), 0);
    assert_string_equal(read_file(scratch("work/a.txt"), NULL), "contents");
    assert_string_equal(RUN(PROGRAM, "copier", scratch("work")).out,
                        "a.txt\nb \xc3\xa9.txt\nsub/\n");

    const outcome result = RUN(PROGRAM, "copier", scratch("gone"), scratch("work/a.txt"));
    assert_status(result, 1);
    assert_contains(result.err, "gone: cannot read it");
}

SCRATCH_TEST(the_shot_is_the_last_frame)
{
    write_text(scratch("t.replay"), "0 press down\n9 end\n");
    assert_status(RUN(PROGRAM, "run", hello, "--headless", "--replay", scratch("t.replay"),
                      "--shot", scratch("a.png")),
                  0);
    /* Ten ticks down from (150, 110). */
    assert_string_equal(RUN("convert", scratch("a.png"), "-format", "%wx%h %@", "info:").out,
                        "320x240 20x20+150+120");
}

SCRATCH_TEST(a_tap_within_one_tick_counts_as_held_for_that_tick)
{
    const outcome run =
        replay(monitor, "3 press a\n3 release a\n5 p2 press a\n8 p2 release a\n20 end");
    assert_int_equal(reported_number(run.out, "held1"), 1);
    assert_int_equal(reported_number(run.out, "presses"), 1);
    assert_int_equal(reported_number(run.out, "releases"), 1);
    assert_int_equal(reported_number(run.out, "held2"), 3);
}

SCRATCH_TEST(a_game_never_sees_start_and_hears_of_shutdown_last)
{
    const outcome run = replay(monitor, "0 press start\n1 release start\n2 press select");
    assert_string_equal(
        run.err, "monitor: 2: type 1 player 0 code 11 at 0,0 modifiers 0 character 0 text []\n"
                 "monitor: shutdown\n");
}

SCRATCH_TEST(sticks_keys_and_the_pointer_come_from_a_replay)
{
    outcome run = replay(monitor, "1 axis left-x -32767\n1 key-down left-shift\n40 move 120 80\n"
                                  "41 press mouse1\n42 move 1 1\n");
    assert_int_equal(reported_number(run.out, "axis"), -PP_ONE);
    assert_int_equal(reported_number(run.out, "shift"), 1);
    assert_int_equal(reported_number(run.out, "click_x"), 120);
    assert_int_equal(reported_number(run.out, "click_y"), 80);
    run = replay(monitor, "0 press right");
    assert_int_equal(reported_number(run.out, "axis"), PP_ONE);
}

static const char busy_replay[] =
    "seed 4000000000\nargument \"two words\"\nstored runs \"41\"\n"
    "9 release a\n2 press a\n3 p2 press left\n4 p2 axis right-trigger 100\n5 wheel 0 -1\n"
    "6 key-down z ctrl shift as \"y\"\n6 text \"\xc3\xa9 \"\"#1\"\" 100% %0A\"\n7 key-up z\n"
    "7 key-down key-135\n8 text pasted \"%2541\"\n30 move -5 300\n50 end\n";

SCRATCH_TEST(a_recording_replays_to_the_same_report)
{
    write_text(scratch("t.replay"), busy_replay);
    const outcome first = RUN(PROGRAM, "run", monitor, "--headless", "--report", "--replay",
                              scratch("t.replay"), "--record", scratch("again.replay"));
    assert_status(first, 0);
    assert_int_equal(reported_number(first.out, "runs"), 42);
    assert_int_equal(reported_number(first.out, "held1"), 7);
    assert_contains(first.err, "modifiers 3 character 121");
    assert_contains(first.err, "text [\xc3\xa9 \"#1\" 100% \n]");
    assert_contains(first.err, "modifiers 2 character 0 text [%41]");
    const outcome second = replay(monitor, read_file(scratch("again.replay"), NULL));
    assert_string_equal(second.out, first.out);
    assert_string_equal(second.err, first.err);
}

SCRATCH_TEST(a_worker_and_in_process_give_the_same_report)
{
    write_text(scratch("t.replay"), busy_replay);
    const char *const runs[][2] = {{monitor, scratch("t.replay")},
                                   {"chicken-crossing", "data/chicken-crossing/demo.replay"}};
    for (int i = 0; i < PP_COUNT(runs); i++) {
        outcome results[3];
        for (int way = 0; way < 3; way++) {
            static const char *const ways[] = {NULL, "--in-process", "--seed=99"};
            results[way] = RUN(PROGRAM, "run", runs[i][0], "--headless", "--report", "--replay",
                               runs[i][1], ways[way]);
            assert_status(results[way], 0);
        }
        assert_string_equal(results[0].out, results[1].out);
        assert_string_not_equal(reported(results[0].out, "state"),
                                reported(results[2].out, "state"));
        assert_string_not_equal(reported(results[0].out, "frame"),
                                reported(results[2].out, "frame"));
    }
}

SCRATCH_TEST(ticks_overrule_the_length_of_a_replay)
{
    write_text(scratch("t.replay"), "0 press right\n10 end");
    for (int ticks = 0; ticks <= 40; ticks += 20) {
        const outcome run = RUN(PROGRAM, "run", hello, "--headless", "--report", "--replay",
                                scratch("t.replay"), "--ticks", pp_format("%d", ticks));
        assert_int_equal(reported_number(run.out, "tick"), ticks);
        if (ticks)
            assert_int_equal(reported_number(run.out, "x"), 150 + ticks);
    }
}

SCRATCH_TEST(a_bad_replay_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"# fine\n5 press jump", "t.replay:2: expected up, down, left"},
        {"-1 press a", "t.replay:1: expected a whole number from 0"},
        {"1 p5 press a", "found \"p5\""},
        {"1 key-down banana", "expected the name of a key"},
        {"seed x", "expected a seed"},
        {"press right", "t.replay:1: expected a tick before \"press\""},
        {"int main(void);", "this is no replay"},
        {"version 3", "needs a newer Protoplay"},
        {"plugin golli", "a replay of golli, not of hello"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const outcome run = replay(hello, cases[i][0]);
        assert_status(run, 1);
        assert_contains(run.err, cases[i][1]);
    }
}

SCRATCH_TEST(a_replay_warns_of_a_file_that_has_changed)
{
    const char *file = scratch("level.txt"), *recorded = scratch("r.replay");
    write_text(file, "one");
    assert_status(RUN(PROGRAM, "run", gallery, "--headless", "--ticks", "1", "--record", recorded,
                      "--", "text", file),
                  0);
    assert_lacks(replay(gallery, read_file(recorded, NULL)).err, "has changed");
    write_text(file, "two");
    assert_contains(replay(gallery, read_file(recorded, NULL)).err, "level.txt has changed");
}

SCRATCH_TEST(a_headless_run_neither_reads_nor_writes_stored_data)
{
    const char *path = scratch("share/protoplay/saves/monitor/stored.cfg");
    write_text(path, "stored runs \"9\"\n");
    const outcome run = RUN(PROGRAM, "run", monitor, "--headless", "--ticks", "2", "--report");
    assert_int_equal(reported_number(run.out, "runs"), 1);
    assert_string_equal(read_file(path, NULL), "stored runs \"9\"\n");
}
