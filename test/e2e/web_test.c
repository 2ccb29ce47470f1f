/* Packed games and `make web`, opened as files in Chromium. */
#include "gp2x-fixtures/building.h"
#include "platform.h"
#include "support/browser.h"
#include "support/packing.h"

#include <protoplay/keys.h>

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
        browser_evaluate("heard.slice(heard.findIndex(sample => sample > 0.01)).slice(0, 4410)"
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
    /* It names PP_Y and no other but A. A finger finds its pixel though the picture has moved. */
    assert_false(browser_is_true("document.querySelector('[data-button=B]').checkVisibility()"));
    assert_true(browser_is_true("document.querySelector('[data-button=Y]').checkVisibility()"));
    pass_frames(4);
    touch("canvas", "0.252");
    lift();
    WAIT_UNTIL(shows(YELLOW, 80, 125) && shows(BLUE, 79, 125));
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
        "(window.pads = [null, {index: 1, id: '', mapping: 'standard', connected: true,"
        "axes: [-1, 0], buttons: []},"
        "{index: 2, id: '', mapping: 'standard', connected: true,"
        "axes: [], buttons: {15: {pressed: true}}}],"
        "navigator.getGamepads = () => pads)");
    WAIT_UNTIL(shows(YELLOW, 0, 110) && shows(GREEN, 319, 20));
    browser_evaluate("pads.pop()");
    WAIT_UNTIL(!shows(BLUE, 2, 2));
    close_without_errors();
}

/* What the program is told when a controller, first at rest, then has one button or axis changed.
 */
static const char *told_of(const char *pad, const char *change)
{
    return browser_evaluate(pp_format(
        "(pad => { const told = [], controller = new Controller(pad);"
        "  const listener = {changeButtons: Input.prototype.changeButtons, add: e => told.push("
        "    e.type == EVENT.AXIS ? `axis${e.code}=${e.x}` : `${BUTTONS[e.code]}@${e.device}`)};"
        "  controller.read(listener, pad, 0); %s; controller.read(listener, pad, 0);"
        "  return told.join(' '); })(%s)",
        change, pad));
}

#define PAD(id, mapping, buttons, axes)                                                            \
    "{id: '" id "', mapping: '" mapping "', buttons: Array(" #buttons "), axes: [" axes "]}"
#define PRESSING(button) "pad.buttons[" #button "] = {pressed: true}"

/* The number after @ is a platform_device. */
COMPILING_TEST(a_controller_is_read_in_its_own_layout_and_known_by_its_id)
{
    const char *xbox = PAD("045e-028e-Microsoft X-Box 360 pad", "", 11, "0,0,-1,0,0,-1,0,0");
    const char *sony = PAD("054c-09cc-Wireless Controller", "", 13, "0,0,0,0,0,0,0,0");
    const char *pro = PAD("Pro Controller (Vendor: 057e Product: 2009)", "standard", 17, "0,0,0,0");
    const char *hat = PAD("USB Gamepad", "", 12, "0,0,-1,0,0,1,0,0,0,1.2857");
    const char *const cases[][3] = {
        {xbox, PRESSING(7), "START@1"},
        {xbox, PRESSING(9), ""},
        {xbox, "pad.axes[7] = -1", "UP@1"},
        {xbox, "pad.axes[3] = 1", "axis2=32767"},
        {xbox, "pad.axes[5] = 1", "axis5=32767"},
        {sony, PRESSING(3), "X@2"},
        {sony, PRESSING(9), "START@2"},
        {pro, PRESSING(1), "A@3"},
        {hat, "pad.axes[9] = -0.1429", "DOWN@1 RIGHT@1"},
        {PAD("Wheel", "", 12, "0,0,0,0,-1,-1"), "0", ""},
    };
    open_walker();
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_string_equal(told_of(cases[i][0], cases[i][1]), cases[i][2]);
    close_without_errors();
}

COMPILING_TEST(a_key_is_known_by_what_it_types)
{
    open_walker();
    browser_command("Input.dispatchKeyEvent",
                    "{\"type\":\"keyDown\",\"code\":\"KeyQ\",\"key\":\"a\"}");
    const char *label = pp_format("input.imports().keyCharacter(%d) == %d", PP_KEY_Q, 'a');
    assert_true(browser_is_true(label));
    browser_evaluate("(navigator.keyboard.getLayoutMap = async () => new Map([['KeyQ', 'x']]),"
                     "dispatchEvent(new Event('focus')))");
    WAIT_UNTIL(!browser_is_true(label));
    close_without_errors();
}

static void become_phone(int width, int height, int density)
{
    browser_command("Emulation.setDeviceMetricsOverride",
                    pp_format("{\"width\":%d,\"height\":%d,\"deviceScaleFactor\":%d,"
                              "\"mobile\":true}",
                              width, height, density));
    WAIT_UNTIL(browser_is_true(pp_format("innerWidth == %d", width)));
    pass_frames(4);
}

static const char *buttons_shown(void)
{
    return browser_evaluate("[...document.querySelectorAll('#stick, .button')]"
                            ".filter(it => it.checkVisibility({checkVisibilityCSS: true}))"
                            ".map(it => it.dataset.button ?? it.id).sort().join(' ')");
}

/* Each is on the screen and clear of the picture, and the picture has over half of the width. */
static bool buttons_are_beside_the_picture(void)
{
    return browser_is_true(
        "(game => game.width > innerWidth / 2 && [...document.querySelectorAll('#stick, .button')]"
        ".map(it => it.getBoundingClientRect()).every(box => box.width == 0 || box.x >= 0 &&"
        "  box.y >= 0 && box.right <= innerWidth && box.bottom <= innerHeight &&"
        "  (box.right <= game.x || box.x >= game.right || box.y >= game.bottom)))"
        "(document.querySelector('canvas').getBoundingClientRect())");
}

static void open_menu(void)
{
    browser_open(pp_format("%s/%sbuild/web/index.html", platform_working_folder(), TEST_OUT));
    WAIT_UNTIL(browser_is_true("document.querySelector('canvas').width == 480"));
}

static void tap(const char *selector, const char *across)
{
    touch(selector, across);
    pass_frames(2);
    lift();
    pass_frames(2);
}

COMPILING_TEST(a_phone_gets_a_legible_menu_and_each_games_own_buttons_beside_the_picture)
{
    open_menu();
    browser_command("Emulation.setTouchEmulationEnabled", "{\"enabled\":true}");
    become_phone(390, 844, 3);
    tap("canvas", "0.001");
    WAIT_UNTIL(strcmp(buttons_shown(), "A START stick") == 0);
    /* A capital is 7 of the canvas's pixels high. */
    assert_true(browser_is_true("(it => 7 * it.clientWidth / it.width > 8)"
                                "(document.querySelector('canvas'))"));
    press("ArrowDown");
    press("ArrowDown");
    press("ArrowDown");
    tap("canvas", "0.001");
    tap("[data-button=A]", "0.5");
    WAIT_UNTIL(browser_is_true("document.title.startsWith('Golli')"));
    assert_string_equal(buttons_shown(), "A B L R SELECT START X Y stick");
    static const int sizes[][3] = {{667, 375, 2}, {1024, 698, 2}, {375, 667, 2}};
    for (int i = 0; i < PP_COUNT(sizes); i++) {
        become_phone(sizes[i][0], sizes[i][1], sizes[i][2]);
        assert_true(buttons_are_beside_the_picture());
    }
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
    open_menu();
    press("Enter");
    WAIT_UNTIL(browser_is_true("document.title == 'Chicken Crossing'"));
    assert_lacks(browser_evaluate("protoplay(['list']).then(result => result.out)"), "tool");
    for_each_game(check_same_as_desktop);
    close_without_errors();
}
