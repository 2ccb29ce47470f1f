/* The whole program: its start beside LÖVE's, its speed with no window, and its cost at rest. */
#include "gp2x-fixtures/building.h"
#include "support/display.h"
#include "timing.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { ROUNDS = 11, MIDDLE_X = 640, MIDDLE_Y = 480, REST_SECONDS = 5 };

static Display *display;

static bool shows_something(void)
{
    XImage *image = XGetImage(display, DefaultRootWindow(display), MIDDLE_X, MIDDLE_Y, 64, 1,
                              AllPlanes, ZPixmap);
    unsigned long colors = 0;
    for (int x = 0; x < image->width; x++)
        colors |= XGetPixel(image, x, 0) & 0xffffff;
    XDestroyImage(image);
    return colors != 0;
}

/* From starting a command until the middle of the empty screen is no longer black. */
static double time_first_frame(void *command)
{
    WAIT_UNTIL(!shows_something());
    const double began = timing_wall_seconds();
    const process p = start_arguments(command);
    while (!shows_something()) {
        assert_true(timing_wall_seconds() - began < 60);
        usleep(1000);
    }
    const double seconds = timing_wall_seconds() - began;
    kill(p.pid, SIGTERM);
    finish(p);
    return seconds;
}

SCRATCH_TEST(start_to_the_first_frame)
{
    display_start();
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    /* Both choose their own renderer, as they do for a user. */
    unsetenv("SDL_RENDER_DRIVER");
    unsetenv("SDL_FRAMEBUFFER_ACCELERATION");
    setenv("ALSOFT_DRIVERS", "null", 1);
    write_text(scratch("empty/main.lua"), "love.graphics.setBackgroundColor(0, 0, 1)\n");
    const char *ours[] = {PROGRAM, NULL}, *theirs[] = {"love", scratch("empty"), NULL};
    const bool has_love = RUN("sh", "-c", "command -v love").status == 0;
    const timing_side sides[] = {{"Protoplay", time_first_frame, ours},
                                 {"LÖVE", has_love ? time_first_frame : NULL, theirs}};
    timing_compare("start to the menu's first frame", 1.2, sides, PP_COUNT(sides), ROUNDS);
    XCloseDisplay(display);
}

static void time_demo(const char *id, const char *demo)
{
    double speeds[3];
    for (int i = 0; i < PP_COUNT(speeds); i++) {
        const double began = timing_wall_seconds();
        const outcome result = RUN(PROGRAM, "run", id, "--headless", "--replay", demo, "--report");
        const double seconds = timing_wall_seconds() - began;
        assert_status(result, 0);
        speeds[i] = (double)reported_number(result.out, "tick") / PP_TICKS_PER_SECOND / seconds;
    }
    printf("%-18s its demo, start included: %4.0f times real time (goal 100)\n", id,
           timing_median(speeds, PP_COUNT(speeds)));
}

SCRATCH_TEST(headless) { for_each_game(time_demo); }

/* Of the launcher's threads and its workers'. */
static double cpu_seconds(process p)
{
    const outcome times =
        RUN("sh", "-c",
            ("for p in $0 $(pgrep -P $0); do cat /proc/$p/task/*/schedstat; done | "
             "awk '{ sum += $1 } END { print sum / 1e9 }'"),
            pp_format("%d", p.pid));
    return strtod(times.out, NULL);
}

static void time_rest(const char *id, const char *key, const char *how)
{
    const process p = START(PROGRAM, id);
    display_adopt_window();
    sleep(1);
    if (key)
        PRESS(key);
    sleep(2);
    const double before = cpu_seconds(p);
    sleep(REST_SECONDS);
    printf("%-18s %-7s %4.1f%% of a core\n", id, how,
           (cpu_seconds(p) - before) * 100 / REST_SECONDS);
    kill(p.pid, SIGTERM);
    finish(p);
}

SCRATCH_TEST(at_rest)
{
    display_start();
    time_rest("fire", NULL, "running");
    time_rest("fire", "Escape", "paused");
    time_rest("cutey-cute", "space", "paused");
    time_rest("pick-a-path", NULL, "idle");
    time_rest("lsys-viz", NULL, "idle");
}
