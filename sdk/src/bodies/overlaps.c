/* Bodies against each other. One set is sorted into a grid of cells about as large as a body. The
 * grid wraps round, so that a body far from the rest costs nothing. */
#include "mover.h"

#include <protoplay/debug.h>

#include <stdlib.h>

typedef struct {
    pp_fixed left, top, right, bottom;
} bounds;

typedef struct {
    int shift, side_bits, mask;
    bounds *boxes;    /* of each body */
    uint32_t *starts; /* of each cell's members, and their end */
    int *members;
} grid;

static const pp_body *body_in(pp_bodies set, int index)
{
    const size_t stride = set.stride ? set.stride : sizeof(pp_body);
    return (const void *)((const char *)set.first + (size_t)index * stride);
}

/* All zero for one that is left out. */
static inline bounds bounds_of(const pp_body *body)
{
    if (!body->size.x && !body->size.y)
        return (bounds){0, 0, 0, 0};
    const pp_rect box = ppi_box_of(body);
    return (bounds){box.x, box.y, box.x + box.width, box.y + box.height};
}

/* No cell comes twice, however large the box. */
static inline pp_rect cells_of(const grid *g, bounds box)
{
    if (box.left == box.right)
        return (pp_rect){0, 0, 0, 0};
    const int x = box.left >> g->shift, y = box.top >> g->shift;
    return (pp_rect){x, y, pp_min(((box.right - 1) >> g->shift) - x, g->mask) + 1,
                     pp_min(((box.bottom - 1) >> g->shift) - y, g->mask) + 1};
}

static inline int cell_index(const grid *g, int x, int y)
{
    return (y & g->mask) << g->side_bits | (x & g->mask);
}

static void *must_have(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        ppi_assert_failed("there is memory for pp_find_overlaps", __FILE__, __LINE__);
    return memory;
}

static void measure(grid *g, pp_bodies set)
{
    int64_t sides = 0, count = 0;
    g->boxes = must_have((size_t)set.count, sizeof *g->boxes);
    for (int i = 0; i < set.count; i++) {
        const bounds box = g->boxes[i] = bounds_of(body_in(set, i));
        sides += pp_max(box.right - box.left, box.bottom - box.top);
        count += box.left != box.right;
    }
    for (g->shift = 18; count << g->shift < sides;)
        g->shift++;
    while ((int64_t)1 << 2 * g->side_bits < 4 * count && g->side_bits < 10)
        g->side_bits++;
    g->mask = (1 << g->side_bits) - 1;
}

/* Counts each cell's members; or, once there is room for them, lists them from the back. */
static void enter_bodies(const grid *g, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        const pp_rect cells = cells_of(g, g->boxes[i]);
        for (int y = cells.y; y < cells.y + cells.height; y++) {
            for (int x = cells.x; x < cells.x + cells.width; x++) {
                uint32_t *start = &g->starts[cell_index(g, x, y)];
                if (g->members)
                    g->members[--*start] = i;
                else
                    ++*start;
            }
        }
    }
}

static grid grid_of(pp_bodies set)
{
    grid g = {0};
    measure(&g, set);
    const size_t cells = (size_t)1 << 2 * g.side_bits;
    g.starts = must_have(cells, sizeof *g.starts);
    enter_bodies(&g, set.count);
    for (size_t i = 1; i <= cells; i++)
        g.starts[i] += g.starts[i - 1];
    g.members = must_have(g.starts[cells], sizeof *g.members);
    enter_bodies(&g, set.count);
    return g;
}

/* Two boxes may share several cells. They count in the one where their overlap begins. */
static inline bool meet_in(const grid *g, bounds a, bounds b, int cell)
{
    const pp_fixed left = pp_max(a.left, b.left), top = pp_max(a.top, b.top);
    const int across = left < pp_min(a.right, b.right), down = top < pp_min(a.bottom, b.bottom);
    return across & down & (cell_index(g, left >> g->shift, top >> g->shift) == cell);
}

int pp_find_overlaps(pp_bodies a, pp_bodies b, pp_overlap *overlaps, int capacity)
{
    if (a.count <= 0 || b.count <= 0)
        return 0;
    const grid g = grid_of(b);
    int count = 0;
    for (int i = 0; i < a.count && count < capacity; i++) {
        const bounds box = bounds_of(body_in(a, i));
        const pp_rect cells = cells_of(&g, box);
        /* Among the same bodies, a pair is the earlier one's to list. */
        const int least = a.first == b.first && i < b.count ? i + 1 : 0;
        for (int y = cells.y; y < cells.y + cells.height; y++) {
            for (int x = cells.x; x < cells.x + cells.width; x++) {
                const int cell = cell_index(&g, x, y);
                for (uint32_t k = g.starts[cell]; k < g.starts[cell + 1]; k++) {
                    const int other = g.members[k];
                    if (meet_in(&g, box, g.boxes[other], cell) && other >= least &&
                        count < capacity)
                        overlaps[count++] = (pp_overlap){i, other};
                }
            }
        }
    }
    free(g.boxes);
    free(g.starts);
    free(g.members);
    return count;
}

/* Returns how far it went. */
static pp_fixed give_way(ppi_mover *m, int axis, int direction, pp_fixed distance)
{
    const pp_fixed start = m->low[axis];
    ppi_shove(m, axis, (int64_t)direction * distance);
    return (m->low[axis] - start) * direction;
}

pp_vec pp_separate_bodies(const pp_tilemap *map, pp_body *a, pp_body *b)
{
    if (a == b || !pp_rects_overlap(ppi_box_of(a), ppi_box_of(b)))
        return (pp_vec){0, 0};
    ppi_mover one = ppi_mover_of(map, a), other = ppi_mover_of(map, b);
    pp_fixed depth[2];
    int way[2];
    for (int axis = X; axis <= Y; axis++) {
        const pp_fixed back = one.low[axis] + one.size[axis] - other.low[axis];
        const pp_fixed ahead = other.low[axis] + other.size[axis] - one.low[axis];
        depth[axis] = pp_min(back, ahead);
        way[axis] = back <= ahead ? -1 : 1;
    }
    const int axis = depth[X] <= depth[Y] ? X : Y;
    pp_fixed left = depth[axis] - give_way(&one, axis, way[axis], depth[axis] / 2);
    left -= give_way(&other, axis, -way[axis], left);
    give_way(&one, axis, way[axis], left);
    ppi_place_body(&one, a);
    ppi_place_body(&other, b);
    return axis == X ? (pp_vec){way[X], 0} : (pp_vec){0, way[Y]};
}
