/* Text fields, typed numbers and the keyboard on the screen; and all widgets under random input. */
#include "ui_stage.h"

#include "dev/check/monkey.h"

static struct {
    char name[24], rules[64];
    pp_fixed speeds[2];
    int32_t count;
    int which, shortcuts;
    bool has_dialog;
    pp_color color;
    pp_curve curve;
    pp_gradient gradient;
} data;

static void form(pp_ui *ui)
{
    pp_ui_dropdown(ui, "Which", &data.which, (const char *const[]){"First", "Second", NULL});
    pp_ui_field(ui, "##name", data.name, sizeof data.name, NULL);
    pp_ui_slider(ui, "Speed", &data.speeds[data.which],
                 &(pp_ui_range){.high = PP_FIX(10),
                                .least = -PP_FIX(5),
                                .most = PP_FIX(100),
                                .unit = "px",
                                .curved = true});
    pp_ui_slider_int(ui, "Count", &data.count, &(pp_ui_range){.low = INT32_MIN, .high = INT32_MAX});
    pp_ui_field(ui, "##rules", data.rules, sizeof data.rules, &(pp_ui_field_options){.lines = 3});
}

static void shortcuts(pp_ui *ui)
{
    data.shortcuts += pp_ui_shortcut(ui, PP_KEY_P, 0) + pp_ui_shortcut(ui, PP_KEY_S, PP_CTRL);
}

static void start(const char *name)
{
    memset(&data, 0, sizeof data);
    pp_copy_text(data.name, sizeof data.name, name);
    show(form, shortcuts);
}

static void type_in_name(const char *name)
{
    start(name);
    click(RIGHT - 2, line(1));
}

TEST(the_caret_never_stops_at_what_cannot_be_seen)
{
    type_in_name("ab\u200d\ufe0f"
                 "c\r\nd");
    key(PP_KEY_HOME, PP_CTRL);
    key(PP_KEY_END, 0);
    type("X");
    assert_string_equal(data.name, "ab\u200d\ufe0f"
                                   "cX\r\nd");
    key(PP_KEY_DELETE, 0);
    for (int i = 0; i < 3; i++)
        key(PP_KEY_BACKSPACE, 0);
    assert_string_equal(data.name, "ad");
}

TEST(a_paste_leaves_its_byte_order_mark_behind)
{
    type_in_name("");
    type("\ufeffone\u200b\rtwo\r\n");
    assert_string_equal(data.name, "one two");
}

TEST(the_caret_steps_over_whole_characters)
{
    type_in_name("aé→b");
    key(PP_KEY_LEFT, 0);
    key(PP_KEY_BACKSPACE, 0);
    key(PP_KEY_LEFT, 0);
    type("ü");
    assert_string_equal(data.name, "aüéb");
    key(PP_KEY_DELETE, 0);
    assert_string_equal(data.name, "aüb");
}

TEST(words_are_jumped_selected_cut_and_erased)
{
    type_in_name("one two, three");
    key(PP_KEY_LEFT, PP_CTRL);
    key(PP_KEY_LEFT, PP_CTRL | PP_SHIFT);
    key(PP_KEY_X, PP_CTRL);
    assert_string_equal(stage.copied, "two, ");
    assert_string_equal(data.name, "one three");
    key(PP_KEY_END, 0);
    key(PP_KEY_BACKSPACE, PP_CTRL);
    assert_string_equal(data.name, "one ");
    key(PP_KEY_HOME, PP_SHIFT);
    key(PP_KEY_C, PP_CTRL);
    assert_string_equal(stage.copied, "one ");
}

TEST(a_double_click_selects_a_word_and_a_drag_what_it_crosses)
{
    start("one two three");
    const int second_word = LEFT + 4 + pp_measure_text("one ", NULL).x;
    click(second_word + 4, line(1));
    click(second_word + 4, line(1));
    type("2");
    assert_string_equal(data.name, "one 2 three");
    ticks(30);
    drag(second_word + 1, line(1), 0, line(1));
    type("1");
    assert_string_equal(data.name, "12 three");
}

TEST(a_paste_is_cut_at_a_whole_character_and_loses_its_line_ends)
{
    type_in_name("");
    type("a\r\nb\tc\n");
    assert_string_equal(data.name, "a b c");
    type("→→→→→→→→");
    assert_string_equal(data.name, "a b c→→→→→→");
}

TEST(escape_restores_the_text_and_enter_ends_one_edit)
{
    type_in_name("old");
    type("er");
    assert_string_equal(data.name, "older");
    key(PP_KEY_ESCAPE, 0);
    assert_string_equal(data.name, "old");
    type_in_name("old");
    type("e");
    type("st");
    assert_int_equal(stage.finished_edits, 0);
    key(PP_KEY_ENTER, 0);
    type(" ");
    assert_string_equal(data.name, "oldest");
    assert_int_equal(stage.finished_edits, 1);
}

TEST(a_field_keeps_letters_from_the_tool_but_lets_ctrl_s_through)
{
    type_in_name("");
    key(PP_KEY_P, 0);
    assert_int_equal(data.shortcuts, 0);
    key(PP_KEY_S, PP_CTRL);
    assert_int_equal(data.shortcuts, 1);
}

TEST(a_text_that_the_tool_shortens_is_still_edited_safely)
{
    type_in_name("a long name");
    pp_copy_text(data.name, sizeof data.name, "é");
    type("!");
    assert_string_equal(data.name, "é!");
}

TEST(several_lines_are_typed_and_walked)
{
    start("");
    click(20, line(4));
    type("F=FF");
    key(PP_KEY_ENTER, 0);
    type("X\r\nY");
    key(PP_KEY_UP, 0);
    key(PP_KEY_END, 0);
    type("=F");
    assert_string_equal(data.rules, "F=FF\nX=F\nY");
}

static void growing_form(pp_ui *ui)
{
    pp_ui_field(ui, "##rules", data.rules, sizeof data.rules,
                &(pp_ui_field_options){.lines = 2, .max_lines = 3});
    data.shortcuts += pp_ui_button(ui, "Under it");
}

/* A digit is 6 units wide, so 22 fit in a row, and 20 in one that is set in. */
TEST(a_field_that_wraps_is_walked_by_rows_and_grows_and_then_scrolls)
{
    memset(&data, 0, sizeof data);
    pp_copy_text(data.rules, sizeof data.rules, "0000000000000000000000111");
    show(growing_form, NULL);
    assert_int_equal(pp_measure_text("00", NULL).x - pp_measure_text("0", NULL).x, 6);
    click(LEFT + 5, 4 + 6);
    key(PP_KEY_DOWN, 0);
    type("2");
    assert_string_equal(data.rules, "00000000000000000000002111");
    key(PP_KEY_END, 0);
    type("\n3\n4\n5");
    click(RIGHT - 20, 4 + 6);
    type("a");
    wheel(LEFT + 20, 4 + 6, 5);
    click(LEFT + 5, 4 + 6);
    type("b");
    assert_string_equal(data.rules, "b00000000000000000000002111\n3a\n4\n5");
    click(LEFT + 20, 4 + 3 * PP_LINE_HEIGHT + 12);
    assert_int_equal(data.shortcuts, 1);
}

TEST(a_number_is_typed_with_point_or_comma_and_held_to_its_limits)
{
    static const struct {
        const char *text;
        pp_fixed value;
    } cases[] = {{"1.5", PP_FIX(1.5)},
                 {"1,5", PP_FIX(1.5)},
                 {" ,25 px", PP_FIX(0.25)},
                 {"\xe2\x88\x92"
                  "2",
                  -PP_FIX(2)},
                 {"50", PP_FIX(50)},
                 {"99999999999999999999999", PP_FIX(100)},
                 {"-7", -PP_FIX(5)},
                 {"1.2.3", PP_FIX(3)},
                 {"fast", PP_FIX(3)},
                 {"-", PP_FIX(3)}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        start("");
        data.speeds[0] = PP_FIX(3);
        click(RIGHT - 6, line(2));
        type(cases[i].text);
        key(PP_KEY_ENTER, 0);
        assert_int_equal(data.speeds[0], cases[i].value);
    }
}

TEST(a_number_that_is_only_looked_at_keeps_every_bit)
{
    start("");
    data.speeds[0] = 12345;
    click(RIGHT - 6, line(2));
    key(PP_KEY_ENTER, 0);
    assert_int_equal(data.speeds[0], 12345);
    assert_int_equal(stage.finished_edits, 0);
}

TEST(a_typed_number_goes_to_its_own_variable_when_a_click_or_tab_ends_it)
{
    start("");
    click(RIGHT - 6, line(2));
    type("4");
    key(PP_KEY_TAB, 0);
    type("2000000000");
    click(100, line(0));
    click(100, line(0) + 16 + 13);
    assert_int_equal(data.which, 1);
    assert_int_equal(data.speeds[0], PP_FIX(4));
    assert_int_equal(data.speeds[1], 0);
    assert_int_equal(data.count, 2000000000);
}

TEST(a_pad_types_on_the_screen)
{
    start("old");
    const pp_button presses[] = {PP_DOWN,  PP_DOWN,  PP_A,     PP_DOWN,  PP_Y, PP_A,
                                 PP_Y,     PP_RIGHT, PP_A,     PP_A,     PP_X, PP_B,
                                 PP_DOWN,  PP_A,     PP_A,     PP_LEFT,  PP_A, PP_RIGHT,
                                 PP_RIGHT, PP_RIGHT, PP_RIGHT, PP_RIGHT, PP_A, PP_B};
    for (int i = 0; i < PP_COUNT(presses); i++)
        tap(presses[i]);
    assert_string_equal(data.name, "Qw");
    assert_int_equal(data.speeds[0], PP_FIX(1.5));
    assert_int_equal(stage.finished_edits, 2);
}

/* ---- Random input ---- */

static void everything(pp_ui *ui)
{
    pp_ui_curve(ui, "Curve", &data.curve, PP_FIXED_MIN, PP_FIXED_MAX);
    pp_ui_gradient(ui, "Gradient", &data.gradient, true);
    pp_ui_row(ui, 3, (const int[]){0, 1, 200});
    data.has_dialog |= pp_ui_button(ui, "Dialog");
    form(ui);
    pp_ui_list(ui, "list", &data.which,
               &(pp_ui_items){.count = 2, .names = (const char *const[]){"a", "b"}, .rows = 1});
    if (pp_ui_begin_dialog(ui, "Dialog", 0, &data.has_dialog)) {
        pp_ui_color(ui, "Colour", &data.color, true);
        form(ui);
        pp_ui_end_dialog(ui);
    }
}

/* The panel, or the dialog beside it. */
static pp_vec aim_at_the_controls(pp_rng *rng, pp_vec blind)
{
    blind.x = pp_rng_range(rng, -20, data.has_dialog ? 360 : 180) * SCALE;
    blind.y = pp_rng_range(rng, 0, 240) * SCALE;
    return blind;
}

static void check_data(void)
{
    assert_non_null(memchr(data.name, 0, sizeof data.name));
    assert_non_null(memchr(data.rules, 0, sizeof data.rules));
    assert_null(strchr(data.name, '\n'));
    for (const char *at = data.rules, *before = at; pp_utf8_next(&at); before = at)
        assert_true(at - before > 1 || (uint8_t)*before < 0x80);
    assert_between(data.speeds[data.which], -PP_FIX(5), PP_FIX(100));
    assert_between(data.curve.count, 0, PP_MAX_CURVE_POINTS);
    for (int i = 1; i < data.curve.count; i++)
        assert_between(data.curve.points[i].at, data.curve.points[i - 1].at, PP_ONE);
    for (int i = 1; i < data.gradient.count; i++)
        assert_between(data.gradient.stops[i].at, data.gradient.stops[i - 1].at, PP_ONE);
}

TEST(random_input_leaves_every_value_well_formed)
{
    pp_canvas canvas = pp_canvas_create(PP_RGB565, 480, 360);
    int edits = 0;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        monkey m = monkey_for(&(plugin_info){.is_tool = true}, (pp_vec){0}, seed);
        m.is_restless = true;
        m.aim = aim_at_the_controls;
        memset(&data, 0, sizeof data);
        show(everything, NULL);
        while (m.tick < 4000) {
            for (pp_event event; monkey_next(&m, &event);)
                pp_ui_event(&stage.ui, &event);
            ticks(1);
            check_data();
            if (m.tick % 200 == 0)
                pp_ui_draw(&stage.ui, &canvas);
        }
        edits += stage.finished_edits;
    }
    assert_true(edits > 200);
    pp_canvas_free(&canvas);
}
