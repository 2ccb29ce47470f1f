/* A sheet and its .cfg, with a kill or a full disk at each step of an export. */
#include "support/check.h"
#include "support/process.h"

#include "base/files.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <unistd.h>

#define USERS_LINE "animation blink frames 1 0 # mine\n"

typedef struct {
    const char *id, *file;
} tool;

#define EXPORT(t, size)                                                                            \
    ((const char *const[]){PROGRAM, (t).id, (t).file, "--frames=2", "--columns=2", "--size", size, \
                           "--out", scratch("disk/a.png"), NULL})

/* Returns whether the export got as far as that step. */
static bool export_with_fault(tool t, const char *size, const char *fault, int step)
{
    setenv("DISK_FOLDER", scratch("disk"), 1);
    setenv("DISK_COUNTER", scratch("steps"), 1);
    setenv("DISK_FAULT", fault, 1);
    setenv("DISK_STEP", pp_format("%d", step), 1);
    unlink(scratch("steps"));
    finish(start_preloaded(TEST_OUT "build/test/disk/failing_disk.so", EXPORT(t, size)));
    return (int)strlen(read_file(scratch("steps"), NULL)) >= step;
}

/* The side of a frame, which the .cfg and the image that it names must agree on. */
static int agreed_side(void)
{
    enum { LAST_BYTE_OF_WIDTH = 19, LAST_BYTE_OF_HEIGHT = 23 };
    const char *cfg = read_file(scratch("disk/a.cfg"), NULL);
    assert_contains(cfg, USERS_LINE);
    const char *name = strstr(cfg, "image ") + strlen("image ");
    const char *png =
        read_file(scratch(pp_format("disk/%.*s", (int)strcspn(name, "\n"), name)), NULL);
    const int side = (int)strtol(strstr(cfg, "\nframe ") + strlen("\nframe "), NULL, 10);
    assert_int_equal(png[LAST_BYTE_OF_WIDTH], 2 * side);
    assert_int_equal(png[LAST_BYTE_OF_HEIGHT], side);
    return side;
}

static void export_cleanly(tool t)
{
    assert_status(finish(start_arguments(EXPORT(t, "8x8"))), 0);
    assert_int_equal(agreed_side(), 8);
    assert_false(platform_file_exists(scratch("disk/a.unfinished.png")));
}

/* Returns how many steps there were. */
static int fail_at_steps(tool t, const char *fault, int stride)
{
    write_text(scratch("disk/a.cfg"), USERS_LINE);
    for (int step = 1;; step += stride) {
        export_cleanly(t);
        const bool met_the_fault = export_with_fault(t, "12x12", fault, step);
        const int side = agreed_side();
        assert_true(side == 12 || (met_the_fault && side == 8));
        if (!met_the_fault)
            return step;
    }
}

static tool cutey_cute(void)
{
    write_text(scratch("a.particles"), "emitter\n");
    return (tool){"cutey-cute", scratch("a.particles")};
}

SCRATCH_TEST(a_kill_at_any_step_leaves_the_old_sprite_or_the_new_with_the_users_lines)
{
    /* Four files are written, in five steps each. */
    assert_true(fail_at_steps(cutey_cute(), "kill", 1) > 20);
}

SCRATCH_TEST(so_does_a_full_disk_and_so_does_an_l_systems_export)
{
    write_text(scratch("a.lsys"), "axiom F\n");
    assert_true(fail_at_steps((tool){"lsys-viz", scratch("a.lsys")}, "full", 4) > 20);
}

SCRATCH_TEST(so_does_a_kill_in_the_export_that_follows_a_killed_one)
{
    enum { WHILE_THE_STAND_IN_IS_NAMED = 12, STRIDE = 5 };
    const tool t = cutey_cute();
    write_text(scratch("disk/a.cfg"), USERS_LINE);
    for (int step = 1, met_the_fault = true; met_the_fault; step += STRIDE) {
        export_cleanly(t);
        export_with_fault(t, "12x12", "kill", WHILE_THE_STAND_IN_IS_NAMED);
        assert_contains(read_file(scratch("disk/a.cfg"), NULL), "a.unfinished.png");
        met_the_fault = export_with_fault(t, "16x16", "kill", step);
        assert_true(agreed_side() == 16 || (met_the_fault && agreed_side() == 12));
    }
}
