/* Tile maps on the GP2X, with games/scroller and games/digger. */
#include "cost.h"
#include "handheld.h"
#include "support/process.h"

#define SCROLLER "test/gp2x/games/scroller"

TEST(a_split_screen_of_two_layers_leaves_most_of_a_frame_to_the_game)
{
    cost c;
    pp_error error;
    model *m = cost_of_game((model_setup){TEST_GAMES}, "scroller", SCROLLER "/data/demo.replay", &c,
                            &error);
    if (!m)
        fail_msg("%s", error.message);
    model_free(m);
    assert_null(cost_excess(&c));
    assert_between(c.mean, 1, 450000 / 2);
}

SCRATCH_TEST(a_tiled_map_plays_the_same_as_on_the_desktop)
{
    assert_status(RUN("cp", "-r", SCROLLER, scratch("scroller")), 0);
    assert_status(RUN(PROGRAM, "build", scratch("scroller")), 0);
    const outcome desktop = RUN(PROGRAM, "run", scratch("scroller/scroller.so"), "--headless",
                                "--seed", "1", "--ticks", "500", "--report");
    const outcome arm = RUN_ARM((model_setup){TEST_GAMES}.program, "run", "scroller", "--headless",
                                "--seed", "1", "--ticks", "500", "--report");
    assert_status(arm, 0);
    assert_true(reported_number(arm.out, "coins") > 3);
    assert_string_equal(arm.out, desktop.out);
}

SCRATCH_TEST(a_map_that_is_made_and_dug_in_code_plays_the_same_as_on_the_desktop)
{
    assert_status(RUN("cp", "-r", "test/gp2x/games/digger", scratch("digger")), 0);
    assert_status(RUN(PROGRAM, "build", scratch("digger")), 0);
    const outcome desktop = RUN(PROGRAM, "run", scratch("digger/digger.so"), "--headless", "--seed",
                                "1", "--ticks", "900", "--report");
    const outcome arm = RUN_ARM((model_setup){TEST_GAMES}.program, "run", "digger", "--headless",
                                "--seed", "1", "--ticks", "900", "--report");
    assert_status(arm, 0);
    assert_int_equal(reported_number(arm.out, "caves"), 15);
    assert_true(reported_number(arm.out, "way") > 0);
    assert_string_equal(arm.out, desktop.out);
}
