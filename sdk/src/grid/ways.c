/* Cheapest ways, by A*, and distance fields, by the same search without an estimate.
 *
 * Open cells wait in a ring of buckets, each an eighth of a step wide, and not in a heap. Within a
 * bucket they are in no order, so a cell may be opened again by a cheaper way, and the search ends
 * only with the goal's bucket. That keeps it exact.
 *
 * It works on a copy of the grid with a wall all round. Rows are copied as it comes near them, so a
 * short way on a large map takes little time. */
#include "board.h"

#include <protoplay/debug.h>

#include <stdlib.h>
#include <string.h>

/* The ring is longer than the dearest step and its change in the estimate together. */
enum { BUCKET_SHIFT = PPI_LENGTH_BITS - 3, BUCKETS = 4096, WORD_BITS = 32 };

/* A cell's note: the direction in which it was entered, and whether it has been dealt with since.
 */
enum { DIRECTION = 7, CLOSED = 8 };

#define UNREACHED UINT64_MAX

typedef struct {
    uint16_t x, y;
    uint32_t next;
} entry;

typedef struct {
    ppi_board board;
    int stride;
    int first_row, last_row; /* of the copy, that are ready */
    uint64_t *totals;        /* the cheapest way to each cell so far; 0 for a wall */
    uint8_t *costs, *notes;

    bool has_goal;
    pp_vec goal; /* axial */

    entry *entries; /* the first is not used */
    uint32_t entry_count, entry_room, spare;
    uint32_t buckets[BUCKETS], filled[BUCKETS / WORD_BITS];
} search;

static void *must_have(void *memory)
{
    if (!memory)
        ppi_assert_failed("there is memory to search the grid", __FILE__, __LINE__);
    return memory;
}

static void copy_row(search *s, int row)
{
    const int start = row * s->stride;
    uint8_t *costs = memset(s->costs + start, 0, (size_t)s->stride);
    uint64_t *totals = s->totals + start;
    if (row >= 1 && row <= s->board.size.y)
        ppi_read_costs(&s->board, row - 1, costs + 1);
    for (int x = 0, end = s->stride; x < end; x++)
        totals[x] = costs[x] ? UNREACHED : 0;
}

static inline void copy_rows_round(search *s, int row)
{
    while (s->first_row >= row)
        copy_row(s, --s->first_row);
    while (s->last_row <= row)
        copy_row(s, ++s->last_row);
}

static search *start_search(const ppi_board *b, int row)
{
    const size_t cells = (size_t)(b->size.x + 2) * (size_t)(b->size.y + 2);
    search *s = must_have(calloc(1, sizeof *s));
    s->board = *b;
    s->stride = b->size.x + 2;
    s->totals = must_have(malloc(cells * (sizeof *s->totals + 2)));
    s->costs = (uint8_t *)(s->totals + cells);
    s->notes = s->costs + cells;
    s->entry_count = 1;
    s->first_row = s->last_row = row + 1;
    copy_row(s, row + 1);
    return s;
}

static void end_search(search *s)
{
    free(s->entries);
    free(s->totals);
    free(s);
}

static int index_of(const search *s, pp_vec cell) { return (cell.y + 1) * s->stride + cell.x + 1; }

/* The cost of the rest of the way if nothing were in it. `ways` is the number of neighbours. */
static inline uint64_t estimate(const search *s, int ways, bool is_shifted, pp_vec cell)
{
    if (!s->has_goal)
        return 0;
    const pp_vec axial = is_shifted ? ppi_to_axial(&s->board, cell) : cell;
    const int x = axial.x - s->goal.x, y = axial.y - s->goal.y;
    if (ways == 4)
        return (uint64_t)(abs(x) + abs(y)) * PPI_STRAIGHT;
    if (ways == 6)
        return (uint64_t)(abs(x) + abs(y) + abs(x + y)) * (PPI_STRAIGHT / 2);
    return (uint64_t)pp_max(abs(x), abs(y)) * PPI_STRAIGHT +
           (uint64_t)pp_min(abs(x), abs(y)) * (PPI_DIAGONAL - PPI_STRAIGHT);
}

static uint64_t first_estimate(const search *s, pp_vec cell)
{
    return estimate(s, ppi_compass_of(&s->board)->count, true, cell);
}

static uint32_t new_entry(search *s)
{
    if (s->entry_count >= s->entry_room) {
        s->entry_room = 2 * s->entry_room + 256;
        s->entries = must_have(realloc(s->entries, s->entry_room * sizeof *s->entries));
    }
    return s->entry_count++;
}

static inline void open_cell(search *s, pp_vec cell, uint64_t promise)
{
    const uint32_t bucket = (uint32_t)(promise >> BUCKET_SHIFT) % BUCKETS;
    uint32_t index = s->spare;
    if (index)
        s->spare = s->entries[index].next;
    else
        index = new_entry(s);
    s->entries[index] = (entry){(uint16_t)cell.x, (uint16_t)cell.y, s->buckets[bucket]};
    s->buckets[bucket] = index;
    s->filled[bucket / WORD_BITS] |= 1u << bucket % WORD_BITS;
}

static void add_start(search *s, pp_vec cell)
{
    copy_rows_round(s, cell.y + 1);
    s->totals[index_of(s, cell)] = 0;
    s->notes[index_of(s, cell)] = 0;
    open_cell(s, cell, first_estimate(s, cell));
}

/* Moves `*bucket`, which counts on round the ring, from an empty one to the next that is not. */
static bool find_filled(search *s, uint64_t *bucket)
{
    const uint32_t start = (uint32_t)*bucket % BUCKETS;
    s->filled[start / WORD_BITS] &= ~(1u << start % WORD_BITS);
    for (uint32_t ahead = 0; ahead < BUCKETS;) {
        const uint32_t at = (start + ahead) % BUCKETS;
        const uint32_t bits = s->filled[at / WORD_BITS] >> at % WORD_BITS;
        if (bits) {
            *bucket += ahead + (uint32_t)__builtin_ctz(bits);
            return true;
        }
        ahead += WORD_BITS - at % WORD_BITS;
    }
    return false;
}

/* From an axial step to one between cells, unless it is not allowed. On a staggered map it may
 * cross two lines. */
static inline bool take_shifted_step(search *s, pp_vec cell, pp_vec *step)
{
    const pp_vec next = ppi_neighbor(&s->board, cell, *step);
    if (!ppi_is_on_board(&s->board, next) || ppi_cuts_corner(&s->board, cell, *step))
        return false;
    copy_rows_round(s, next.y + 1);
    *step = pp_vec_sub(next, cell);
    return true;
}

/* A field is searched from its goals, so there a step pays for the cell that it leaves. */
__attribute__((always_inline)) static inline void expand(search *s, int ways, bool is_shifted,
                                                         pp_vec cell, int index)
{
    const ppi_compass *compass = ppi_compass_at(ways);
    uint64_t *const totals = s->totals + index;
    const uint8_t *const costs = s->costs + index;
    const uint64_t total = *totals;
    const int stride = s->stride;
    const bool pays_ahead = s->has_goal,
               minds_corners = !is_shifted && s->board.moves == PP_GRID_EIGHT;
#pragma GCC unroll 8
    for (int i = 0; i < ways; i++) {
        pp_vec step = compass->steps[i];
        if (is_shifted && !take_shifted_step(s, cell, &step))
            continue;
        const bool is_diagonal = ways == 8 && i % 2;
        const int offset = step.y * stride + step.x;
        const uint64_t fresh = total + (uint64_t)costs[pays_ahead ? offset : 0] *
                                           (is_diagonal ? PPI_DIAGONAL : PPI_STRAIGHT);
        if (fresh >= totals[offset] ||
            (is_diagonal && minds_corners && (!costs[step.x] || !costs[step.y * stride])))
            continue;
        const pp_vec next = {cell.x + step.x, cell.y + step.y};
        totals[offset] = fresh;
        s->notes[index + offset] = (uint8_t)i;
        open_cell(s, next, fresh + estimate(s, ways, is_shifted, next));
    }
}

/* Goes on from the bucket of `least` for as long as a way could cost less than `*bound`. */
__attribute__((always_inline)) static inline void run_with(search *s, int ways, bool is_shifted,
                                                           uint64_t least, const uint64_t *bound)
{
    uint64_t bucket = least >> BUCKET_SHIFT;
    do {
        for (uint32_t *first = &s->buckets[bucket % BUCKETS]; *first;) {
            const uint32_t taken = *first;
            const entry e = s->entries[taken];
            *first = e.next;
            s->entries[taken].next = s->spare;
            s->spare = taken;
            const pp_vec cell = {e.x, e.y};
            const int index = index_of(s, cell);
            if (s->notes[index] & CLOSED ||
                (*bound != UNREACHED &&
                 s->totals[index] + estimate(s, ways, is_shifted, cell) >= *bound))
                continue;
            s->notes[index] |= CLOSED;
            copy_rows_round(s, cell.y + 1);
            expand(s, ways, is_shifted, cell, index);
        }
    } while (find_filled(s, &bucket) && bucket << BUCKET_SHIFT < *bound);
}

static void run(search *s, uint64_t least, const uint64_t *bound)
{
    const int ways = ppi_compass_of(&s->board)->count;
    if (ways == 6)
        run_with(s, 6, true, least, bound);
    else if (ppi_is_staggered(&s->board))
        run_with(s, ways, true, least, bound);
    else if (ways == 4)
        run_with(s, 4, false, least, bound);
    else
        run_with(s, 8, false, least, bound);
}

static int64_t as_fixed(uint64_t total)
{
    enum { SPARE_BITS = PPI_LENGTH_BITS - 16 };
    return (int64_t)((total + (1u << (SPARE_BITS - 1))) >> SPARE_BITS);
}

static pp_vec cell_before(const search *s, pp_vec cell)
{
    const pp_vec step = ppi_compass_of(&s->board)->steps[s->notes[index_of(s, cell)] & DIRECTION];
    return ppi_neighbor(&s->board, cell, (pp_vec){-step.x, -step.y});
}

static int list_way(const search *s, pp_vec to, pp_vec *cells, int capacity)
{
    int count = 1;
    for (pp_vec cell = to; s->totals[index_of(s, cell)] > 0; cell = cell_before(s, cell))
        count++;
    for (int i = count - 1; i >= 0 && capacity > 0; i--, to = cell_before(s, to))
        if (i < capacity)
            cells[i] = to;
    return count;
}

pp_way pp_grid_way(const pp_grid *grid, pp_vec from, pp_vec to, pp_vec *cells, int capacity)
{
    const ppi_board b = ppi_board_of(grid);
    if (!ppi_is_on_board(&b, from) || !ppi_cost_at(&b, to))
        return (pp_way){0, 0};
    search *s = start_search(&b, to.y);
    s->has_goal = true;
    s->goal = ppi_to_axial(&b, to);
    add_start(s, from);
    const uint64_t *total = &s->totals[index_of(s, to)];
    run(s, first_estimate(s, from), total);
    pp_way way = {0, 0};
    if (*total != UNREACHED)
        way = (pp_way){list_way(s, to, cells, capacity), as_fixed(*total)};
    end_search(s);
    return way;
}

void pp_grid_distances(const pp_grid *grid, const pp_vec *goals, int goal_count, pp_fixed limit,
                       pp_fixed *distances)
{
    const ppi_board b = ppi_board_of(grid);
    for (int i = 0; i < b.size.x * b.size.y; i++)
        distances[i] = PP_FIXED_MAX;
    search *s = NULL;
    for (int i = 0; i < goal_count; i++) {
        if (!ppi_cost_at(&b, goals[i]))
            continue;
        if (!s)
            s = start_search(&b, goals[i].y);
        add_start(s, goals[i]);
    }
    if (!s)
        return;
    const uint64_t bound = (uint64_t)pp_max(limit, 0) * (PPI_STRAIGHT / PP_ONE);
    run(s, 0, &bound);
    for (int y = pp_max(s->first_row - 1, 0); y < pp_min(s->last_row, b.size.y); y++) {
        for (int x = 0; x < b.size.x; x++) {
            const int index = index_of(s, (pp_vec){x, y});
            if (s->costs[index] && s->totals[index] < bound)
                distances[y * b.size.x + x] = (pp_fixed)as_fixed(s->totals[index]);
        }
    }
    end_search(s);
}
