/* The autosave, with sessions of the notes tool that stand for its windows; and what else is saved
 * unasked. */
#include "support/check.h"
#include "support/process.h"

#include "session.h"
#include "settings.h"
#include "support/watching.h"

#include <protoplay.h>

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 6, UNTIL_AUTOSAVED = 200, NEW_SIZE = 100 };
enum { SAVE, DISCARD, RECOVER = 0 };

static void wait_ticks(session *window, int count)
{
    while (count-- > 0)
        session_tick(window);
    assert_true(session_wait(window));
}

static void send(session *window, pp_event event)
{
    session_send(window, &event);
    wait_ticks(window, PATIENCE);
}

static session *open_window(const char *file)
{
    plugin_source source;
    assert_true(platform_find_plugin(FIXTURE("notes"), &source, NULL));
    session *window = session_open(&source, SESSION_IN_PROCESS);
    assert_true(session_wait(window));
    buffer arguments = {0};
    if (file)
        buffer_add_string(&arguments, file);
    session_start(window, &(session_setup){.width = 320,
                                           .height = 240,
                                           .ui_scale = 1,
                                           .arguments = &arguments,
                                           .autosaves = true});
    buffer_free(&arguments);
    wait_ticks(window, PATIENCE);
    return window;
}

static void key(session *window, pp_key code, uint32_t modifiers)
{
    send(window, (pp_event){.type = PP_EVENT_KEY_DOWN, .code = code, .modifiers = modifiers});
    send(window, (pp_event){.type = PP_EVENT_KEY_UP, .code = code, .modifiers = modifiers});
}

static void set_size(session *window, const char *size)
{
    send(window, (pp_event){.type = PP_EVENT_MOVE, .x = 136, .y = 65});
    send(window, (pp_event){.type = PP_EVENT_PRESS, .code = PP_MOUSE1});
    send(window, (pp_event){.type = PP_EVENT_RELEASE, .code = PP_MOUSE1});
    send(window, (pp_event){.type = PP_EVENT_TEXT, .text = size});
    key(window, PP_KEY_ENTER, 0);
    wait_ticks(window, UNTIL_AUTOSAVED);
}

static void answer(session *window, int button)
{
    for (int i = 0; i < button; i++)
        key(window, PP_KEY_RIGHT, 0);
    key(window, PP_KEY_ENTER, 0);
}

static const char *own_file(const char *name)
{
    return pp_format("%s/protoplay/saves/notes/%s", getenv("XDG_DATA_HOME"), name);
}

static bool has_autosave(void) { return access(own_file("autosave"), F_OK) == 0; }

static void leave_unsaved(const char *size)
{
    session *window = open_window(NULL);
    set_size(window, size);
    session_close(window, NULL);
}

static void expect_to_recover(int size)
{
    session *window = open_window(NULL);
    answer(window, RECOVER);
    assert_int_equal(watched_in(window, "size"), size);
    session_close(window, NULL);
}

TEST(saving_or_discarding_on_the_way_out_leaves_no_autosave)
{
    for (int choice = SAVE; choice <= DISCARD; choice++) {
        write_text(scratch("a.note"), "size 21\n");
        session *window = open_window(scratch("a.note"));
        set_size(window, "42");
        assert_true(has_autosave());
        send(window, (pp_event){.type = PP_EVENT_CLOSE});
        answer(window, choice);
        session_close(window, NULL);
        assert_false(has_autosave());
    }
}

TEST(work_is_offered_after_a_kill_and_saved_to_its_own_file)
{
    write_text(scratch("a.note"), "size 21\n");
    const pid_t doomed = fork();
    if (doomed == 0) {
        set_size(open_window(scratch("a.note")), "42");
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(doomed, NULL, 0), doomed);

    session *window = open_window(NULL);
    key(window, PP_KEY_ESCAPE, 0);
    assert_true(watched_in(window, "asking"));
    session_close(window, NULL);

    window = open_window(NULL);
    answer(window, RECOVER);
    key(window, PP_KEY_S, PP_CTRL);
    assert_contains(read_file(scratch("a.note"), NULL), "size 42\n");
    assert_false(has_autosave());
    session_close(window, NULL);
}

TEST(a_shutdown_keeps_unsaved_work_until_it_is_discarded)
{
    leave_unsaved("42");
    expect_to_recover(42);
    session *window = open_window(NULL);
    answer(window, DISCARD);
    assert_int_equal(watched_in(window, "size"), NEW_SIZE);
    session_close(window, NULL);
    assert_false(has_autosave());
}

TEST(a_damaged_autosave_is_set_aside)
{
    write_text(own_file("autosave"), "protoplay autosave 1");
    session *window = open_window(NULL);
    answer(window, RECOVER);
    assert_true(watched_in(window, "asking"));
    session_close(window, NULL);
    assert_false(has_autosave());
    assert_string_equal(read_file(own_file("autosave.unread"), NULL), "protoplay autosave 1");
}

TEST(two_windows_neither_offer_nor_replace_each_others_work)
{
    session *first = open_window(NULL);
    set_size(first, "41");
    session *second = open_window(NULL);
    assert_false(watched_in(second, "asking"));
    set_size(second, "42");
    session_close(first, NULL);
    session_close(second, NULL);

    first = open_window(NULL);
    answer(first, RECOVER);
    assert_int_equal(watched_in(first, "size"), 41);
    key(first, PP_KEY_Q, PP_CTRL);
    answer(first, DISCARD);
    session_close(first, NULL);
    expect_to_recover(42);
}

TEST(a_headless_run_neither_offers_nor_writes_an_autosave)
{
    leave_unsaved("42");
    write_text(scratch("edit.replay"), "canvas 320 240\n4 move 136 65\n8 press mouse1\n"
                                       "12 release mouse1\n16 text \"77\"\n20 key-down enter\n"
                                       "24 key-up enter\n300 end\n");
    static const char notes[] = FIXTURE("notes");
    const outcome result =
        RUN(PROGRAM, "run", notes, "--headless", "--report", "--replay", scratch("edit.replay"));
    assert_status(result, 0);
    assert_int_equal(reported_number(result.out, "size"), 77);
    expect_to_recover(42);
    assert_int_not_equal(access(own_file("autosave-2"), F_OK), 0);
}

/* No file can then have more than a few bytes, root's or not. */
static void set_disk_full(bool is_full)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = is_full ? 4 : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

TEST(on_a_full_disk_the_work_stays_open_and_is_autosaved_once_there_is_room)
{
    write_text(scratch("a.note"), "size 21\n");
    session *window = open_window(scratch("a.note"));
    set_disk_full(true);
    set_size(window, "42");
    key(window, PP_KEY_S, PP_CTRL);
    set_disk_full(false);
    assert_true(watched_in(window, "asking") && watched_in(window, "unsaved"));
    assert_string_equal(read_file(scratch("a.note"), NULL), "size 21\n");
    assert_false(has_autosave());
    wait_ticks(window, UNTIL_AUTOSAVED);
    assert_true(has_autosave());
    key(window, PP_KEY_ENTER, 0);
    key(window, PP_KEY_S, PP_CTRL);
    assert_contains(read_file(scratch("a.note"), NULL), "size 42\n");
    session_close(window, NULL);
}

TEST(scores_and_settings_that_met_a_full_disk_are_saved_at_the_end)
{
    static store kept;
    settings chosen;
    plugin_source source;
    assert_true(platform_find_plugin(FIXTURE("monitor"), &source, NULL));
    session *game = session_open(&source, SESSION_IN_PROCESS);
    settings_load(&chosen);
    chosen.music_volume = 13;
    set_disk_full(true);
    session_start(game, &(session_setup){.saves = true});
    settings_save(&chosen);
    set_disk_full(false);
    assert_true(game->save_failed && chosen.save_failed);

    session_close(game, NULL);
    settings_save(&chosen);
    store_load(&kept, "monitor");
    assert_non_null(store_get(&kept, "runs"));
    settings_load(&chosen);
    assert_int_equal(chosen.music_volume, 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(saving_or_discarding_on_the_way_out_leaves_no_autosave),
        SCRATCH_TEST(work_is_offered_after_a_kill_and_saved_to_its_own_file),
        SCRATCH_TEST(a_shutdown_keeps_unsaved_work_until_it_is_discarded),
        SCRATCH_TEST(a_damaged_autosave_is_set_aside),
        SCRATCH_TEST(two_windows_neither_offer_nor_replace_each_others_work),
        SCRATCH_TEST(a_headless_run_neither_offers_nor_writes_an_autosave),
        SCRATCH_TEST(on_a_full_disk_the_work_stays_open_and_is_autosaved_once_there_is_room),
        SCRATCH_TEST(scores_and_settings_that_met_a_full_disk_are_saved_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
