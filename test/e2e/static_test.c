/* `make static`: the plugins linked into one program for the desktop. */
#include "gp2x-fixtures/building.h"

#define WORK TEST_OUT "build/test/static-build"

static const char *const program = TEST_OUT "build/protoplay-static", *const desktop = PROGRAM;

SCRATCH_TEST(the_static_program_has_no_dlopen)
{
    assert_contains(RUN("nm", "-u", desktop).out, "dlopen");
    const outcome needed = RUN("nm", "-u", program);
    assert_contains(needed.out, "SDL_");
    assert_lacks(needed.out, "dlopen");
}

static void compare_demo(const char *id, const char *demo)
{
    assert_same_report(RUN(scratch("alone"), "run", id, "--headless", "--replay", demo, "--report"),
                       RUN(desktop, "run", id, "--headless", "--replay", demo, "--report"));
}

SCRATCH_TEST(away_from_the_checkout_it_plays_every_demo_as_the_launcher_does)
{
    assert_status(RUN("cp", program, scratch("alone")), 0);
    for_each_game(compare_demo);
}

SCRATCH_TEST(two_plugins_with_the_same_global_names_stay_independent)
{
    const char *twins = WORK "/twins";
    place_game("twin-one", WORK "/first twin");
    place_game("twin-two", WORK "/second twin");
    spread_twin(WORK "/second twin");
    assert_status(RUN_MAKE("static", pp_format("STATIC_PROGRAM=%s", twins),
                           pp_format("EXTRA=%s/first twin:%s/second twin", WORK, WORK)),
                  0);
    assert_twins_are_themselves(
        RUN(twins, "run", "twin-one", "--headless", "--ticks", "3", "--report"),
        RUN(twins, "run", "twin-two", "--headless", "--ticks", "3", "--report"));
}
