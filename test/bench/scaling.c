/* Time and memory of whole commands, at a usual size and at ten times it. */
#include "base/buffer.h"
#include "support/check.h"
#include "support/process.h"
#include "timing.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 5, MAX_WORDS = 16 };

typedef struct {
    const char *const *words; /* after `env` */
    const char *expected;     /* in what it prints */
    long kilobytes;           /* of its largest process */
} job;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static double time_job(void *user)
{
    job *j = user;
    const char *words[MAX_WORDS] = {"env"};
    for (int i = 0; j->words[i]; i++)
        words[i + 1] = j->words[i];
    const double began = timing_wall_seconds();
    const outcome result = finish(start_arguments(words));
    const double seconds = timing_wall_seconds() - began;
    assert_status(result, 0);
    assert_contains(result.out, j->expected);
    j->kilobytes = result.peak_kilobytes;
    return seconds;
}

static void compare(const char *work, job usual, job large)
{
    const timing_side sides[] = {{"usual", time_job, &usual}, {"large", time_job, &large}};
    double seconds[2];
    timing_interleave(sides, 2, ROUNDS, seconds);
    printf("%-34s %5.0f to %5.0f ms (%.1fx), %5.1f to %5.1f MB (%.1fx)\n", work, seconds[0] * 1000,
           seconds[1] * 1000, seconds[1] / seconds[0], (double)usual.kilobytes / 1024,
           (double)large.kilobytes / 1024, (double)large.kilobytes / (double)usual.kilobytes);
}

static const char *open_grid(int width, int height)
{
    const char *path = scratch(pp_format("%dx%d.map", width, height));
    buffer text = {0};
    buffer_print(&text, "type octile\nheight %d\nwidth %d\nmap\n", height, width);
    for (int i = 1; i <= width * height; i++)
        buffer_print(&text, i % width ? "." : ".\n");
    write_text(path, text.bytes);
    buffer_free(&text);
    return path;
}

SCRATCH_TEST(graph_nodes)
{
    compare("20,000 graph nodes, read and searched",
            (job){WORDS(PROGRAM, "pick-a-path", open_grid(200, 100), "--route", "0,0", "199,99"),
                  "length=", 0},
            (job){WORDS(PROGRAM, "pick-a-path", open_grid(500, 400), "--route", "0,0", "499,399"),
                  "length=", 0});
}

#define TENFOLD                                                                                    \
    PROGRAM, "lsys-viz", "--axiom", "F", "--rule", "F -> F+F-F-F+FF+F-F-F+F", "--stats", "-n"

SCRATCH_TEST(lsystem_output)
{
    compare("1,000,000 L-system segments", (job){WORDS(TENFOLD, "6"), "segments=1000000\n", 0},
            (job){WORDS(TENFOLD, "7"), "segments=10000000\n", 0});
}

/* A folder of copies of one plugin, each with an id of its own. Returns the variable that names it.
 */
static const char *many_plugins(int count, buffer *variable)
{
    size_t length;
    char *bytes = (char *)read_file(FIXTURE("hello"), &length),
         *id = memmem(bytes, length, "hello", 6);
    assert_non_null(id);
    for (int i = 1; i <= count; i++) {
        memcpy(id, pp_format("h%04d", i), sizeof "hello");
        write_file(scratch(pp_format("%d/%s.so", count, id)), bytes, length);
    }
    buffer_print(variable, "PROTOPLAY_PLUGINS=%s", scratch(pp_format("%d", count)));
    return variable->bytes;
}

SCRATCH_TEST(plugins_in_the_menu)
{
    buffer few = {0}, many = {0};
    const int bundled = 9;
    compare("20 plugins, all scanned",
            (job){WORDS(many_plugins(20 - bundled, &few), PROGRAM, "list"), "h0011", 0},
            (job){WORDS(many_plugins(200 - bundled, &many), PROGRAM, "list"), "h0191", 0});
    buffer_free(&few);
    buffer_free(&many);
}
