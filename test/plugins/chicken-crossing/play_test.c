/* The whole plugin, through the launcher. WRITE_DEMO=1 has the bot write its replays afresh. */
#include "bot.h"

#include "plugins/chicken-crossing/state.h"
#include "replay.h"
#include "sound/clip.h"
#include "support/check.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define DEMO_PATH "data/chicken-crossing/demo.replay"
#define BUSIEST_PATH "test/plugins/chicken-crossing/busiest.replay"

/* Night adds headlights to every vehicle. */
enum { FIRST_NIGHT = 7 };

enum { DEMO_SEED = 7, DEMO_SECONDS = 34, DEMO_HOLD_TICKS = 5 };

static const State *state(void) { return harness_state(); }

/* ---- The demo ---- */

static void record_tap(FILE *file, int button, int ticks)
{
    static const char *const names[] = {"up", "down", "left", "right", "a"};
    const unsigned now = harness_session()->tick;
    fprintf(file, "%u press %s\n%u release %s\n", now, names[button], now + DEMO_HOLD_TICKS,
            names[button]);
    harness_press((pp_button)button);
    harness_tick(DEMO_HOLD_TICKS);
    harness_release((pp_button)button);
    harness_tick(ticks - DEMO_HOLD_TICKS);
}

static void record_crossing(FILE *file, bool greedy)
{
    const State now = *state();
    Route route;
    assert_true(bot_plan(&route, &now.game, &now.settings, greedy));
    for (int i = 0; i < route.count; i++) {
        if (route.steps[i] == BOT_WAIT)
            harness_tick(BOT_STEP_TICKS);
        else
            record_tap(file, route.steps[i], BOT_STEP_TICKS);
    }
    while (state()->game.phase != PHASE_CROSSING)
        harness_tick(1);
}

static void record_start(FILE *file)
{
    fprintf(file, "# Played by the tests' bot; docs/games.md says how to write it again.\n");
    fprintf(file, "plugin chicken-crossing\nseed %d\n", DEMO_SEED);
    harness_start(DEMO_SEED, NULL);
    harness_tick(20);
    record_tap(file, PP_A, BOT_STEP_TICKS);
}

static void record_demo(FILE *file)
{
    while (harness_session()->tick < PP_SECONDS(DEMO_SECONDS))
        record_crossing(file, true);
}

/* For the GP2X's budget: a crossing by night with all the corn, then every life lost, and the end
 * card. */
static void record_busiest(FILE *file)
{
    while (state()->game.level < FIRST_NIGHT)
        record_crossing(file, false);
    fprintf(file, "# measure from %u\n", (unsigned)harness_session()->tick);
    record_crossing(file, true);
    while (state()->game.phase != PHASE_OVER)
        record_tap(file, state()->game.chicken.row > LANES / 2 ? PP_UP : PP_DOWN, BOT_STEP_TICKS);
    harness_tick(PP_SECONDS(1));
}

static void write_replay(const char *path, void (*record)(FILE *))
{
    char temporary[128];
    snprintf(temporary, sizeof temporary, "%s.new", path);
    FILE *file = fopen(temporary, "w");
    assert_non_null(file);
    record_start(file);
    record(file);
    fprintf(file, "%u end\n", (unsigned)harness_session()->tick);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(rename(temporary, path), 0);
}

TEST(write_the_demo)
{
    write_replay(DEMO_PATH, record_demo);
    write_replay(BUSIEST_PATH, record_busiest);
}

TEST(the_busiest_replay_crosses_by_night_and_loses_every_life)
{
    pp_error error;
    replay *script = replay_load(BUSIEST_PATH, &error);
    assert_non_null(script);
    harness_start(script->seed, NULL);
    while (harness_session()->tick < script->ticks) {
        replay_feed(script, harness_session());
        harness_tick(1);
    }
    replay_free(script);
    assert_int_equal(harness_watched("level"), FIRST_NIGHT + 1);
    assert_int_equal(harness_watched("over"), 1);
}

TEST(the_demo_scores_and_crosses_several_times_unhurt)
{
    harness_play("demo.replay");
    assert_between(harness_session()->tick, PP_SECONDS(30), PP_SECONDS(45));
    assert_true(harness_watched("level") > 4);
    assert_true(harness_watched("score") > 100 + 200 + 300 + 400);
    assert_int_equal(harness_watched("lives"), 3);
}

/* ---- The log ---- */

static FILE *log_file;
static int real_stderr;

static void begin_listening(void)
{
    log_file = tmpfile();
    assert_non_null(log_file);
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(log_file), STDERR_FILENO);
}

static const char *end_listening(void)
{
    static char text[1024];
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(log_file);
    text[fread(text, 1, sizeof text - 1, log_file)] = '\0';
    fclose(log_file);
    return text;
}

/* ---- Playing ---- */

static void hold_up_until_over(void)
{
    harness_press(PP_UP);
    for (int i = 0; i < 400 && !harness_watched("over"); i++) {
        harness_tick(6);
        harness_render();
    }
    harness_release(PP_UP);
}

TEST(its_values_are_watched_before_the_first_tick)
{
    harness_start(1, NULL);
    assert_int_equal(harness_watched("score"), 0);
    assert_int_equal(harness_watched("over"), 0);
    assert_int_equal(harness_watched("lives"), 3);
    assert_int_equal(harness_watched("level"), 1);
}

TEST(a_whole_game_logs_nothing_and_the_next_keeps_its_best_score)
{
    begin_listening();
    harness_play("demo.replay");
    hold_up_until_over();
    assert_string_equal(end_listening(), "");
    assert_int_equal(harness_watched("over"), 1);
    assert_int_equal(harness_watched("lives"), 0);
    const int32_t score = harness_watched("score");
    assert_true(score > state()->best_before);

    harness_tick(PP_END_CARD_GUARD_TICKS);
    harness_press(PP_A);
    harness_tick(1);
    assert_int_equal(harness_watched("over"), 0);
    assert_int_equal(harness_watched("score"), 0);
    assert_int_equal(state()->best, score);
    assert_int_equal(state()->best_before, score);
}

TEST(a_bad_data_file_is_logged_and_shown_in_place_of_the_game)
{
    begin_listening();
    harness_start(1, "test/plugins/chicken-crossing/bad-road");
    harness_press(PP_A);
    harness_tick(60);
    const pp_canvas *canvas = harness_render();
    assert_contains(end_listening(), "traffic.cfg:3:");
    int letters = 0;
    for (int x = 0; x < canvas->width; x++)
        letters += pp_get_pixel(canvas, x, 117) != pp_get_pixel(canvas, 0, 0);
    assert_between(letters, 30, 200);
    assert_contains(state()->problem.message, "sideways");
}

static void fail_on_warning(void *user, const char *text)
{
    (void)user;
    fail_msg("%s", text);
}

TEST(every_sound_is_well_formed)
{
    int count = 0;
    for (const pp_embedded_file *file = pp_plugin_assets; file->name; file++) {
        if (!strstr(file->name, ".sound"))
            continue;
        pp_error error;
        clip *sound = clip_from_text(file->name, file->data, file->length, fail_on_warning, &error);
        if (!sound)
            fail_msg("%s", error.message);
        clip_free(sound);
        count++;
    }
    assert_true(count > 0);
}

static int stop(void **unused)
{
    (void)unused;
    harness_stop();
    return 0;
}

int main(void)
{
    const struct CMUnitTest writing[] = {cmocka_unit_test(write_the_demo)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_busiest_replay_crosses_by_night_and_loses_every_life),
        cmocka_unit_test(the_demo_scores_and_crosses_several_times_unhurt),
        cmocka_unit_test(its_values_are_watched_before_the_first_tick),
        cmocka_unit_test(a_whole_game_logs_nothing_and_the_next_keeps_its_best_score),
        cmocka_unit_test(a_bad_data_file_is_logged_and_shown_in_place_of_the_game),
        cmocka_unit_test(every_sound_is_well_formed),
    };
    if (getenv("WRITE_DEMO"))
        return cmocka_run_group_tests(writing, NULL, stop);
    return cmocka_run_group_tests(tests, NULL, stop);
}
