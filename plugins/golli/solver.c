#include "solver.h"

/* Work is counted and not timed, so that every machine answers in the same tick. These are roughly
 * the ARM instructions that each part takes. */
enum { SLICE_WORK = 150000, PARENT_WORK = 400, CHILD_WORK = 58, KEEP_WORK = 150 };

enum { FIRST_WIDTH = 8, WIDENING = 4, GLANCE_WIDTH = 32 };

/* ---- Position classes ---- */

/* Colour the diagonals in turn with three colours. A hop changes the count on each colour by one,
 * so whether any two counts add up to an odd number never changes. That is two bits, and the other
 * diagonals give two more. A position's class is the exclusive or of its balls'. */
static int class_of_cell(int cell)
{
    const int column = cell_column(cell), row = cell_row(cell);
    return ((column + row) % 3 + 1) << 2 | ((column + 2 * row) % 3 + 1);
}

static bool class_allows_a_win(const Cells *holes, const Cells *balls)
{
    int class = 0;
    unsigned endings = 0;
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        if (!cells_have(holes, cell))
            continue;
        endings |= 1u << class_of_cell(cell);
        class ^= cells_have(balls, cell) ? class_of_cell(cell) : 0;
    }
    return endings >> class & 1;
}

/* ---- The children of one layer ---- */

static uint32_t hash_of_cell(int cell)
{
    const uint32_t mixed = (uint32_t)(cell + 1) * 0x9e3779b1u;
    return (mixed ^ mixed >> 15) * 0x85ebca6bu;
}

static Node *parents(Solver *solver) { return solver->layers[solver->depth & 1]; }
static Node *children(Solver *solver) { return solver->layers[~solver->depth & 1]; }

static void heap_add(uint32_t *heap, int count, uint32_t value)
{
    int at = count;
    for (; at > 0 && heap[(at - 1) / 2] < value; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = value;
}

static void heap_replace_top(uint32_t *heap, int count, uint32_t value)
{
    int at = 0;
    for (int below = 1; below < count; at = below, below = 2 * at + 1) {
        below += below + 1 < count && heap[below + 1] > heap[below];
        if (heap[below] < value)
            break;
        heap[at] = heap[below];
    }
    heap[at] = value;
}

/* A repeat that slips past `seen` only wastes a place in the beam. */
static void keep(Solver *solver, const Node *child, uint32_t spread)
{
    Node *layer = children(solver);
    uint16_t *seen = &solver->seen[child->hash / (UINT32_MAX / SEEN_SLOTS + 1)];
    solver->work += KEEP_WORK;
    if (*seen < solver->child_count && layer[*seen].hash == child->hash &&
        cells_equal(&layer[*seen].balls, &child->balls))
        return;
    if (solver->child_count < solver->width) {
        *seen = (uint16_t)solver->child_count;
        heap_add(solver->worst_first, solver->child_count++, spread * BEAM_LIMIT + *seen);
    } else {
        solver->dropped = true;
        *seen = solver->worst_first[0] % BEAM_LIMIT;
        heap_replace_top(solver->worst_first, solver->child_count, spread * BEAM_LIMIT + *seen);
    }
    layer[*seen] = *child;
}

static void try_hop(Solver *solver, const Node *parent, int x, int y, int dx, int dy)
{
    /* The balls at p and p + d give way to one at p + 2d. */
    const int sum_x = parent->sum_x + dx - x, sum_y = parent->sum_y + dy - y;
    const int sum_squares = parent->sum_squares + 2 * (x * dx + y * dy) + 3 - x * x - y * y;
    const uint32_t spread =
        (uint32_t)((solver->balls_left - 1) * sum_squares - sum_x * sum_x - sum_y * sum_y);
    solver->work += CHILD_WORK;
    if (solver->child_count == solver->width && spread >= solver->worst_first[0] / BEAM_LIMIT) {
        solver->dropped = true;
        return;
    }
    const Hop hop = {(uint8_t)cell_at(x, y), (uint8_t)cell_at(x + 2 * dx, y + 2 * dy)};
    Node child = *parent;
    cells_hop(&child.balls, hop);
    child.sum_x = (int16_t)sum_x;
    child.sum_y = (int16_t)sum_y;
    child.sum_squares = (int16_t)sum_squares;
    child.step = (Step){(uint16_t)(solver->trail_count - 1), hop};
    child.hash ^= hash_of_cell(hop.from) ^ hash_of_cell(hop_over(hop)) ^ hash_of_cell(hop.to);
    keep(solver, &child, spread);
}

static inline void try_hops(Solver *solver, const Node *parent, unsigned columns, int y, int dx,
                            int dy)
{
    for (int x = 0; columns; x++, columns >>= 1)
        if (columns & 1)
            try_hop(solver, parent, x, y, dx, dy);
}

static void expand(Solver *solver, const Node *parent)
{
    const uint16_t *balls = parent->balls.rows, *holes = solver->holes.rows;
    solver->trail[solver->trail_count++] = parent->step;
    solver->work += PARENT_WORK;
    for (int y = 0; y < SIDE; y++) {
        const unsigned row = balls[y], empty = holes[y] & ~row;
        if (!row)
            continue;
        try_hops(solver, parent, row & row >> 1 & empty >> 2, y, 1, 0);
        try_hops(solver, parent, row & row << 1 & empty << 2, y, -1, 0);
        if (y + 2 < SIDE)
            try_hops(solver, parent, row & balls[y + 1] & holes[y + 2] & ~balls[y + 2], y, 0, 1);
        if (y >= 2)
            try_hops(solver, parent, row & balls[y - 1] & holes[y - 2] & ~balls[y - 2], y, 0, -1);
    }
}

/* ---- Beams ---- */

static void start_beam(Solver *solver, int width)
{
    Node root = {.balls = solver->asked};
    for (int cell = 0; cell < CELL_LIMIT; cell++) {
        if (!cells_have(&root.balls, cell))
            continue;
        const int x = cell_column(cell), y = cell_row(cell);
        root.sum_x += x;
        root.sum_y += y;
        root.sum_squares += x * x + y * y;
    }
    solver->width = width;
    solver->balls_left = cells_count(&root.balls);
    solver->depth = solver->parents_done = solver->child_count = solver->trail_count = 0;
    solver->dropped = false;
    solver->parent_count = 1;
    parents(solver)[0] = root;
}

static void keep_plan(Solver *solver, Step last)
{
    solver->plan_start = solver->asked;
    solver->plan_length = solver->depth + 1;
    solver->plan_next = 0;
    for (int i = solver->depth; i >= 0; i--, last = solver->trail[last.before])
        solver->plan[i] = last.hop;
    solver->verdict = VERDICT_WINNABLE;
}

static void end_layer(Solver *solver)
{
    if (solver->child_count > 0 && solver->balls_left == 2) {
        keep_plan(solver, children(solver)[0].step);
    } else if (solver->child_count > 0) {
        solver->depth++;
        solver->balls_left--;
        solver->parent_count = solver->child_count;
        solver->parents_done = solver->child_count = 0;
    } else if (!solver->dropped) {
        solver->verdict = VERDICT_EXHAUSTED;
    } else if (solver->width < solver->widest) {
        const int wider = solver->width * WIDENING;
        start_beam(solver, 2 * wider < solver->widest ? wider : solver->widest);
    } else {
        solver->verdict = VERDICT_UNKNOWN;
    }
}

void solver_slice(Solver *solver)
{
    if (solver->verdict != VERDICT_THINKING)
        return;
    solver->work = 0;
    while (solver->verdict == VERDICT_THINKING && solver->work < SLICE_WORK) {
        if (solver->parents_done < solver->parent_count)
            expand(solver, &parents(solver)[solver->parents_done++]);
        else
            end_layer(solver);
    }
    if (++solver->slices == SOLVER_MAX_SLICES && solver->verdict == VERDICT_THINKING)
        solver->verdict = VERDICT_UNKNOWN;
}

static bool find_in_plan(Solver *solver)
{
    Cells balls = solver->plan_start;
    for (solver->plan_next = 0; solver->plan_next < solver->plan_length; solver->plan_next++) {
        if (cells_equal(&balls, &solver->asked))
            return true;
        cells_hop(&balls, solver_hop(solver));
    }
    return false;
}

void solver_ask(Solver *solver, const Cells *holes, const Cells *balls)
{
    if (!cells_equal(holes, &solver->holes))
        solver->plan_length = 0;
    solver->holes = *holes;
    solver->asked = *balls;
    solver->slices = 0;
    /* The trail must have room for every layer at its fullest. */
    solver->widest = pp_min(BEAM_LIMIT, TRAIL_LIMIT / cells_count(balls));
    if (find_in_plan(solver)) {
        solver->verdict = VERDICT_WINNABLE;
    } else if (!class_allows_a_win(holes, balls)) {
        solver->verdict = VERDICT_WRONG_CLASS;
    } else {
        solver->verdict = VERDICT_THINKING;
        start_beam(solver, FIRST_WIDTH);
    }
}

void solver_glance(Solver *solver, const Cells *holes, const Cells *balls)
{
    solver_ask(solver, holes, balls);
    solver->widest = GLANCE_WIDTH;
}
