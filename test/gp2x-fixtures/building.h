/* For the tests of `make gp2x` and `make static`, which run make as a user does. */
#ifndef TEST_BUILDING_H
#define TEST_BUILDING_H

#include "support/check.h"
#include "support/process.h"

#include <protoplay/format.h>

#include <glob.h>
#include <stdlib.h>

#define GP2X_FOLDER TEST_OUT "build/gp2x"
#define GP2X_PROGRAM GP2X_FOLDER "/protoplay/protoplay.gpe"

/* It shares objects with the make that runs the tests, which has made all of those already. */
#define RUN_MAKE(...)                                                                              \
    RUN("env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "NO_INSTALL=1", "make",                       \
        pp_format("OUT=%s", TEST_OUT), __VA_ARGS__)

/* Copies a fixture to a folder of any name. Its files keep their times, so a rerun builds little.
 */
static inline void place_game(const char *fixture, const char *folder)
{
    assert_status(RUN("rm", "-rf", folder), 0);
    assert_status(RUN("mkdir", "-p", folder), 0);
    assert_status(RUN("cp", "-RpT", pp_format("test/gp2x-fixtures/%s", fixture), folder), 0);
}

/* Spreads a twin over subfolders, as `protoplay build` allows. */
static inline void spread_twin(const char *folder)
{
    assert_status(RUN("env", "-C", folder, "sh", "-c",
                      ("mkdir src include test && mv *.c src && mv *.h include && "
                       "echo '#error' > test/left_out.c")),
                  0);
}

/* Calls `check` with the id of each bundled game, which is known by its demo, and with that demo.
 */
static inline void for_each_game(void (*check)(const char *id, const char *demo))
{
    glob_t demos;
    assert_int_equal(glob("data/*/demo.replay", 0, NULL, &demos), 0);
    for (size_t i = 0; i < demos.gl_pathc; i++) {
        const char *name = demos.gl_pathv[i] + strlen("data/");
        char *id = strndup(name, strcspn(name, "/"));
        check(id, demos.gl_pathv[i]);
        free(id);
    }
    globfree(&demos);
}

static inline void assert_same_report(outcome found, outcome expected)
{
    assert_status(expected, 0);
    assert_status(found, 0);
    assert_contains(expected.out, "\nframe=");
    assert_contains(expected.out, "\nstate=");
    assert_string_equal(found.out, expected.out);
}

/* What three ticks of twin-one and twin-two give, by their sources. */
static inline void assert_twins_are_themselves(outcome one, outcome two)
{
    assert_status(one, 0);
    assert_int_equal(reported_number(one.out, "x"), 3);
    assert_int_equal(reported_number(one.out, "joined"), -1);
    assert_contains(one.err, "the text of twin one");
    assert_status(two, 0);
    assert_int_equal(reported_number(two.out, "x"), 60);
    assert_int_equal(reported_number(two.out, "joined"), -20);
    assert_contains(two.err, "the text of twin two");
}

#endif
