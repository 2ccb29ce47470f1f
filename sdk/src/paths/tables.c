/* The hash tables of a graph.
 *
 * By place, a node is listed under its cell of 32 pixels. An edge is listed under the top left
 * corner of its box, on the first of a series of grids, each twice as coarse, whose cells are as
 * large as that box: so it is listed once however long it is, and reaches only into the next cells.
 */
#include "graph.h"

enum { FINEST_SHIFT = 21, CELL_BITS = 12, CELL_MASK = (1 << CELL_BITS) - 1 };

static uint32_t scatter(uint32_t value) { return value * 2654435761u >> 8; }

static int32_t *bucket(const ppi_graph *graph, ppi_part table, uint32_t hash)
{
    const uint32_t mask = table <= PPI_NODES_BY_PLACE ? graph->node_mask : graph->edge_mask;
    return (int32_t *)ppi_part_of(graph, table) + (hash & mask);
}

/* This and cell_hash keep neighbours together, which spares the cache when a large map loads. */
static uint32_t ends_hash(pp_node_id a, pp_node_id b)
{
    const uint32_t low = (uint32_t)pp_min(a, b), high = (uint32_t)pp_max(a, b);
    return low + scatter(low >> 10) + scatter(high - low);
}

static uint32_t cell_hash(int32_t cell)
{
    return (uint32_t)(cell & CELL_MASK) + scatter((uint32_t)cell >> CELL_BITS);
}

static int32_t cell_along(int64_t coordinate, int level)
{
    return (int32_t)(((int64_t)pp_saturate(coordinate) - INT32_MIN) >> (FINEST_SHIFT + level));
}

static int32_t cell_at(int level, int32_t column, int32_t row)
{
    return (level << CELL_BITS | row) << CELL_BITS | column;
}

static int level_of(int32_t cell) { return cell >> 2 * CELL_BITS; }

static int64_t cell_side(int level) { return (int64_t)1 << (FINEST_SHIFT + level); }

static int32_t node_cell(const ppi_node *node)
{
    return cell_at(0, cell_along(node->position.x, 0), cell_along(node->position.y, 0));
}

static ppi_bounds edge_box(const ppi_graph *graph, const ppi_edge *edge)
{
    const pp_vec a = ppi_nodes(graph)[edge->ends[0]].position;
    const pp_vec b = ppi_nodes(graph)[edge->ends[1]].position;
    const pp_vec *handles = edge->handles;
    return (ppi_bounds){pp_min(a.x + pp_min(handles[0].x, 0), b.x + pp_min(handles[1].x, 0)),
                        pp_min(a.y + pp_min(handles[0].y, 0), b.y + pp_min(handles[1].y, 0)),
                        pp_max(a.x + pp_max(handles[0].x, 0), b.x + pp_max(handles[1].x, 0)),
                        pp_max(a.y + pp_max(handles[0].y, 0), b.y + pp_max(handles[1].y, 0))};
}

static int32_t box_cell(ppi_bounds box)
{
    int level = 0;
    while (box.right - box.left > cell_side(level) || box.bottom - box.top > cell_side(level))
        level++;
    return cell_at(level, cell_along(box.left, level), cell_along(box.top, level));
}

int32_t ppi_find_node(const ppi_graph *graph, pp_node_id id)
{
    if (id <= 0 || graph->count.nodes == 0)
        return PPI_NONE;
    const ppi_node *nodes = ppi_nodes(graph);
    if (id <= graph->count.nodes && nodes[id - 1].id == id)
        return id - 1;
    int32_t index = *bucket(graph, PPI_NODES_BY_ID, scatter((uint32_t)id));
    while (index != PPI_NONE && nodes[index].id != id)
        index = nodes[index].next_by_id;
    return index;
}

int32_t ppi_find_edge(const ppi_graph *graph, pp_node_id a, pp_node_id b)
{
    if (graph->count.edges == 0)
        return PPI_NONE;
    const int32_t first = ppi_find_node(graph, a), second = ppi_find_node(graph, b);
    const ppi_edge *edges = ppi_edges(graph);
    int32_t index = *bucket(graph, PPI_EDGES_BY_ENDS, ends_hash(a, b));
    for (; index != PPI_NONE; index = edges[index].next_by_ends) {
        const int32_t *ends = edges[index].ends;
        if ((ends[0] == first && ends[1] == second) || (ends[0] == second && ends[1] == first))
            break;
    }
    return index;
}

static void push(int32_t *head, int32_t *next, int32_t index)
{
    *next = *head;
    *head = index;
}

/* `next` is the link in element `index`; every other element has its own `stride` bytes apart. */
static void pull(int32_t *head, int32_t *next, ptrdiff_t stride, int32_t index)
{
    while (*head != index)
        head = (int32_t *)(void *)((char *)next + (*head - index) * stride);
    *head = *next;
}

void ppi_list_node(ppi_graph *graph, int32_t index)
{
    ppi_node *node = &ppi_nodes(graph)[index];
    push(bucket(graph, PPI_NODES_BY_ID, scatter((uint32_t)node->id)), &node->next_by_id, index);
    push(bucket(graph, PPI_NODES_BY_PLACE, cell_hash(node_cell(node))), &node->next_by_place,
         index);
}

void ppi_unlist_node(ppi_graph *graph, int32_t index)
{
    ppi_node *node = &ppi_nodes(graph)[index];
    pull(bucket(graph, PPI_NODES_BY_ID, scatter((uint32_t)node->id)), &node->next_by_id,
         sizeof *node, index);
    pull(bucket(graph, PPI_NODES_BY_PLACE, cell_hash(node_cell(node))), &node->next_by_place,
         sizeof *node, index);
}

static int32_t *ends_bucket(const ppi_graph *graph, const ppi_edge *edge)
{
    const ppi_node *nodes = ppi_nodes(graph);
    return bucket(graph, PPI_EDGES_BY_ENDS,
                  ends_hash(nodes[edge->ends[0]].id, nodes[edge->ends[1]].id));
}

void ppi_list_edge(ppi_graph *graph, int32_t index)
{
    ppi_edge *edge = &ppi_edges(graph)[index];
    edge->cell = box_cell(edge_box(graph, edge));
    graph->edges_on_level[level_of(edge->cell)]++;
    push(ends_bucket(graph, edge), &edge->next_by_ends, index);
    push(bucket(graph, PPI_EDGES_BY_PLACE, cell_hash(edge->cell)), &edge->next_by_place, index);
}

void ppi_unlist_edge(ppi_graph *graph, int32_t index)
{
    ppi_edge *edge = &ppi_edges(graph)[index];
    graph->edges_on_level[level_of(edge->cell)]--;
    pull(ends_bucket(graph, edge), &edge->next_by_ends, sizeof *edge, index);
    pull(bucket(graph, PPI_EDGES_BY_PLACE, cell_hash(edge->cell)), &edge->next_by_place,
         sizeof *edge, index);
}

static bool boxes_meet(ppi_bounds a, ppi_bounds b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* The cells of a level that hold what meets `box`, if that reaches `reach` right and down. */
static pp_rect cells_for(ppi_bounds box, int level, int64_t reach)
{
    const int32_t left = cell_along(box.left - reach, level);
    const int32_t top = cell_along(box.top - reach, level);
    return (pp_rect){left, top, cell_along(box.right, level) - left + 1,
                     cell_along(box.bottom, level) - top + 1};
}

static bool node_is_in(const ppi_node *node, ppi_bounds box)
{
    const pp_vec at = node->position;
    return boxes_meet(box, (ppi_bounds){at.x, at.y, at.x, at.y});
}

void ppi_visit_nodes(const ppi_graph *graph, ppi_bounds box, ppi_index_visitor *visit, void *user)
{
    const ppi_node *nodes = ppi_nodes(graph);
    const pp_rect cells = cells_for(box, 0, 0);
    if (cells.width * cells.height > graph->count.nodes / 4) {
        for (int32_t i = 0; i < graph->count.nodes; i++)
            if (node_is_in(&nodes[i], box))
                visit(user, graph, i);
        return;
    }
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            const int32_t cell = cell_at(0, column, row);
            int32_t i = *bucket(graph, PPI_NODES_BY_PLACE, cell_hash(cell));
            for (; i != PPI_NONE; i = nodes[i].next_by_place)
                if (node_cell(&nodes[i]) == cell && node_is_in(&nodes[i], box))
                    visit(user, graph, i);
        }
    }
}

static void visit_level(const ppi_graph *graph, int level, ppi_bounds box, ppi_index_visitor *visit,
                        void *user)
{
    const ppi_edge *edges = ppi_edges(graph);
    const pp_rect cells = cells_for(box, level, cell_side(level));
    for (int32_t row = cells.y; row < cells.y + cells.height; row++) {
        for (int32_t column = cells.x; column < cells.x + cells.width; column++) {
            const int32_t cell = cell_at(level, column, row);
            int32_t i = *bucket(graph, PPI_EDGES_BY_PLACE, cell_hash(cell));
            for (; i != PPI_NONE; i = edges[i].next_by_place)
                if (edges[i].cell == cell && boxes_meet(box, edge_box(graph, &edges[i])))
                    visit(user, graph, i);
        }
    }
}

void ppi_visit_edges(const ppi_graph *graph, ppi_bounds box, ppi_index_visitor *visit, void *user)
{
    const pp_rect finest = cells_for(box, 0, cell_side(0));
    if (finest.width * finest.height > graph->count.edges / 4) {
        for (int32_t i = 0; i < graph->count.edges; i++)
            if (boxes_meet(box, edge_box(graph, &ppi_edges(graph)[i])))
                visit(user, graph, i);
        return;
    }
    for (int level = 0; level < PPI_LEVELS; level++)
        if (graph->edges_on_level[level] > 0)
            visit_level(graph, level, box, visit, user);
}
