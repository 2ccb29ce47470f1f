/* From saving the new game's source to the changed frame in a real window. */
#include "support/check.h"
#include "support/compiling.h"
#include "support/display.h"
#include "timing.h"

#include <protoplay/format.h>

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SAVES = 21, BUDGET_MS = 300, PATIENCE_MS = 60000, PROBE = 150 /* screen pixels */ };

/* Has the game paint its background red or blue. Each version differs from all before it. */
static void save(const char *original, int version)
{
    static const char mark[] = "    pp_draw_image(canvas, pp_get_image(\"meadow.png\"), 0, 0);\n";
    const char *rest = strstr(original, mark);
    assert_non_null(rest);
    rest += strlen(mark);
    FILE *file = fopen(scratch("game/game.c"), "w");
    assert_non_null(file);
    fprintf(file, "%.*s    pp_fill_rect(canvas, 0, 0, %d, 240, PP_RGB(%s));\n%s",
            (int)(rest - original), original, 200 + version,
            version % 2 ? "255, 0, 0" : "0, 0, 255", rest);
    assert_int_equal(fclose(file), 0);
}

static void await_version(Display *display, int version)
{
    for (int waited = 0; waited < PATIENCE_MS; waited += 2) {
        XImage *image =
            XGetImage(display, DefaultRootWindow(display), PROBE, PROBE, 1, 1, AllPlanes, ZPixmap);
        const unsigned long color = XGetPixel(image, 0, 0) & 0xf0f0f0;
        XDestroyImage(image);
        if (color == (version % 2 ? 0xf00000 : 0x0000f0))
            return;
        usleep(2000);
    }
    fail_msg("the frame never changed");
}

/* The CPU time of all the compilers and linkers that `dev` has run, which is its watcher's
 * children's. */
static double building_ms(process dev)
{
    const outcome watcher = RUN("pgrep", "-P", pp_format("%d", dev.pid), "protoplay-watch");
    const char *field = read_file(pp_format("/proc/%ld/stat", strtol(watcher.out, NULL, 10)), NULL);
    enum { FIELDS_BEFORE = 15 };
    for (int i = 0; i < FIELDS_BEFORE; i++)
        field += strcspn(field, " ") + 1;
    char *next;
    const double user = strtod(field, &next);
    return (user + strtod(next, NULL)) * 1000 / (double)sysconf(_SC_CLK_TCK);
}

COMPILING_TEST(save_to_frame)
{
    setenv("CCACHE_DISABLE", "1", 1);
    display_start();
    assert_status(RUN(PROGRAM, "new", scratch("game")), 0);
    const char *original = read_file(scratch("game/game.c"), NULL);
    save(original, 0);
    const process dev = START(PROGRAM, "dev", scratch("game"));
    display_adopt_window();
    Display *display = XOpenDisplay(NULL);
    assert_non_null(display);
    await_version(display, 0);

    const double before = building_ms(dev);
    double times[SAVES];
    for (int i = 0; i < SAVES; i++) {
        usleep(300000 + 1700 * (useconds_t)i);
        const double began = timing_wall_seconds();
        save(original, i + 1);
        await_version(display, i + 1);
        times[i] = (timing_wall_seconds() - began) * 1000;
    }
    XCloseDisplay(display);
    const double median = timing_median(times, SAVES);
    double load = 0;
    getloadavg(&load, 1);
    printf("save to changed frame, %d saves: least %.0f ms, median %.0f ms, most %.0f ms\n"
           "the median is %.2f of the budget of %d ms\n"
           "compiler and linker: %.0f ms of CPU a save; load average %.1f on %ld cores\n",
           SAVES, times[0], median, times[SAVES - 1], median / BUDGET_MS, BUDGET_MS,
           (building_ms(dev) - before) / SAVES, load, sysconf(_SC_NPROCESSORS_ONLN));
}
