/* The example platformer. */
#include "support/example.h"

#include <protoplay/format.h>

static void build_example(void)
{
    const outcome built =
        RUN("env", "CFLAGS=-Wextra -Wpedantic -Wshadow", PROGRAM, "build", copy_game(PLATFORMER));
    assert_status(built, 0);
    assert_string_equal(built.err, "");
}

COMPILING_TEST(it_builds_without_a_warning_and_its_demo_wins_both_levels_from_the_one_file)
{
    build_example();
    const char *report = platformer_report(PLATFORMER_DEMO);
    assert_int_equal(reported_number(report, "level"), 2);
    assert_int_equal(reported_number(report, "over"), 1);
    assert_int_equal(reported_number(report, "lives"), 5);
    assert_status(RUN("rm", "-r", scratch(PACKED_GAME "/data")), 0);
    assert_string_equal(platformer_report(PLATFORMER_DEMO), report);
}

COMPILING_TEST(whoever_only_runs_to_the_right_loses)
{
    build_example();
    write_text(scratch("it.replay"), "0 press a\n1 release a\n2 press right\n300 press a\n"
                                     "301 release a\n500 press a\n501 release a\n3000 end");
    const char *report = platformer_report(scratch("it.replay"));
    assert_int_equal(reported_number(report, "level"), 1);
    assert_int_equal(reported_number(report, "lives"), 0);
}

COMPILING_TEST(tiled_opens_its_levels)
{
    only_under_test_all();
    for (int level = 1; level <= 2; level++)
        assert_status(RUN("env", "QT_QPA_PLATFORM=offscreen", "tmxrasterizer",
                          pp_format(PLATFORMER "/data/%d.tmj", level), scratch("level.png")),
                      0);
}
