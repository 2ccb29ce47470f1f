/* The six games treat their command lines alike. */
#include "support/check.h"
#include "support/process.h"

static const char *const games[] = {"chicken-crossing", "fuzzy-blocks", "golli", "fire",
                                    "maze-chase",       "zombie-run"};

#define RUN_GAME(id, ...) RUN(PROGRAM, "run", id, "--headless", "--ticks", "1", "--", __VA_ARGS__)

SCRATCH_TEST(an_argument_that_a_game_does_not_know_is_wrong_usage)
{
    for (int i = 0; i < PP_COUNT(games); i++) {
        const outcome option = RUN_GAME(games[i], "--lives");
        assert_status(option, 2);
        assert_contains(option.err, "expected no arguments");
        assert_status(RUN_GAME(games[i], "one", "two"), 2);
    }
}

SCRATCH_TEST(help_names_the_controls_and_starts_no_game)
{
    for (int i = 0; i < PP_COUNT(games); i++) {
        const outcome help = RUN(PROGRAM, games[i], "--help");
        assert_status(help, 0);
        assert_contains(help.out, "Controls:");
    }
}

SCRATCH_TEST(a_file_that_a_game_cannot_play_fails_the_run)
{
    static const char *const readers[] = {"golli", "maze-chase", "zombie-run"};
    write_text(scratch("bad.cfg"), "version 99\n");
    for (int i = 0; i < PP_COUNT(readers); i++) {
        const outcome run = RUN_GAME(readers[i], scratch("bad.cfg"));
        assert_status(run, 1);
        assert_contains(run.err, "bad.cfg:1:");
    }
}
