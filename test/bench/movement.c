/* Ways on a grid beside the same search on a pp_paths graph, and the broad phase beside trying
 * every pair. With CORPUS the maze is the Moving AI benchmarks' maze512-32-9; otherwise one like it
 * is made here. */
#include "timing.h"

#include <protoplay.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 512, CELLS = SIDE * SIDE, ROOM = 33, WAYS = 12, SHOTS = 5000, ENEMIES = 500 };

static uint8_t costs[CELLS];
static pp_vec ends[WAYS][2];
static int64_t lengths[2][WAYS];
static pp_node_id nodes[CELLS];
static pp_paths *graph;

static bool read_maze(void)
{
    FILE *file = getenv("CORPUS")
                     ? fopen(pp_format("%s/movingai/maze512-32-9.map", getenv("CORPUS")), "r")
                     : NULL;
    char line[SIDE + 4];
    for (int y = -4; file && y < SIDE && fgets(line, sizeof line, file); y++)
        for (int x = 0; y >= 0 && x < SIDE; x++)
            costs[y * SIDE + x] = line[x] == '.';
    return file && fclose(file) == 0;
}

static void clear_room(pp_vec room, pp_vec shift)
{
    for (int y = room.y * ROOM + shift.y; y < pp_min((room.y + 1) * ROOM - 1 + shift.y, SIDE); y++)
        for (int x = room.x * ROOM + shift.x; x < pp_min((room.x + 1) * ROOM - 1 + shift.x, SIDE);
             x++)
            costs[y * SIDE + x] = 1;
}

static void dig_maze(pp_rng *rng, pp_vec room)
{
    static const pp_vec steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    clear_room(room, (pp_vec){0, 0});
    for (int i = pp_rng_range(rng, 0, 3), end = i + 4; i < end; i++) {
        const pp_vec next = pp_vec_add(room, steps[i % 4]);
        if (pp_min(next.x, next.y) < 0 || pp_max(next.x, next.y) * ROOM >= SIDE ||
            costs[(next.y * SIDE + next.x) * ROOM + SIDE + 1])
            continue;
        clear_room(room, steps[i % 4]);
        dig_maze(rng, next);
    }
}

static bool is_open(int x, int y) { return x >= 0 && x < SIDE && y < SIDE && costs[y * SIDE + x]; }

static bool build_graph(void)
{
    static const pp_vec steps[] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    if (!pp_paths_reserve(&graph, (pp_paths_counts){.nodes = CELLS, .edges = 4 * CELLS}, NULL))
        return false;
    for (int i = 0; i < CELLS; i++)
        if (costs[i])
            nodes[i] = pp_paths_add_node(graph, (pp_vec){PP_FIX(i % SIDE), PP_FIX(i / SIDE)});
    for (int i = 0; i < 4 * CELLS; i++) {
        const pp_vec a = {i / 4 % SIDE, i / 4 / SIDE}, b = pp_vec_add(a, steps[i % 4]);
        if (is_open(a.x, a.y) && is_open(b.x, b.y) && is_open(a.x, b.y) && is_open(b.x, a.y))
            pp_paths_link(graph, &(pp_edge){.from = nodes[i / 4], .to = nodes[b.y * SIDE + b.x]});
    }
    return true;
}

static double search_grid(void *unused)
{
    (void)unused;
    const pp_grid grid = {.costs = costs, .columns = SIDE, .rows = SIDE, .moves = PP_GRID_EIGHT};
    const double start = timing_cpu_seconds();
    for (int i = 0; i < WAYS; i++)
        lengths[0][i] = pp_grid_way(&grid, ends[i][0], ends[i][1], NULL, 0).length;
    return (timing_cpu_seconds() - start) / WAYS;
}

static double search_graph(void *unused)
{
    static pp_way_scratch scratch[PP_WAY_ROOM(CELLS)];
    (void)unused;
    const double start = timing_cpu_seconds();
    for (int i = 0; i < WAYS; i++)
        lengths[1][i] =
            pp_find_way(graph, nodes[ends[i][0].y * SIDE + ends[i][0].x],
                        nodes[ends[i][1].y * SIDE + ends[i][1].x], NULL, 0, scratch, sizeof scratch)
                .length;
    return (timing_cpu_seconds() - start) / WAYS;
}

static bool compare_ways(pp_rng *rng)
{
    const bool is_published = read_maze();
    if (!is_published)
        dig_maze(rng, (pp_vec){0, 0});
    for (int i = 0; i < 2 * WAYS;) {
        const int cell = pp_rng_range(rng, 0, CELLS - 1);
        ends[i / 2][i % 2] = (pp_vec){cell % SIDE, cell / SIDE};
        i += costs[cell];
    }
    if (!build_graph())
        return false;
    const timing_side sides[] = {{"pp_grid_way", search_grid, NULL},
                                 {"pp_paths", search_graph, NULL}};
    timing_compare(is_published ? "a way through maze512-32-9" : "a way through a 512x512 maze", 5,
                   sides, 2, 5);
    pp_paths_free(graph);
    /* The graph rounds each edge. */
    for (int i = 0; i < WAYS; i++)
        if (lengths[0][i] == 0 || llabs(lengths[0][i] - lengths[1][i]) > PP_ONE / 16)
            return false;
    return true;
}

static pp_body shots[SHOTS], enemies[ENEMIES];
static int hits[2];

static double find_overlaps(void *unused)
{
    static pp_overlap found[SHOTS * 4];
    (void)unused;
    const double start = timing_cpu_seconds();
    hits[0] =
        pp_find_overlaps((pp_bodies){.first = shots, .count = SHOTS},
                         (pp_bodies){.first = enemies, .count = ENEMIES}, found, PP_COUNT(found));
    return timing_cpu_seconds() - start;
}

static double try_every_pair(void *unused)
{
    static pp_rect boxes[ENEMIES];
    (void)unused;
    const double start = timing_cpu_seconds();
    hits[1] = 0;
    for (int i = 0; i < ENEMIES; i++)
        boxes[i] = pp_body_box(&enemies[i]);
    for (int i = 0; i < SHOTS; i++) {
        const pp_rect box = pp_body_box(&shots[i]);
        for (int k = 0; k < ENEMIES; k++)
            hits[1] += pp_rects_overlap(box, boxes[k]);
    }
    return timing_cpu_seconds() - start;
}

static bool compare_overlaps(pp_rng *rng, int width, int height)
{
    for (int i = 0; i < SHOTS + ENEMIES; i++) {
        const pp_fixed x = pp_rng_range(rng, 0, PP_FIX(width));
        const pp_vec place = {x, pp_rng_range(rng, 0, PP_FIX(height))};
        if (i < SHOTS)
            shots[i] = pp_body_at(place, 4, 4);
        else
            enemies[i - SHOTS] = pp_body_at(place, 16, 16);
    }
    const timing_side sides[] = {{"pp_find_overlaps", find_overlaps, NULL},
                                 {"every pair", try_every_pair, NULL}};
    timing_compare(pp_format("5,000 bodies against 500, in %dx%d", width, height), 0, sides, 2, 21);
    return hits[0] == hits[1];
}

int main(void)
{
    pp_rng rng = pp_rng_seeded(1);
    if (compare_ways(&rng) && compare_overlaps(&rng, 1920, 1080) &&
        compare_overlaps(&rng, 320, 240))
        return 0;
    fprintf(stderr, "the two results differ\n");
    return 1;
}
