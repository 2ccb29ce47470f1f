/* Source and scripts that were written for release 0.1 work with today's SDK and commands. */
#include "frozen.h"
#include "support/compiling.h"

#include <stdlib.h>

#define SANITIZER (TEST_SANITIZED ? "-fsanitize=address,undefined" : "-Wl,-z,defs")

static const char library[] = TEST_OUT "build/libprotoplay.a";

SCRATCH_TEST(every_public_name_is_there_with_its_type_and_value)
{
    static const char source[] = RELEASE "names.c";
    const outcome built =
        RUN("cc", "-std=c11", "-Werror", "-shared", "-fPIC", "-Wl,-z,defs", SANITIZER,
            "-Isdk/include", source, library, "-lm", "-o", scratch("names.so"));
    assert_status(built, 0);
}

COMPILING_TEST(a_game_builds_and_gets_the_same_from_the_sdk_and_from_its_files)
{
    static const char folder[] = RELEASE "game";
    assert_status(RUN("cp", "-r", folder, scratch("game")), 0);
    assert_status(RUN(PROGRAM, "build", scratch("game")), 0);
    const outcome run = RUN(PROGRAM, "run", scratch("game/veteran.so"), "--headless", "--report",
                            "--replay", scratch("game/first.replay"));
    assert_status(run, 0);
    assert_string_equal(run.err, "");
    assert_int_equal(reported_number(run.out, "checks"), 242);
}

COMPILING_TEST(a_script_of_every_command_and_flag_runs)
{
    only_under_test_all(); /* the script uses ImageMagick */
    char *program = realpath(PROGRAM, NULL), *release = realpath(RELEASE, NULL);
    const outcome run =
        RUN("sh", pp_format("%s/commands.sh", release), program, release, scratch(""));
    free(program);
    free(release);
    assert_status(run, 0);
    assert_contains(run.out, "all done");
}
