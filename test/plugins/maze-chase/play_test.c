/* The whole plugin, through the launcher. WRITE_DEMO=1 has the bot write its replays afresh. */
#include "bot.h"
#include "table.h"

#include "plugins/maze-chase/state.h"
#include "run/replay.h"
#include "support/check.h"
#include "support/playing.h"

#include <protoplay/document.h>
#include <stdio.h>

#define DEMO_PATH "data/maze-chase/demo.replay"
#define BUSIEST_PATH "test/plugins/maze-chase/busiest.replay"
#define ODD_MAP "test/plugins/maze-chase/odd.paths"
#define MADE_MAP "build/maze-chase-test.paths"

enum { DEMO_SEED = 3, DEMO_SECONDS = 36 };

static const State *state(void) { return harness_state(); }

static void start_on(const char *path) { recorder_start(1, (const char *const[]){path, NULL}); }

static const char *map_of(const char *text)
{
    FILE *file = fopen(MADE_MAP, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return MADE_MAP;
}

/* The bot plans on the table's copy of the graph, as the plugin's lasts only for a callback. */
static void let_the_bot_move(void)
{
    const State *now = state();
    const int number = now->game.level;
    if (now->game.phase != PHASE_PLAYING) {
        recorder_hold(0, 1);
        return;
    }
    table_survey(text_of_file(
        now->own_map[0] ? now->own_map : pp_format("data/maze-chase/%s", state_look(now)->file)));
    level = *settings_level(&now->settings, number);
    const Move move = bot_move(&now->game, &stage, now->game.mouse.held);
    table_clear(NULL);
    recorder_hold(move.buttons, move.ticks);
}

static void leave_the_title(void)
{
    recorder_start(DEMO_SEED, NULL);
    recorder_hold(0, 20);
    recorder_hold(1 << PP_A, 4);
}

static void play_until(int number, int food_left)
{
    while (state()->game.level < number || state()->game.food_left > food_left) {
        assert_int_not_equal(state()->game.phase, PHASE_OVER);
        assert_true(harness_session()->tick < PP_SECONDS(600));
        let_the_bot_move();
    }
}

DEMO_WRITER(write_the_demo)
{
    leave_the_title();
    while (harness_session()->tick < PP_SECONDS(DEMO_SECONDS))
        let_the_bot_move();
    recorder_save(DEMO_PATH);

    /* For the GP2X's budget: the end of the first maze, the change to the next, and play there with
     * all the food out and all the ghosts waking. */
    leave_the_title();
    play_until(1, 1);
    recorder_measure_from_here();
    play_until(2, MAX_NODES);
    const uint32_t end = harness_session()->tick + PP_SECONDS(10);
    while (harness_session()->tick < end)
        let_the_bot_move();
    recorder_save(BUSIEST_PATH);
}

TEST(the_demo_scores_and_catches_ghosts_unhurt)
{
    begin_listening();
    harness_play("demo.replay");
    harness_render();
    assert_string_equal(end_listening(), "");
    assert_between(harness_session()->tick, PP_SECONDS(30), PP_SECONDS(40));
    assert_true(harness_watched("score") > 100 * CHEESE_POINTS + GHOST_POINTS);
    assert_int_equal(harness_watched("lives"), LIVES);
}

TEST(the_busiest_replay_goes_on_into_the_second_maze)
{
    pp_error error;
    replay *script = replay_load(BUSIEST_PATH, &error);
    assert_non_null(script);
    harness_start(script->seed, NULL);
    while (harness_session()->tick < script->ticks) {
        replay_feed(script, harness_session(), harness_session()->tick);
        harness_tick(1);
    }
    replay_free(script);
    assert_int_equal(harness_watched("level"), 2);
}

TEST(the_bot_clears_all_three_mazes_in_one_game_and_nothing_is_logged)
{
    begin_listening();
    leave_the_title();
    for (int number = 2; number <= 4; number++) {
        play_until(number, MAX_NODES);
        harness_render();
    }
    assert_string_equal(end_listening(), "");
    assert_int_equal(harness_watched("level"), 4);
}

TEST(its_values_are_watched_before_the_first_tick)
{
    harness_start(1, NULL);
    assert_int_equal(harness_watched("score"), 0);
    assert_int_equal(harness_watched("over"), 0);
    assert_int_equal(harness_watched("lives"), 3);
    assert_int_equal(harness_watched("level"), 1);
}

static void stand_until_over(void)
{
    for (int i = 0; i < 300 && !harness_watched("over"); i++)
        recorder_hold(0, PP_SECONDS(1));
    assert_int_equal(harness_watched("over"), 1);
    recorder_hold(0, PP_END_CARD_GUARD_TICKS);
}

TEST(the_next_game_starts_afresh_and_keeps_the_best_score)
{
    leave_the_title();
    play_until(1, 80);
    stand_until_over();
    const int32_t score = harness_watched("score");
    recorder_hold(1 << PP_A, 1);
    assert_int_equal(harness_watched("score"), 0);
    assert_int_equal(harness_watched("lives"), LIVES);
    assert_int_equal(state()->game.food_left, state()->mazes[0].food_count);
    assert_int_equal(state()->best_before, score);
    assert_int_equal(pp_best_score(), score);
}

TEST(a_map_from_the_command_line_starts_at_once_and_sets_no_best_score)
{
    start_on(ODD_MAP);
    recorder_hold(0, READY_TICKS);
    assert_int_equal(state()->game.phase, PHASE_PLAYING);
    recorder_hold(RIGHT, PP_SECONDS(2));
    stand_until_over();
    assert_true(harness_watched("score") > 0);
    assert_int_equal(pp_best_score(), 0);
}

static void assert_refused(const char *path, const char *reason)
{
    begin_listening();
    start_on(path);
    assert_contains(end_listening(), reason);
    assert_true(harness_session()->quit);
    assert_contains(harness_session()->last_error.message, reason);
}

TEST(a_bad_map_is_logged_and_ends_the_run)
{
    assert_refused("nowhere.paths", "nowhere.paths: cannot read it: No such file");
    assert_refused(map_of("node 1 0 0\nedge 1 2\n"), MADE_MAP ":2:");
    assert_refused(map_of("node 1 0 0\n"), "there is no player");
}

/* A loop of corridor around 40 x 30 nodes. */
static void start_on_a_large_loop(void)
{
    pp_writer map = {0};
    for (int i = 0; i < 140; i++) {
        const int x = pp_clamp(pp_min(i, 110 - i), 0, 40),
                  y = pp_clamp(pp_min(i - 40, 140 - i), 0, 30);
        pp_write_text(&map, "node %d %d %d\n", i + 1, 24 * x, 24 * y + i % 2 * 3);
    }
    for (int i = 0; i < 140; i++)
        pp_write_text(&map, "edge %d %d\n", i + 1, (i + 1) % 140 + 1);
    pp_write_bytes(&map, "character player 1\n", sizeof "character player 1\n");
    const char *path = map_of(map.bytes);
    pp_free(map.bytes);
    start_on(path);
}

TEST(a_large_map_scrolls_and_its_picture_equals_one_painted_afresh)
{
    static Scenery fresh;
    start_on_a_large_loop();
    const pp_vec first = state()->scenery.camera;
    play_until(1, 70);
    const State *now = state();
    const pp_vec camera = now->scenery.camera;
    assert_true(camera.x > first.x + VIEW_WIDTH / 2 && camera.y > first.y + VIEW_HEIGHT / 2);
    assert_true(pp_point_in_rect(
        (pp_vec){pp_round(now->game.mouse.actor.at.x), pp_round(now->game.mouse.actor.at.y)},
        (pp_rect){camera.x, camera.y, VIEW_WIDTH, VIEW_HEIGHT}));
    table_survey(text_of_file(MADE_MAP));
    scenery_start(&fresh, &now->game, &stage, state_look(now));
    for (int y = camera.y; y < camera.y + VIEW_HEIGHT; y++)
        for (int x = camera.x; x < camera.x + VIEW_WIDTH; x++)
            assert_int_equal(now->scenery.pixels[y % RING_HEIGHT][x % RING_WIDTH],
                             fresh.pixels[y % RING_HEIGHT][x % RING_WIDTH]);
    table_clear(NULL);
}

TEST(every_sound_is_well_formed) { assert_sounds_well_formed(); }

static int stop(void **unused)
{
    table_clear(unused);
    harness_stop();
    remove(MADE_MAP);
    return 0;
}

AROUND_ALL_TESTS(NULL, stop)
