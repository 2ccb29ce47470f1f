/* The GP2X program's picture, time, input and sound, as the plugins of games/ get them. */
#include "games/meter/meter.h"
#include "handheld.h"

#include <protoplay/abi.h>

#include <stdio.h>
#include <stdlib.h>

#define METER TEST_GAMES, ARGUMENTS("run", "meter")
#define BIT(button) (1 << (button))

enum { BLUE = 0x001F };

static int reading(int which) { return screen()->pixels[0][which]; }

static int flips(void)
{
    int count;
    model_frames(handheld, &count);
    return count;
}

/* ---- Picture and time ---- */

/* The fixture's row y has a blue of y. Dropping the low bits would be out by up to 7. */
TEST(full_colour_is_dithered_to_the_right_shade)
{
    switch_on((model_setup){TEST_GAMES, ARGUMENTS("run", "sky")});
    const model_picture *picture = screen();
    for (int y = 0; y < 200; y += 4) {
        int levels = 0;
        for (int i = 0; i < 16; i++)
            levels += picture->pixels[y + i / 4][40 + i % 4] & 31;
        const int tenths = levels * 2550 / (31 * 16), expected = 10 * y + 15;
        assert_between(tenths, expected - 20, expected + 20);
    }
    for (int x = 0; x < MODEL_WIDTH; x++)
        assert_int_equal(picture->pixels[220][x], 0);
}

TEST(a_games_pixels_reach_the_screen_in_their_places)
{
    switch_on((model_setup){METER});
    const model_picture *picture = screen();
    assert_int_equal(picture->pixels[0][METER_MARK], METER_MARK_VALUE);
    for (int y = 1; y < MODEL_HEIGHT; y++)
        for (int x = 0; x < MODEL_WIDTH; x++)
            assert_int_equal(picture->pixels[y][x], y % 16 == 15 ? meter_pattern(x, y) : 0);
}

/* Plays for a second, which must be 60 ticks, and returns the number of frames. */
static int frames_in_a_second(model_setup setup)
{
    switch_on(setup);
    hold(0, 12);
    int ticks = reading(METER_TICKS), before = flips();
    hold(0, 60);
    assert_between(reading(METER_TICKS) - ticks, 58, 62);
    return flips() - before;
}

/* A flip may take effect at once or at the next pulse, so it must be safe either way. */
static void assert_nothing_tore(int refresh_hz)
{
    int count;
    const model_frame *frames = model_frames(handheld, &count);
    for (int i = 2; i < count; i++) {
        assert_between((frames[i].time + 1) * refresh_hz % 1000000 / refresh_hz, 0, 300);
        assert_int_equal(frames[i].torn_bytes, 0);
        assert_int_equal(frames[i].screen_reads, 0);
    }
}

TEST(either_vsync_polarity_gives_60_frames_that_do_not_tear)
{
    for (model_vsync level = VSYNC_HIGH; level <= VSYNC_LOW; level++) {
        assert_between(frames_in_a_second((model_setup){METER, .vsync = level}), 59, 61);
        assert_nothing_tore(60);
    }
}

TEST(a_stuck_vsync_pin_does_not_slow_the_game)
{
    assert_between(frames_in_a_second((model_setup){METER, .vsync = VSYNC_STUCK}), 59, 61);
}

TEST(the_games_speed_follows_the_clock_and_not_the_display)
{
    assert_between(frames_in_a_second((model_setup){METER, .refresh_hz = 50}), 45, 51);
    assert_nothing_tore(50);
    assert_between(frames_in_a_second((model_setup){METER, .refresh_hz = 75}), 59, 61);
    assert_nothing_tore(75);
}

TEST(a_slow_cpu_skips_frames_and_keeps_the_games_speed)
{
    assert_between(frames_in_a_second((model_setup){METER, .million_ips = 3}), 15, 40);
}

/* ---- Input ---- */

static int buttons_seen(uint32_t held)
{
    hold(held, 4);
    return reading(METER_BUTTONS);
}

TEST(every_button_and_diagonal_arrives_on_both_models)
{
    static const uint32_t pairs[][2] = {
        {PAD_UP | PAD_A, BIT(PP_UP) | BIT(PP_A)},
        {PAD_UP | PAD_RIGHT | PAD_B, BIT(PP_UP) | BIT(PP_RIGHT) | BIT(PP_B)},
        {PAD_RIGHT | PAD_X, BIT(PP_RIGHT) | BIT(PP_X)},
        {PAD_DOWN | PAD_RIGHT | PAD_Y, BIT(PP_DOWN) | BIT(PP_RIGHT) | BIT(PP_Y)},
        {PAD_DOWN | PAD_L, BIT(PP_DOWN) | BIT(PP_L)},
        {PAD_DOWN | PAD_LEFT | PAD_R, BIT(PP_DOWN) | BIT(PP_LEFT) | BIT(PP_R)},
        {PAD_LEFT | PAD_SELECT, BIT(PP_LEFT) | BIT(PP_SELECT)},
        {PAD_UP | PAD_LEFT, BIT(PP_UP) | BIT(PP_LEFT)},
        {0, 0},
    };
    for (int is_f200 = 0; is_f200 <= 1; is_f200++) {
        switch_on((model_setup){METER, .is_f200 = is_f200});
        for (int i = 0; i < PP_COUNT(pairs); i++)
            assert_int_equal(buttons_seen(pairs[i][0]), pairs[i][1]);
    }
}

TEST(an_f100s_stick_that_brushes_a_diagonal_contact_goes_straight)
{
    switch_on((model_setup){METER});
    assert_int_equal(buttons_seen(PAD_UP | PAD_UP_LEFT), BIT(PP_UP));
    assert_int_equal(buttons_seen(PAD_RIGHT | PAD_DOWN_RIGHT), BIT(PP_RIGHT));
    assert_int_equal(buttons_seen(PAD_CLICK), BIT(PP_A));
}

TEST(a_touch_is_the_pointer_and_its_button)
{
    static const int places[][2] = {{0, 0}, {319, 239}, {200, 37}};
    switch_on((model_setup){METER, .is_f200 = true});
    for (int i = 0; i < PP_COUNT(places); i++) {
        model_touch(handheld, places[i][0], places[i][1]);
        assert_int_equal(buttons_seen(0), BIT(PP_MOUSE1));
        assert_int_equal(reading(METER_X), places[i][0]);
        assert_int_equal(reading(METER_Y), places[i][1]);
    }
    model_lift(handheld);
    assert_int_equal(buttons_seen(0), 0);
}

TEST(false_pressure_from_the_start_is_no_touch)
{
    switch_on((model_setup){METER, .is_f200 = true, .false_touch = true});
    assert_int_equal(buttons_seen(0), 0);
    model_touch(handheld, 50, 60);
    model_lift(handheld);
    hold(0, 2);
    model_touch(handheld, 50, 60);
    assert_int_equal(buttons_seen(0), BIT(PP_MOUSE1));
}

TEST(a_bad_sample_is_not_a_release)
{
    switch_on((model_setup){METER, .is_f200 = true});
    model_spoil_touch(handheld, true);
    model_touch(handheld, 50, 60);
    assert_int_equal(buttons_seen(0), 0); /* it is not known where */
    model_spoil_touch(handheld, false);
    assert_int_equal(buttons_seen(0), BIT(PP_MOUSE1));
    model_spoil_touch(handheld, true);
    assert_int_equal(buttons_seen(0), BIT(PP_MOUSE1));
    assert_int_equal(reading(METER_X), 50);
    assert_int_equal(reading(METER_Y), 60);
    model_lift(handheld);
    assert_int_equal(buttons_seen(0), 0);
}

/* The first pixel that is not the tool's, as y * width + x, or -1. */
static int cursor_tip(void)
{
    const model_picture *picture = screen();
    for (int i = 0; i < MODEL_WIDTH * MODEL_HEIGHT; i++)
        if (picture->pixels[i / MODEL_WIDTH][i % MODEL_WIDTH] != BLUE)
            return i;
    return -1;
}

TEST(on_an_f100_a_tool_gets_a_cursor_that_the_stick_moves)
{
    switch_on((model_setup){TEST_GAMES, ARGUMENTS("run", "pointer")});
    assert_int_equal(cursor_tip(), 120 * MODEL_WIDTH + 160);
    hold(PAD_UP | PAD_RIGHT, 20);
    hold(0, 4);
    int x = cursor_tip() % MODEL_WIDTH, y = cursor_tip() / MODEL_WIDTH;
    assert_between(x, 170, 230);
    assert_int_equal(120 - y, x - 160);

    char click[32];
    snprintf(click, sizeof click, "click %d %d\n", x, y);
    tap(PAD_A);
    assert_contains(model_output(handheld), click);
}

TEST(on_an_f200_a_tool_is_touched_and_has_no_cursor)
{
    switch_on((model_setup){TEST_GAMES, ARGUMENTS("run", "pointer"), .is_f200 = true});
    model_touch(handheld, 30, 200);
    hold(0, 6);
    assert_contains(model_output(handheld), "click 30 200\n");
    assert_int_equal(cursor_tip(), -1);
}

/* ---- Sound ---- */

enum { LEFT, RIGHT };

static model_sound listen(int frames)
{
    hold(0, 10);
    model_clear_sound(handheld);
    hold(0, frames);
    return model_get_sound(handheld);
}

static int peak(model_sound sound, int side)
{
    int highest = 0;
    for (int i = 0; i < sound.sample_count; i++)
        if (abs(sound.samples[2 * i + side]) > highest)
            highest = abs(sound.samples[2 * i + side]);
    return highest;
}

static int hertz(model_sound sound)
{
    int first = 0, last = 0, rises = 0;
    for (int i = 1; i < sound.sample_count; i++) {
        if (sound.samples[2 * i - 2] < 0 && sound.samples[2 * i] >= 0) {
            first = rises++ ? first : i;
            last = i;
        }
    }
    assert_true(rises > 1);
    return ((rises - 1) * sound.rate + (last - first) / 2) / (last - first);
}

static void assert_tone_plays_well(model_setup setup)
{
    switch_on(setup);
    model_sound sound = listen(40);
    assert_int_equal(sound.channels, 2);
    assert_int_equal(hertz(sound), 440);
    assert_true(peak(sound, LEFT) > 1000);
    assert_int_equal(peak(sound, RIGHT), 0);
    assert_between(sound.sample_count * 60 / sound.rate, 38, 41);
    assert_between(sound.longest_queue, 20000, 59999);
    assert_int_equal(sound.blocked_writes, 0);
    assert_int_equal(sound.underruns, 0);
}

TEST(sound_is_stereo_in_tune_under_60_ms_late_and_never_blocks)
{
    assert_tone_plays_well((model_setup){METER});
}

TEST(sound_is_right_after_a_program_that_left_the_driver_in_mono)
{
    assert_tone_plays_well((model_setup){METER, .left_mono = true});
}

TEST(an_f200_that_was_left_muted_is_as_loud_as_an_f100)
{
    switch_on((model_setup){METER});
    const int usual = model_get_sound(handheld).mixer_volume;
    assert_true(usual > 50);
    switch_on((model_setup){METER, .is_f200 = true, .left_muted = true});
    assert_int_equal(model_get_sound(handheld).mixer_volume, usual);
}

TEST(sound_is_in_tune_on_a_codec_with_a_rate_of_its_own)
{
    assert_tone_plays_well((model_setup){METER, .codec_rate = 48000});
}

TEST(sound_has_no_gaps_while_frames_are_skipped)
{
    assert_tone_plays_well((model_setup){METER, .million_ips = 3});
}

TEST(a_busy_sound_device_leaves_the_game_playable_and_is_reported)
{
    assert_between(frames_in_a_second((model_setup){METER, .sound_busy = true}), 59, 61);
    assert_contains(model_output(handheld), "/dev/dsp");
}

TEST(the_volume_keys_turn_the_sound_down_and_up)
{
    switch_on((model_setup){METER});
    int usual = peak(listen(4), LEFT);
    tap(PAD_VOLUME_DOWN);
    assert_between(peak(listen(4), LEFT), usual / 2, usual * 95 / 100);
    tap(PAD_VOLUME_UP);
    assert_int_equal(peak(listen(4), LEFT) / 50, usual / 50);
}
