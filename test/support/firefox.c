#include "firefox.h"

#include "base/buffer.h"
#include "check.h"
#include "process.h"

#include <protoplay/format.h>

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000 };

/* Marionette turns off updates and reports by itself, but only once it has started. */
static const char preferences[] =
    "user_pref('marionette.port', 0);\n"
    "user_pref('network.dns.disabled', true);\n"
    "user_pref('network.trr.mode', 5);\n"
    "user_pref('network.proxy.type', 0);\n"
    "user_pref('network.captive-portal-service.enabled', false);\n"
    "user_pref('network.connectivity-service.enabled', false);\n"
    "user_pref('datareporting.policy.dataSubmissionEnabled', false);\n"
    "user_pref('app.normandy.enabled', false);\n"
    "user_pref('dom.push.connection.enabled', false);\n"
    "user_pref('dom.ipc.processPrelaunch.enabled', false);\n"
    "user_pref('media.volume_scale', '0.0');\n"
    "user_pref('remote.events.async.enabled', true);\n"
    "user_pref('remote.events.async.mouse.enabled', true);\n"
    "user_pref('remote.events.async.wheel.enabled', true);\n";

static struct {
    process process;
    int socket, last_id;
    buffer reply;
} firefox;

static char next_byte(void)
{
    char byte = 0;
    if (poll(&(struct pollfd){firefox.socket, POLLIN, 0}, 1, PATIENCE_MS) != 1 ||
        read(firefox.socket, &byte, 1) != 1)
        fail_msg("Firefox does not answer:\n%s", read_file(firefox.process.err_path, NULL));
    return byte;
}

/* A message is its length, a colon and JSON. */
static void receive(void)
{
    size_t length = 0;
    for (char digit; (digit = next_byte()) != ':';)
        length = length * 10 + (size_t)(digit - '0');
    buffer_free(&firefox.reply);
    while (firefox.reply.length < length)
        buffer_add(&firefox.reply, &(char){next_byte()}, 1);
}

const char *firefox_command(const char *name, const char *parameters)
{
    buffer json = {0}, request = {0};
    buffer_print(&json, "[0,%d,\"%s\",%s]", ++firefox.last_id, name, parameters);
    buffer_print(&request, "%zu:%s", json.length, json.bytes);
    assert_int_equal(write(firefox.socket, request.bytes, request.length), request.length);
    buffer_free(&json);
    buffer_free(&request);
    receive();
    const char *success = pp_format("[1,%d,null,", firefox.last_id);
    if (strncmp(firefox.reply.bytes, success, strlen(success)) != 0)
        fail_msg("%s %s: %s", name, parameters, firefox.reply.bytes);
    return firefox.reply.bytes;
}

void firefox_start(void)
{
    const char *program = getenv("FIREFOX"), *port_file = scratch("firefox/MarionetteActivePort");
    write_text(scratch("firefox/user.js"), preferences);
    unlink(port_file);
    firefox.process = START(program ? program : "firefox-esr", "--headless", "--marionette",
                            "--no-remote", "--profile", scratch("firefox"));
    WAIT_UNTIL(read_file(port_file, NULL)[0]);
    const struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(read_file(port_file, NULL), NULL, 10)),
        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    firefox.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_true(firefox.socket >= 0);
    assert_int_equal(connect(firefox.socket, (const struct sockaddr *)&address, sizeof address), 0);
    receive(); /* its greeting */
    firefox_command("WebDriver:NewSession", "{\"timeouts\":{\"script\":120000}}");
}

void firefox_close(void)
{
    firefox_command("Marionette:Quit", "{\"flags\":[\"eForceQuit\"]}");
    close(firefox.socket);
    finish(firefox.process);
    buffer_free(&firefox.reply);
}
