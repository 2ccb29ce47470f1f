#include "jam_site.h"

#include "base/buffer.h"
#include "check.h"

#include <protoplay/format.h>

#include <stdlib.h>

static long port;

static const char answering[] =
    "<script>addEventListener('message', async ({data, ports}) => {"
    "  try { ports[0].postMessage(String(await (0, eval)(data))); }"
    "  catch (problem) { ports[0].postMessage(`failed: ${problem}`); } });</script>";

static const char asking[] = "<script>function ask(expression) { return new Promise(resolve => {"
                             "  const {port1, port2} = new MessageChannel();"
                             "  port1.onmessage = ({data}) => resolve(data);"
                             "  frames[0].postMessage(expression, '*', [port2]); }); }</script>";

void site_start(browser_kind kind)
{
    write_text(scratch("site/index.html"), "");
    const process server = START("python3", "-u", "-m", "http.server", "--bind", "127.0.0.1",
                                 "--directory", scratch("site"), "0");
    WAIT_UNTIL(strchr(read_file(server.out_path, NULL), '\n'));
    const char *said = strstr(read_file(server.out_path, NULL), " port ");
    port = said ? strtol(said + strlen(" port "), NULL, 10) : 0;
    assert_true(port > 0);
    browser_start(kind);
}

void site_upload(const char *name, const char *page)
{
    buffer text = {0};
    buffer_print(&text, "%s%s", read_file(page, NULL), answering);
    write_text(scratch(pp_format("site/%s/index.html", name)), text.bytes);
    buffer_free(&text);
}

void site_visit(const char *name, const char *attributes)
{
    static int visits; /* each has its own address, so that none comes from the cache */
    buffer text = {0};
    buffer_print(&text,
                 "<!DOCTYPE html><link rel=icon href='data:,'><body style='margin:0;height:3000px'>"
                 "<iframe src='http://127.0.0.1:%ld/%s/index.html' width=640 height=480 "
                 "style='border:0' %s></iframe>"
                 "<input style='position:absolute;left:660px;top:10px'>%s",
                 port, name, attributes, asking);
    write_text(scratch(pp_format("site/%d.html", ++visits)), text.bytes);
    buffer_free(&text);
    browser_visit(pp_format("http://localhost:%ld/%d.html", port, visits));
}

const char *site_ask(const char *expression)
{
    buffer call = {0};
    buffer_print(&call, "ask(`%s`)", expression);
    const char *value = browser_evaluate(call.bytes);
    buffer_free(&call);
    assert_lacks(value, "failed: ");
    return value;
}

bool site_is_true(const char *expression) { return strcmp(site_ask(expression), "true") == 0; }
