/* What the benchmarks share: clocks, medians, taking turns with a peer, and the printed row.
 *
 * A benchmark fails only if its work went wrong. A goal that is missed is printed as "short". */
#ifndef TEST_BENCH_TIMING_H
#define TEST_BENCH_TIMING_H

/* Seconds of this process's CPU time, and of the wall clock, from some fixed moment. */
double timing_cpu_seconds(void);
double timing_wall_seconds(void);

/* Sorts the values, of which there is at least one. */
double timing_median(double *values, int count);

/* One way to do the work. `run` does it once and returns the seconds that it took, so it can leave
 * its setting up out, or ask another process. It is NULL for a peer that is not installed. */
typedef struct timing_side {
    const char *name;
    double (*run)(void *user);
    void *user;
} timing_side;

enum { TIMING_MAX_SIDES = 4, TIMING_MAX_ROUNDS = 101 };

/* Runs the sides in turn, once to warm up and then `rounds` times, and gives each one's median
 * seconds; 0 for one that is missing. */
void timing_interleave(const timing_side *sides, int count, int rounds, double *medians);

/* Interleaves ours, which is sides[0], with the peers that follow, and prints its row against the
 * fastest of them. Each missing peer is reported as skipped. */
void timing_compare(const char *work, double goal, const timing_side *sides, int count, int rounds);

/* Interleaves ours, which is sides[0], with any peers, and prints a cell of a table: our best time,
 * and our speed over the best peer's best. On a busy machine the best of many is the steadiest. */
void timing_print_cell(const timing_side *sides, int count, int rounds);

/* Prints both times, how many times as fast ours is, and whether that reaches `goal`, if not 0. */
void timing_print_row(const char *work, double our_seconds, const char *peer, double peer_seconds,
                      double goal);

/* Prints that the work was not compared with this peer, which is not installed. */
void timing_print_skipped(const char *work, const char *peer);

#endif
