/* No second window, rewind or loaded state takes what is on the disk backwards. */
#include "formats/settings.h"
#include "run/timeline.h"
#include "support/check.h"
#include "support/display.h"
#include "support/watching.h"

#include <protoplay.h>

#include <stdio.h>

static const char climber[] = FIXTURE("climber");

typedef struct {
    session *session;
    timeline past;
} window;

static void on_event_sent(void *user, uint32_t tick, const pp_event *event)
{
    replay_add(((window *)user)->past.recorded, tick, event);
}

static void open_window(window *w, const char *plugin, const char *argument)
{
    static store stored;
    plugin_source source;
    buffer arguments = {0};
    if (argument)
        buffer_add_string(&arguments, argument);
    assert_true(platform_find_plugin(plugin, &source, NULL));
    w->session = session_open(&source, SESSION_WORKER);
    assert_true(session_wait(w->session));
    w->session->hooks = (session_hooks){.event_sent = on_event_sent, .user = w};
    assert_true(store_load(&stored, w->session->info.id));
    const session_setup setup = {.stored = &stored, .saves = true, .arguments = &arguments};
    w->past = (timeline){.recorded = replay_create(&setup)};
    session_start(w->session, &setup);
    assert_true(timeline_mark(&w->past, w->session));
    buffer_free(&arguments);
}

static void close_window(window *w)
{
    assert_true(session_close(w->session, NULL));
    timeline_free(&w->past);
}

/* As if a second had gone by before each tick. */
static void idle(window *w, int ticks)
{
    while (ticks-- > 0) {
        w->session->last_look = 0;
        session_follow_stored(w->session);
        session_tick(w->session);
        assert_true(session_wait(w->session) && timeline_extend(&w->past, w->session));
    }
    session_save(w->session);
}

static void tap(window *w, pp_button button, int times)
{
    while (times-- > 0) {
        session_send(w->session, &(pp_event){.type = PP_EVENT_PRESS, .code = (int32_t)button});
        session_send(w->session, &(pp_event){.type = PP_EVENT_RELEASE, .code = (int32_t)button});
        idle(w, 1);
    }
}

static const char *stored_by(const char *id, const char *key)
{
    static store table;
    assert_true(store_load(&table, id));
    return store_get(&table, key) ? store_get(&table, key) : "";
}

static void assert_numbers_say(int level)
{
    assert_string_equal(stored_by("climber", "unlocked"), pp_format("%d", level));
    assert_string_equal(stored_by("climber", "blind"), pp_format("%d", level));
}

static void assert_all_say(int level)
{
    assert_numbers_say(level);
    assert_string_equal(stored_by("climber", "to-go"), pp_format("%d", 100 - level));
    assert_string_equal(stored_by("climber", "place"), pp_format("on level %d", level));
    assert_string_equal(read_file(scratch("share/protoplay/saves/climber/save.dat"), NULL),
                        pp_format("%d", level));
}

SCRATCH_TEST(input_that_plays_again_leaves_the_disk_alone_until_it_has_caught_up)
{
    window w;
    open_window(&w, climber, NULL);
    tap(&w, PP_A, 5);
    assert_true(timeline_seek(&w.past, w.session, 0));
    for (uint32_t tick = 1; tick <= 5; tick++) {
        assert_true(timeline_play(&w.past, w.session, tick));
        session_save(w.session);
        assert_all_say(5);
    }
    tap(&w, PP_A, 1);
    assert_all_say(6);
    close_window(&w);
}

SCRATCH_TEST(another_way_from_the_past_replaces_a_number_only_by_passing_it)
{
    window w;
    open_window(&w, climber, NULL);
    tap(&w, PP_A, 5);
    assert_true(timeline_seek(&w.past, w.session, 1));
    timeline_cut(&w.past, 1);
    idle(&w, 20);
    tap(&w, PP_B, 1);
    assert_all_say(5);
    tap(&w, PP_B, 1);
    assert_numbers_say(7);
    assert_string_equal(stored_by("climber", "to-go"), "93");
    close_window(&w);
}

SCRATCH_TEST(a_second_window_that_is_behind_replaces_nothing_and_hears_of_the_first)
{
    window ahead, behind;
    open_window(&behind, climber, NULL);
    tap(&behind, PP_A, 1);
    open_window(&ahead, climber, NULL);
    tap(&ahead, PP_A, 4);
    tap(&behind, PP_A, 1);
    assert_int_equal(watched_in(behind.session, "level"), 2);
    assert_int_equal(watched_in(behind.session, "unlocked"), 5);
    assert_all_say(5);

    /* The news was input, so it comes again at its tick and no sooner. */
    assert_true(timeline_seek(&behind.past, behind.session, 1));
    assert_int_equal(watched_in(behind.session, "unlocked"), 1);
    assert_true(timeline_seek(&behind.past, behind.session, 2));
    assert_int_equal(watched_in(behind.session, "unlocked"), 5);
    close_window(&ahead);
    close_window(&behind);
    assert_all_say(5);
}

/* Picks up the ball in a column of a board with one row, and hops it. */
static void hop(window *w, int column, pp_button direction)
{
    tap(w, PP_LEFT, 5);
    tap(w, PP_RIGHT, column);
    tap(w, PP_A, 1);
    tap(w, direction, 1);
    tap(w, PP_A, 1);
    idle(w, 60);
}

SCRATCH_TEST(a_win_in_one_golli_window_outlasts_a_loss_in_another_whichever_comes_first)
{
    const char *golli = TEST_OUT "plugins/golli.so", *board = scratch("row.board");
    write_text(board, "row .oo.o\n");
    for (int wins_first = 0; wins_first < 2; wins_first++) {
        window winner, loser;
        remove(scratch("share/protoplay/saves/golli/stored.cfg"));
        open_window(&winner, golli, board);
        open_window(&loser, golli, board);
        if (!wins_first)
            hop(&loser, 2, PP_LEFT);
        hop(&winner, 1, PP_RIGHT);
        hop(&winner, 4, PP_LEFT);
        if (wins_first)
            hop(&loser, 2, PP_LEFT);
        assert_int_equal(watched_in(winner.session, "balls"), 1);
        assert_int_equal(watched_in(loser.session, "balls"), 2);
        assert_int_equal(watched_in(loser.session, "over"), 1);
        close_window(&winner);
        close_window(&loser);
        assert_int_equal(stored_by("golli", pp_format("best.%s", stored_by("golli", "last")))[0],
                         '1');
    }
}

SCRATCH_TEST(a_loaded_state_from_an_earlier_run_does_not_take_progress_back)
{
    process p = OPEN_WINDOW("run", climber);
    WAIT_UNTIL(display_shows("Level 0."));
    PRESS("space");
    WAIT_UNTIL(display_shows("Level 1."));
    PRESS("shift+F9");
    for (int level = 2; level <= 5; level++) {
        PRESS("space");
        WAIT_UNTIL(display_shows(pp_format("Level %d.", level)));
    }
    display_close_window();
    assert_status(finish(p), 0);

    p = OPEN_WINDOW("run", climber);
    WAIT_UNTIL(display_shows("Level 5."));
    PRESS("F9");
    WAIT_UNTIL(display_shows("Level 1."));
    PRESS("space");
    WAIT_UNTIL(display_shows("Level 2."));
    display_close_window();
    assert_status(finish(p), 0);
    assert_all_say(5);
}

SCRATCH_TEST(a_recording_holds_what_another_window_stored_meanwhile)
{
    const process p = OPEN_WINDOW("run", climber, "--record", scratch("r.replay"), "--report");
    WAIT_UNTIL(display_shows("Unlocked 0."));
    write_text(scratch("share/protoplay/saves/climber/stored.cfg"), "stored unlocked 8\n");
    WAIT_UNTIL(display_shows("Unlocked 8."));
    display_close_window();
    const outcome live = finish(p);
    assert_int_equal(reported_number(live.out, "unlocked"), 8);
    assert_string_equal(
        RUN(PROGRAM, "run", climber, "--headless", "--report", "--replay", scratch("r.replay")).out,
        live.out);
}

SCRATCH_TEST(two_windows_keep_each_others_settings)
{
    settings first, second;
    settings_load(&first);
    settings_load(&second);
    first.keys.keys[0][PP_A][0] = PP_KEY_J;
    first.sound_volume = 10;
    settings_save(&first);
    second.music_volume = 20;
    settings_save(&second);
    settings_load(&first);
    assert_int_equal(first.keys.keys[0][PP_A][0], PP_KEY_J);
    assert_int_equal(first.sound_volume, 10);
    assert_int_equal(first.music_volume, 20);
}
