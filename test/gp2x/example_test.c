/* The example game, packed for the GP2X. */
#include "cost.h"
#include "handheld.h"
#include "support/example.h"

/* A packed program keeps its symbols. */
static model_setup pack_example(void)
{
    copy_game(EXAMPLE);
    pack_game("gp2x");
    const char *program = scratch("gp2x/tin-tanks/tin-tanks.gpe");
    return (model_setup){.program = program, .symbols = program};
}

/* A headless run opens no device, so qemu-arm may have it. */
COMPILING_TEST(it_gives_the_desktops_report)
{
    const outcome arm =
        RUN_ARM(pack_example().program, "--headless", "--replay", EXAMPLE_DEMO, "--report");
    assert_status(arm, 0);
    assert_string_equal(arm.out, example_report(EXAMPLE_DEMO));
}

/* The score line has three hearts at its right, in PP_RED. */
static bool shows_a_heart(void) { return screen()->pixels[6][311] == 0xd1e8; }

COMPILING_TEST(with_no_arguments_it_starts_on_the_title_card_where_a_begins_play)
{
    switch_on(pack_example());
    assert_false(shows_a_heart());
    tap(PAD_A);
    assert_true(shows_a_heart());
    tap(PAD_START);
    model_hold(handheld, PAD_SELECT);
    assert_back_at_the_system_menu();
}

COMPILING_TEST(its_split_screen_keeps_a_games_budget)
{
    model_setup setup = pack_example();
    setup.skips_reads = true;
    cost c;
    pp_error error;
    model *m = cost_of_game(setup, "tin-tanks", EXAMPLE_DEMO, &c, &error);
    if (!m)
        fail_msg("%s", error.message);
    assert_int_equal(model_get_sound(m).underruns, 0);
    model_free(m);
    assert_between(c.mean, 1, 450000);
    assert_between(c.usual, 1, 600000);
    assert_null(cost_excess(&c));
}
