/* What the GP2X program keeps on the card, and every way out of it. */
#include "games/meter/meter.h"
#include "handheld.h"

#include <protoplay/format.h>

#include <signal.h>

static card *inserted;

static void open_menu_on_a_new_card(void)
{
    card *old = inserted;
    inserted = card_new();
    switch_on((model_setup){TEST_GAMES, .card = inserted});
    if (old)
        card_free(old);
}

/* The menu lists the crasher and the digger first, and then the meter. */
static void start_meter(void)
{
    open_menu_on_a_new_card();
    tap(PAD_DOWN);
    tap(PAD_DOWN);
    tap(PAD_A);
    assert_int_equal(screen()->pixels[0][METER_MARK], METER_MARK_VALUE);
}

static void cut_the_power_and_start_again(void)
{
    card_cut_power(inserted);
    switch_on((model_setup){TEST_GAMES, .card = inserted});
}

TEST(a_best_score_survives_a_power_cut)
{
    start_meter();
    assert_int_equal(screen()->pixels[0][METER_BEST], 0);
    tap(PAD_Y);
    hold(0, 70);
    cut_the_power_and_start_again();
    tap(PAD_A); /* the menu opens on what was played last */
    assert_int_equal(screen()->pixels[0][METER_BEST], METER_SCORE);
}

TEST(the_volume_survives_a_power_cut)
{
    open_menu_on_a_new_card();
    tap(PAD_VOLUME_DOWN);
    hold(0, 90);
    cut_the_power_and_start_again();
    tap(PAD_VOLUME_DOWN);
    tap(PAD_L | PAD_R | PAD_START);
    assert_back_at_the_system_menu();
    assert_contains(text_on_card(inserted, "settings.cfg"), "sound 60\n");
}

TEST(l_r_and_start_leave_from_a_game)
{
    start_meter();
    tap(PAD_L | PAD_R | PAD_START);
    assert_back_at_the_system_menu();
    assert_int_equal(model_get_sound(handheld).opens, 1);
}

TEST(quit_in_the_pause_menu_leaves)
{
    start_meter();
    tap(PAD_START);
    tap(PAD_UP);
    tap(PAD_A);
    assert_back_at_the_system_menu();
}

TEST(start_and_select_leave_the_game_and_then_the_program)
{
    start_meter();
    tap(PAD_START);
    tap(PAD_SELECT);
    assert_false(model_get_ending(handheld).has_ended);
    assert_int_not_equal(screen()->pixels[0][METER_MARK], METER_MARK_VALUE);
    tap(PAD_START);
    tap(PAD_SELECT);
    assert_back_at_the_system_menu();
}

TEST(being_told_to_stop_leaves_in_good_order)
{
    start_meter();
    model_signal(handheld, SIGTERM);
    assert_back_at_the_system_menu();
}

static void assert_crash_is_survived(uint32_t button, const char *logged)
{
    open_menu_on_a_new_card();
    tap(PAD_A);
    assert_false(model_get_ending(handheld).has_ended);
    hold(button, 4);
    assert_back_at_the_system_menu();
    assert_contains(text_on_card(inserted, "log.txt"), logged);
}

TEST(a_failed_assertion_leaves_and_logs_its_line) { assert_crash_is_survived(PAD_B, "crasher.c:"); }
TEST(a_null_pointer_leaves) { assert_crash_is_survived(PAD_X, "a bad address"); }
TEST(endless_recursion_leaves) { assert_crash_is_survived(PAD_Y, "stack overflowed"); }
TEST(a_division_by_zero_leaves) { assert_crash_is_survived(PAD_L, "division by zero"); }
TEST(an_abort_leaves) { assert_crash_is_survived(PAD_R, "aborted"); }
TEST(a_trap_leaves) { assert_crash_is_survived(PAD_LEFT, "illegal instruction"); }
TEST(a_plugin_that_calls_exit_leaves) { assert_crash_is_survived(PAD_RIGHT, "status 7"); }

/* The crasher prints its last tick, which is also the score of the tick before. */
TEST(a_crash_loses_nothing_that_an_earlier_tick_stored)
{
    static const uint32_t buttons[] = {PAD_B, PAD_X, PAD_Y, PAD_RIGHT};
    for (int i = 0; i < PP_COUNT(buttons); i++) {
        assert_crash_is_survived(buttons[i], "[");
        const char *tick = strchr(text_on_card(inserted, "log.txt"), '[') + 1;
        assert_contains(text_on_card(inserted, "saves/crasher/stored.cfg"),
                        pp_format("best \"%.*s\"", (int)strcspn(tick, "]"), tick));
    }
}

TEST(the_kernel_repairs_misaligned_accesses_until_the_program_leaves)
{
    start_meter();
    assert_int_equal(model_alignment_mode(handheld), 2);
    tap(PAD_L | PAD_R | PAD_START);
    assert_back_at_the_system_menu();
    assert_int_equal(model_alignment_mode(handheld), 0);
    assert_crash_is_survived(PAD_X, "a bad address");
    assert_int_equal(model_alignment_mode(handheld), 0);
}
