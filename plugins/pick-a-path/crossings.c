#include "crossings.h"

/* A part is halved while it has more pieces of edge than this, and is not yet small. */
enum { MOST_PIECES = 12000, SMALL_PART = 64 * PP_ONE };

/* A tangle is halved further. */
enum { LEAST_PART = 2 * PP_ONE, SAMPLES = 1024 };

/* Edges that are far longer than the part would only be gone through again in each half. */
typedef struct {
    pp_rect part;
    int64_t pieces, short_pieces;
} load;

static void count_edge(void *user, const pp_edge *edge)
{
    load *l = user;
    const bool is_curve =
        edge->from_handle.x | edge->from_handle.y | edge->to_handle.x | edge->to_handle.y;
    const int pieces = is_curve ? PP_EDGE_POINTS - 1 : 1;
    l->pieces += pieces;
    if (edge->length / 4 < pp_max(l->part.width, l->part.height))
        l->short_pieces += pieces;
}

static void halve(crossing_sweep *sweep, pp_rect part)
{
    pp_rect first = part, second = part;
    if (part.width > part.height) {
        first.width /= 2;
        second.x += first.width;
        second.width -= first.width;
    } else {
        first.height /= 2;
        second.y += first.height;
        second.height -= first.height;
    }
    sweep->waiting[sweep->count++] = second;
    sweep->waiting[sweep->count++] = first;
}

/* No rectangle is as wide as the whole reach of a map, so it starts with four. They meet off the
 * whole pixels, where most crossings lie and rounding could put one on both sides. */
void crossings_start(crossing_sweep *sweep, const pp_paths *map)
{
    const pp_fixed side = PP_PATHS_REACH + PP_MAX_EDGE_HANDLE, middle = PP_ONE / 3;
    *sweep = (crossing_sweep){0};
    for (int i = 3; i >= 0 && pp_paths_count(map).edges > 0; i--)
        sweep->waiting[sweep->count++] =
            (pp_rect){middle - (i & 1 ? 0 : side), middle - (i & 2 ? 0 : side), side, side};
}

/* Judged from a few edges, since counting those of a huge part would itself take long. */
static bool is_plainly_crowded(const pp_paths *map, pp_rect part)
{
    const int edges = pp_paths_count(map).edges;
    load l = {.part = part};
    for (uint32_t i = 0; i < SAMPLES && edges > MOST_PIECES; i++) {
        /* Steps of the golden ratio do not fall in with the rows of a grid. */
        const pp_edge edge =
            pp_paths_edge_at(map, (int)((uint64_t)(i * 0x9e3779b9u) * (uint32_t)edges >> 32));
        if (pp_point_in_rect(edge.start, part))
            count_edge(&l, &edge);
    }
    return l.short_pieces * edges / SAMPLES > MOST_PIECES;
}

/* Searches the next part or halves it, and returns how much work that was, in pieces. */
static int64_t take_part(crossing_sweep *sweep, const pp_paths *map, pp_crossing_visitor *visit,
                         void *user)
{
    load l = {.part = sweep->waiting[--sweep->count]};
    const pp_fixed side = pp_max(l.part.width, l.part.height);
    if (side > SMALL_PART && is_plainly_crowded(map, l.part)) {
        halve(sweep, l.part);
        return SAMPLES;
    }
    pp_paths_edges_in(map, l.part, count_edge, &l);
    if (side > SMALL_PART && l.short_pieces > MOST_PIECES) {
        halve(sweep, l.part);
    } else if (l.pieces > 0 && !pp_paths_crossings_in(map, l.part, visit, user)) {
        sweep->failed = side <= LEAST_PART;
        if (sweep->failed)
            sweep->count = 0;
        else
            halve(sweep, l.part);
        return MOST_PIECES;
    }
    return l.pieces;
}

bool crossings_continue(crossing_sweep *sweep, const pp_paths *map, pp_crossing_visitor *visit,
                        void *user)
{
    for (int64_t work = 0; sweep->count > 0 && work < MOST_PIECES;)
        work += take_part(sweep, map, visit, user);
    return sweep->count > 0;
}
