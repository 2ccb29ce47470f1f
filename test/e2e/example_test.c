/* The example game on the desktop. web_example_test.c and gp2x/example_test.c have its other packs.
 */
#include "support/example.h"

#include <protoplay/format.h>

static void build_example(void)
{
    const outcome built =
        RUN("env", "CFLAGS=-Wextra -Wpedantic -Wshadow", PROGRAM, "build", copy_game(EXAMPLE));
    assert_status(built, 0);
    assert_string_equal(built.err, "");
}

static long after(const char *input, const char *name)
{
    write_text(scratch("it.replay"), pp_format("0 press a\n1 release a\n%s", input));
    return reported_number(example_report(scratch("it.replay")), name);
}

COMPILING_TEST(it_builds_without_a_warning_and_two_players_win_its_demo)
{
    build_example();
    const char *report = example_report(EXAMPLE_DEMO);
    assert_int_equal(reported_number(report, "players"), 2);
    assert_int_equal(reported_number(report, "pylons"), 0);
    assert_int_equal(reported_number(report, "over"), 1);
    assert_true(reported_number(report, "lives") > 0);
    assert_true(reported_number(report, "score") > 5 * 500 + 2000);
}

/* Crates stand up and to the right of the start, and nothing that near straight ahead. */
COMPILING_TEST(keys_the_stick_and_the_pointer_each_aim)
{
    build_example();
    assert_int_equal(after("5 press a\n50 end", "score"), 0);
    assert_true(after("5 press right\n5 press up\n6 release right\n6 release up\n9 press a\n50 end",
                      "score") > 0);
    assert_true(after("5 axis right-x 20000\n5 axis right-y -20000\n50 end", "score") > 0);
    assert_true(after("5 move 210 95\n5 press mouse1\n50 end", "score") > 0);
}

COMPILING_TEST(a_tank_that_idles_by_a_route_is_lost_and_both_players_can_start_again)
{
    static const char idling[] = "5 press up\n60 release up\n70 p2 press a\n71 p2 release a\n";
    build_example();
    assert_int_equal(after("60 end", "players"), 1);
    assert_int_equal(after(pp_format("%s9000 end", idling), "lives"), 0);
    assert_int_equal(after(pp_format("%s9000 press a", idling), "lives"), 5);
    assert_int_equal(after(pp_format("%s9000 press a", idling), "players"), 2);
}

COMPILING_TEST(the_editors_read_its_effects_and_routes)
{
    static const char *const files[][2] = {{"cutey-cute", "boom.particles"},
                                           {"cutey-cute", "hit.particles"},
                                           {"cutey-cute", "splinters.particles"},
                                           {"pick-a-path", "guards.paths"}};
    for (int i = 0; i < PP_COUNT(files); i++) {
        const outcome read = RUN(PROGRAM, files[i][0], pp_format(EXAMPLE "/data/%s", files[i][1]),
                                 "--out", scratch(files[i][1]));
        assert_status(read, 0);
        assert_lacks(read.err, "warning");
        assert_contains(read_file(scratch(files[i][1]), NULL),
                        i < 3 ? "emitter" : "character boss");
    }
}

COMPILING_TEST(its_linux_pack_gives_the_desktops_report)
{
    copy_game(EXAMPLE);
    pack_game("linux");
    const outcome packed =
        RUN(scratch("linux/tin-tanks"), "--headless", "--replay", EXAMPLE_DEMO, "--report");
    assert_status(packed, 0);
    assert_string_equal(packed.out, example_report(EXAMPLE_DEMO));
}
