/* Random edits, undo, redo, saving and loading, against a plain adjacency matrix; and the searches
 * by place, against looking at everything. */
#include "paths_maps.h"

#include <math.h>

enum { IDS = 40, HISTORY = 200 };

typedef struct model {
    int next_id;
    bool exists[IDS];
    pp_vec position[IDS];
    int characters[IDS];
    bool leads[IDS][IDS], jumps[IDS][IDS];
} model;

static pp_vec random_place(pp_rng *rng, pp_fixed reach)
{
    const pp_fixed x = pp_rng_range(rng, -reach, reach);
    return (pp_vec){x, pp_rng_range(rng, -reach, reach)};
}

static void edit_both(model *m, pp_paths **paths, pp_rng *rng)
{
    const int a = pp_rng_range(rng, 0, m->next_id - 1), b = pp_rng_range(rng, 0, m->next_id - 1);
    const int kind = pp_rng_range(rng, 0, 19);
    const pp_vec place = pp_rng_chance(rng, 10) ? AT(0, 0) : random_place(rng, PP_FIX(300));
    assert_true(pp_paths_reserve(paths, (pp_paths_counts){1, 1, 1, 0, 0, 0}, NULL));
    if (kind < 3 && m->next_id < IDS) {
        assert_int_equal(pp_paths_add_node(*paths, place), m->next_id);
        m->exists[m->next_id] = true;
        m->position[m->next_id++] = place;
    } else if (kind == 3) {
        assert_int_equal(pp_paths_remove_node(*paths, a), m->exists[a]);
        m->exists[a] = false;
        m->characters[a] = 0;
        for (int other = 0; other < IDS; other++)
            m->leads[a][other] = m->leads[other][a] = false;
    } else if (kind == 4) {
        assert_int_equal(pp_paths_move_node(*paths, a, place), m->exists[a]);
        m->position[a] = place;
    } else if (kind == 5) {
        const pp_character cat = {.kind = "cat", .node = a};
        assert_int_equal(pp_paths_set_character(*paths, pp_paths_count(*paths).characters, &cat),
                         m->exists[a]);
        m->characters[a] += m->exists[a];
    } else if (kind < 9) {
        assert_int_equal(pp_paths_unlink(*paths, a, b), m->leads[a][b] || m->leads[b][a]);
        m->leads[a][b] = m->leads[b][a] = false;
    } else {
        const pp_edge edge = {.from = a, .to = b, .one_way = kind % 3 == 0, .jump = kind > 17};
        const bool is_allowed = a != b && m->exists[a] && m->exists[b];
        assert_int_equal(pp_paths_link(*paths, &edge), is_allowed);
        m->leads[a][b] = is_allowed;
        m->leads[b][a] = is_allowed && !edge.one_way;
        m->jumps[a][b] = m->jumps[b][a] = edge.jump;
    }
}

static double apart(pp_vec a, pp_vec b) { return hypot((double)a.x - b.x, (double)a.y - b.y); }

/* By Bellman and Ford. */
static void assert_same_ways(const model *m, const pp_paths *paths, int from)
{
    double best[IDS];
    for (int i = 0; i < IDS; i++)
        best[i] = i == from && m->exists[i] ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int a = 0; a < IDS * IDS; a++) {
            const int near = a / IDS, far = a % IDS;
            if (!m->leads[near][far])
                continue;
            const double step =
                m->jumps[near][far] ? 0 : apart(m->position[near], m->position[far]);
            has_changed |= best[near] + step < best[far];
            best[far] = fmin(best[far], best[near] + step);
        }
    }
    for (int to = 0; to < IDS; to++) {
        const pp_way way = way_between(paths, from, to);
        assert_int_equal(way.count > 0, isfinite(best[to]));
        if (way.count > 0)
            assert_between(way.length, (int64_t)best[to], (int64_t)best[to] + IDS);
    }
}

static void assert_agrees(const model *m, const pp_paths *paths)
{
    int nodes = 0, ends = 0, characters[IDS] = {0};
    for (int a = 0; a < m->next_id; a++) {
        const pp_node node = pp_paths_node(paths, a);
        assert_int_equal(node.id, m->exists[a] ? a : 0);
        if (m->exists[a])
            assert_memory_equal(&node.position, &m->position[a], sizeof node.position);
        pp_node_id exits[IDS];
        bool leads[IDS] = {false};
        for (int i = pp_paths_exits(paths, a, exits, IDS); i-- > 0;) {
            assert_false(leads[exits[i]]);
            leads[exits[i]] = true;
        }
        assert_memory_equal(leads, m->leads[a], sizeof leads);
        int edges = 0;
        for (int b = 0; b < m->next_id; b++) {
            const bool is_joined = m->leads[a][b] || m->leads[b][a];
            assert_int_equal(pp_paths_edge_index(paths, a, b) >= 0, is_joined);
            edges += is_joined;
        }
        assert_int_equal(node.edge_count, edges);
        nodes += m->exists[a];
        ends += edges;
    }
    assert_int_equal(pp_paths_count(paths).nodes, nodes);
    assert_int_equal(pp_paths_count(paths).edges * 2, ends);
    for (int i = 0; i < pp_paths_count(paths).characters; i++)
        characters[pp_paths_character(paths, i).node]++;
    assert_memory_equal(characters, m->characters, sizeof characters);
}

/* A step of undo is the saved text, as it is in the editor. */
TEST(random_edits_undo_redo_save_and_load_agree_with_an_adjacency_matrix)
{
    static model models[HISTORY + 1];
    for (uint32_t seed = 1; seed <= 12; seed++) {
        pp_rng rng = pp_rng_seeded(seed);
        pp_paths *paths = NULL;
        char *saved[HISTORY + 1] = {text_of(paths)};
        models[0] = (model){.next_id = 1};
        for (int now = 0, newest = 0; now < HISTORY;) {
            if (pp_rng_chance(&rng, 10)) {
                now = pp_clamp(now + pp_rng_range(&rng, -3, 3), 0, newest);
                pp_paths_free(paths);
                paths = map_of(saved[now]);
                char *again = text_of(paths);
                assert_string_equal(again, saved[now]);
                pp_free(again);
            } else {
                models[now + 1] = models[now];
                newest = ++now;
                edit_both(&models[now], &paths, &rng);
                pp_free(saved[now]);
                saved[now] = text_of(paths);
            }
            assert_agrees(&models[now], paths);
            assert_same_ways(&models[now], paths, pp_rng_range(&rng, 1, IDS - 1));
        }
        for (int i = 0; i <= HISTORY; i++)
            pp_free(saved[i]);
        pp_paths_free(paths);
    }
}

enum { CROWD = 3000 };

/* Edges of every length, from a few pixels to across the whole map, and then many edits. */
static pp_paths *crowded_map(pp_rng *rng)
{
    pp_paths *paths = NULL;
    pp_vec place = {0, 0};
    for (int id = 1; id <= CROWD; id++) {
        assert_true(pp_paths_reserve(&paths, (pp_paths_counts){.nodes = 1, .edges = 1}, NULL));
        const pp_fixed stride = PP_PATHS_REACH >> pp_rng_range(rng, 0, 12);
        place = pp_vec_add(id % 8 ? place : (pp_vec){0, 0}, random_place(rng, stride));
        pp_paths_add_node(paths, place);
        const pp_vec handle = random_place(rng, id % 9 ? 0 : stride);
        pp_paths_link(paths, &(pp_edge){.from = id, .to = id - 1, .to_handle = handle});
    }
    for (int i = 0; i < CROWD / 10; i++) {
        pp_paths_remove_node(paths, pp_rng_range(rng, 1, CROWD));
        place = random_place(rng, PP_FIX(500));
        pp_paths_move_node(paths, pp_rng_range(rng, 1, CROWD), place);
    }
    return paths;
}

static void count_node(void *visits, const pp_node *node) { ((int *)visits)[node->id]++; }
static void count_edge(void *visits, const pp_edge *edge) { ((int *)visits)[edge->from]++; }

static bool box_meets(const pp_edge *edge, pp_rect area)
{
    const pp_vec corners[] = {edge->start, edge->end, pp_vec_add(edge->end, edge->to_handle)};
    int left = 0, right = 0, above = 0, below = 0;
    for (int i = 0; i < 3; i++) {
        left += corners[i].x < area.x;
        above += corners[i].y < area.y;
        right += corners[i].x >= area.x + area.width;
        below += corners[i].y >= area.y + area.height;
    }
    return left < 3 && right < 3 && above < 3 && below < 3;
}

TEST(a_rectangle_gives_each_node_and_edge_in_it_once)
{
    pp_rng rng = pp_rng_seeded(5);
    pp_paths *paths = crowded_map(&rng);
    for (int round = 0; round < 120; round++) {
        const pp_vec corner = random_place(&rng, PP_PATHS_REACH >> round % 7);
        const pp_rect area = {corner.x, corner.y, PP_FIX(3 << round % 11), PP_FIX(2 << round % 10)};
        int nodes[CROWD + 1] = {0}, edges[CROWD + 1] = {0};
        pp_paths_nodes_in(paths, area, count_node, nodes);
        pp_paths_edges_in(paths, area, count_edge, edges);
        for (int id = 1; id <= CROWD; id++) {
            const pp_node node = pp_paths_node(paths, id);
            const pp_edge edge = pp_paths_edge(paths, id, id - 1);
            assert_int_equal(nodes[id], node.id && pp_point_in_rect(node.position, area));
            assert_int_equal(edges[id], edge.from && box_meets(&edge, area));
        }
    }
    pp_paths_free(paths);
}

static double distance_to_edge(pp_vec point, pp_edge edge)
{
    pp_vec p[PP_EDGE_POINTS];
    double least = INFINITY;
    for (int i = pp_edge_points(&edge, p) - 1; i > 0; i--) {
        const double dx = (double)p[i].x - p[i - 1].x, dy = (double)p[i].y - p[i - 1].y;
        const double x = (double)point.x - p[i - 1].x, y = (double)point.y - p[i - 1].y;
        const double t = fmax(0, fmin(1, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-9)));
        least = fmin(least, hypot(x - t * dx, y - t * dy));
    }
    return least;
}

TEST(the_nearest_node_and_edge_are_those_that_a_full_search_finds)
{
    pp_rng rng = pp_rng_seeded(6);
    pp_paths *paths = crowded_map(&rng);
    for (int round = 0; round < 60; round++) {
        const pp_vec point = random_place(&rng, PP_FIXED_MAX >> round % 9);
        double to_node = INFINITY, to_edge = INFINITY;
        for (int i = 0; i < pp_paths_count(paths).nodes; i++)
            to_node = fmin(to_node, apart(point, pp_paths_node_at(paths, i).position));
        for (int i = 0; i < pp_paths_count(paths).edges; i++)
            to_edge = fmin(to_edge, distance_to_edge(point, pp_paths_edge_at(paths, i)));
        const pp_node_id node = pp_paths_nearest_node(paths, point, PP_FIXED_MAX);
        const pp_edge edge = pp_paths_nearest_edge(paths, point, PP_FIXED_MAX);
        assert_true(node && apart(point, pp_paths_node(paths, node).position) < to_node + 1);
        assert_true(edge.from && distance_to_edge(point, edge) < to_edge + 16);
        if (to_node < PP_PATHS_REACH) {
            assert_int_equal(pp_paths_nearest_node(paths, point, (pp_fixed)to_node - 1), 0);
            assert_int_equal(pp_paths_nearest_node(paths, point, (pp_fixed)to_node + 1), node);
        }
    }
    pp_paths_free(paths);
}
