#include "trail.h"

#include "support/check.h"

#include <protoplay/format.h>

#include <fcntl.h>
#include <unistd.h>

static char name[PATH_SIZE];
static buffer lines;
static int file;
static off_t length; /* without the last line, which the next tick writes over */

void trail_begin(const char *path, const plugin_info *info, const session_setup *setup)
{
    pp_copy_text(name, sizeof name, path);
    file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    assert_true(file >= 0);
    length = 0;
    replay *start = replay_create(setup);
    buffer_print(&lines, "# To play it as it was: make soak REPLAY=FILE\n");
    replay_write(start, info, 0, &lines);
    replay_free(start);
    trail_reach(0);
}

void trail_add(uint32_t tick, const pp_event *event) { replay_write_event(tick, event, &lines); }

void trail_reach(uint32_t tick)
{
    const size_t added = lines.length;
    buffer_print(&lines, "%u end\n", tick);
    assert_int_equal(pwrite(file, lines.bytes, lines.length, length), lines.length);
    length += (off_t)added;
    buffer_set_length(&lines, 0);
}

void trail_end(void)
{
    buffer_free(&lines);
    close(file);
    unlink(name);
}
