/* Looks for a way from a position to one ball, a slice at a time. It is all plain data.
 *
 * It is a beam search: hop by hop, it keeps only the positions whose balls lie closest together.
 * When a beam dies out it starts again with a wider one. A beam that never had to drop a position
 * has tried everything, which proves that there is no way. */
#ifndef GOLLI_SOLVER_H
#define GOLLI_SOLVER_H

#include "board.h"

enum {
    SOLVER_MAX_SLICES = 290, /* then it says that it does not know */
    BEAM_LIMIT = 1024,
    TRAIL_LIMIT = 16384,
    SEEN_SLOTS = 4096
};

typedef enum {
    VERDICT_NONE,
    VERDICT_THINKING,
    VERDICT_WINNABLE,
    VERDICT_WRONG_CLASS, /* proved lost: no single ball is of this position's class */
    VERDICT_EXHAUSTED,   /* proved lost: every way was tried */
    VERDICT_UNKNOWN
} Verdict;

/* How a position was reached: a hop from the one at another place in the trail. */
typedef struct {
    uint16_t before;
    Hop hop;
} Step;

typedef struct {
    Cells balls;
    int16_t sum_x, sum_y, sum_squares; /* of the balls' places, from which their spread follows */
    Step step;
    uint32_t hash;
} Node;

typedef struct {
    int32_t verdict; /* a Verdict */
    int32_t slices;  /* used on this question */
    Cells holes, asked;

    /* The last way to win that was found, which answers at once for every position along it. */
    Cells plan_start;
    int32_t plan_length, plan_next;
    Hop plan[MAX_HOPS];

    int32_t width, widest, depth, balls_left;
    int32_t parent_count, parents_done, child_count, trail_count;
    int32_t work;    /* in this slice */
    int32_t dropped; /* whether this beam has left any position out */
    Node layers[2][BEAM_LIMIT];
    uint32_t worst_first[BEAM_LIMIT]; /* a heap of the children: spread * BEAM_LIMIT + index */
    uint16_t seen[SEEN_SLOTS];        /* by hash, the child that may be the same position */
    Step trail[TRAIL_LIMIT];
} Solver;

/* Asks about a position with two balls or more. Some verdicts are there at once. */
void solver_ask(Solver *solver, const Cells *holes, const Cells *balls);

/* The same with narrow beams only, which give up in about a twentieth of the time. */
void solver_glance(Solver *solver, const Cells *holes, const Cells *balls);

/* While the verdict is VERDICT_THINKING, works for about 150,000 ARM instructions. */
void solver_slice(Solver *solver);

/* With VERDICT_WINNABLE, the first hop of the way to win. */
static inline Hop solver_hop(const Solver *solver) { return solver->plan[solver->plan_next]; }

#endif
