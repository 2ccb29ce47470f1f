/* The real program, with a full disk, a read-only one, or a kill at each step of its writing. */
#include "support/check.h"
#include "support/process.h"

#include "base/files.h"
#include "dev/pack/package.h"
#include "dev/pack/web_storage.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){PROGRAM, __VA_ARGS__, NULL})

static const char hello[] = FIXTURE("hello");
static bool met_the_fault;

/* The faults are in the folder "disk". */
static outcome run_with_fault(const char *fault, int step, const char *const *words)
{
    setenv("DISK_FOLDER", scratch("disk"), 1);
    setenv("DISK_COUNTER", scratch("steps"), 1);
    setenv("DISK_FAULT", fault, 1);
    setenv("DISK_STEP", pp_format("%d", step), 1);
    unlink(scratch("steps"));
    const outcome result =
        finish(start_preloaded(TEST_OUT "build/test/disk/failing_disk.so", words));
    met_the_fault = (int)strlen(read_file(scratch("steps"), NULL)) >= step;
    return result;
}

static outcome run_well(const char *const *words)
{
    const outcome result = finish(start_arguments(words));
    assert_status(result, 0);
    return result;
}

static const char *listing(void) { return RUN("ls", "-A", scratch("disk")).out; }

/* ---- One file ---- */

enum { STEP_OF_WRITING = 2 };

static void assert_old_file_survives(const char *name, const char *const *words)
{
    const char *path = scratch(pp_format("disk/%s", name));
    /* Only a file of its own kind is replaced at all. */
    static const char png[] = "\x89PNG\0old", gif[] = "GIF8\0old";
    const char *old = "text old";
    if (path_ends_with(name, ".png") || path_ends_with(name, ".gif"))
        old = path_ends_with(name, ".png") ? png : gif;
    write_file(path, old, sizeof png - 1);
    const outcome result = run_with_fault("full", STEP_OF_WRITING, words);
    assert_status(result, 1);
    assert_contains(result.err, pp_format("%s: cannot write it: No space left", name));
    assert_memory_equal(read_file(path, NULL), old, sizeof png);
    assert_string_equal(listing(), pp_format("%s\n", name));
    unlink(path);
}

#define ASSERT_OLD_FILE_SURVIVES(name, ...)                                                        \
    assert_old_file_survives(name, WORDS(__VA_ARGS__, scratch("disk/" name)))

/* The names also show that none is taken for a format. */
SCRATCH_TEST(on_a_full_disk_each_kind_of_output_leaves_the_old_file_and_says_why)
{
    const char *map = scratch("%s%n.paths"), *system = scratch("%s%n.lsys");
    write_text(map, "node 1 0 0\n");
    write_text(system, "axiom F\n");
    ASSERT_OLD_FILE_SURVIVES("%s%n.png", "run", hello, "--headless", "--ticks=2", "--shot");
    ASSERT_OLD_FILE_SURVIVES("%s%n.gif", "run", hello, "--headless", "--ticks=2", "--gif");
    ASSERT_OLD_FILE_SURVIVES("%s%n.png", "cutey-cute", "fire", "--frames=2", "--out");
    ASSERT_OLD_FILE_SURVIVES("%s%n.particles", "cutey-cute", "fire", "--out");
    ASSERT_OLD_FILE_SURVIVES("%s%n.svg", "lsys-viz", system, "--out");
    ASSERT_OLD_FILE_SURVIVES("%s%n.json", "pick-a-path", map, "--out");
    ASSERT_OLD_FILE_SURVIVES("%s%n.paths", "pick-a-path", map, "--out");
}

SCRATCH_TEST(a_fault_at_any_step_leaves_the_old_file_or_the_new_and_in_the_end_no_other)
{
    static const char *const faults[] = {"full", "read-only", "kill"};
    const char *path = scratch("disk/a.replay");
    const char *const *record = WORDS("run", hello, "--headless", "--ticks=9", "--record", path);
    for (int i = 0; i < PP_COUNT(faults); i++) {
        int old_ones = 0, step = 0;
        do {
            write_text(path, "old");
            const outcome result = run_with_fault(faults[i], ++step, record);
            const char *text = read_file(path, NULL);
            const bool is_old = strcmp(text, "old") == 0;
            assert_true(is_old ? result.status != 0 : path_ends_with(text, "\n8 end\n"));
            old_ones += is_old;
            if (strcmp(faults[i], "full") == 0)
                assert_string_equal(listing(), "a.replay\n");
            write_text(scratch("disk/other"), "");
            unlink(scratch("disk/other"));
            assert_string_equal(listing(), "a.replay\n");
        } while (met_the_fault);
        /* Creating, writing, syncing and renaming. */
        assert_int_equal(old_ones, 4);
    }
}

SCRATCH_TEST(a_draft_that_another_program_is_writing_is_left_alone)
{
    const char *draft = scratch("disk/.protoplay-draft-0");
    int lock;
    write_text(scratch("half"), "half");
    assert_int_equal(mkdir(scratch("disk"), 0777), 0);
    assert_true(platform_rename(scratch("half"), draft) && platform_lock(draft, &lock));
    write_text(scratch("disk/a"), "whole");
    assert_string_equal(read_file(draft, NULL), "half");
    assert_string_equal(read_file(scratch("disk/a"), NULL), "whole");
    platform_unlock(lock);
}

/* ---- Several files ---- */

static const char *as_one_file(const char *path)
{
    run_well(WORDS("pick-a-path", path, "--out", scratch("joined.paths")));
    return read_file(scratch("joined.paths"), NULL);
}

SCRATCH_TEST(the_three_files_of_a_map_read_as_the_old_map_or_the_new_after_a_fault_at_any_step)
{
    static const char *const faults[] = {"kill", "full"};
    static const char *const parts[] = {"disk/m.ndat", "disk/m.edat", "disk/m.cdat"};
    const char *fresh_path = scratch("new.paths"), *set = scratch(parts[0]);
    write_text(scratch("old.paths"), "node 1 0 0\nnode 2 9 0\nedge 1 2\ncharacter cat 1\n");
    write_text(fresh_path, "node 1 5 5\nnode 2 7 7\nedge 2 1 jump\ncharacter dog 2\n");
    assert_int_equal(mkdir(scratch("disk"), 0777), 0);
    run_well(WORDS("pick-a-path", scratch("old.paths"), "--out", set));
    const char *old = as_one_file(set), *fresh = as_one_file(fresh_path), *old_parts[3];
    for (int part = 0; part < PP_COUNT(parts); part++)
        old_parts[part] = read_file(scratch(parts[part]), NULL);

    /* A file takes five steps, so this meets each kind of step and each file. */
    for (int i = 0, step = 1; i == 0 || met_the_fault; i++, step += 2) {
        unlink(scratch("disk/m.unfinished.paths"));
        for (int part = 0; part < PP_COUNT(parts); part++)
            write_text(scratch(parts[part]), old_parts[part]);
        const outcome result =
            run_with_fault(faults[i % 2], step, WORDS("pick-a-path", fresh_path, "--out", set));
        const char *found = as_one_file(scratch(parts[i % 3]));
        if (strcmp(found, fresh) != 0) {
            assert_int_not_equal(result.status, 0);
            assert_string_equal(found, old);
        }
    }
    run_with_fault("kill", 13, WORDS("pick-a-path", scratch("old.paths"), "--out", set));
    assert_contains(RUN(PROGRAM, "pick-a-path", set, "--out", set).err, "m.unfinished.paths");
    assert_string_equal(listing(), "m.cdat\nm.edat\nm.ndat\n");
    assert_string_equal(as_one_file(set), old);
}

SCRATCH_TEST(a_new_game_that_was_cut_short_can_be_made_again)
{
    enum { STRIDE = 17 };
    const char *const *make = WORDS("new", scratch("disk/game"));
    run_well(WORDS("new", scratch("game")));
    for (int i = 0;; i++) {
        RUN("rm", "-rf", scratch("disk"));
        const outcome result = run_with_fault(i % 2 ? "kill" : "full", 4 + i * STRIDE, make);
        if (platform_file_exists(scratch("disk/game/game.c"))) {
            assert_true(i > 2);
            return;
        }
        assert_int_not_equal(result.status, 0);
        run_well(make);
        assert_status(RUN("diff", "-r", scratch("game"), scratch("disk/game")), 0);
    }
}

/* ---- Other ways in which writing fails ---- */

SCRATCH_TEST(printing_to_a_closed_pipe_is_no_crash)
{
    static const char copier[] = FIXTURE("copier");
    static const char script[] =
        "mkfifo \"$1\" && exec 3<>\"$1\" 4>\"$1\" 3>&- && shift && \"$@\" >&4";
    const outcome result =
        RUN("sh", "-c", script, "sh", scratch("pipe"), PROGRAM, "run", copier, "--", scratch(""));
    assert_status(result, 0);
    assert_string_equal(result.err, "");
}

SCRATCH_TEST(a_limit_on_the_size_of_files_is_an_error_and_no_crash)
{
    /* The limit holds for the worker's copy of the plugin too, so the file is larger than that. */
    enum { LIMIT = 16 << 20 };
    static const char copier[] = FIXTURE("copier");
    write_text(scratch("large"), "");
    assert_int_equal(truncate(scratch("large"), LIMIT + 1), 0);
    write_text(scratch("disk/copy"), "old");
    const outcome result = RUN("prlimit", pp_format("--fsize=%d", LIMIT), PROGRAM, "run", copier,
                               "--", scratch("large"), scratch("disk/copy"));
    assert_status(result, 1);
    assert_contains(result.err, "copy: cannot write it: File too large");
    assert_string_equal(read_file(scratch("disk/copy"), NULL), "old");
    assert_string_equal(listing(), "copy\n");
}

/* ---- Names ---- */

SCRATCH_TEST(a_name_does_not_lead_out_of_a_plugins_own_folder)
{
    static const char copier[] = FIXTURE("copier");
    const char *own = scratch("share/protoplay/saves/copier"), *from = scratch("text");
    const char *others = scratch("share/protoplay/saves/other/stored.cfg");
    write_text(from, "new");
    write_text(others, "old");
    const outcome result =
        RUN(PROGRAM, "run", copier, "--", from, pp_format("%s/a/../../other/stored.cfg", own));
    assert_status(result, 1);
    assert_contains(result.err, "no file inside the plugin's own folder");
    assert_string_equal(read_file(others, NULL), "old");
    assert_status(RUN(PROGRAM, "run", copier, "--", from, pp_format("%s/a/../b/c", own)), 0);
}

SCRATCH_TEST(markup_in_a_title_stays_text_in_a_web_page)
{
    write_text(scratch("program"), "x");
    const web_page what = {.title = "</title><b a=\"'>&%s%n{{program}}",
                           .id = "",
                           .storage = "\"><b a=",
                           .program = scratch("program")};
    assert_true(web_page_write(scratch("index.html"), ".", &what, NULL));
    const char *page = read_file(scratch("index.html"), NULL);
    assert_contains(page,
                    "<title>&#60;/title&#62;&#60;b a=&#34;&#39;&#62;&#38;%s%n{{program}}</title>");
    assert_lacks(page, "<b a=");
}

SCRATCH_TEST(a_pages_storage_name_outlasts_a_change_to_the_game_and_a_bad_one_is_refused)
{
    const char *folder = scratch("game"), *file = scratch("game/web-storage.cfg");
    char first[WEB_STORAGE_SIZE], name[WEB_STORAGE_SIZE];
    write_text(scratch("game/program"), "one");
    assert_true(web_storage_name(folder, scratch("game/program"), first, NULL));
    write_text(scratch("game/program"), "two");
    assert_true(web_storage_name(folder, scratch("game/program"), name, NULL));
    assert_string_equal(name, first);

    /* No file can be made in a folder that is not there, even by root. */
    assert_true(web_storage_name(scratch("nowhere"), scratch("game/program"), name, NULL));
    assert_string_not_equal(name, first);

    static const char *const bad[][2] = {{"", "needs a line"},
                                         {"name a\nname b\n", "second name"},
                                         {"name a/b\n", "no /"},
                                         {"version 2\nname a\n", "newer"}};
    for (int i = 0; i < PP_COUNT(bad); i++) {
        pp_error error;
        write_text(file, bad[i][0]);
        assert_false(web_storage_name(folder, scratch("game/program"), name, &error));
        assert_contains(error.message, bad[i][1]);
        assert_string_equal(read_file(file, NULL), bad[i][0]);
    }
}
