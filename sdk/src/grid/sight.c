/* Field of view by shadowcasting. The view is cut into wedges between neighbouring directions, and
 * a wedge into rows, of which the one at depth d has cells 0 to d. A wall shades the part of its
 * row that it covers. An open cell is seen only if its very middle is lit, and the line between two
 * middles crosses the same rows from either end: so sight is symmetric. */
#include "board.h"

#include <string.h>

/* A line from the eye, which is so many cells along the row at each depth. */
typedef struct {
    int along, depth;
} line;

typedef struct {
    ppi_board board;
    pp_vec eye, out, along; /* axial */
    int radius;
    bool *seen;
} wedge;

static pp_vec offset_of(const wedge *w, int depth, int i)
{
    return (pp_vec){w->out.x * depth + w->along.x * i, w->out.y * depth + w->along.y * i};
}

static bool is_in_range(const wedge *w, pp_vec offset)
{
    return ppi_is_hexagonal(&w->board) ||
           offset.x * offset.x + offset.y * offset.y <= w->radius * (w->radius + 1);
}

/* Lights what lies between two lines, from a depth on. Where walls split the light, the narrower
 * part is a call and the wider goes on here, so that the calls nest only a few deep. */
static void light(const wedge *w, int depth, line low, line high);

static int64_t width_between(line low, line high)
{
    return ((int64_t)high.along << 32) / high.depth - ((int64_t)low.along << 32) / low.depth;
}

typedef struct {
    bool is_lit;
    line low, high;
} beam;

static void pass_on(const wedge *w, int depth, beam *widest, line low, line high)
{
    const beam other = *widest;
    if (other.is_lit && width_between(low, high) <= width_between(other.low, other.high)) {
        light(w, depth + 1, low, high);
        return;
    }
    *widest = (beam){true, low, high};
    if (other.is_lit)
        light(w, depth + 1, other.low, other.high);
}

static beam light_row(const wedge *w, int depth, line low, line high)
{
    const int first = (2 * depth * low.along + low.depth) / (2 * low.depth);
    const int last = (2 * depth * high.along + high.depth - 1) / (2 * high.depth);
    beam widest = {.is_lit = false};
    line start = low;
    bool was_open = false;
    for (int i = first; i <= last; i++) {
        const pp_vec offset = offset_of(w, depth, i);
        const pp_vec cell =
            ppi_from_axial(&w->board, (pp_vec){w->eye.x + offset.x, w->eye.y + offset.y});
        const bool is_open = !ppi_hides(&w->board, cell);
        const bool is_middle_lit =
            i * low.depth >= depth * low.along && i * high.depth <= depth * high.along;
        if ((is_middle_lit || !is_open) && ppi_is_on_board(&w->board, cell) &&
            is_in_range(w, offset))
            w->seen[cell.y * w->board.size.x + cell.x] = true;
        const line edge = {2 * i - 1, 2 * depth};
        if (was_open && !is_open)
            pass_on(w, depth, &widest, start, edge);
        if (!was_open && is_open && i > first)
            start = edge;
        was_open = is_open;
    }
    if (was_open)
        pass_on(w, depth, &widest, start, high);
    return widest;
}

static void light(const wedge *w, int depth, line low, line high)
{
    for (beam b = {true, low, high}; b.is_lit && depth <= w->radius; depth++)
        b = light_row(w, depth, b.low, b.high);
}

void pp_grid_view(const pp_grid *grid, pp_vec eye, int radius, bool *seen)
{
    wedge w = {
        .board = ppi_board_of(grid), .radius = pp_min(radius, 2 * PP_MAX_GRID_SIDE), .seen = seen};
    memset(seen, 0, (size_t)w.board.size.x * (size_t)w.board.size.y * sizeof *seen);
    if (!ppi_is_on_board(&w.board, eye))
        return;
    seen[eye.y * w.board.size.x + eye.x] = true;
    if (!ppi_is_hexagonal(&w.board))
        w.board.moves = PP_GRID_EIGHT;
    w.eye = ppi_to_axial(&w.board, eye);
    const ppi_compass *compass = ppi_compass_of(&w.board);
    for (int i = 0; i < compass->count; i++) {
        w.out = compass->steps[i];
        w.along = pp_vec_sub(compass->steps[(i + 1) % compass->count], w.out);
        light(&w, 1, (line){0, 1}, (line){1, 1});
    }
}
