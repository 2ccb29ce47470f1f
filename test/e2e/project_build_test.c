/* protoplay build, with the real compiler. */
#include "support/check.h"
#include "support/compiling.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define WATCHING(value)                                                                            \
    "typedef int State;\nstatic void tick(State *s) { pp_watch(\"value\", " value "); }"

static long value_of(const char *library)
{
    const outcome run = RUN(PROGRAM, "run", library, "--headless", "--ticks", "1", "--report");
    assert_status(run, 0);
    return reported_number(run.out, "value");
}

static outcome build_with(const char *setting)
{
    return RUN("env", setting, PROGRAM, "build", scratch(TRIAL));
}

/* Builds, and returns the commands that the compiler was given. */
static const char *commands_of_build(void)
{
    /* A file that is saved in the instant in which it is compiled is compiled again next time. */
    usleep(20000);
    write_text(scratch("log"), "");
    if (access(scratch("my cc"), F_OK) != 0) {
        write_text(scratch("my cc"), "#!/bin/sh\necho \"$@\" >> \"$HOME/log\"\nexec cc \"$@\"\n");
        assert_int_equal(chmod(scratch("my cc"), 0755), 0);
    }
    assert_status(build_with(pp_format("CC='%s' -Wall", scratch("my cc"))), 0);
    return read_file(scratch("log"), NULL);
}

COMPILING_TEST(only_what_has_changed_is_compiled_again)
{
    const char *library = scratch(TRIAL "/trial.so"), *header = scratch(TRIAL "/my parts/n$ #é.h");
    write_trial("int step(void);\n" WATCHING("step()"));
    write_text(scratch(TRIAL "/src/game.c"),
               "#include \"my parts/n$ #é.h\"\nint step(void) { return N; }");
    write_text(header, "#define N 1");
    write_text(scratch(TRIAL "/test/main.c"), "no part of the game");
    write_text(scratch(TRIAL "/.#game.c"), "nor this");
    assert_contains(commands_of_build(), "-c game.c");
    assert_int_equal(value_of(library), 1);
    assert_lacks(commands_of_build(), " -o ");

    write_text(header, "#define N 2");
    assert_status(RUN("touch", "-d", "2001-01-01", header), 0);
    const char *commands = commands_of_build();
    assert_contains(commands, "-c src/game.c");
    assert_lacks(commands, "-c game.c");
    assert_lacks(commands, "assets.c");
    assert_int_equal(value_of(library), 2);

    assert_int_equal(unlink(scratch(TRIAL "/src/game.c")), 0);
    const outcome unlinked = RUN(PROGRAM, "build", scratch(TRIAL));
    assert_status(unlinked, 1);
    assert_contains(unlinked.err, "step");
}

COMPILING_TEST(cflags_are_words_that_no_shell_sees)
{
    write_trial(WATCHING("sizeof TEXT"));
    assert_status(build_with("CFLAGS=-O1  '-DTEXT=\"$HOME; a\"'"), 0);
    assert_int_equal(value_of(scratch(TRIAL "/trial.so")), sizeof "$HOME; a");
    assert_status(build_with("CFLAGS=-DTEXT=\\\"a\\ b\\\""), 0);
    assert_int_equal(value_of(scratch(TRIAL "/trial.so")), sizeof "a b");
}

COMPILING_TEST(assets_of_any_name_and_size_are_inside_and_follow_the_folder)
{
    enum { LENGTH = 8 << 20 };
    write_trial("typedef int State;\n"
                "static void say(void *user, const char *name) {\n"
                "  size_t length; const char *text = pp_get_text(name, &length);\n"
                "  pp_log(\"<%s> %zu %x\", name, length, pp_hash_text(text)); }\n"
                "static void tick(State *s) { pp_list_assets(\"\", say, NULL); }");
    char *large = calloc(1, LENGTH + 1);
    for (int i = 0; i < LENGTH; i++)
        large[i] = (char)(1 + i % 251);
    write_text(scratch(TRIAL "/data/large.bin"), large);
    const uint32_t large_hash = pp_hash_text(large);
    free(large);
    write_text(scratch(TRIAL "/data/dée p/\"odd\" %s?\?!.c"), "odd");
    write_text(scratch(TRIAL "/data/empty"), "");
    write_text(scratch(TRIAL "/data/.large.bin.swp"), "swap");
    write_text(scratch(TRIAL "/data/large.bin~"), "backup");
    const char *copy = scratch("elsewhere/copy.so");
    copy_file(build_trial(), copy);
    assert_string_equal(RUN(PROGRAM, "run", copy, "--headless", "--ticks", "1").err,
                        pp_format("trial: <dée p/\"odd\" %%s?\?!.c> 3 %x\n"
                                  "trial: <empty> 0 %x\ntrial: <large.bin> %d %x\n",
                                  pp_hash_text("odd"), pp_hash_text(""), LENGTH, large_hash));

    assert_int_equal(unlink(scratch(TRIAL "/data/large.bin")), 0);
    build_trial();
    write_text(scratch(TRIAL "/data/dée p/\"odd\" %s?\?!.c"), "new");
    copy_file(build_trial(), copy);
    const outcome run = RUN(PROGRAM, "run", copy, "--headless", "--ticks", "1");
    assert_lacks(run.err, "large");
    assert_contains(run.err, pp_format("> 3 %x\n", pp_hash_text("new")));
}

COMPILING_TEST(a_failed_build_names_the_line_and_a_good_one_replaces_the_file_whole)
{
    write_trial(WATCHING("1"));
    const char *library = build_trial();
    assert_int_equal(link(library, scratch("old.so")), 0);
    write_trial(WATCHING("pp_tciks()"));
    const outcome failed = RUN(PROGRAM, "build", scratch(TRIAL));
    assert_status(failed, 1);
    assert_contains(failed.err, "game.c:3:");
    assert_int_equal(value_of(library), 1);

    write_trial(WATCHING("2"));
    const process other = START(PROGRAM, "build", scratch(TRIAL));
    assert_int_equal(value_of(build_trial()), 2);
    assert_status(finish(other), 0);
    assert_int_equal(value_of(scratch("old.so")), 1);
}

static void assert_refused(const char *folder, const char *setting, const char *why)
{
    const outcome run = RUN("env", setting, PROGRAM, "build", scratch(folder));
    assert_status(run, 1);
    assert_contains(run.err, why);
}

COMPILING_TEST(what_cannot_be_built_says_why)
{
    assert_refused("nowhere", "CFLAGS=", "protoplay new");
    assert_refused("plugins", "CFLAGS=", "has no .c file");
    write_text(scratch("plain/plain.c"), "int plain;");
    assert_refused("plain/plain.c", "CFLAGS=", "name the folder");
    assert_refused("plain", "CFLAGS=", "PP_PLUGIN");
    assert_refused("plain", pp_format("PATH=%s", scratch("plugins")), "sudo apt install ");
    assert_refused("plain", "CC=false", "false failed");
    assert_int_equal(symlink(".", scratch("plain/loop")), 0);
    assert_refused("plain", "CFLAGS=", "does a link loop?");
}
