/* Other programs' sprites and images in each kind of pack. */
#include "support/art_game.h"
#include "support/browser.h"
#include "support/check.h"
#include "support/packing.h"

#define ART_RUN "--headless", "--report", "--replay", scratch(ART_REPLAY)

static const char *pack_art_game(const char *target)
{
    write_art_game();
    const char *report = art_game_report();
    copy_game(scratch(TRIAL));
    pack_game(target);
    return report;
}

COMPILING_TEST(the_linux_program_gives_the_same_frame)
{
    const char *report = pack_art_game("linux");
    assert_string_equal(RUN(scratch("linux/trial"), ART_RUN).out, report);
    assert_status(RUN(PROGRAM, "check", scratch(TRIAL)), 0);
}

COMPILING_TEST(the_gp2x_gives_the_same_frame)
{
    if (TEST_SANITIZED)
        skip(); /* no sanitizer reaches the ARM program */
    const char *report = pack_art_game("gp2x");
    assert_string_equal(RUN_ARM(scratch("gp2x/trial/trial.gpe"), ART_RUN).out, report);
}

COMPILING_TEST(the_page_gives_the_same_frame)
{
    if (TEST_SANITIZED)
        skip();
    const char *report = pack_art_game("web");
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, scratch(ART_REPLAY)), report);
    browser_close();
}
