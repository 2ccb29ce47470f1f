/* Characters, and the routes that they patrol. */
#include "graph.h"

#include <string.h>

const char *const pp_behavior_names[] = {"wander", "patrol", "chase", "flee", "player", NULL};
const char *const pp_route_mode_names[] = {"loop", "there-and-back", "once", NULL};

pp_character pp_paths_character(const pp_paths *paths, int index)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    if (!ppi_is_index(index, graph->count.characters))
        return (pp_character){.kind = "", .route = ""};
    const ppi_character *kept = &ppi_characters(graph)[index];
    return (pp_character){ppi_text(graph, kept->kind), kept->node, (pp_behavior)kept->behavior,
                          kept->speed, pp_paths_route(paths, kept->route).name};
}

int pp_paths_find_player(const pp_paths *paths)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    for (int i = 0; i < graph->count.characters; i++)
        if (ppi_characters(graph)[i].behavior == PP_FOLLOW_INPUT)
            return i;
    return PPI_NONE;
}

bool pp_paths_set_character(pp_paths *paths, int index, const pp_character *character)
{
    ppi_graph *graph = ppi_graph_of(paths);
    const bool has_route = character->route && *character->route;
    const int route = has_route ? pp_paths_find_route(paths, character->route) : PPI_NONE;
    if (!ppi_is_index(index, pp_min(graph->count.characters + 1, graph->room.characters)) ||
        ppi_find_node(graph, character->node) == PPI_NONE || (has_route && route == PPI_NONE) ||
        !ppi_is_index((int)character->behavior, PP_FOLLOW_INPUT + 1))
        return false;
    const int32_t kind = ppi_keep_text(graph, character->kind);
    if (kind <= 0)
        return false;
    const pp_fixed speed = pp_min(character->speed, PP_MAX_CHARACTER_SPEED);
    ppi_characters(graph)[index] = (ppi_character){
        kind, character->node, (int32_t)character->behavior, speed > 0 ? speed : PP_ONE, route};
    graph->count.characters += index == graph->count.characters;
    return true;
}

bool pp_paths_remove_character(pp_paths *paths, int index)
{
    ppi_graph *graph = ppi_graph_of(paths);
    if (!ppi_is_index(index, graph->count.characters))
        return false;
    ppi_character *place = &ppi_characters(graph)[index];
    memmove(place, place + 1, (size_t)(--graph->count.characters - index) * sizeof *place);
    return true;
}

static ppi_route *route_at(const ppi_graph *graph, int route)
{
    return ppi_is_index(route, graph->count.routes) ? &ppi_routes(graph)[route] : NULL;
}

static pp_route_stop *stop_at(const ppi_graph *graph, int route, int index)
{
    const ppi_route *kept = route_at(graph, route);
    return kept && ppi_is_index(index, kept->stop_count)
               ? &ppi_stops(graph)[kept->first_stop + index]
               : NULL;
}

int pp_paths_find_route(const pp_paths *paths, const char *name)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    for (int i = 0; name && i < graph->count.routes; i++)
        if (strcmp(ppi_text(graph, ppi_routes(graph)[i].name), name) == 0)
            return i;
    return PPI_NONE;
}

pp_route pp_paths_route(const pp_paths *paths, int route)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    const ppi_route *kept = route_at(graph, route);
    return kept ? (pp_route){ppi_text(graph, kept->name), (pp_route_mode)kept->mode,
                             kept->stop_count}
                : (pp_route){.name = ""};
}

pp_route_stop pp_paths_stop(const pp_paths *paths, int route, int index)
{
    const pp_route_stop *stop = stop_at(ppi_graph_of(paths), route, index);
    return stop ? *stop : (pp_route_stop){0};
}

bool pp_paths_set_route(pp_paths *paths, int route, const char *name, pp_route_mode mode)
{
    ppi_graph *graph = ppi_graph_of(paths);
    const int namesake = pp_paths_find_route(paths, name);
    if (!ppi_is_index(route, pp_min(graph->count.routes + 1, graph->room.routes)) ||
        (namesake != PPI_NONE && namesake != route) || !ppi_is_index((int)mode, PP_ROUTE_ONCE + 1))
        return false;
    const int32_t text = ppi_keep_text(graph, name);
    if (text <= 0)
        return false;
    ppi_route *kept = &ppi_routes(graph)[route];
    if (route == graph->count.routes) {
        *kept = (ppi_route){.first_stop = graph->count.stops};
        graph->count.routes++;
    }
    kept->name = text;
    kept->mode = (int32_t)mode;
    return true;
}

/* Opens a gap of `change` stops at `index` of a route, or removes so many there. */
static void resize_route(ppi_graph *graph, int route, int index, int change)
{
    ppi_route *routes = ppi_routes(graph);
    const int from = routes[route].first_stop + index + pp_max(-change, 0);
    pp_route_stop *rest = &ppi_stops(graph)[from];
    memmove(rest + change, rest, (size_t)(graph->count.stops - from) * sizeof *rest);
    graph->count.stops += change;
    routes[route].stop_count += change;
    for (int later = route + 1; later < graph->count.routes; later++)
        routes[later].first_stop += change;
}

bool pp_paths_remove_route(pp_paths *paths, int route)
{
    ppi_graph *graph = ppi_graph_of(paths);
    ppi_route *kept = route_at(graph, route);
    if (!kept)
        return false;
    resize_route(graph, route, 0, -kept->stop_count);
    memmove(kept, kept + 1, (size_t)(--graph->count.routes - route) * sizeof *kept);
    for (int i = 0; i < graph->count.characters; i++) {
        int32_t *own = &ppi_characters(graph)[i].route;
        *own = *own == route ? PPI_NONE : *own - (*own > route);
    }
    return true;
}

bool pp_paths_set_stop(pp_paths *paths, int route, int index, pp_route_stop stop)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    pp_route_stop *kept = stop_at(graph, route, index);
    if (!kept || ppi_find_node(graph, stop.node) == PPI_NONE)
        return false;
    *kept = (pp_route_stop){stop.node, pp_clamp(stop.wait, 0, PP_MAX_STOP_WAIT)};
    return true;
}

bool pp_paths_insert_stop(pp_paths *paths, int route, int index, pp_route_stop stop)
{
    ppi_graph *graph = ppi_graph_of(paths);
    const ppi_route *kept = route_at(graph, route);
    if (!kept || !ppi_is_index(index, kept->stop_count + 1) ||
        graph->count.stops == graph->room.stops || ppi_find_node(graph, stop.node) == PPI_NONE)
        return false;
    resize_route(graph, route, index, 1);
    return pp_paths_set_stop(paths, route, index, stop);
}

bool pp_paths_remove_stop(pp_paths *paths, int route, int index)
{
    ppi_graph *graph = ppi_graph_of(paths);
    if (!stop_at(graph, route, index))
        return false;
    resize_route(graph, route, index, -1);
    return true;
}

void ppi_clear_node(ppi_graph *graph, pp_node_id id)
{
    ppi_character *characters = ppi_characters(graph);
    int kept = 0;
    for (int i = 0; i < graph->count.characters; i++)
        if (characters[i].node != id)
            characters[kept++] = characters[i];
    graph->count.characters = kept;

    pp_route_stop *stops = ppi_stops(graph);
    kept = 0;
    for (int i = 0; i < graph->count.routes; i++) {
        ppi_route *route = &ppi_routes(graph)[i];
        const int first = kept;
        for (int stop = route->first_stop; stop < route->first_stop + route->stop_count; stop++)
            if (stops[stop].node != id)
                stops[kept++] = stops[stop];
        route->first_stop = first;
        route->stop_count = kept - first;
    }
    graph->count.stops = kept;
}
