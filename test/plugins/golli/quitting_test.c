/* L + R + Start quits, and L and R also undo and redo. The plugin never sees Start, and hears
 * nothing after it but that it is shutting down. */
#include "kit.h"

enum { HOPS = 3 };

static void start_with_hops_undone(int undone)
{
    harness_start(1, NULL);
    open_board(ENGLISH);
    click_hops("f4-d4 e6-e4 g5-e5");
    for (int i = 0; i < undone; i++)
        tap(PP_L);
    harness_tick(1);
}

static void hold(pp_button button, int ticks)
{
    harness_press(button);
    harness_tick(ticks);
}

static void quit_and_come_back(void)
{
    static store kept;
    assert_true(session_notify(harness_session(), PP_EVENT_SHUTDOWN));
    kept = harness_session()->start.stored;
    harness_start_stored(1, &kept);
    tap(PP_A);
}

TEST(the_chord_keeps_the_game_in_any_order_and_however_slowly_it_is_pressed)
{
    for (int way = 0; way < 16; way++) {
        const bool left_first = way & 1, start_last = way & 2;
        const int ticks = way & 4 ? 45 : 1, undone = way & 8 ? 1 : 0;
        start_with_hops_undone(undone);
        hold(left_first ? PP_L : PP_R, ticks);
        if (start_last) {
            hold(left_first ? PP_R : PP_L, ticks);
            assert_int_equal(harness_watched("moves"), HOPS - undone);
        }
        quit_and_come_back();
        assert_int_equal(table()->game.made, HOPS - undone);
        assert_int_equal(table()->game.recorded, HOPS);
    }
}

TEST(an_undo_answers_at_once_and_lasts_once_it_is_let_go)
{
    start_with_hops_undone(0);
    hold(PP_L, 1);
    assert_int_equal(harness_watched("moves"), HOPS - 1);
    harness_release(PP_L);
    hold(PP_R, 0);
    hold(PP_L, 1);
    quit_and_come_back();
    assert_int_equal(table()->game.made, HOPS - 1);
}

TEST(a_hop_made_while_a_shoulder_is_held_is_kept)
{
    start_with_hops_undone(1);
    hold(PP_L, 1);
    click_hops("e2-e4");
    quit_and_come_back();
    assert_int_equal(table()->game.made, 2);
    assert_int_equal(table()->game.hops[1].from, cell_named("e2"));
}

AROUND_ALL_TESTS(NULL, stop_harness)
