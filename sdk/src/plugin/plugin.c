#include "../core/debug_hooks.h"
#include "../core/formatting.h"
#include "../draw/font.h"
#include "current.h"

#include <protoplay/debug.h>
#include <protoplay/files.h>
#include <protoplay/format.h>
#include <protoplay/plugin.h>
#include <protoplay/run.h>

#include <string.h>

const pp_host *ppi_host;
void (*ppi_collector)(const void *state, size_t size);

static void fail_in_host(const char *message)
{
    if (ppi_host)
        ppi_host->fail(ppi_host, message);
}

/* Drawing never calls the host, so boxes are told of on the way into the next callback. */
static void report_boxes(void)
{
    while (ppi_boxes.reported < ppi_boxes.count) {
        const uint32_t character = ppi_boxes.characters[ppi_boxes.reported++];
        char spelt[5] = "?";
        if (character > 0xa0 && character != 0xfffd)
            pp_utf8_put(spelt, character);
        pp_log_warning("U+%04lX (%s)" PPI_BOX_WARNING ": %s", (unsigned long)character, spelt,
                       character == 0xfffd ? "the text is not UTF-8"
                                           : "the font has no such character");
    }
}

void ppi_plugin_enter(const pp_host *host)
{
    ppi_allocation_owner = ppi_host = host;
    ppi_assert_handler = fail_in_host;
    report_boxes();
    ppi_collector = NULL;
}

void ppi_plugin_leave(pp_kind kind, const void *state, size_t size)
{
    if (ppi_collector && kind == PP_GAME)
        ppi_collector(state, size);
}

pp_canvas ppi_plugin_canvas(const pp_pixels *target)
{
    pp_canvas canvas = pp_canvas_over(target->data, (pp_pixel_format)target->format, target->width,
                                      target->height);
    canvas.pitch = target->pitch;
    return canvas;
}

static void note_leak(void *report, const char *file, int line, size_t size)
{
    const char *note =
        pp_format("%s:%d: %lu bytes were never freed\n", file, line, (unsigned long)size);
    ppi_writer_add(report, note, strlen(note), PPI_UNTRACKED);
    pp_log_warning("%.*s", (int)strlen(note) - 1, note);
}

static void report_leaks(void)
{
    pp_writer report = {0};
    ppi_take_leaks(note_leak, &report);
    if (!report.bytes)
        return;
    const char *path = pp_format("%s/leaks.txt", pp_own_folder());
    pp_error error;
    if (pp_write_file(path, report.bytes, report.length, &error))
        pp_log("the leaks are listed in %s", path);
    else
        pp_log_warning("%s", error.message);
    pp_free(report.bytes);
}

void ppi_plugin_finish_event(const pp_event *event)
{
    if (event->type != PP_EVENT_SHUTDOWN)
        return;
    ppi_free_assets();
    report_leaks();
    ppi_host = NULL;
}
