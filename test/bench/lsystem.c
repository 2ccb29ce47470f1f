/* Times the dragon curve, expanded and walked by the SDK, against the usual way: rewriting the
 * whole string and then walking it. Both find the bounds of every segment, and must agree.
 *
 * Each run is a process of its own, so that its peak memory can be told, and the two take turns. */
#include "timing.h"

#include <protoplay/lsystem.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GENERATIONS = 22, ROUNDS = 11, LEAST_MEMORY_RATIO = 10 };
#define LEAST_SPEED_RATIO 2.5

#define AXIOM "FX"
#define RULE_X "X+YF+"
#define RULE_Y "-FX-Y"

typedef struct {
    pp_lsystem_extent extent;
    double seconds, kilobytes;
} result;

/* What both methods do with the end of each segment. */
static inline void visit(pp_lsystem_extent *extent, double x, double y)
{
    extent->left = extent->left < x ? extent->left : x;
    extent->right = extent->right > x ? extent->right : x;
    extent->bottom = extent->bottom < y ? extent->bottom : y;
    extent->top = extent->top > y ? extent->top : y;
    extent->segments++;
}

static pp_lsystem_extent by_sdk(void)
{
    static const char text[] = "axiom " AXIOM "\nX -> " RULE_X "\nY -> " RULE_Y "\nheading 0\n";
    pp_lsystem *system = pp_lsystem_parse(text, sizeof text - 1, NULL);
    if (!system)
        exit(1);
    pp_lsystem_settings settings = pp_lsystem_describe(system)->settings;
    settings.generations = GENERATIONS;
    pp_lsystem_extent extent = {0};
    pp_lsystem_walk *walk = pp_lsystem_walk_start(system, &settings, NULL, NULL);
    for (pp_lsystem_slice slice; walk && pp_lsystem_walk_next(walk, &slice);)
        for (int i = 0; i < slice.segment_count; i++)
            visit(&extent, slice.segments[i].to.x, slice.segments[i].to.y);
    pp_lsystem_walk_close(walk, NULL);
    pp_lsystem_free(system);
    return extent;
}

/* Written for speed: one allocation for each generation, and a copy of fixed size with no branch.
 */
static char *rewrite(const char *old, size_t *length)
{
    char successors[256][8] = {['X'] = RULE_X, ['Y'] = RULE_Y};
    size_t lengths[256];
    for (int i = 0; i < 256; i++) {
        if (!successors[i][0])
            successors[i][0] = (char)i;
        lengths[i] = strlen(successors[i]);
    }
    const size_t old_length = *length;
    size_t total = 0;
    for (size_t i = 0; i < old_length; i++)
        total += lengths[(unsigned char)old[i]];
    char *made = malloc(total + sizeof *successors), *next = made;
    if (!made)
        exit(1);
    for (size_t i = 0; i < old_length; i++) {
        const unsigned char symbol = (unsigned char)old[i];
        memcpy(next, successors[symbol], sizeof *successors);
        next += lengths[symbol];
    }
    *length = total;
    return made;
}

/* Its turtle looks directions up, and knows only the symbols that the dragon needs. */
static pp_lsystem_extent by_whole_string(void)
{
    static const pp_lsystem_point directions[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    char *string = strdup(AXIOM);
    size_t length = sizeof AXIOM - 1;
    for (int i = 0; i < GENERATIONS; i++) {
        char *made = rewrite(string, &length);
        free(string);
        string = made;
    }
    pp_lsystem_extent extent = {0};
    double x = 0, y = 0;
    unsigned heading = 0;
    for (size_t i = 0; i < length; i++) {
        heading += (string[i] == '+') - (string[i] == '-');
        if (string[i] != 'F')
            continue;
        x += directions[heading % 4].x;
        y += directions[heading % 4].y;
        visit(&extent, x, y);
    }
    free(string);
    return extent;
}

static result run(pp_lsystem_extent (*method)(void))
{
    int ends[2];
    result r = {0};
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        const double start = timing_cpu_seconds();
        r.extent = method();
        r.seconds = timing_cpu_seconds() - start;
        _exit(write(ends[1], &r, sizeof r) != sizeof r);
    }
    struct rusage usage;
    if (child < 0 || close(ends[1]) != 0 || read(ends[0], &r, sizeof r) != sizeof r ||
        wait4(child, NULL, 0, &usage) != child) {
        fputs("a run failed\n", stderr);
        exit(1);
    }
    close(ends[0]);
    r.kilobytes = (double)usage.ru_maxrss;
    return r;
}

static bool agree(const pp_lsystem_extent *a, const pp_lsystem_extent *b)
{
    return a->segments == 1 << GENERATIONS && a->segments == b->segments && a->left == b->left &&
           a->right == b->right && a->bottom == b->bottom && a->top == b->top;
}

int main(void)
{
    double seconds[2][ROUNDS], kilobytes[2][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const result both[] = {run(by_whole_string), run(by_sdk)};
        if (!agree(&both[0].extent, &both[1].extent)) {
            fputs("the two drawings differ\n", stderr);
            return 1;
        }
        for (int i = 0; i < 2; i++) {
            seconds[i][round] = both[i].seconds;
            kilobytes[i][round] = both[i].kilobytes;
        }
    }
    timing_print_row("dragon curve, 22 generations", timing_median(seconds[1], ROUNDS),
                     "whole string", timing_median(seconds[0], ROUNDS), LEAST_SPEED_RATIO);
    const double theirs = timing_median(kilobytes[0], ROUNDS);
    const double ours = timing_median(kilobytes[1], ROUNDS);
    printf("  peak memory %.0f kB against %.0f kB: 1/%.0f  goal 1/%d: %s\n", ours, theirs,
           theirs / ours, LEAST_MEMORY_RATIO,
           theirs >= ours * LEAST_MEMORY_RATIO ? "reached" : "short");
    return 0;
}
