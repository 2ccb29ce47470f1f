/* The toolkit under a mouse, a keyboard and a pad. */
#include "ui_stage.h"

static struct {
    int clicks, barred_clicks, side, fruit, tab, item, opened, answer, shortcuts;
    bool is_on, asks, unfolded;
    int32_t count;
    pp_color color;
    pp_curve curve;
    pp_gradient gradient;
} data;

static int clear_data(void **unused)
{
    (void)unused;
    memset(&data, 0, sizeof data);
    return 0;
}

#define FRESH_TEST(name) TEST_WITH(name, clear_data, NULL)

static void form(pp_ui *ui)
{
    data.clicks += pp_ui_button(ui, "Go");
    pp_ui_tip(ui, "Goes");
    pp_ui_disable(ui, "Not yet");
    data.barred_clicks += pp_ui_button(ui, "Stop");
    pp_ui_disable(ui, NULL);
    pp_ui_checkbox(ui, "On", &data.is_on);
    pp_ui_row(ui, 2, NULL);
    pp_ui_radio(ui, "Side", &data.side, 1);
    pp_ui_radio(ui, "Side", &data.side, 2);
    pp_ui_slider_int(ui, "Count", &data.count, &(pp_ui_range){.high = WIDTH});
    pp_ui_dropdown(ui, "##fruit", &data.fruit, (const char *const[]){"Fig", "Pear", "Plum", NULL});
    data.unfolded = pp_ui_section(ui, "More", false);
}

static void question(pp_ui *ui)
{
    data.shortcuts += pp_ui_shortcut(ui, PP_KEY_SPACE, 0) + pp_ui_shortcut(ui, PP_KEY_Z, PP_CTRL);
    if (!pp_ui_begin_dialog(ui, "Sure?", 0, &data.asks))
        return;
    const int choice = pp_ui_dialog_buttons(ui, (const char *const[]){"Yes", "No", NULL});
    data.answer = choice >= 0 ? choice + 1 : data.answer;
    data.asks &= choice < 0;
    pp_ui_end_dialog(ui);
}

FRESH_TEST(a_button_needs_both_press_and_release_on_it)
{
    show(form, NULL);
    drag(20, line(0), 300, 100);
    drag(300, 100, 20, line(0));
    assert_int_equal(data.clicks, 0);
    click(20, line(0));
    assert_int_equal(data.clicks, 1);
}

FRESH_TEST(clicks_that_arrive_in_one_tick_all_land_where_they_were_made)
{
    show(form, NULL);
    const int lines[] = {0, 2, 0, 3};
    for (int i = 0; i < PP_COUNT(lines); i++) {
        send_move(RIGHT, line(lines[i]));
        send(PP_EVENT_PRESS, PP_MOUSE1);
        send(PP_EVENT_RELEASE, PP_MOUSE1);
    }
    ticks(20);
    assert_int_equal(data.clicks, 2);
    assert_true(data.is_on);
    assert_int_equal(data.side, 2);
}

FRESH_TEST(a_disabled_button_does_nothing_and_gives_its_reason)
{
    show(form, NULL);
    click(20, line(1));
    assert_int_equal(data.barred_clicks, 0);
    assert_int_equal(pixels_of(PP_CREAM), 0);
    ticks(60);
    assert_true(pixels_of(PP_CREAM) > 0);
    assert_string_equal(stage.ui.tip.text, "Not yet");
}

FRESH_TEST(a_drag_is_one_edit_and_stays_with_its_slider)
{
    show(form, NULL);
    drag(20, line(4), 60, line(0));
    assert_int_equal(data.count, 40);
    assert_int_equal(stage.finished_edits, 1);
    assert_int_equal(data.clicks, 0);
    drag(20, line(4), 400, 300);
    assert_int_equal(data.count, WIDTH);
    assert_int_equal(stage.dragged.x, 0);
    click(LEFT + 30, line(4));
    assert_int_equal(data.count, 30);
}

FRESH_TEST(the_view_gets_only_what_the_widgets_do_not_want)
{
    show(form, question);
    drag(300, 100, 20, line(0));
    assert_int_equal(stage.dragged.x, (20 - 300) * SCALE);
    assert_true(pp_ui_wants_pointer(&stage.ui));
    click(300, 100);
    assert_false(pp_ui_wants_pointer(&stage.ui));
    click(20, line(0));
    key(PP_KEY_SPACE, 0);
    assert_int_equal(data.shortcuts, 1);
    assert_int_equal(data.clicks, 1);
}

FRESH_TEST(a_letter_shortcut_follows_the_layout)
{
    show(form, question);
    pp_event event = {.type = PP_EVENT_KEY_DOWN, .modifiers = PP_CTRL};
    const struct {
        pp_key key;
        uint32_t character;
        int total;
    } presses[] = {{PP_KEY_Y, 'z', 1}, {PP_KEY_Z, 'y', 1}, {PP_KEY_Z, 0x44f, 2}};
    for (int i = 0; i < PP_COUNT(presses); i++) {
        event.code = presses[i].key;
        event.character = presses[i].character;
        pp_ui_event(&stage.ui, &event);
        ticks(5);
        assert_int_equal(data.shortcuts, presses[i].total);
    }
}

FRESH_TEST(tab_passes_over_what_is_disabled_and_shift_tab_goes_back)
{
    show(form, NULL);
    key(PP_KEY_TAB, 0);
    key(PP_KEY_TAB, 0);
    key(PP_KEY_SPACE, 0);
    assert_true(data.is_on);
    key(PP_KEY_TAB, PP_SHIFT);
    key(PP_KEY_ENTER, 0);
    assert_int_equal(data.clicks, 1);
}

FRESH_TEST(a_drop_down_takes_a_choice_and_a_click_outside_only_closes_it)
{
    show(form, NULL);
    click(20, line(5));
    click(20, line(5) + 16 + 2 * 13);
    assert_int_equal(data.fruit, 2);
    assert_false(data.unfolded);
    click(20, line(5));
    click(20, line(0));
    assert_int_equal(data.clicks, 0);
    click(20, line(6));
    assert_true(data.unfolded);
}

FRESH_TEST(a_dialog_takes_all_input_until_enter_or_escape)
{
    show(form, question);
    data.asks = true;
    ticks(2);
    click(20, line(0));
    key(PP_KEY_Z, PP_CTRL);
    assert_true(data.asks && pp_ui_wants_keys(&stage.ui));
    key(PP_KEY_ESCAPE, 0);
    assert_false(data.asks);
    assert_int_equal(data.clicks + data.shortcuts + data.answer, 0);
    data.asks = true;
    key(PP_KEY_LEFT_SHIFT, 0);
    key(PP_KEY_ENTER, 0);
    assert_int_equal(data.answer, 1);
}

FRESH_TEST(a_pad_works_the_whole_form)
{
    show(form, question);
    const pp_button presses[] = {PP_DOWN,  PP_A, PP_DOWN, PP_A,     PP_DOWN,  PP_A,    PP_DOWN,
                                 PP_RIGHT, PP_A, PP_DOWN, PP_RIGHT, PP_RIGHT, PP_DOWN, PP_A,
                                 PP_DOWN,  PP_A, PP_A,    PP_DOWN,  PP_B};
    for (int i = 0; i < PP_COUNT(presses); i++)
        tap(presses[i]);
    assert_int_equal(data.clicks, 1);
    assert_int_equal(data.barred_clicks, 0);
    assert_true(data.is_on);
    assert_int_equal(data.side, 2);
    assert_int_equal(data.count, 2);
    assert_int_equal(data.fruit, 1);

    data.asks = true;
    ticks(2);
    tap(PP_RIGHT);
    tap(PP_A);
    assert_int_equal(data.answer, 2);
    tap(PP_UP);
    stage.finished_edits = 0;
    hold(PP_RIGHT, 300);
    assert_int_equal(data.count, WIDTH);
    assert_int_equal(stage.finished_edits, 1);
}

FRESH_TEST(a_pad_steers_a_pointer_in_the_view)
{
    show(form, NULL);
    tap(PP_DOWN);
    tap(PP_Y);
    tap(PP_A);
    assert_int_equal(stage.view.pointer.x, (156 + 324 / 2) * SCALE);
    send(PP_EVENT_PRESS, PP_A);
    ticks(1);
    assert_int_equal(stage.view.pressed, 1u << PP_MOUSE1);
    hold(PP_LEFT, 200);
    assert_int_equal(stage.dragged.x, -324 / 2 * SCALE);
    tap(PP_B);
    assert_int_equal(stage.view.held, 0);
}

static void long_form(pp_ui *ui)
{
    pp_ui_tabs(ui, "tabs", &data.tab, (const char *const[]){"One", "Two", NULL});
    for (int i = 0; i < 40; i++)
        if (pp_ui_button(ui, "Same"))
            data.item = i;
}

FRESH_TEST(a_panel_scrolls_under_its_tabs_by_wheel_bar_and_focus)
{
    show(long_form, NULL);
    wheel(20, 100, -1);
    click(20, 30);
    assert_int_equal(data.item, 3);
    drag(151, 60, 151, 300);
    click(20, 190);
    assert_int_equal(data.item, 39);
    click(RIGHT, line(0));
    assert_int_equal(data.tab, 1);
    assert_int_equal(data.item, 39);
    for (int i = 0; i < 30; i++)
        key(PP_KEY_TAB, 0);
    assert_true(pixels_of(PP_YELLOW) > 0);
    key(PP_KEY_ENTER, 0);
    assert_int_equal(data.item, 29);
}

static const char *number_text(const void *user, int index)
{
    (void)user;
    return pp_format("%d", index);
}

static void long_list(pp_ui *ui)
{
    const pp_ui_items items = {.count = 300000, .text = number_text};
    data.opened += pp_ui_list(ui, "list", &data.item, &items) == PP_LIST_OPENED;
}

FRESH_TEST(a_long_list_is_selected_from_opened_and_scrolled)
{
    show(long_list, NULL);
    click(20, 5 + 2 * 13 + 6);
    assert_int_equal(data.item, 2);
    assert_int_equal(data.opened, 0);
    click(20, 5 + 2 * 13 + 6);
    assert_int_equal(data.opened, 1);
    key(PP_KEY_END, 0);
    click(20, 5 + 6);
    assert_int_equal(data.item, 300000 - 5);
    drag(RIGHT - 3, 64, RIGHT - 3, -50);
    click(20, 5 + 13 + 6);
    assert_int_equal(data.item, 1);
}

static void paints(pp_ui *ui) { pp_ui_color(ui, "##color", &data.color, true); }

FRESH_TEST(the_picker_keeps_the_hue_through_black_and_takes_a_code)
{
    data.color = PP_RGBA(0, 255, 0, 128);
    show(paints, NULL);
    click(20, line(0));
    assert_int_equal(data.color, PP_RGBA(0, 255, 0, 128));
    drag(60, 50, 60, 200);
    assert_int_equal(data.color, PP_RGBA(0, 0, 0, 128));
    drag(60, 50, 400, 0);
    assert_int_equal(data.color, PP_RGBA(0, 255, 0, 128));
    click(140, 122);
    key(PP_KEY_A, PP_CTRL);
    type("#10203040");
    assert_int_equal(data.color, PP_RGBA(0x10, 0x20, 0x30, 0x40));
}

/* The plot runs from x = 10 to 143, and from y = 19 down to 51. */
static void graph(pp_ui *ui) { pp_ui_curve(ui, "Curve", &data.curve, 0, PP_FIX(2)); }

FRESH_TEST(a_curve_point_is_added_dragged_past_another_and_removed)
{
    data.curve = (pp_curve){2, {{0, 0}, {PP_HALF, PP_ONE}}};
    show(graph, NULL);
    click(43, 19);
    assert_int_equal(data.curve.count, 3);
    assert_int_equal(pp_curve_at(&data.curve, PP_ONE / 4), PP_FIX(2));
    assert_int_equal(pp_curve_at(&data.curve, PP_ONE / 8), PP_ONE);
    drag(43, 19, 300, 43);
    assert_int_equal(data.curve.points[1].at, PP_HALF);
    assert_int_equal(data.curve.points[2].at, PP_ONE);
    assert_int_equal(data.curve.points[2].value, PP_HALF);
    send_move(10, 51);
    tap(PP_MOUSE2);
    assert_int_equal(data.curve.points[0].at, PP_HALF);
    key(PP_KEY_DELETE, 0);
    key(PP_KEY_DELETE, 0);
    assert_int_equal(data.curve.count, 1);
    assert_int_equal(stage.finished_edits, 4);
}

static void shading(pp_ui *ui) { pp_ui_gradient(ui, "Gradient", &data.gradient, true); }

FRESH_TEST(a_new_stop_takes_the_colour_there_and_a_full_gradient_takes_no_more)
{
    data.gradient = (pp_gradient){2, {{0, PP_RGB(0, 0, 0)}, {PP_ONE, PP_RGB(200, 100, 40)}}};
    show(shading, NULL);
    drag(43, 12, 110, 12);
    assert_int_equal(data.gradient.stops[1].color, PP_RGB(50, 25, 10));
    assert_int_equal(data.gradient.stops[1].at, PP_ONE * 3 / 4);
    for (int x = 17; x < 140; x += 7)
        click(x, 12);
    assert_int_equal(data.gradient.count, PP_MAX_GRADIENT_STOPS);
    click(RIGHT - 5, 36);
    assert_int_equal(data.gradient.count, PP_MAX_GRADIENT_STOPS - 1);
}

FRESH_TEST(a_full_buffer_is_reported_and_the_next_tick_is_whole_again)
{
    for (int kind = 0; kind < 4; kind++) {
        show(form, NULL);
        pp_ui *ui = &stage.ui;
        pp_ui_begin(ui, (pp_vec){960, 16000}, 1);
        pp_ui_begin_panel(ui, "tall", (pp_rect){0, 0, 960, 16000});
        for (int i = 0; i < 3000; i++) {
            if (kind == 0)
                pp_ui_button(ui, pp_format("%d", i));
            else if (kind == 1)
                pp_ui_label(ui, "A line of text that is long enough to fill the room for text");
            else if (kind == 2)
                pp_ui_separator(ui);
            else
                pp_ui_begin_panel(ui, "never ended", (pp_rect){0, 0, 10, 10});
        }
        pp_ui_end_panel(ui);
        assert_false(pp_ui_end(ui));
        assert_true(pixels_of(PP_RED) > 0);
        ticks(1);
        click(20, line(2));
        assert_int_equal(pixels_of(PP_RED), 0);
        assert_int_equal(data.is_on, kind % 2 == 0);
    }
}

FRESH_TEST(both_canvas_formats_show_the_same_picture)
{
    show(form, NULL);
    pp_canvas deep = pp_canvas_create(PP_PREMULTIPLIED, 312, 240);
    pp_canvas shallow = pp_canvas_create(PP_RGB565, 312, 240);
    pp_set_camera(&shallow, 50, 50);
    pp_ui_draw(&stage.ui, &deep);
    pp_ui_draw(&stage.ui, &shallow);
    assert_int_equal(pp_get_pixel(&deep, 2, 2), PP_NIGHT);
    for (int y = 0; y < deep.height; y++)
        for (int x = 0; x < deep.width; x++)
            assert_int_equal(pp_get_pixel(&deep, x, y) & 0xfff8fcf8,
                             pp_get_pixel(&shallow, x, y) & 0xfff8fcf8);
    pp_canvas_free(&deep);
    pp_canvas_free(&shallow);
}
