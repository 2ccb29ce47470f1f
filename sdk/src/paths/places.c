/* Finding nodes and edges by where they are. */
#include "graph.h"

enum { FIRST_RADIUS = 16 * PP_ONE };

typedef struct listener {
    pp_node_visitor *node;
    pp_edge_visitor *edge;
    void *user;
} listener;

static void tell_node(void *user, const ppi_graph *graph, int32_t index)
{
    const listener *to = user;
    const pp_node node = ppi_show_node(graph, index);
    to->node(to->user, &node);
}

static void tell_edge(void *user, const ppi_graph *graph, int32_t index)
{
    const listener *to = user;
    const pp_edge edge = ppi_show_edge(graph, index);
    to->edge(to->user, &edge);
}

static ppi_bounds box_of(pp_rect area)
{
    return (ppi_bounds){area.x, area.y, (int64_t)area.x + area.width - 1,
                        (int64_t)area.y + area.height - 1};
}

void pp_paths_nodes_in(const pp_paths *paths, pp_rect area, pp_node_visitor *visit, void *user)
{
    if (area.width > 0 && area.height > 0)
        ppi_visit_nodes(ppi_graph_of(paths), box_of(area), tell_node,
                        &(listener){.node = visit, .user = user});
}

void pp_paths_edges_in(const pp_paths *paths, pp_rect area, pp_edge_visitor *visit, void *user)
{
    if (area.width > 0 && area.height > 0)
        ppi_visit_edges(ppi_graph_of(paths), box_of(area), tell_edge,
                        &(listener){.edge = visit, .user = user});
}

typedef struct nearest {
    pp_vec point;
    int64_t distance;
    int32_t index, rank;
} nearest;

static void consider(nearest *best, int64_t distance, int32_t index, int32_t rank)
{
    if (distance < best->distance || (distance == best->distance && rank > best->rank))
        *best = (nearest){best->point, distance, index, rank};
}

/* Spares most square roots. */
static bool is_too_far(const nearest *best, pp_vec a, pp_vec b)
{
    const int64_t x = best->point.x, y = best->point.y, reach = best->distance;
    return pp_min(a.x, b.x) > x + reach || pp_max(a.x, b.x) < x - reach ||
           pp_min(a.y, b.y) > y + reach || pp_max(a.y, b.y) < y - reach;
}

static void consider_node(void *user, const ppi_graph *graph, int32_t index)
{
    nearest *best = user;
    const ppi_node *node = &ppi_nodes(graph)[index];
    if (!is_too_far(best, node->position, node->position))
        consider(best, pp_distance(best->point, node->position), index, node->id);
}

static int64_t distance_to_line(pp_vec point, pp_vec a, pp_vec b)
{
    /* The point's offset is quartered so that the products fit in 64 bits. */
    const int64_t x = ((int64_t)point.x - a.x) / 4, y = ((int64_t)point.y - a.y) / 4;
    const int64_t across = (int64_t)b.x - a.x, down = (int64_t)b.y - a.y;
    const int64_t ahead = x * across + y * down, aside = x * down - y * across;
    if (ahead <= 0)
        return pp_distance(point, a);
    if (ahead >= (across * across + down * down) / 4)
        return pp_distance(point, b);
    return (aside < 0 ? -aside : aside) / pp_distance(a, b) * 4;
}

static void consider_edge(void *user, const ppi_graph *graph, int32_t index)
{
    nearest *best = user;
    const pp_edge edge = ppi_show_edge(graph, index);
    pp_vec points[PP_EDGE_POINTS];
    const int count = pp_edge_points(&edge, points);
    for (int i = 1; i < count; i++)
        if (!is_too_far(best, points[i - 1], points[i]))
            consider(best, distance_to_line(best->point, points[i - 1], points[i]), index, index);
}

/* Looks in ever larger squares, so that a large radius costs nothing while something is near. */
static int32_t find_nearest(const ppi_graph *graph, pp_vec point, pp_fixed radius, bool of_edges)
{
    const int64_t limit = radius == PP_FIXED_MAX ? (int64_t)1 << 33 : radius;
    for (int64_t reach = FIRST_RADIUS; limit >= 0; reach *= 4) {
        reach = reach < limit ? reach : limit;
        nearest best = {point, reach, PPI_NONE, PPI_NONE};
        const ppi_bounds box = {point.x - reach, point.y - reach, point.x + reach, point.y + reach};
        if (of_edges)
            ppi_visit_edges(graph, box, consider_edge, &best);
        else
            ppi_visit_nodes(graph, box, consider_node, &best);
        if (best.index != PPI_NONE || reach == limit)
            return best.index;
    }
    return PPI_NONE;
}

pp_node_id pp_paths_nearest_node(const pp_paths *paths, pp_vec point, pp_fixed radius)
{
    return pp_paths_node_at(paths, find_nearest(ppi_graph_of(paths), point, radius, false)).id;
}

pp_edge pp_paths_nearest_edge(const pp_paths *paths, pp_vec point, pp_fixed radius)
{
    return pp_paths_edge_at(paths, find_nearest(ppi_graph_of(paths), point, radius, true));
}

static void include(pp_vec *low, pp_vec *high, pp_vec point)
{
    *low = (pp_vec){pp_min(low->x, point.x), pp_min(low->y, point.y)};
    *high = (pp_vec){pp_max(high->x, point.x), pp_max(high->y, point.y)};
}

pp_rect pp_paths_bounds(const pp_paths *paths)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    if (graph->count.nodes == 0)
        return (pp_rect){0};
    pp_vec low = ppi_nodes(graph)[0].position, high = low;
    for (int32_t i = 1; i < graph->count.nodes; i++)
        include(&low, &high, ppi_nodes(graph)[i].position);
    for (int32_t i = 0; i < graph->count.edges; i++) {
        const pp_vec *handles = ppi_edges(graph)[i].handles;
        if (!(handles[0].x | handles[0].y | handles[1].x | handles[1].y))
            continue;
        const pp_edge edge = ppi_show_edge(graph, i);
        pp_vec points[PP_EDGE_POINTS];
        for (int point = pp_edge_points(&edge, points); point-- > 0;)
            include(&low, &high, points[point]);
    }
    return (pp_rect){low.x, low.y, pp_saturate((int64_t)high.x - low.x + 1),
                     pp_saturate((int64_t)high.y - low.y + 1)};
}
