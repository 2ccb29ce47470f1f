/* Bad .so files, and plugins that crash, exit or hang. */
#include "support/check.h"
#include "support/compiling.h"

#include <protoplay.h>

#include <elf.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char faulty[] = FIXTURE("faulty");

static const char *const bad_files[][2] = {
    {"half.so", "truncated"},
    {"stub.so", "truncated"},
    {"empty.so", "truncated"},
    {"arm.so", "another CPU: 32-bit ARM"},
    {"text.so", "not a Protoplay plugin"},
    {"no-entry.so", "not a Protoplay plugin: it has no pp_plugin_entry"},
    {"future-abi.so", "needs a newer Protoplay"},
    {"bad-id.so", "its id \"../escape\""},
    {"a-copy.so", "its id \"hello\" is a duplicate"},
    {"load-crash.so", "crashed (SIGSEGV"},
    {"load-loop.so", "hung for 2 seconds while loading"},
};

static const char *in_plugins(const char *name) { return scratch(pp_format("plugins/%s", name)); }

static void install_bad_files(void)
{
    static const char *const fixtures[] = {"hello",  "no-entry",   "future-abi",
                                           "bad-id", "load-crash", "load-loop"};
    for (int i = 0; i < PP_COUNT(fixtures); i++)
        copy_file(pp_format(FIXTURE("%s"), fixtures[i]),
                  in_plugins(pp_format("%s.so", fixtures[i])));
    size_t length;
    const char *good = read_file(FIXTURE("hello"), &length);
    write_file(in_plugins("a-copy.so"), good, length);
    write_file(in_plugins("half.so"), good, length / 2);
    write_file(in_plugins("stub.so"), good, 20);
    write_file(in_plugins("empty.so"), good, 0);
    write_text(in_plugins("text.so"), "This is no library.\n");
    char *other = memcpy(malloc(length), good, length);
    other[offsetof(Elf32_Ehdr, e_machine)] = EM_ARM;
    write_file(in_plugins("arm.so"), other, length);
    free(other);
}

static const char *line_about(const char *text, const char *name)
{
    const char *line = strstr(text, pp_format("/%s: ", name));
    assert_non_null(line);
    return pp_format("%.*s", (int)strcspn(line, "\n"), line);
}

SCRATCH_TEST(each_bad_file_is_listed_with_its_reason_and_harms_no_other)
{
    install_bad_files();
    const outcome listed = RUN(PROGRAM, "list");
    assert_status(listed, 0);
    for (int i = 0; i < PP_COUNT(bad_files); i++)
        assert_contains(line_about(listed.err, bad_files[i][0]), bad_files[i][1]);
    assert_contains(listed.out, "\nhello ");
    assert_contains(listed.out, "chicken-crossing ");
    assert_lacks(listed.out, "future");
    assert_status(RUN(PROGRAM, "run", "hello", "--headless", "--ticks", "3"), 0);
}

SCRATCH_TEST(running_a_bad_file_gives_its_reason)
{
    install_bad_files();
    for (int i = 0; i < PP_COUNT(bad_files); i++) {
        if (strcmp(bad_files[i][0], "a-copy.so") == 0)
            continue;
        const outcome run =
            RUN(PROGRAM, "run", in_plugins(bad_files[i][0]), "--headless", "--ticks", "1");
        assert_status(run, strncmp(bad_files[i][0], "load-", 5) == 0 ? 3 : 1);
        assert_contains(line_about(run.err, bad_files[i][0]), bad_files[i][1]);
    }
}

SCRATCH_TEST(plugins_are_found_in_the_stated_folders_and_never_in_the_current_one)
{
    copy_file(FIXTURE("hello"), scratch("share/protoplay/plugins/any name.so"));
    copy_file(FIXTURE("monitor"), scratch("second/monitor.so"));
    copy_file(faulty, scratch("here/faulty.so"));
    copy_file(faulty, scratch("here/plugins/faulty.so"));
    setenv("PROTOPLAY_PLUGINS",
           pp_format(":%s::%s:%s/.", scratch("gone"), scratch("second"), scratch("second")), 1);
    char program[PATH_MAX];
    assert_non_null(realpath(PROGRAM, program));
    const outcome listed = RUN("env", "-C", scratch("here"), program, "list");
    assert_contains(listed.out, "\nhello ");
    assert_contains(listed.out, "\nmonitor ");
    assert_contains(listed.out, "chicken-crossing ");
    assert_lacks(listed.out, "faulty");
    assert_lacks(listed.err, "monitor");
    assert_status(RUN(PROGRAM, "run", "hello", "--headless", "--ticks", "1"), 0);
}

static process start_fault(const char *fault)
{
    return START(PROGRAM, "run", faulty, "--headless", "--ticks", "10", "--report", "--record",
                 scratch(pp_format("%s.replay", fault)), "--", fault, scratch(fault));
}

SCRATCH_TEST(each_fault_is_named_and_is_status_three)
{
    static const char *const cases[][2] = {
        {"hang", "faulty: it hung for 2 seconds at tick 5"},
        {"late-hang", "hung for 2 seconds at tick 5"},
        {"noisy-hang", "hung for 2 seconds at tick 5"},
        {"null", "faulty: it crashed (SIGSEGV, a bad memory access or a stack overflow) at tick 5"},
        {"recurse", "stack overflow) at tick 5"},
        {"abort", "crashed (SIGABRT"},
        {"exit", "it called exit(0) at tick 5"},
        {"assert", "at tick 5: test/fixtures/faulty.c:"},
        {"init", "overflow) at tick 0"},
        {"render", "overflow) at tick 10, while drawing"},
        {"shutdown", "overflow) at tick 10"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        const outcome run = finish(start_fault(cases[i][0]));
        assert_status(run, 3);
        assert_contains(run.err, cases[i][1]);
    }
}

SCRATCH_TEST(a_crash_in_process_is_status_three_too)
{
    const outcome run = RUN(PROGRAM, "run", faulty, "--headless", "--in-process", "--", "assert");
    assert_status(run, 3);
    assert_contains(run.err, "assertion failed: !(now");
}

SCRATCH_TEST(a_tick_that_crashes_writes_nothing_and_its_recording_crashes_again)
{
    assert_status(finish(start_fault("none")), 0);
    assert_string_equal(read_file(scratch("none"), NULL), "tick 5");
    assert_status(finish(start_fault("null")), 3);
    assert_int_not_equal(access(scratch("null"), F_OK), 0);
    assert_status(RUN(PROGRAM, "run", faulty, "--headless", "--replay", scratch("null.replay")), 3);
}

SCRATCH_TEST(long_work_that_reports_progress_is_no_hang)
{
    assert_status(finish(start_fault("slow")), 0);
}

SCRATCH_TEST(a_leak_is_reported_with_file_and_line_also_to_a_file)
{
    const char *source = read_file("test/fixtures/faulty.c", NULL);
    int line = 1;
    for (const char *c = strstr(source, "pp_alloc(123)"); c > source; c--)
        line += *c == '\n';
    const outcome run = finish(start_fault("leak"));
    const char *expected =
        pp_format("test/fixtures/faulty.c:%d: 123 bytes were never freed\n", line);
    assert_contains(run.err, expected);
    assert_string_equal(read_file(scratch("share/protoplay/saves/faulty/leaks.txt"), NULL),
                        expected);
}

SCRATCH_TEST(no_worker_outlives_a_killed_launcher)
{
    const process launcher = START(PROGRAM, "run", faulty, "--headless", "--", "noisy-hang");
    WAIT_UNTIL(strstr(read_file(launcher.err_path, NULL), "still here"));
    /* Stopped, the launcher cannot end the hung worker itself. */
    kill(launcher.pid, SIGSTOP);
    const long worker = strtol(RUN("pgrep", "-P", pp_format("%d", launcher.pid)).out, NULL, 10);
    assert_true(worker > 0 && !process_has_ended(worker));
    kill(launcher.pid, SIGKILL);
    finish(launcher);
    WAIT_UNTIL(process_has_ended(worker));
}

SCRATCH_TEST(overwriting_a_running_plugin_does_not_harm_it_and_ctrl_c_ends_in_order)
{
    const char *path = scratch("monitor.so");
    copy_file(FIXTURE("monitor"), path);
    const process launcher = START(PROGRAM, "run", path, "--headless", "--report");
    WAIT_UNTIL(strstr(read_file(launcher.err_path, NULL), "Ctrl+C"));
    assert_int_equal(truncate(path, 0), 0);
    kill(launcher.pid, SIGINT);
    const outcome run = finish(launcher);
    assert_status(run, 1);
    assert_contains(run.err, "monitor: shutdown");
    assert_true(reported_number(run.out, "tick") >= 3600);
}

SCRATCH_TEST(a_recording_holds_the_event_that_ended_the_run)
{
    write_text(scratch("a.replay"), "3 press r\n50 end\n");
    const outcome first = RUN(PROGRAM, "run", faulty, "--headless", "--report", "--replay",
                              scratch("a.replay"), "--record", scratch("b.replay"));
    assert_status(first, 1);
    assert_int_equal(reported_number(first.out, "farewell"), 1);
    assert_string_equal(
        RUN(PROGRAM, "run", faulty, "--headless", "--report", "--replay", scratch("b.replay")).out,
        first.out);
}

SCRATCH_TEST(a_recording_that_cannot_be_written_is_rescued)
{
    const outcome run =
        RUN(PROGRAM, "run", faulty, "--headless", "--ticks", "3", "--record", scratch("plugins"));
    assert_status(run, 1);
    assert_contains(run.err, "the recording is in");
    assert_contains(read_file(scratch("share/protoplay/saves/faulty/rescued.replay"), NULL),
                    "2 end");
}

SCRATCH_TEST(a_headless_game_leaves_the_players_files_alone)
{
    const char *save = scratch("share/protoplay/saves/faulty/save");
    write_text(save, "old");
    assert_status(finish(start_fault("own-file")), 0);
    assert_string_equal(read_file(save, NULL), "old");
}

COMPILING_TEST(a_tick_that_is_slow_because_the_machine_is_busy_is_no_hang)
{
    /* Its 0.8 seconds of work take four times as long beside three others on one processor. */
    write_trial("#include <time.h>\ntypedef int State;\nstatic void tick(State *s) {"
                " for (clock_t began = clock(); clock() - began < CLOCKS_PER_SEC * 0.8;) ++*s; }");
    const char *game = build_trial();
    char processor[16];
    snprintf(processor, sizeof processor, "%d", sched_getcpu());
    for (int i = 0; i < 3; i++)
        START("taskset", "-c", processor, "sh", "-c", "while :; do :; done");
    assert_status(
        RUN("taskset", "-c", processor, PROGRAM, "run", game, "--headless", "--ticks", "1"), 0);
}
