/* The writes of a run that follows a replay. Only those that its command line asks for reach the
 * disk. A tool must not notice, or it would play differently: it reads the others back from here.
 */
#include "files.h"
#include "guest_private.h"

#include <stdlib.h>
#include <string.h>

struct unwritten_file {
    unwritten_file *next;
    bool is_removed;
    buffer bytes;
    char path[];
};

static bool is_argument(const guest *g, const char *path)
{
    for (int i = 0; i < g->host.argument_count; i++)
        if (strcmp(g->arguments[i], path) == 0)
            return true;
    return false;
}

static bool has_read(const guest *g, const char *path)
{
    for (const char *entry = NULL; (entry = buffer_next_string(&g->inputs, entry));)
        if (strcmp(path_base_name(entry + 1), path_base_name(path)) == 0)
            return true;
    return false;
}

/* Arguments ask for what init makes of them, and for a file that they name, unless it is there to
 * be opened. The SDK's report of leaks is nobody's work. */
bool guest_only_rehearses(const guest *g, const char *path)
{
    if (g->context->tick >= g->start.replayed_ticks ||
        (path_is_inside(path, g->host.folder) && guest_is_leak_report(path)))
        return false;
    return !g->start.has_own_arguments ||
           (g->has_started && (!is_argument(g, path) || has_read(g, path)));
}

static unwritten_file *find(const guest *g, const char *path)
{
    unwritten_file *file = g->unwritten;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    return file;
}

void guest_rehearse_write(guest *g, const char *path, const pp_bytes *bytes)
{
    unwritten_file *file = find(g, path);
    if (!file) {
        file = must_alloc(sizeof *file + strlen(path) + 1);
        memcpy(file->path, path, strlen(path) + 1);
        file->next = g->unwritten;
        g->unwritten = file;
    }
    file->is_removed = !bytes;
    buffer_set_length(&file->bytes, 0);
    if (bytes)
        buffer_add(&file->bytes, bytes->data, bytes->length);
}

bool guest_find_rehearsed(const guest *g, const char *path, const buffer **bytes)
{
    const unwritten_file *file = find(g, path);
    *bytes = file && !file->is_removed ? &file->bytes : NULL;
    return file != NULL;
}

void guest_list_rehearsed(const guest *g, const char *folder, buffer *names)
{
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    for (const unwritten_file *file = g->unwritten; file; file = file->next) {
        if (file->is_removed || strncmp(file->path, folder, length) != 0 ||
            file->path[length] != '/')
            continue;
        const char *name = file->path + length + 1, *slash = strchr(name, '/');
        buffer_add(names, name, slash ? (size_t)(slash - name) + 1 : strlen(name));
        buffer_add_string(names, "");
    }
}

void guest_end_rehearsal(guest *g)
{
    for (unwritten_file *file; (file = g->unwritten);) {
        g->unwritten = file->next;
        buffer_free(&file->bytes);
        free(file);
    }
}
