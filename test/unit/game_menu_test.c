/* The menu, through a running plugin. Its rows are 18 pixels high. */
#include "support/check.h"
#include "support/harness.h"

typedef struct {
    pp_menu menu;
    int32_t answer, answers;
} State;

static pp_menu_card card;

static void tick(State *s)
{
    const int answer = pp_update_menu(&s->menu, &card);
    if (answer != PP_MENU_WAITING) {
        s->answer = answer;
        s->answers++;
    }
}

static void render(const State *s, pp_canvas *canvas)
{
    pp_set_camera(canvas, 500, 500);
    pp_draw_menu(canvas, &s->menu, &card);
}

PP_PLUGIN(State, .id = "menus", .players = 2, .tick = tick, .render = render);

static const char *const three[] = {"One", "Two", "Three", NULL};
static const char *const letters[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", NULL};

/* Room for four rows, from y = 22: a margin of 4, padding of 8 and a strip of 10 for an arrow. */
static const pp_menu_card scrolling = {.items = letters, .area = {0, 0, 320, 116}};

static const State *state(void) { return harness_state(); }

static void open_menu(pp_menu_card shown)
{
    card = shown;
    harness_start(1, NULL);
    harness_tick(1);
}

static void tap(pp_button button)
{
    harness_press(button);
    harness_release(button);
    harness_tick(1);
}

static void point(int x, int y)
{
    session_send(harness_session(), &(pp_event){.type = PP_EVENT_MOVE, .x = x, .y = y});
    harness_tick(1);
}

TEST(directions_go_round_the_ends_and_a_picks_and_b_goes_back)
{
    open_menu((pp_menu_card){.items = three});
    tap(PP_UP);
    tap(PP_A);
    assert_int_equal(state()->answer, 2);
    tap(PP_DOWN);
    assert_int_equal(state()->menu.current, 0);
    tap(PP_B);
    assert_int_equal(state()->answer, PP_MENU_BACK);
    assert_int_equal(state()->answers, 2);
    harness_stop();
}

TEST(the_press_that_opens_it_picks_nothing)
{
    card = (pp_menu_card){.items = three};
    harness_start(1, NULL);
    session_send(harness_session(), &(pp_event){.type = PP_EVENT_MOVE, .x = 160, .y = 120});
    harness_press(PP_MOUSE1);
    tap(PP_A);
    harness_release(PP_MOUSE1);
    harness_tick(5);
    assert_int_equal(state()->answers, 0);
    assert_int_equal(state()->menu.current, 0);
    harness_stop();
}

TEST(a_held_direction_repeats_and_stops_at_the_end)
{
    open_menu(scrolling);
    harness_press(PP_DOWN);
    harness_tick(20);
    assert_int_equal(state()->menu.current, 1);
    harness_tick(6);
    assert_int_equal(state()->menu.current, 3);
    harness_tick(200);
    assert_int_equal(state()->menu.current, 9);
    harness_stop();
}

TEST(a_pointer_chooses_only_as_it_moves_and_a_click_picks)
{
    open_menu((pp_menu_card){.items = three});
    point(160, 120 + 18);
    assert_int_equal(state()->menu.current, 2);
    tap(PP_UP);
    harness_tick(3);
    assert_int_equal(state()->menu.current, 1);
    tap(PP_MOUSE1);
    assert_int_equal(state()->answer, 2);
    point(10, 10);
    tap(PP_MOUSE1);
    assert_int_equal(state()->answers, 1);
    harness_stop();
}

TEST(a_drag_scrolls_and_picks_nothing)
{
    open_menu(scrolling);
    point(160, 80);
    harness_press(PP_MOUSE1);
    harness_tick(1);
    point(160, 80 - 3 * 18);
    harness_release(PP_MOUSE1);
    harness_tick(1);
    assert_int_equal(state()->answers, 0);
    tap(PP_MOUSE1);
    assert_int_equal(state()->answer, 3);
    harness_stop();
}

TEST(the_lower_arrow_turns_a_page_less_one_row)
{
    open_menu(scrolling);
    point(160, 22 + 4 * 18 + 5);
    tap(PP_MOUSE1);
    point(160, 22 + 18);
    tap(PP_MOUSE1);
    assert_int_equal(state()->answer, 4);
    harness_stop();
}

TEST(a_disabled_item_and_another_players_buttons_pick_nothing)
{
    open_menu((pp_menu_card){.items = three, .disabled = (const bool[]){true, false, false}});
    tap(PP_A);
    card = (pp_menu_card){.items = three, .player = 1};
    point(160, 120);
    tap(PP_A);
    tap(PP_MOUSE1);
    assert_int_equal(state()->answers, 0);
    session_send(harness_session(), &(pp_event){.type = PP_EVENT_PRESS, .player = 1, .code = PP_A});
    harness_tick(1);
    assert_int_equal(state()->answers, 1);
    harness_stop();
}

TEST(items_may_go_away_between_a_tick_and_its_picture)
{
    open_menu(scrolling);
    tap(PP_UP);
    card = (pp_menu_card){.items = three};
    assert_int_equal(pp_get_pixel(harness_render(), 200, 120 + 18) >> 19 & 31, 31); /* yellow */
    card = (pp_menu_card){.area = {0, 0, 1, 1}};
    harness_render();
    tap(PP_DOWN);
    tap(PP_A);
    assert_int_equal(state()->answers, 0);
    harness_stop();
}
