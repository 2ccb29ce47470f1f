/* The selected nodes, and what is done to all of them at once. */
#include "editor.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b)
{
    return pp_sign(*(const pp_node_id *)a - *(const pp_node_id *)b);
}

/* Its place among the selected, or -1. */
static int rank_of(const selection *s, pp_node_id node)
{
    const pp_node_id *found =
        s->count ? bsearch(&node, s->ids, (size_t)s->count, sizeof node, compare_ids) : NULL;
    return found ? (int)(found - s->ids) : -1;
}

static void append(selection *s, pp_node_id node)
{
    if (s->count == s->capacity) {
        const int capacity = 2 * s->capacity + 64;
        pp_node_id *ids = pp_realloc(s->ids, (size_t)capacity * sizeof *ids);
        if (!ids)
            return;
        s->ids = ids;
        s->capacity = capacity;
    }
    s->ids[s->count++] = node;
}

static void put_in_order(selection *s)
{
    if (s->count == 0)
        return;
    qsort(s->ids, (size_t)s->count, sizeof *s->ids, compare_ids);
    int kept = 1;
    for (int i = 1; i < s->count; i++)
        if (s->ids[i] != s->ids[kept - 1])
            s->ids[kept++] = s->ids[i];
    s->count = kept;
}

bool selection_has(const editor *e, pp_node_id node) { return rank_of(&e->selection, node) >= 0; }

void selection_toggle(editor *e, pp_node_id node)
{
    selection *s = &e->selection;
    const int rank = rank_of(s, node);
    if (rank >= 0)
        s->ids[rank] = s->ids[--s->count];
    else
        append(s, node);
    put_in_order(s);
}

static void append_node(void *user, const pp_node *node) { append(user, node->id); }

void selection_add_area(editor *e, pp_rect area)
{
    pp_paths_nodes_in(e->map, area, append_node, &e->selection);
    put_in_order(&e->selection);
}

void selection_all(editor *e)
{
    const pp_fixed reach = PP_PATHS_REACH;
    selection_add_area(e, (pp_rect){-reach, -reach, 2 * reach + 1, 2 * reach + 1});
}

void selection_drop_missing(editor *e)
{
    selection *s = &e->selection;
    int kept = 0;
    for (int i = 0; i < s->count; i++)
        if (pp_paths_node_index(e->map, s->ids[i]) >= 0)
            s->ids[kept++] = s->ids[i];
    s->count = kept;
}

typedef struct {
    pp_vec least, most;
} extent;

static extent extent_of(const editor *e)
{
    extent x = {{PP_PATHS_REACH, PP_PATHS_REACH}, {-PP_PATHS_REACH, -PP_PATHS_REACH}};
    for (int i = 0; i < e->selection.count; i++) {
        const pp_vec at = pp_paths_node(e->map, e->selection.ids[i]).position;
        x.least = (pp_vec){pp_min(x.least.x, at.x), pp_min(x.least.y, at.y)};
        x.most = (pp_vec){pp_max(x.most.x, at.x), pp_max(x.most.y, at.y)};
    }
    return x;
}

void selection_move(editor *e, pp_vec by)
{
    if (e->selection.count == 0 || (!by.x && !by.y))
        return;
    /* At the map's rim they stop together, and keep their shape. */
    const extent x = extent_of(e);
    by.x = pp_clamp(by.x, -PP_PATHS_REACH - x.least.x, PP_PATHS_REACH - x.most.x);
    by.y = pp_clamp(by.y, -PP_PATHS_REACH - x.least.y, PP_PATHS_REACH - x.most.y);
    for (int i = 0; i < e->selection.count; i++) {
        const pp_node node = pp_paths_node(e->map, e->selection.ids[i]);
        pp_paths_move_node(e->map, node.id, pp_vec_add(node.position, by));
    }
    document_edited(e);
}

void selection_delete(editor *e)
{
    for (int i = 0; i < e->selection.count; i++)
        pp_paths_remove_node(e->map, e->selection.ids[i]);
    e->selection.count = 0;
    document_edited(e);
}

/* ---- Copies ---- */

/* The selected nodes, about their middle and in the same order, with the edges between them. */
static pp_paths *extract(editor *e)
{
    const selection *s = &e->selection;
    const pp_vec corner = extent_of(e).least;
    const pp_vec middle = pp_vec_scale(pp_vec_sub(extent_of(e).most, corner), PP_HALF);
    pp_paths *piece = NULL;
    pp_error error;
    bool fits = pp_paths_reserve(&piece, (pp_paths_counts){.nodes = s->count}, &error);
    for (int i = 0; fits && i < s->count; i++) {
        const pp_node node = pp_paths_node(e->map, s->ids[i]);
        const pp_vec place = pp_vec_sub(pp_vec_sub(node.position, corner), middle);
        fits = pp_paths_reserve(&piece, (pp_paths_counts){.text = NAME_SIZE}, &error);
        pp_paths_set_tags(piece, pp_paths_add_node(piece, place), node.tags);
    }
    for (int i = 0, count = pp_paths_count(e->map).edges; fits && i < count; i++) {
        pp_edge edge = pp_paths_edge_at(e->map, i);
        edge.from = pp_paths_node_at(piece, rank_of(s, edge.from)).id;
        edge.to = edge.from ? pp_paths_node_at(piece, rank_of(s, edge.to)).id : 0;
        if (edge.to && (fits = pp_paths_reserve(&piece, (pp_paths_counts){.edges = 1}, &error)))
            pp_paths_link(piece, &edge);
    }
    if (fits)
        return piece;
    pp_document_alert(&e->doc, "Cannot copy", error.message);
    pp_paths_free(piece);
    return NULL;
}

static pp_vec times(pp_vec vector, pp_vec signs)
{
    return (pp_vec){vector.x * signs.x, vector.y * signs.y};
}

static pp_vec least_of(const pp_paths *piece, pp_vec signs)
{
    pp_vec least = {PP_PATHS_REACH, PP_PATHS_REACH};
    for (int i = 0, count = pp_paths_count(piece).nodes; i < count; i++) {
        const pp_vec at = times(pp_paths_node_at(piece, i).position, signs);
        least = (pp_vec){pp_min(least.x, at.x), pp_min(least.y, at.y)};
    }
    return least;
}

static pp_node_id stamp_node(editor *e, pp_vec place, const char *tags, bool joins)
{
    const pp_node_id there = joins ? edit_node_at(e, place) : 0;
    if (there)
        return there;
    const pp_node_id added = pp_paths_add_node(e->map, place);
    if (tags[0] && document_make_room(e, (pp_paths_counts){.text = NAME_SIZE}))
        pp_paths_set_tags(e->map, added, tags);
    return added;
}

/* Adds a piece to the map, reflected by `signs`, and selects it. If it `joins`, a node that lands
 * on another is that one. */
static void stamp(editor *e, const pp_paths *piece, pp_vec top_left, pp_vec signs, bool joins)
{
    const pp_paths_counts count = pp_paths_count(piece);
    const pp_vec offset = pp_vec_sub(top_left, least_of(piece, signs));
    selection *s = &e->selection;
    s->count = 0;
    for (int i = 0; i < count.nodes; i++) {
        const pp_node node = pp_paths_node_at(piece, i);
        if (!document_make_room(e,
                                (pp_paths_counts){.nodes = count.nodes - i, .edges = count.edges}))
            break;
        append(s, stamp_node(e, pp_vec_add(times(node.position, signs), offset), node.tags, joins));
    }
    for (int i = 0; s->count == count.nodes && i < count.edges; i++) {
        pp_edge edge = pp_paths_edge_at(piece, i);
        edge.from = s->ids[pp_paths_node_index(piece, edge.from)];
        edge.to = s->ids[pp_paths_node_index(piece, edge.to)];
        edge.from_handle = times(edge.from_handle, signs);
        edge.to_handle = times(edge.to_handle, signs);
        if (pp_paths_edge_index(e->map, edge.from, edge.to) < 0 &&
            document_make_room(e, (pp_paths_counts){.edges = 1}))
            pp_paths_link(e->map, &edge);
    }
    put_in_order(s);
    document_edited(e);
}

void selection_copy(editor *e)
{
    pp_paths *piece = e->selection.count ? extract(e) : NULL;
    if (!piece)
        return;
    pp_paths_free(e->clipboard);
    e->clipboard = piece;
    pp_document_say(&e->doc, "Copied. Ctrl+V pastes at the pointer");
}

void selection_paste(editor *e, pp_vec top_left)
{
    if (!e->clipboard)
        return;
    tools_choose(e, TOOL_SELECT);
    stamp(e, e->clipboard, top_left, (pp_vec){1, 1}, false);
}

static void stamp_selection(editor *e, pp_vec top_left, pp_vec signs, bool joins)
{
    pp_paths *piece = e->selection.count ? extract(e) : NULL;
    if (piece)
        stamp(e, piece, top_left, signs, joins);
    pp_paths_free(piece);
}

void selection_duplicate(editor *e)
{
    const pp_fixed step = pp_paths_get_settings(e->map).grid;
    stamp_selection(e, pp_vec_add(extent_of(e).least, (pp_vec){step, step}), (pp_vec){1, 1}, false);
}

void selection_mirror(editor *e, bool across)
{
    const extent x = extent_of(e);
    if (across)
        stamp_selection(e, (pp_vec){x.most.x, x.least.y}, (pp_vec){-1, 1}, true);
    else
        stamp_selection(e, (pp_vec){x.least.x, x.most.y}, (pp_vec){1, -1}, true);
}

void selection_flip(editor *e, bool across)
{
    const extent x = extent_of(e);
    const pp_vec signs = across ? (pp_vec){-1, 1} : (pp_vec){1, -1};
    const pp_vec sum = pp_vec_add(x.least, x.most);
    for (int i = 0; i < e->selection.count; i++) {
        const pp_node node = pp_paths_node(e->map, e->selection.ids[i]);
        const pp_vec at = node.position;
        pp_paths_move_node(e->map, node.id,
                           across ? (pp_vec){sum.x - at.x, at.y} : (pp_vec){at.x, sum.y - at.y});
    }
    for (int i = 0, count = pp_paths_count(e->map).edges; i < count; i++) {
        pp_edge edge = pp_paths_edge_at(e->map, i);
        if (!selection_has(e, edge.from) || !selection_has(e, edge.to))
            continue;
        edge.from_handle = times(edge.from_handle, signs);
        edge.to_handle = times(edge.to_handle, signs);
        pp_paths_link(e->map, &edge);
    }
    document_edited(e);
}
