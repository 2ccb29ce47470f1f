/* A graph as a step of undo. Writing one and going back to one each take a single pass, and only
 * the nodes and edges that differ are taken out of the tables and put back.
 *
 * After the head come the nodes, the edges' ends, the handles of those that are curves, and then
 * the other parts as the graph keeps them. */
#include "graph.h"

#include <protoplay/format.h>
#include <protoplay/writer.h>

#include <stdlib.h>
#include <string.h>

/* Nodes and edges are padded to a multiple of this, so that most edits move nothing after them. */
enum { BATCH = 256 };

enum { INDEX_MASK = (1 << 28) - 1, IS_ONE_WAY = 1 << 28, IS_JUMP = 1 << 29, IS_CURVE = 1 << 30 };

/* Autosaves hold snapshots, so this form must stay readable. The `version` line lets an older
 * release tell a newer form from a damaged one. */
static const char magic[] = "version 1\npaths";

typedef struct {
    char magic[sizeof magic];
    pp_paths_counts count;
    int32_t curves;
    pp_node_id next_id;
    pp_fixed grid;
    int32_t snap, background;
    pp_vec background_position;
    pp_fixed background_scale;
} head;

typedef struct {
    pp_node_id id;
    pp_vec position;
    int32_t tags;
} kept_node;

/* Indexes of nodes; `to` also has the flags. */
typedef struct {
    uint32_t from, to;
} kept_edge;

typedef struct {
    const head *head;
    const kept_node *nodes;
    const kept_edge *edges;
    const pp_vec *handles;
    const ppi_character *characters;
    const ppi_route *routes;
    const pp_route_stop *stops;
    const char *text;
} snapshot;

static kept_edge keep_edge(const ppi_edge *edge)
{
    const pp_vec *h = edge->handles;
    return (kept_edge){(uint32_t)edge->ends[0],
                       (uint32_t)edge->ends[1] | (edge->one_way ? IS_ONE_WAY : 0) |
                           (edge->jump ? IS_JUMP : 0) |
                           (h[0].x | h[0].y | h[1].x | h[1].y ? IS_CURVE : 0)};
}

/* ---- Writing ---- */

static void write_nodes(const ppi_graph *graph, pp_writer *out)
{
    for (int32_t first = 0; first < graph->count.nodes; first += BATCH) {
        kept_node batch[BATCH] = {{0}};
        const ppi_node *node = ppi_nodes(graph) + first;
        for (int i = 0; i < pp_min(graph->count.nodes - first, BATCH); i++, node++)
            batch[i] = (kept_node){node->id, node->position, node->tags};
        pp_write_bytes(out, batch, sizeof batch);
    }
}

/* Returns the number of curves. */
static int32_t write_edges(const ppi_graph *graph, pp_writer *out)
{
    const ppi_edge *edges = ppi_edges(graph);
    int32_t curves = 0;
    for (int32_t first = 0; first < graph->count.edges; first += BATCH) {
        kept_edge batch[BATCH] = {{0}};
        for (int i = 0; i < pp_min(graph->count.edges - first, BATCH); i++) {
            batch[i] = keep_edge(&edges[first + i]);
            curves += (batch[i].to & IS_CURVE) != 0;
        }
        pp_write_bytes(out, batch, sizeof batch);
    }
    for (int32_t i = 0, left = curves; left > 0; i++) {
        if (keep_edge(&edges[i]).to & IS_CURVE) {
            pp_write_bytes(out, edges[i].handles, sizeof edges[i].handles);
            left--;
        }
    }
    return curves;
}

void pp_paths_snapshot(const pp_paths *paths, pp_writer *out)
{
    const ppi_graph *graph = ppi_graph_of(paths);
    const pp_paths_counts count = graph->count;
    head h = {.count = count,
              .next_id = graph->next_id,
              .grid = graph->grid,
              .snap = graph->snap,
              .background = graph->background,
              .background_position = graph->background_position,
              .background_scale = graph->background_scale};
    memcpy(h.magic, magic, sizeof magic);
    const size_t start = out->length;
    pp_write_bytes(out, &h, sizeof h);
    write_nodes(graph, out);
    h.curves = write_edges(graph, out);
    pp_write_bytes(out, ppi_characters(graph), (size_t)count.characters * sizeof(ppi_character));
    pp_write_bytes(out, ppi_routes(graph), (size_t)count.routes * sizeof(ppi_route));
    pp_write_bytes(out, ppi_stops(graph), (size_t)count.stops * sizeof(pp_route_stop));
    pp_write_bytes(out, "", 1);
    pp_write_bytes(out, count.text ? ppi_text(graph, 1) : "", (size_t)count.text);
    if (!out->failed)
        memcpy(out->bytes + start, &h, sizeof h);
}

/* ---- Checking. The bytes may have been in a file, so nothing in them is taken on trust. ---- */

typedef struct {
    const char *next;
    size_t left;
    bool failed;
} cursor;

static const void *take(cursor *c, int32_t count, int32_t multiple, size_t size)
{
    const char *start = c->next;
    const uint64_t bytes = ((uint64_t)(uint32_t)count + (uint32_t)multiple - 1) /
                           (uint32_t)multiple * (uint32_t)multiple * size;
    c->failed |= count < 0 || bytes > c->left;
    if (!c->failed) {
        c->next += bytes;
        c->left -= (size_t)bytes;
    }
    return start;
}

static bool find_parts(snapshot *s, const char *bytes, size_t length)
{
    cursor c = {bytes, length, false};
    s->head = take(&c, 1, 1, sizeof *s->head);
    if (c.failed || memcmp(bytes, magic, sizeof magic) != 0)
        return false;
    const pp_paths_counts count = s->head->count;
    s->nodes = take(&c, count.nodes, BATCH, sizeof *s->nodes);
    s->edges = take(&c, count.edges, BATCH, sizeof *s->edges);
    s->handles = take(&c, s->head->curves, 1, 2 * sizeof *s->handles);
    s->characters = take(&c, count.characters, 1, sizeof *s->characters);
    s->routes = take(&c, count.routes, 1, sizeof *s->routes);
    s->stops = take(&c, count.stops, 1, sizeof *s->stops);
    s->text = take(&c, 1, 1, 1);
    take(&c, count.text, 1, 1);
    return !c.failed && c.left == 0;
}

static bool within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

static bool within_reach(pp_vec v, int32_t reach)
{
    return within(v.x, -reach, reach) && within(v.y, -reach, reach);
}

static bool has_sound_text(const snapshot *s)
{
    const char *end = s->text + s->head->count.text;
    if (s->text[0] || *end)
        return false;
    for (const char *name = s->text; name < end; name += strlen(name) + 1)
        if (strlen(name) > PP_MAX_PATHS_TEXT)
            return false;
    return true;
}

static bool has_sound_graph(const snapshot *s)
{
    const head *h = s->head;
    bool is_sound = h->next_id >= 1;
    for (const kept_node *n = s->nodes; is_sound && n < s->nodes + h->count.nodes; n++)
        is_sound = within(n->id, 1, h->next_id - 1) && within(n->tags, 0, h->count.text) &&
                   within_reach(n->position, PP_PATHS_REACH);
    int32_t curves = 0;
    for (const kept_edge *e = s->edges; is_sound && e < s->edges + h->count.edges; e++) {
        const uint32_t to = e->to & INDEX_MASK, nodes = (uint32_t)h->count.nodes;
        is_sound = e->from < nodes && to < nodes && e->from != to;
        curves += (e->to & IS_CURVE) != 0;
    }
    for (int32_t i = 0; is_sound && i < 2 * h->curves; i++)
        is_sound = within_reach(s->handles[i], PP_MAX_EDGE_HANDLE);
    return is_sound && curves == h->curves;
}

static bool has_sound_cast(const snapshot *s)
{
    const pp_paths_counts count = s->head->count;
    bool is_sound = true;
    for (const ppi_character *c = s->characters; c < s->characters + count.characters; c++)
        is_sound &= within(c->kind, 1, count.text) && within(c->behavior, 0, PP_FOLLOW_INPUT) &&
                    within(c->speed, 1, PP_MAX_CHARACTER_SPEED) &&
                    within(c->route, PPI_NONE, count.routes - 1);
    int32_t stops = 0;
    for (const ppi_route *r = s->routes; is_sound && r < s->routes + count.routes; r++) {
        is_sound = within(r->name, 1, count.text) && within(r->mode, 0, PP_ROUTE_ONCE) &&
                   r->first_stop == stops && within(r->stop_count, 0, count.stops - stops);
        stops += is_sound ? r->stop_count : 0;
    }
    for (int32_t i = 0; i < count.stops; i++)
        is_sound &= within(s->stops[i].wait, 0, PP_MAX_STOP_WAIT);
    return is_sound && stops == count.stops;
}

static bool has_sound_settings(const head *h)
{
    return within(h->grid, PP_ONE, PP_FIX(1024)) && within(h->background, 0, h->count.text) &&
           within_reach(h->background_position, PP_PATHS_REACH) && h->background_scale > 0;
}

/* ---- Going back. An edge that is out of the tables for the while starts at PPI_NONE. ---- */

static void take_out_edge(ppi_graph *graph, int32_t index)
{
    ppi_detach_edge(graph, index);
    ppi_edges(graph)[index].ends[0] = PPI_NONE;
}

static bool node_stays(const ppi_node *node, const kept_node *kept)
{
    return node->id == kept->id && node->position.x == kept->position.x &&
           node->position.y == kept->position.y;
}

static void restore_nodes(ppi_graph *graph, const snapshot *s)
{
    const int32_t before = graph->count.nodes, after = s->head->count.nodes;
    for (int32_t i = pp_max(before, after) - 1; i >= 0; i--) {
        ppi_node *node = &ppi_nodes(graph)[i];
        const bool stays = i < before && i < after && node_stays(node, &s->nodes[i]);
        if (!stays && i < before) {
            while (node->first_edge != PPI_NONE)
                take_out_edge(graph, node->first_edge);
            ppi_unlist_node(graph, i);
        }
        if (!stays && i < after) {
            *node = (ppi_node){
                .id = s->nodes[i].id, .position = s->nodes[i].position, .first_edge = PPI_NONE};
            ppi_list_node(graph, i);
        }
        if (i < after)
            node->tags = s->nodes[i].tags;
    }
    graph->count.nodes = after;
}

static bool edge_stays(const ppi_edge *edge, kept_edge kept, const pp_vec *handles)
{
    const kept_edge now = keep_edge(edge);
    return now.from == kept.from && now.to == kept.to &&
           (!(kept.to & IS_CURVE) || memcmp(edge->handles, handles, sizeof edge->handles) == 0);
}

static void restore_edges(ppi_graph *graph, const snapshot *s)
{
    const int32_t before = graph->count.edges, after = s->head->count.edges;
    ppi_edge *edges = ppi_edges(graph);
    for (int32_t i = before - 1; i >= after; i--)
        if (edges[i].ends[0] != PPI_NONE)
            take_out_edge(graph, i);
    graph->count.edges = after;
    const pp_vec *handles = s->handles;
    for (int32_t i = 0; i < after; i++) {
        const kept_edge kept = s->edges[i];
        if (i >= before || !edge_stays(&edges[i], kept, handles)) {
            if (i < before && edges[i].ends[0] != PPI_NONE)
                take_out_edge(graph, i);
            edges[i] = (ppi_edge){.ends = {(int32_t)kept.from, (int32_t)(kept.to & INDEX_MASK)},
                                  .one_way = (kept.to & IS_ONE_WAY) != 0,
                                  .jump = (kept.to & IS_JUMP) != 0};
            if (kept.to & IS_CURVE)
                memcpy(edges[i].handles, handles, sizeof edges[i].handles);
            ppi_attach_edge(graph, i);
        }
        handles += kept.to & IS_CURVE ? 2 : 0;
    }
}

static void restore_the_rest(ppi_graph *graph, const snapshot *s)
{
    const head *h = s->head;
    memcpy(ppi_characters(graph), s->characters,
           (size_t)h->count.characters * sizeof *s->characters);
    memcpy(ppi_routes(graph), s->routes, (size_t)h->count.routes * sizeof *s->routes);
    memcpy(ppi_stops(graph), s->stops, (size_t)h->count.stops * sizeof *s->stops);
    memcpy(ppi_part_of(graph, PPI_TEXT), s->text, (size_t)h->count.text + 1);
    memset(graph->recent_texts, 0, sizeof graph->recent_texts);
    graph->count = h->count;
    graph->next_id = h->next_id;
    graph->grid = h->grid;
    graph->snap = h->snap != 0;
    graph->background = h->background;
    graph->background_position = h->background_position;
    graph->background_scale = h->background_scale;
}

static bool restore(pp_paths **paths, const void *bytes, size_t length, pp_error *error)
{
    snapshot s;
    if (!find_parts(&s, bytes, length) || !has_sound_text(&s) || !has_sound_graph(&s) ||
        !has_sound_cast(&s) || !has_sound_settings(s.head))
        return pp_fail(error, "the map's snapshot is damaged, or is from a newer release");
    const pp_paths_counts has = pp_paths_count(*paths), needs = s.head->count;
    const pp_paths_counts more = {
        pp_max(needs.nodes - has.nodes, 0),           pp_max(needs.edges - has.edges, 0),
        pp_max(needs.characters - has.characters, 0), pp_max(needs.routes - has.routes, 0),
        pp_max(needs.stops - has.stops, 0),           pp_max(needs.text - has.text, 0)};
    if (!pp_paths_reserve(paths, more, error))
        return false;
    ppi_graph *graph = ppi_graph_of(*paths);
    restore_nodes(graph, &s);
    restore_edges(graph, &s);
    restore_the_rest(graph, &s);
    return true;
}

bool pp_paths_restore(pp_paths **paths, const void *bytes, size_t length, pp_error *error)
{
    if ((uintptr_t)bytes % sizeof(int32_t) == 0)
        return restore(paths, bytes, length, error);
    /* Such as from the middle of an autosave. */
    void *aligned = malloc(length + 1);
    const bool is_restored = aligned ? restore(paths, memcpy(aligned, bytes, length), length, error)
                                     : pp_fail(error, "there is not enough memory for the map");
    free(aligned);
    return is_restored;
}
