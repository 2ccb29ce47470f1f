/* Shortest ways by A*, and the checks of a map. */
#include "search.h"

#include <string.h>

enum { UNSEEN = -1, SETTLED = -2 };

/* Each array has an element for each node. `keys` and `queue` are one binary heap. */
typedef struct search {
    const ppi_graph *graph;
    int64_t *costs, *keys;
    int32_t *queue, *places, *parents;
    int32_t queued;
    pp_vec goal;
    int64_t jump_to_goal;
} search;

/* Within 2% of the distance and never above it: the longest of its shadows on lines a sixteenth of
 * a turn apart. Shadows obey the triangle inequality, so no node is settled twice. */
static int64_t least_distance(pp_vec a, pp_vec b)
{
    const int32_t across = pp_abs(a.x - b.x), down = pp_abs(a.y - b.y);
    const int64_t longer = pp_max(across, down), shorter = pp_min(across, down);
    const int64_t slanted = (longer * 60547 + shorter * 25079) >> 16;
    const int64_t diagonal = (longer + shorter) * 46340 >> 16;
    const int64_t best = slanted > diagonal ? slanted : diagonal;
    return best > longer ? best : longer;
}

/* A way may come out of any jump at no cost, so no estimate may be above this. */
static int64_t nearest_jump(const ppi_graph *graph, pp_vec goal)
{
    int64_t nearest = INT64_MAX;
    const ppi_edge *edge = ppi_edges(graph);
    for (int32_t left = graph->jumps; left > 0; left -= edge++->jump) {
        for (int end = 0; edge->jump && end < 2; end++) {
            const int64_t distance =
                least_distance(ppi_nodes(graph)[edge->ends[end]].position, goal);
            nearest = distance < nearest ? distance : nearest;
        }
    }
    return nearest;
}

static void put(search *s, int32_t place, int32_t node, int64_t key)
{
    s->queue[place] = node;
    s->keys[place] = key;
    s->places[node] = place;
}

static void rise(search *s, int32_t place, int32_t node, int64_t key)
{
    while (place > 0 && s->keys[(place - 1) / 2] >= key) {
        const int32_t above = (place - 1) / 2;
        put(s, place, s->queue[above], s->keys[above]);
        place = above;
    }
    put(s, place, node, key);
}

static int32_t settle_next(search *s)
{
    const int32_t first = s->queue[0], last = --s->queued;
    int32_t place = 0;
    for (int32_t below = 1; below < last; below = 2 * place + 1) {
        below += below + 1 < last && s->keys[below + 1] < s->keys[below];
        if (s->keys[below] >= s->keys[last])
            break;
        put(s, place, s->queue[below], s->keys[below]);
        place = below;
    }
    put(s, place, s->queue[last], s->keys[last]);
    s->places[first] = SETTLED;
    return first;
}

static void reach(search *s, int32_t node, int32_t parent, int64_t cost)
{
    const int32_t place = s->places[node];
    if (place == SETTLED || (place != UNSEEN && s->costs[node] <= cost))
        return;
    s->costs[node] = cost;
    s->parents[node] = parent;
    const int64_t rest = least_distance(ppi_nodes(s->graph)[node].position, s->goal);
    rise(s, place == UNSEEN ? s->queued++ : place, node,
         cost + (rest < s->jump_to_goal ? rest : s->jump_to_goal));
}

static pp_way trace(const search *s, int32_t goal, pp_node_id *nodes, int capacity)
{
    pp_way way = {.length = s->costs[goal]};
    for (int32_t node = goal; node != PPI_NONE; node = s->parents[node])
        way.count++;
    int index = way.count;
    for (int32_t node = goal; node != PPI_NONE; node = s->parents[node])
        if (--index < capacity)
            nodes[index] = ppi_nodes(s->graph)[node].id;
    return way;
}

pp_way ppi_search(const ppi_graph *graph, ppi_way_query query, pp_node_id *nodes, int capacity,
                  pp_way_scratch *scratch)
{
    const int32_t count = graph->count.nodes;
    const ppi_edge *edges = ppi_edges(graph);
    search s = {.graph = graph, .costs = (int64_t *)scratch};
    s.keys = s.costs + count;
    s.queue = (int32_t *)(s.keys + count);
    s.places = s.queue + count;
    s.parents = s.places + count;
    s.goal = ppi_nodes(graph)[query.to].position;
    s.jump_to_goal = nearest_jump(graph, s.goal);
    memset(s.places, 0xff, (size_t)count * sizeof *s.places);

    reach(&s, query.from, PPI_NONE, 0);
    for (int32_t barred = query.barred; s.queued > 0; barred = PPI_NONE) {
        const int32_t node = settle_next(&s);
        if (node == query.to)
            return trace(&s, node, nodes, capacity);
        int32_t i = ppi_nodes(graph)[node].first_edge;
        for (; i != PPI_NONE; i = ppi_next_edge(&edges[i], node)) {
            const int32_t next = ppi_far_end(&edges[i], node);
            if (next != barred && ppi_leads_out(&edges[i], node))
                reach(&s, next, node, s.costs[node] + edges[i].length);
        }
    }
    return (pp_way){0};
}

pp_way pp_find_way(const pp_paths *paths, pp_node_id from, pp_node_id to, pp_node_id *nodes,
                   int capacity, pp_way_scratch *scratch, size_t scratch_bytes)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    const ppi_way_query query = {ppi_find_node(graph, from), ppi_find_node(graph, to), PPI_NONE};
    if (query.from == PPI_NONE || query.to == PPI_NONE ||
        !ppi_scratch_fits(graph, scratch, scratch_bytes))
        return (pp_way){0};
    return ppi_search(graph, query, nodes, capacity, scratch);
}

static void unmark_reachable(const ppi_graph *graph, int32_t start, int32_t *queue, uint8_t *marks)
{
    const ppi_edge *edges = ppi_edges(graph);
    int32_t queued = 0;
    queue[queued++] = start;
    marks[start] = 0;
    for (int32_t done = 0; done < queued; done++) {
        const int32_t node = queue[done];
        int32_t i = ppi_nodes(graph)[node].first_edge;
        for (; i != PPI_NONE; i = ppi_next_edge(&edges[i], node)) {
            const int32_t next = ppi_far_end(&edges[i], node);
            if (marks[next] && ppi_leads_out(&edges[i], node)) {
                marks[next] = 0;
                queue[queued++] = next;
            }
        }
    }
}

static uint8_t ending_of(const ppi_graph *graph, int32_t index)
{
    const ppi_edge *edges = ppi_edges(graph);
    const ppi_node *node = &ppi_nodes(graph)[index];
    for (int32_t i = node->first_edge; i != PPI_NONE; i = ppi_next_edge(&edges[i], index))
        if (ppi_leads_out(&edges[i], index))
            return node->edge_count == 1 && !edges[i].one_way ? PP_NODE_DEAD_END : 0;
    return node->edge_count > 0 ? PP_NODE_DEAD_END | PP_NODE_NO_WAY_OUT : 0;
}

bool pp_paths_check(const pp_paths *paths, pp_paths_report *report, uint8_t *marks,
                    pp_way_scratch *scratch, size_t scratch_bytes)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    const int32_t count = graph->count.nodes;
    const int player = pp_paths_find_player(paths);
    *report = (pp_paths_report){.no_player = player == PPI_NONE};
    if (count == 0 || !ppi_scratch_fits(graph, scratch, scratch_bytes))
        return count == 0;
    int32_t *queue = (int32_t *)scratch;
    if (!marks)
        marks = (uint8_t *)(queue + count);
    memset(marks, PP_NODE_UNREACHABLE, (size_t)count);
    const int32_t start = ppi_find_node(graph, pp_paths_character(paths, player).node);
    unmark_reachable(graph, pp_max(start, 0), queue, marks);
    for (int32_t i = 0; i < count; i++) {
        marks[i] |= ending_of(graph, i);
        report->unreachable += (marks[i] & PP_NODE_UNREACHABLE) != 0;
        report->dead_ends += (marks[i] & PP_NODE_DEAD_END) != 0;
        report->no_way_out += (marks[i] & PP_NODE_NO_WAY_OUT) != 0;
    }
    return true;
}
