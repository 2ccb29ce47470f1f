/* Packed games and `make web`, opened as files in Chromium. */
#include "gp2x-fixtures/building.h"
#include "platform.h"
#include "support/browser.h"
#include "support/packing.h"

#define YELLOW "255,255,0"
#define GREEN "0,255,0"
#define RED "255,0,0"
#define BLUE "0,0,255"

static bool shows(const char *color, int x, int y)
{
    return browser_is_true(
        pp_format("document.querySelector('canvas').getContext('2d').getImageData(%d, %d, 1, 1)"
                  ".data.slice(0, 3).join() == '%s'",
                  x, y, color));
}

static void pass_frames(int count)
{
    for (int i = 0; i < count; i++)
        browser_evaluate("new Promise(requestAnimationFrame)");
}

static void press(const char *code)
{
    browser_key(code, true);
    pass_frames(3);
    browser_key(code, false);
    pass_frames(3);
}

static void open_walker(void)
{
    copy_game("test/gp2x-fixtures/walker");
    pack_game("web");
    browser_open(scratch("web/index.html"));
    WAIT_UNTIL(shows(YELLOW, 150, 110));
}

static void close_without_errors(void)
{
    assert_string_equal(browser_errors(), "");
    browser_close();
}

COMPILING_TEST(the_game_answers_keys_and_clicks_and_can_be_paused_left_and_played_again)
{
    open_walker();
    assert_string_equal(browser_evaluate("document.title"), "Walker </title> & %s");
    browser_key("ArrowLeft", true);
    browser_key("KeyD", true);
    WAIT_UNTIL(shows(YELLOW, 0, 110) && shows(GREEN, 319, 20));
    browser_key("ArrowLeft", false);
    browser_key("KeyD", false);

    /* The window is three times the game's size. */
    for (int i = 0; i < 2; i++)
        browser_command("Input.dispatchMouseEvent",
                        pp_format("{\"type\":\"%s\",\"x\":601,\"y\":451,\"button\":\"left\","
                                  "\"buttons\":%d,\"clickCount\":1}",
                                  i ? "mouseReleased" : "mousePressed", !i));
    WAIT_UNTIL(shows(YELLOW, 200, 150) && shows(BLUE, 199, 149));

    press("Escape");
    WAIT_UNTIL(!shows(BLUE, 2, 2));
    press("Backspace");
    WAIT_UNTIL(browser_is_true("document.body.innerText.includes('Thanks for playing')"));
    browser_evaluate("document.querySelector('button').click()");
    WAIT_UNTIL(shows(YELLOW, 150, 110));
    close_without_errors();
}

COMPILING_TEST(sound_is_played_and_stored_data_outlasts_the_browser)
{
    open_walker();
    browser_evaluate("(window.heard = [], window.begin = AudioBufferSourceNode.prototype.start,"
                     "AudioBufferSourceNode.prototype.start = function (when) {"
                     "  heard.push(...this.buffer.getChannelData(0)); begin.call(this, when); })");
    press("Space");
    press("Space");
    WAIT_UNTIL(shows(RED, 20, 235));
    WAIT_UNTIL(browser_is_true("heard.filter(sample => sample != 0).length > 12000"));
    /* A tenth of a second of 440 Hz rises through zero 44 times, or less often if it has a rest. */
    const char *rises =
        browser_evaluate("heard.slice(heard.findIndex(sample => sample > 0.01)).slice(0, 4800)"
                         ".filter((sample, i, all) => all[i - 1] < 0 && sample >= 0).length");
    assert_between(strtol(rises, NULL, 10), 43, 45);
    WAIT_UNTIL(
        browser_is_true("Object.values(localStorage).some(text => /presses \"?2/.test(text))"));
    close_without_errors();

    browser_open(scratch("web/index.html"));
    WAIT_UNTIL(shows(YELLOW, 150, 110));
    assert_true(shows(RED, 20, 235));
    close_without_errors();
}

/* `across` is how far to the right in the element, from 0 to 1. */
static void touch(const char *selector, const char *across)
{
    const char *point = browser_evaluate(
        pp_format("(box => JSON.stringify({x: box.x + box.width * %s, y: box.y + box.height / 2}))"
                  "(document.querySelector('%s').getBoundingClientRect())",
                  across, selector));
    browser_command("Input.dispatchTouchEvent",
                    pp_format("{\"type\":\"touchStart\",\"touchPoints\":[%s]}", point));
}

static void lift(void)
{
    browser_command("Input.dispatchTouchEvent", "{\"type\":\"touchEnd\",\"touchPoints\":[]}");
}

COMPILING_TEST(touch_buttons_appear_at_the_first_touch_and_play)
{
    open_walker();
    browser_command("Emulation.setTouchEmulationEnabled", "{\"enabled\":true}");
    assert_false(browser_is_true("document.querySelector('#stick').checkVisibility()"));
    touch("canvas", "0.5");
    lift();
    WAIT_UNTIL(browser_is_true("document.querySelector('#stick').checkVisibility()"));
    touch("#stick", "0.9");
    WAIT_UNTIL(shows(YELLOW, 319, 125));
    lift();
    touch("[data-button=A]", "0.5");
    lift();
    WAIT_UNTIL(shows(RED, 10, 235));

    /* The pause menu's hints name the buttons, until a key is pressed. */
    touch("[data-button=START]", "0.5");
    lift();
    WAIT_UNTIL(!shows(BLUE, 2, 2));
    browser_evaluate("(window.look = () => document.querySelector('canvas').toDataURL(),"
                     "window.byTouch = look(), 0)");
    pass_frames(6);
    assert_true(browser_is_true("look() == byTouch"));
    press("Digit7");
    WAIT_UNTIL(browser_is_true("look() != byTouch"));
    close_without_errors();
}

/* Chromium has no way to emulate a controller, so the page is handed plain objects. */
COMPILING_TEST(controllers_are_the_players_in_order_and_unplugging_pauses)
{
    open_walker();
    browser_evaluate(
        "(window.pads = [null, {index: 1, connected: true, axes: [-1, 0], buttons: []},"
        "{index: 2, connected: true, axes: [], buttons: {15: {pressed: true}}}],"
        "navigator.getGamepads = () => pads)");
    WAIT_UNTIL(shows(YELLOW, 0, 110) && shows(GREEN, 319, 20));
    browser_evaluate("pads.pop()");
    WAIT_UNTIL(!shows(BLUE, 2, 2));
    close_without_errors();
}

COMPILING_TEST(a_failed_assertion_is_shown_on_the_page)
{
    open_walker();
    press("Slash");
    WAIT_UNTIL(browser_is_true("document.body.innerText.includes('The game has stopped')"));
    assert_contains(browser_evaluate("document.body.innerText"), "!pp_pressed(PP_Y)");
    assert_contains(browser_errors(), "unreachable");
    browser_close();
}

COMPILING_TEST(the_new_game_is_one_small_page_and_gives_the_desktops_report)
{
    assert_status(RUN(PROGRAM, "new", scratch(PACKED_GAME)), 0);
    assert_string_equal(RUN("ls", "-A", pack_game("web")).out, "index.html\n");
    size_t size;
    read_file(scratch("web/index.html"), &size);
    assert_between(size, 1, 300000);

    const char *demo = scratch(PACKED_GAME "/data/demo.replay");
    const outcome expected = RUN(PROGRAM, "run", scratch(PACKED_GAME "/a-game-e.so"), "--headless",
                                 "--replay", demo, "--report");
    assert_contains(expected.out, "frame=");
    browser_open(scratch("web/index.html"));
    assert_string_equal(report_in_browser(NULL, demo), expected.out);
    close_without_errors();
}

COMPILING_TEST(a_game_may_call_the_c_librarys_clock)
{
    write_text(scratch(PACKED_GAME "/game.c"),
               "#include <protoplay.h>\n#include <time.h>\n"
               "static void tick(int *s) { pp_watch(\"known\", clock() >= 0); }\n"
               "PP_PLUGIN(int, .id = \"timed\", .tick = tick);\n");
    write_text(scratch("short.replay"), "1 end\n");
    pack_game("web");
    browser_open(scratch("web/index.html"));
    assert_contains(report_in_browser(NULL, scratch("short.replay")), "known=1");
    close_without_errors();
}

static void check_same_as_desktop(const char *id, const char *demo)
{
    const outcome expected = RUN(PROGRAM, "run", id, "--headless", "--replay", demo, "--report");
    assert_contains(expected.out, "frame=");
    assert_string_equal(report_in_browser(id, demo), expected.out);
}

COMPILING_TEST(the_menus_page_starts_a_game_and_all_its_games_match_the_desktop)
{
    browser_open(pp_format("%s/%sbuild/web/index.html", platform_working_folder(), TEST_OUT));
    WAIT_UNTIL(browser_is_true("document.querySelector('canvas').width == 480"));
    press("Enter");
    WAIT_UNTIL(browser_is_true("document.title == 'Chicken Crossing'"));
    assert_lacks(browser_evaluate("protoplay(['list']).then(result => result.out)"), "tool");
    for_each_game(check_same_as_desktop);
    close_without_errors();
}
