/* L-Sys Viz in a real window, with real keys and clicks. */
#include "support/check.h"
#include "support/display.h"

SCRATCH_TEST(a_rule_is_edited_undone_saved_and_exported)
{
    const char *file = scratch("mine.lsys");
    write_text(file, "# Mine\naxiom F\nrule F -> F+F # grows\ngenerations 3\n");
    const process editor = OPEN_WINDOW("lsys-viz", file);
    WAIT_UNTIL(display_shows("8 segments"));
    display_click_text("F -> F+F");
    PRESS("End");
    display_type("-F");
    WAIT_UNTIL(display_shows("27 segments"));
    PRESS("ctrl+Return");
    display_click_text("F -> F+F-F");
    PRESS("End");
    display_type("[F");
    WAIT_UNTIL(display_shows("last good drawing"));
    PRESS("ctrl+z");
    WAIT_UNTIL(display_shows("27 segments"));
    PRESS("ctrl+s");
    WAIT_UNTIL(display_shows("Saved"));
    assert_string_equal(read_file(file, NULL),
                        "# Mine\naxiom F\nrule F -> F+F-F # grows\ngenerations 3\n");

    PRESS("ctrl+e");
    display_click_text("Export...");
    WAIT_UNTIL(display_shows("Export as"));
    PRESS("Return");
    WAIT_UNTIL(display_shows("Wrote mine.svg"));
    assert_contains(read_file(scratch("mine.svg"), NULL), "<title>Mine</title>");
    display_close_window();
    const outcome ended = finish(editor);
    assert_status(ended, 0);
    assert_string_equal(ended.err, "");
}
