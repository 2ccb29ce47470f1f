/* The example games, and one that fills its arena, packed for the web. */
#include "support/browser.h"
#include "support/example.h"

COMPILING_TEST(its_page_gives_the_desktops_report)
{
    copy_game(EXAMPLE);
    pack_game("web");
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, EXAMPLE_DEMO), example_report(EXAMPLE_DEMO));
    assert_string_equal(browser_errors(), "");
    browser_close();
}

COMPILING_TEST(the_platformers_page_gives_the_desktops_report)
{
    copy_game(PLATFORMER);
    pack_game("web");
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, PLATFORMER_DEMO),
                        platformer_report(PLATFORMER_DEMO));
    assert_string_equal(browser_errors(), "");
    browser_close();
}

COMPILING_TEST(a_map_that_is_made_and_dug_in_code_plays_the_same_on_a_page)
{
    copy_game("test/gp2x/games/digger");
    write_text(scratch("short.replay"), "899 end\n");
    pack_game("web");
    assert_status(RUN(PROGRAM, "build", scratch(PACKED_GAME)), 0);
    const outcome desktop = RUN(PROGRAM, "run", scratch(PACKED_GAME "/digger.so"), "--headless",
                                "--replay", scratch("short.replay"), "--report");
    assert_int_equal(reported_number(desktop.out, "caves"), 15);
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, scratch("short.replay")), desktop.out);
    assert_string_equal(browser_errors(), "");
    browser_close();
}
