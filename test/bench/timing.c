#include "timing.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WORK_WIDTH = 40 };

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double timing_cpu_seconds(void) { return seconds_on(CLOCK_PROCESS_CPUTIME_ID); }
double timing_wall_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }

static int least_first(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double timing_median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, least_first);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void timing_interleave(const timing_side *sides, int count, int rounds, double *medians)
{
    assert(count <= TIMING_MAX_SIDES && rounds > 0 && rounds <= TIMING_MAX_ROUNDS);
    double seconds[TIMING_MAX_SIDES][1 + TIMING_MAX_ROUNDS];
    for (int round = 0; round <= rounds; round++)
        for (int i = 0; i < count; i++)
            seconds[i][round] = sides[i].run ? sides[i].run(sides[i].user) : 0;
    for (int i = 0; i < count; i++)
        medians[i] = timing_median(seconds[i] + 1, rounds);
}

void timing_compare(const char *work, double goal, const timing_side *sides, int count, int rounds)
{
    double medians[TIMING_MAX_SIDES];
    timing_interleave(sides, count, rounds, medians);
    int fastest = 0;
    for (int i = 1; i < count; i++) {
        if (!sides[i].run)
            timing_print_skipped(work, sides[i].name);
        else if (!fastest || medians[i] < medians[fastest])
            fastest = i;
    }
    if (fastest)
        timing_print_row(work, medians[0], sides[fastest].name, medians[fastest], goal);
}

void timing_print_cell(const timing_side *sides, int count, int rounds)
{
    double best[2] = {INFINITY, INFINITY}; /* ours, and the peers' */
    const char *peer = NULL;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++) {
            const double seconds = sides[i].run(sides[i].user);
            if (seconds < best[i > 0]) {
                best[i > 0] = seconds;
                peer = i > 0 ? sides[i].name : peer;
            }
        }
    }
    const double microseconds = best[0] * 1e6;
    printf(microseconds < 99.5 ? " %.2g µs" : " %.0f µs", microseconds);
    if (peer)
        printf(", %.*fx %s", best[1] < 10 * best[0], best[1] / best[0], peer);
    fputs(" |", stdout);
    fflush(stdout);
}

void timing_print_row(const char *work, double our_seconds, const char *peer, double peer_seconds,
                      double goal)
{
    const double ratio = peer_seconds / our_seconds;
    printf("%-*s %8.3f ms  %-12s %8.3f ms %6.2fx", WORK_WIDTH, work, our_seconds * 1000, peer,
           peer_seconds * 1000, ratio);
    if (goal > 0)
        printf("  goal %gx: %s", goal, ratio >= goal ? "reached" : "short");
    putchar('\n');
    fflush(stdout);
}

void timing_print_skipped(const char *work, const char *peer)
{
    printf("%-*s skipped: %s is not installed\n", WORK_WIDTH, work, peer);
    fflush(stdout);
}
