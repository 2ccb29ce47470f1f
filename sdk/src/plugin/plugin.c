#include "../core/debug_hooks.h"
#include "current.h"

#include <protoplay/files.h>
#include <protoplay/format.h>
#include <protoplay/plugin.h>
#include <protoplay/run.h>

#include <stdlib.h>
#include <string.h>

const pp_host *ppi_host;

static void fail_in_host(const char *message)
{
    if (ppi_host)
        ppi_host->fail(ppi_host, message);
}

void ppi_plugin_enter(const pp_host *host)
{
    ppi_allocation_owner = ppi_host = host;
    ppi_assert_handler = fail_in_host;
}

pp_canvas ppi_plugin_canvas(const pp_pixels *target)
{
    pp_canvas canvas = pp_canvas_over(target->data, (pp_pixel_format)target->format, target->width,
                                      target->height);
    canvas.pitch = target->pitch;
    return canvas;
}

typedef struct {
    char *text;
    size_t length;
} leak_report;

static void note_leak(void *user, const char *file, int line, size_t size)
{
    leak_report *report = user;
    const char *note =
        pp_format("%s:%d: %lu bytes were never freed", file, line, (unsigned long)size);
    const size_t length = strlen(note);
    pp_log_warning("%s", note);
    char *text = realloc(report->text, report->length + length + 1);
    if (!text)
        return;
    memcpy(text + report->length, note, length + 1);
    text[report->length + length] = '\n';
    *report = (leak_report){text, report->length + length + 1};
}

static void report_leaks(void)
{
    leak_report report = {0};
    ppi_take_leaks(note_leak, &report);
    if (!report.text)
        return;
    const char *path = pp_format("%s/leaks.txt", pp_own_folder());
    pp_error error;
    if (pp_write_file(path, report.text, report.length, &error))
        pp_log("the leaks are listed in %s", path);
    else
        pp_log_warning("%s", error.message);
    free(report.text);
}

void ppi_plugin_finish_event(const pp_event *event)
{
    if (event->type != PP_EVENT_SHUTDOWN)
        return;
    ppi_free_assets();
    report_leaks();
    ppi_host = NULL;
}
