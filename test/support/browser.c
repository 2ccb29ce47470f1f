#include "browser.h"

#include "base/buffer.h"
#include "check.h"
#include "firefox.h"

#include <protoplay/format.h>

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000 };

static struct {
    browser_kind kind;
    process process;
    int to, from, last_id;
    char session[64];
    buffer reply, errors, value;
} browser;

static void add_json_text(buffer *json, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            buffer_print(json, "\\u%04x", (unsigned)*text);
        else
            buffer_add(json, text, 1);
    }
}

/* The first string in the reply that has this key. Escapes beyond ASCII are left as they are. */
static const char *replied(const char *key)
{
    const char *start = pp_format("\"%s\":\"", key), *at = strstr(browser.reply.bytes, start);
    buffer_free(&browser.value);
    buffer_add(&browser.value, "", 0);
    if (!at) {
        fail_msg("no %s in %s", key, browser.reply.bytes);
        return "";
    }
    for (at += strlen(start); *at && *at != '"'; at++) {
        const bool escaped = *at == '\\' && at[1] != 'u';
        at += escaped;
        buffer_add(&browser.value, escaped && *at == 'n' ? "\n" : at, 1);
    }
    return browser.value.bytes;
}

static void receive(void)
{
    buffer_free(&browser.reply);
    for (char byte = 1; byte;) {
        if (poll(&(struct pollfd){browser.from, POLLIN, 0}, 1, PATIENCE_MS) != 1 ||
            read(browser.from, &byte, 1) != 1)
            fail_msg("the browser does not answer:\n%s", read_file(browser.process.err_path, NULL));
        buffer_add(&browser.reply, &byte, 1);
    }
    const char *message = browser.reply.bytes;
    if (strstr(message, "\"Runtime.exceptionThrown\"") || strstr(message, "\"level\":\"error\"") ||
        strstr(message, "\"params\":{\"type\":\"error\""))
        buffer_print(&browser.errors, "%s\n", message);
}

static void send_command(const char *method, const char *parameters)
{
    buffer request = {0};
    buffer_print(&request, "{\"id\":%d,\"method\":\"%s\",\"params\":%s", ++browser.last_id, method,
                 parameters);
    if (browser.session[0])
        buffer_print(&request, ",\"sessionId\":\"%s\"", browser.session);
    buffer_add_string(&request, "}");
    assert_int_equal(write(browser.to, request.bytes, request.length), request.length);
    buffer_free(&request);
}

const char *browser_command(const char *method, const char *parameters)
{
    send_command(method, parameters);
    const char *start = pp_format("{\"id\":%d,", browser.last_id);
    do
        receive();
    while (strncmp(browser.reply.bytes, start, strlen(start)) != 0);
    if (strncmp(browser.reply.bytes + strlen(start), "\"error\"", 7) == 0)
        fail_msg("%s: %s", method, browser.reply.bytes);
    return browser.reply.bytes;
}

static int open_pipe(const char *name)
{
    unlink(scratch(name));
    assert_int_equal(mkfifo(scratch(name), 0600), 0);
    return open(scratch(name), O_RDWR | O_CLOEXEC);
}

static void start(void)
{
    const char *program = getenv("CHROMIUM");
    browser.to = open_pipe("to-browser");
    browser.from = open_pipe("from-browser");
    browser.session[0] = '\0';
    buffer_free(&browser.errors);
    /* Chromium does not start as root with its sandbox. */
    browser.process = START(
        "sh", "-c", "exec \"$@\" 3<\"$HOME/to-browser\" 4>\"$HOME/from-browser\"", "sh",
        program ? program : "chromium", "--headless", "--remote-debugging-pipe", "--disable-gpu",
        "--disable-quic", "--no-first-run", "--mute-audio", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
        pp_format("--user-data-dir=%s", scratch("browser")),
        geteuid() == 0 ? "--no-sandbox" : "--headless");
}

void browser_start(browser_kind kind)
{
    browser.kind = kind;
    if (kind == FIREFOX) {
        firefox_start();
        return;
    }
    start();
    browser_command("Target.createTarget", "{\"url\":\"about:blank\"}");
    browser_command("Target.attachToTarget",
                    pp_format("{\"flatten\":true,\"targetId\":\"%s\"}", replied("targetId")));
    pp_copy_text(browser.session, sizeof browser.session, replied("sessionId"));
    browser_command("Runtime.enable", "{}");
    browser_command("Log.enable", "{}");
    browser_command("Emulation.setDeviceMetricsOverride",
                    "{\"width\":960,\"height\":720,\"deviceScaleFactor\":1,\"mobile\":false}");
}

void browser_visit(const char *url)
{
    if (browser.kind == FIREFOX) {
        firefox_command("WebDriver:Navigate", pp_format("{\"url\":\"%s\"}", url));
        return;
    }
    browser_evaluate("window.isLeft = true");
    browser_command("Page.navigate", pp_format("{\"url\":\"%s\"}", url));
    WAIT_UNTIL(browser_is_true("!window.isLeft && document.readyState == 'complete'"));
}

void browser_open(const char *path)
{
    browser_start(CHROMIUM);
    browser_command("Emulation.setFocusEmulationEnabled", "{\"enabled\":true}");
    browser_visit(pp_format("file://%s", path));
}

static const char *evaluate_in_firefox(const char *expression)
{
    buffer parameters = {0};
    buffer_print(&parameters, "{\"args\":[],\"script\":\"return (async () => String(await (");
    add_json_text(&parameters, expression);
    buffer_print(&parameters, ")))()\"}");
    buffer_free(&browser.reply);
    buffer_add_string(&browser.reply, firefox_command("WebDriver:ExecuteScript", parameters.bytes));
    buffer_free(&parameters);
    return replied("value");
}

const char *browser_evaluate(const char *expression)
{
    if (browser.kind == FIREFOX)
        return evaluate_in_firefox(expression);
    buffer parameters = {0};
    buffer_print(&parameters,
                 "{\"awaitPromise\":true,\"expression\":\"(async () => String(await (");
    add_json_text(&parameters, expression);
    buffer_print(&parameters, ")))()\"}");
    const char *reply = browser_command("Runtime.evaluate", parameters.bytes);
    buffer_free(&parameters);
    if (strstr(reply, "\"exceptionDetails\""))
        fail_msg("%s: %s", expression, reply);
    return replied("value");
}

bool browser_is_true(const char *expression)
{
    return strcmp(browser_evaluate(expression), "true") == 0;
}

static void act_in_firefox(const char *source, const char *actions)
{
    firefox_command("WebDriver:PerformActions",
                    pp_format("{\"actions\":[{\"type\":\"%s\",\"id\":\"%s\",\"actions\":[%s]}]}",
                              source, source, actions));
}

/* WebDriver names a key by what it types, and has private characters for the rest. */
static const char *webdriver_key(const char *code)
{
    static const char *const names[][2] = {{"Tab", "\\uE004"},       {"Enter", "\\uE006"},
                                           {"Escape", "\\uE00C"},    {"ArrowLeft", "\\uE012"},
                                           {"ArrowUp", "\\uE013"},   {"ArrowRight", "\\uE014"},
                                           {"ArrowDown", "\\uE015"}, {"Space", " "}};
    for (int i = 0; i < PP_COUNT(names); i++)
        if (strcmp(code, names[i][0]) == 0)
            return names[i][1];
    assert_memory_equal(code, "Key", 3);
    return pp_format("%c", code[3] - 'A' + 'a');
}

void browser_key(const char *code, bool down)
{
    enum { VIRTUAL_TAB = 9 }; /* without it Chromium would not move the focus */
    const char *type = down ? "keyDown" : "keyUp";
    if (browser.kind == FIREFOX) {
        /* Its keys do not follow the focus into a frame of another process. */
        const bool in_frame = browser_is_true("document.activeElement.tagName == 'IFRAME'");
        if (in_frame)
            firefox_command("WebDriver:SwitchToFrame", "{\"id\":0}");
        act_in_firefox("key",
                       pp_format("{\"type\":\"%s\",\"value\":\"%s\"}", type, webdriver_key(code)));
        if (in_frame)
            firefox_command("WebDriver:SwitchToParentFrame", "{}");
        return;
    }
    browser_command(
        "Input.dispatchKeyEvent",
        pp_format("{\"type\":\"%s\",\"code\":\"%s\",\"key\":\"%s\",\"windowsVirtualKeyCode\":%d}",
                  type, code, code, strcmp(code, "Tab") == 0 ? VIRTUAL_TAB : 0));
}

static void use_chromiums_mouse(const char *type, int x, int y, const char *more)
{
    browser_command("Input.dispatchMouseEvent",
                    pp_format("{\"type\":\"%s\",\"x\":%d,\"y\":%d%s}", type, x, y, more));
}

void browser_click(int x, int y)
{
    if (browser.kind == FIREFOX) {
        act_in_firefox("pointer", pp_format("{\"type\":\"pointerMove\",\"x\":%d,\"y\":%d},"
                                            "{\"type\":\"pointerDown\",\"button\":0},"
                                            "{\"type\":\"pointerUp\",\"button\":0}",
                                            x, y));
        return;
    }
    use_chromiums_mouse("mouseMoved", x, y, "");
    use_chromiums_mouse("mousePressed", x, y,
                        ",\"button\":\"left\",\"buttons\":1,\"clickCount\":1");
    use_chromiums_mouse("mouseReleased", x, y,
                        ",\"button\":\"left\",\"buttons\":0,\"clickCount\":1");
}

void browser_turn_wheel(int x, int y, int pixels_down)
{
    const char *deltas = pp_format(",\"deltaX\":0,\"deltaY\":%d", pixels_down);
    if (browser.kind == FIREFOX)
        act_in_firefox("wheel",
                       pp_format("{\"type\":\"scroll\",\"x\":%d,\"y\":%d%s}", x, y, deltas));
    else
        use_chromiums_mouse("mouseWheel", x, y, deltas);
}

const char *browser_errors(void)
{
    browser_evaluate("0"); /* takes in what has happened since the last command */
    return browser.errors.length ? browser.errors.bytes : "";
}

void browser_close(void)
{
    if (browser.kind == FIREFOX) {
        firefox_close();
        return;
    }
    browser.session[0] = '\0';
    send_command("Browser.close", "{}");
    finish(browser.process);
    close(browser.to);
    close(browser.from);
}
