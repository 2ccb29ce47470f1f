/* An editor on keyboards other than the US one, in a real window. */
#include "support/check.h"
#include "support/display.h"

#include <protoplay.h>

#define SEE(text) WAIT_UNTIL(display_shows(text))

/* X's numbers for Ctrl and the keys that a US keyboard has these letters on. */
#define CTRL_A "37+38"
#define CTRL_C "37+54"
#define CTRL_Q "37+24"
#define CTRL_S "37+39"
#define CTRL_V "37+55"
#define CTRL_X "37+53"
#define CTRL_Z "37+52"
#define CTRL_I "37+31"
#define CTRL_PERIOD "37+60"

static process open_editor(void)
{
    write_text(scratch("mine.lsys"), "axiom F\nrule F -> F+F\ngenerations 3\n");
    const process editor = OPEN_WINDOW("lsys-viz", scratch("mine.lsys"));
    SEE("8 segments");
    return editor;
}

/* The server gives xdotool's keyboard a layout of its own with its first key. */
static void use_layout(const char *layout, const char *variant)
{
    PRESS("Shift_L");
    assert_status(RUN("setxkbmap", "-layout", layout, "-variant", variant), 0);
}

static void select_the_rule_s_last_two_characters(void)
{
    display_click_text("F -> F+F");
    PRESS("End", "shift+Left", "shift+Left");
}

SCRATCH_TEST(ctrl_shortcuts_of_layouts_without_latin_letters_are_where_the_us_has_them)
{
    /* Greek and Hebrew have signs on the key of Q, which could be taken for those of AZERTY. */
    static const char *const layouts[] = {"ru", "gr", "il"};
    for (int i = 0; i < PP_COUNT(layouts); i++) {
        const process editor = open_editor();
        use_layout(layouts[i], "");
        select_the_rule_s_last_two_characters();
        PRESS(CTRL_C, "End", CTRL_V);
        SEE("27 segments");
        PRESS(CTRL_S);
        SEE("Saved");
        assert_contains(read_file(scratch("mine.lsys"), NULL), "rule F -> F+F+F\n");
        PRESS(CTRL_Z);
        SEE("8 segments");
        display_click_text("F -> F+F");
        PRESS(CTRL_A, CTRL_X);
        SEE("A rule on each line");
        PRESS(CTRL_V);
        SEE("8 segments");
        PRESS(CTRL_S);
        WAIT_UNTIL(strstr(read_file(scratch("mine.lsys"), NULL), "rule F -> F+F\n"));
        PRESS(CTRL_Q);
        assert_status(finish(editor), 0);
        use_layout("us", "");
    }
}

SCRATCH_TEST(on_dvorak_they_follow_the_letters)
{
    const process editor = open_editor();
    use_layout("us", "dvorak");
    select_the_rule_s_last_two_characters();
    PRESS(CTRL_I, "End", CTRL_PERIOD);
    SEE("27 segments");
    XDOTOOL("key", "ctrl+s");
    SEE("Saved");
    display_close_window();
    assert_status(finish(editor), 0);
}
