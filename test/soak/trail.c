#include "trail.h"

#include "support/check.h"

#include <protoplay/format.h>

#include <fcntl.h>
#include <unistd.h>

static char name[PATH_SIZE];
static recording lines;
static int file;
static off_t length; /* without the last line, which the next tick writes over */

void trail_begin(const char *path, const plugin_info *info, const session_setup *setup)
{
    pp_copy_text(name, sizeof name, path);
    file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    assert_true(file >= 0);
    length = 0;
    recording_begin(&lines, info, setup);
    buffer_print(&lines.events, "# To play it as it was: make soak REPLAY=FILE\n");
    buffer_add(&lines.events, lines.header.bytes, lines.header.length);
    trail_reach(0);
}

void trail_add(uint32_t tick, const pp_event *event) { recording_add_event(&lines, tick, event); }

void trail_reach(uint32_t tick)
{
    const size_t added = lines.events.length;
    buffer_print(&lines.events, "%u end\n", tick);
    assert_int_equal(pwrite(file, lines.events.bytes, lines.events.length, length),
                     lines.events.length);
    length += (off_t)added;
    buffer_set_length(&lines.events, 0);
}

void trail_end(void)
{
    recording_free(&lines);
    close(file);
    unlink(name);
}
