/* The keys of comments, and keeping them through edits, undo and the autosave. */
#include "comments.h"

#include <string.h>

/* Ends a snapshot that has comments. The graph's own ends with a zero. */
typedef struct {
    uint32_t length;
    char magic[8];
} trailer;

static const char magic[8] = {'c', 'o', 'm', 'm', 'e', 'n', 't', 's'};

void comments_free(comments *notes)
{
    pp_free(notes->records.bytes);
    *notes = (comments){0};
}

const char *comment_key_node(pp_node_id node) { return pp_format("node %d", (int)node); }

const char *comment_key_edge(pp_node_id a, pp_node_id b)
{
    return pp_format("edge %d %d", (int)pp_min(a, b), (int)pp_max(a, b));
}

const char *comment_key_route(const char *name) { return pp_format("route %s", name); }

const char *comment_key_stop(const char *route, pp_node_id node)
{
    return pp_format("stop %d of route %s", (int)node, route);
}

const char *comment_key_character(const char *kind, pp_node_id node)
{
    return pp_format("character %s %d", kind, (int)node);
}

/* How much of `key` stands before the thing `name`, or -1 if it is not about that. */
static int find_name(const char *key, const char *name)
{
    const char *route = strncmp(key, "stop ", 5) == 0 ? strstr(key, "route ") : NULL;
    if (route && strcmp(route, name) == 0)
        return (int)(route - key);
    return strcmp(key, name) == 0 ? 0 : -1;
}

void comments_move(comments *notes, const char *from, const char *to)
{
    pp_writer moved = {0};
    const char *at = notes->records.bytes;
    for (size_t left = notes->records.length, i = 0; left > 0; i++) {
        const size_t size = strlen(at) + 1;
        const int kept = i % 3 == 0 ? find_name(at, from) : -1;
        pp_write_bytes(&moved, at, kept < 0 ? size : (size_t)kept);
        if (kept >= 0)
            pp_write_bytes(&moved, to, strlen(to) + 1);
        at += size;
        left -= size;
    }
    pp_free(moved.failed ? moved.bytes : notes->records.bytes);
    if (!moved.failed)
        notes->records = moved;
}

void comments_snapshot(const comments *notes, const pp_paths *map, pp_writer *out)
{
    pp_paths_snapshot(map, out);
    if (notes->records.length == 0)
        return;
    trailer end = {.length = (uint32_t)notes->records.length};
    memcpy(end.magic, magic, sizeof magic);
    pp_write_bytes(out, notes->records.bytes, notes->records.length);
    pp_write_bytes(out, &end, sizeof end);
}

static bool are_whole_records(const char *bytes, size_t length)
{
    size_t strings = 0;
    for (size_t i = 0; i < length; i++)
        strings += bytes[i] == '\0';
    return length > 0 && bytes[length - 1] == '\0' && strings % 3 == 0;
}

bool comments_restore(comments *notes, pp_paths **map, const char *bytes, size_t length,
                      pp_error *error)
{
    comments restored = {0};
    trailer end = {0};
    if (length > sizeof end)
        memcpy(&end, bytes + length - sizeof end, sizeof end);
    if (memcmp(end.magic, magic, sizeof magic) == 0) {
        length -= sizeof end;
        if (end.length > length || !are_whole_records(bytes + length - end.length, end.length))
            return pp_fail(error, "the map's snapshot is damaged");
        length -= end.length;
        pp_write_bytes(&restored.records, bytes + length, end.length);
    }
    const bool is_restored = restored.records.failed
                                 ? pp_fail(error, "there is not enough memory for the map")
                                 : pp_paths_restore(map, bytes, length, error);
    comments_free(is_restored ? notes : &restored);
    if (is_restored)
        *notes = restored;
    return is_restored;
}
