#include "playing.h"

#include "check.h"
#include "formats/names.h"
#include "process.h"
#include "sound/clip.h"

#include <stdio.h>

/* ---- Writing a replay ---- */

static buffer lines;
static uint32_t held;

static unsigned now(void) { return (unsigned)harness_session()->tick; }

void recorder_start(uint32_t seed, const char *const *arguments)
{
    harness_start_with(seed, arguments);
    held = 0;
    buffer_free(&lines);
    buffer_print(&lines, "# Played by the tests' bot; docs/games.md says how to write it again.\n");
    buffer_print(&lines, "plugin %s\nseed %u\n", harness_session()->info.id, (unsigned)seed);
    for (; arguments && *arguments; arguments++)
        buffer_print(&lines, "argument \"%s\"\n", *arguments);
}

void recorder_hold(uint32_t buttons, int ticks)
{
    for (pp_button button = PP_UP; button <= PP_R; button++) {
        const bool down = buttons >> button & 1;
        if (down == (held >> button & 1))
            continue;
        buffer_print(&lines, "%u %s %s\n", now(), down ? "press" : "release", button_names[button]);
        (down ? harness_press : harness_release)(button);
    }
    held = buttons;
    harness_tick(ticks);
}

void recorder_measure_from_here(void) { buffer_print(&lines, "# measure from %u\n", now()); }

void recorder_save(const char *path)
{
    buffer_print(&lines, "%u end\n", now());
    write_file(path, lines.bytes, lines.length);
    buffer_free(&lines);
}

/* ---- The plugin's files ---- */

static void fail_on_warning(void *user, const char *text)
{
    (void)user;
    fail_msg("%s", text);
}

void read_embedded(pp_reader *reader, const char *name, int version)
{
    const pp_embedded_file *file = pp_plugin_assets;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert_non_null(file->name);
    pp_reader_start(reader, file->name, file->data, file->length, version);
    reader->warn = fail_on_warning;
}

void assert_sounds_well_formed(void)
{
    int count = 0;
    for (const pp_embedded_file *file = pp_plugin_assets; file->name; file++) {
        if (!strstr(file->name, ".sound"))
            continue;
        pp_error error;
        clip *sound = clip_from_text(file->name, file->data, file->length, fail_on_warning, &error);
        if (!sound)
            fail_msg("%s", error.message);
        clip_free(sound);
        count++;
    }
    assert_true(count > 0);
}

int stop_harness(void **unused)
{
    (void)unused;
    harness_stop();
    return 0;
}
