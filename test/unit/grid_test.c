/* Ways, distances and sight, against plain references that know only where cells' middles are. */
#include "tilemap_stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 17, ROWS = 13, CELLS = COLUMNS * ROWS, KINDS = PP_GRID_HEX_EVEN_COLUMNS + 1 };

static uint8_t costs[CELLS];

static pp_vec cell_of(int index) { return (pp_vec){index % COLUMNS, index / COLUMNS}; }
static int index_of(pp_vec cell) { return cell.y * COLUMNS + cell.x; }

static pp_grid random_grid(pp_rng *rng, int round)
{
    const int walls = pp_rng_range(rng, 0, 35), dearest = (1 << pp_rng_range(rng, 1, 8)) - 1;
    for (int i = 0; i < CELLS; i++)
        costs[i] = pp_rng_chance(rng, walls) ? 0 : (uint8_t)pp_rng_range(rng, 1, dearest);
    return (pp_grid){NULL, costs, COLUMNS, ROWS, (pp_grid_moves)(round % KINDS)};
}

static double gap_between(pp_grid_moves moves, pp_vec a, pp_vec b)
{
    const double sign =
        moves == PP_GRID_HEX_ODD_ROWS || moves == PP_GRID_HEX_ODD_COLUMNS ? 0.5 : -0.5;
    if (moves < PP_GRID_HEX_ODD_ROWS)
        return hypot(a.x - b.x, a.y - b.y);
    if (moves < PP_GRID_HEX_ODD_COLUMNS)
        return hypot(a.x - b.x + sign * (a.y % 2 - b.y % 2), (a.y - b.y) * sqrt(0.75));
    return hypot((a.x - b.x) * sqrt(0.75), a.y - b.y + sign * (a.x % 2 - b.x % 2));
}

static double cost_of_step(pp_grid_moves moves, pp_vec a, pp_vec b)
{
    const double gap = gap_between(moves, a, b);
    const bool is_eight = moves == PP_GRID_EIGHT || moves == PP_GRID_EIGHT_FREELY;
    if (gap == 0 || gap > (is_eight ? 1.5 : 1.1) || !costs[index_of(b)] ||
        (moves == PP_GRID_EIGHT && !(costs[a.y * COLUMNS + b.x] && costs[b.y * COLUMNS + a.x])))
        return INFINITY;
    return gap * costs[index_of(b)];
}

/* By Dijkstra's method, with no queue. */
static void find_distances(pp_grid_moves moves, const pp_vec *goals, int count, double *distances)
{
    bool is_done[CELLS] = {false};
    for (int i = 0; i < CELLS; i++)
        distances[i] = INFINITY;
    for (int i = 0; i < count; i++)
        distances[index_of(goals[i])] = costs[index_of(goals[i])] ? 0 : INFINITY;
    for (int round = 0; round < CELLS; round++) {
        int next = -1;
        for (int i = 0; i < CELLS; i++)
            if (!is_done[i] && (next < 0 || distances[i] < distances[next]))
                next = i;
        is_done[next] = true;
        for (int i = pp_max(next - COLUMNS - 1, 0); i < pp_min(next + COLUMNS + 2, CELLS); i++)
            if (costs[i])
                distances[i] = fmin(
                    distances[i], distances[next] + cost_of_step(moves, cell_of(i), cell_of(next)));
    }
}

TEST(every_way_is_the_cheapest_and_is_made_of_steps)
{
    pp_rng rng = pp_rng_seeded(1);
    for (int round = 0; round < 20 * KINDS; round++) {
        const pp_grid grid = random_grid(&rng, round);
        const pp_vec goal = cell_of(pp_rng_range(&rng, 0, CELLS - 1));
        double best[CELLS];
        find_distances(grid.moves, &goal, 1, best);
        for (int i = 0; i < CELLS; i++) {
            if (!costs[i])
                continue;
            pp_vec cells[CELLS];
            const pp_way way = pp_grid_way(&grid, cell_of(i), goal, cells, CELLS);
            assert_int_equal(way.count > 0, best[i] < INFINITY);
            if (!way.count)
                continue;
            double walked = 0;
            for (int k = 1; k < way.count; k++)
                walked += cost_of_step(grid.moves, cells[k - 1], cells[k]);
            assert_true(index_of(cells[0]) == i &&
                        index_of(cells[way.count - 1]) == index_of(goal));
            assert_true(fabs(walked - best[i]) < 1e-6);
            assert_true(fabs((double)way.length / PP_ONE - best[i]) < 2e-5);
        }
    }
}

TEST(a_distance_field_is_exact_up_to_its_limit_and_leads_to_a_goal)
{
    pp_rng rng = pp_rng_seeded(2);
    for (int round = 0; round < 20 * KINDS; round++) {
        const pp_grid grid = random_grid(&rng, round);
        pp_vec goals[3];
        for (int i = 0; i < 3; i++)
            goals[i] = cell_of(pp_rng_range(&rng, 0, CELLS - 1));
        const pp_fixed limit = round % 2 ? PP_FIXED_MAX : PP_FIX(20.01);
        double best[CELLS];
        pp_fixed field[CELLS];
        find_distances(grid.moves, goals, 3, best);
        pp_grid_distances(&grid, goals, 3, limit, field);
        for (int i = 0; i < CELLS; i++) {
            assert_int_equal(field[i] != PP_FIXED_MAX, best[i] * PP_ONE < limit);
            if (field[i] == PP_FIXED_MAX)
                continue;
            assert_true(fabs(field[i] - best[i] * PP_ONE) < 1);
            const pp_vec next = pp_grid_step(&grid, field, cell_of(i));
            const double step = best[i] > 0 ? cost_of_step(grid.moves, cell_of(i), next) : 0;
            assert_true(fabs(step + best[index_of(next)] - best[i]) < 1e-4);
        }
    }
}

TEST(sight_is_symmetric_and_reaches_every_neighbor)
{
    static bool seen[CELLS][CELLS];
    pp_rng rng = pp_rng_seeded(3);
    int hidden = 0;
    for (int round = 0; round < 8 * KINDS; round++) {
        const pp_grid grid = random_grid(&rng, round);
        const int radius = pp_rng_range(&rng, 1, 25);
        for (int i = 0; i < CELLS; i++)
            pp_grid_view(&grid, cell_of(i), radius, seen[i]);
        for (int a = 0; a < CELLS; a++) {
            for (int b = 0; costs[a] && b < CELLS; b++) {
                const double gap = gap_between(grid.moves, cell_of(a), cell_of(b));
                assert_true(!costs[b] || seen[a][b] == seen[b][a]);
                assert_true(seen[a][b] ? gap < radius + 0.5 : gap > 1.5);
                hidden += !seen[a][b] && gap < radius / 2.0;
            }
        }
    }
    assert_true(hidden > 10000);
}

TEST(in_the_open_all_is_seen)
{
    bool seen[CELLS];
    memset(costs, 1, sizeof costs);
    for (int i = 0; i < KINDS * CELLS; i++) {
        const pp_grid grid = {NULL, costs, COLUMNS, ROWS, (pp_grid_moves)(i / CELLS)};
        pp_grid_view(&grid, cell_of(i % CELLS), INT32_MAX, seen);
        assert_null(memchr(seen, false, sizeof seen));
    }
}

STAGE_TEST(on_a_map_walls_costs_and_sight_come_from_the_tiles_as_they_are_now)
{
    load("tileset tiles.png\ntile 1 as \"#\" solid\ntile 2 as ~ low\ntile 3 as m\nproperty cost 9\n"
         "layer a\n..#..\n.mm~.\n.....\nend\n");
    const pp_grid grid = {.map = &map};
    bool seen[3][5];
    pp_vec cells[8];
    assert_int_equal(pp_grid_way(&grid, (pp_vec){0, 0}, (pp_vec){4, 0}, NULL, 0).length, PP_FIX(8));
    assert_int_equal(pp_grid_way(&grid, (pp_vec){1, 0}, (pp_vec){1, 1}, NULL, 0).length, PP_FIX(9));
    assert_int_equal(pp_grid_neighbors(&grid, (pp_vec){2, 1}, cells), 2);
    pp_grid_view(&grid, (pp_vec){0, 0}, 9, seen[0]);
    assert_true(seen[0][2] && !seen[0][3] && !seen[0][4] && seen[2][4]);
    pp_grid_view(&grid, (pp_vec){2, 1}, 9, seen[0]);
    assert_true(seen[1][4]);
    pp_set_tile(&map, 0, (pp_vec){2, 0}, 0);
    assert_int_equal(pp_grid_way(&grid, (pp_vec){0, 0}, (pp_vec){4, 0}, cells, 2).count, 5);
    assert_vec(cells[1], ((pp_vec){1, 0}));
    assert_int_equal(pp_grid_way(&grid, (pp_vec){-1, 0}, (pp_vec){4, 0}, cells, 2).count, 0);
    assert_int_equal(pp_grid_way(&grid, (pp_vec){0, 0}, (pp_vec){5, 0}, cells, 2).count, 0);
}

/* A map of the Moving AI benchmarks, and one in `stride` of its scenarios. */
static void check_scenarios(const char *path, int stride)
{
    static uint8_t cells[512 * 512];
    char *text = (char *)read_file(path, NULL);
    pp_grid grid = {.costs = cells, .moves = PP_GRID_EIGHT};
    grid.rows = (int)strtol(strstr(text, "height") + 6, NULL, 10);
    grid.columns = (int)strtol(strstr(text, "width") + 5, &text, 10);
    text = strchr(text, 'p') + 1;
    for (int i = 0; i < grid.columns * grid.rows; i++) {
        text += strspn(text, "\r\n");
        cells[i] = strchr(".GS", *text++) != NULL;
    }
    int count = 0;
    for (text = (char *)read_file(pp_format("%s.scen", path), NULL);
         (text = strstr(text, ".map"));) {
        double fields[7];
        text += strlen(".map");
        for (int i = 0; i < 7; i++)
            fields[i] = strtod(text, &text);
        if (count++ % stride)
            continue;
        const pp_way way = pp_grid_way(&grid, (pp_vec){(int)fields[2], (int)fields[3]},
                                       (pp_vec){(int)fields[4], (int)fields[5]}, NULL, 0);
        assert_true(fabs((double)way.length / PP_ONE - fields[6]) < 1e-4);
    }
    assert_true(count > 100);
}

TEST(lengths_are_the_published_ones)
{
    const char *corpus = getenv("CORPUS");
    if (!corpus || !*corpus)
        skip();
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/movingai/arena.map", corpus);
    check_scenarios(path, 1);
    snprintf(path, sizeof path, "%s/movingai/maze512-32-9.map", corpus);
    check_scenarios(path, 97);
}
