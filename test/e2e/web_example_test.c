/* The example game, packed for the web. */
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
