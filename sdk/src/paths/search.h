/* A*, as walkers use it. Not public. */
#ifndef PPI_SEARCH_H
#define PPI_SEARCH_H

#include "graph.h"

#include <protoplay/walkers.h>

static inline bool ppi_scratch_fits(const ppi_graph *graph, const pp_way_scratch *scratch,
                                    size_t bytes)
{
    return scratch && bytes >= PP_WAY_ROOM(graph->count.nodes) * sizeof *scratch;
}

/* Nodes are indexes. The way does not begin with a step to `barred`, which may be PPI_NONE. */
typedef struct ppi_way_query {
    int32_t from, to, barred;
} ppi_way_query;

/* As pp_find_way, for nodes that exist and scratch that fits. */
pp_way ppi_search(const ppi_graph *graph, ppi_way_query query, pp_node_id *nodes, int capacity,
                  pp_way_scratch *scratch);

#endif
