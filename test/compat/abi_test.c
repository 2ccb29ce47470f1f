/* A plugin that was built for release 0.1 runs in today's launcher, and so do its replays. */
#include "support/picture.h"
#include "windows.h"

static const char *build_plugin(const char *kind)
{
    static const char source[] = RELEASE "abi/plugin.c";
    const char *plugin = scratch("plugins/elder.so");
    write_text(plugin, "");
    assert_status(RUN("cc", "-shared", "-fPIC", "-fvisibility=hidden", "-Wl,-z,defs", kind, source,
                      "-o", plugin),
                  0);
    return plugin;
}

static void play(const char *replay, const char *transcript, int status)
{
    const outcome run =
        RUN(PROGRAM, "run", "elder", "--headless", "--replay", replay, "--shot", scratch("a.png"));
    assert_status(run, status);
    assert_string_equal(run.out, read_file(transcript, NULL));
    assert_contains(run.err, "all is well");
    assert_lacks(run.err, "warning");
    const picture shot = read_picture(scratch("a.png"));
    assert_int_equal(picture_pixel(&shot, 0, 2, 1), 0xffff0000);
    assert_int_equal(picture_pixel(&shot, 0, 1, 1), 0xff000000);
}

SCRATCH_TEST(a_game_is_told_the_same_as_ever)
{
    static const char replay[] = FROZEN("game.replay");
    build_plugin("-DAS_GAME");
    play(replay, RELEASE "abi/game.txt", 0);
    assert_contains(RUN(PROGRAM, "run", "elder", "--headless", "--report", "--replay", replay).out,
                    "\nheight=40\n");
    const char *help = RUN(PROGRAM, "elder", "--help").out;
    assert_contains(help, "The Elder: Its summary.");
    assert_contains(help, "WORD  its usage");
    assert_contains(help, "A: its controls");
    const outcome failed = RUN(PROGRAM, "run", "elder", "--headless", "--ticks", "1", "--", "fail");
    assert_status(failed, 3);
    assert_contains(failed.err, "as asked");
}

SCRATCH_TEST(a_tool_is_told_the_same_as_ever)
{
    build_plugin("-DAS_TOOL");
    play(FROZEN("tool.replay"), RELEASE "abi/tool.txt", 2);
}

static bool take_note(void *notes, const message *reply)
{
    pp_sound_command c;
    done_head done;
    if (reply->type == REPLY_CLIPBOARD)
        buffer_print(notes, "clipboard %s\n", message_text(reply));
    if (reply->type == REPLY_SOUND && message_head(reply, &c, sizeof c))
        buffer_print(notes, "sound %u %d %d %d %d\n", c.action, c.channel, c.volume, c.pitch,
                     c.pan);
    if (reply->type == REPLY_DONE && message_head(reply, &done, sizeof done))
        buffer_print(notes, "music %d %d, loop %d\n", done.music.volume, done.music.fade_ticks,
                     done.loops[7].pitch);
    return reply->type != REPLY_DONE && reply->type != REPLY_LAUNCH;
}

SCRATCH_TEST(a_tool_in_a_window_is_heard_the_same_as_ever)
{
    buffer notes = {0};
    session *window = open_tool(build_plugin("-DAS_TOOL"), "desk",
                                (session_hooks){.overheard = take_note, .user = &notes});
    assert_contains(notes.bytes, "clipboard copied\nsound 1 3 60 110 -4\nsound 2 3 60 110 -4\n"
                                 "sound 3 3 60 110 -4\nmusic 70 30, loop 200\n");
    assert_int_equal(window->launch.length, sizeof "other\0first");
    assert_memory_equal(window->launch.bytes, "other\0first", sizeof "other\0first");
    assert_string_equal(read_file(scratch("share/protoplay/saves/elder/autosave"), NULL), "work");
    session_render(window);
    let_pass(window, 1);
    assert_true(window->is_drawn);
    session_close(window, NULL);
    buffer_free(&notes);
}
