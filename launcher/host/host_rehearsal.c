/* The writes of a run that follows a replay. Only those that its command line asks for reach the
 * disk. A tool must not notice, or it would play differently: it reads the others back from here.
 */
#include "base/files.h"
#include "host_private.h"

#include <stdlib.h>
#include <string.h>

struct unwritten_file {
    unwritten_file *next;
    bool is_removed;
    buffer bytes;
    char path[];
};

static bool is_argument(const plugin_host *h, const char *path)
{
    for (int i = 0; i < h->table.argument_count; i++)
        if (strcmp(h->arguments[i], path) == 0)
            return true;
    return false;
}

static bool has_read(const plugin_host *h, const char *path)
{
    for (const char *entry = NULL; (entry = buffer_next_string(&h->inputs, entry));)
        if (strcmp(path_base_name(entry + 1), path_base_name(path)) == 0)
            return true;
    return false;
}

/* Arguments ask for what init makes of them, and for a file that they name, unless it is there to
 * be opened. The SDK's report of leaks is nobody's work. */
bool host_only_rehearses(const plugin_host *h, const char *path)
{
    if (h->context->tick >= h->start.replayed_ticks ||
        (path_is_inside(path, h->table.folder) && host_is_leak_report(path)))
        return false;
    return !h->start.has_own_arguments ||
           (h->has_started && (!is_argument(h, path) || has_read(h, path)));
}

static unwritten_file *find(const plugin_host *h, const char *path)
{
    unwritten_file *file = h->unwritten;
    while (file && strcmp(file->path, path) != 0)
        file = file->next;
    return file;
}

void host_rehearse_write(plugin_host *h, const char *path, const pp_bytes *bytes)
{
    unwritten_file *file = find(h, path);
    if (!file) {
        file = must_alloc(sizeof *file + strlen(path) + 1);
        memcpy(file->path, path, strlen(path) + 1);
        file->next = h->unwritten;
        h->unwritten = file;
    }
    file->is_removed = !bytes;
    buffer_set_length(&file->bytes, 0);
    if (bytes)
        buffer_add(&file->bytes, bytes->data, bytes->length);
}

bool host_find_rehearsed(const plugin_host *h, const char *path, const buffer **bytes)
{
    const unwritten_file *file = find(h, path);
    *bytes = file && !file->is_removed ? &file->bytes : NULL;
    return file != NULL;
}

void host_list_rehearsed(const plugin_host *h, const char *folder, buffer *names)
{
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    for (const unwritten_file *file = h->unwritten; file; file = file->next) {
        if (file->is_removed || strncmp(file->path, folder, length) != 0 ||
            file->path[length] != '/')
            continue;
        const char *name = file->path + length + 1, *slash = strchr(name, '/');
        buffer_add(names, name, slash ? (size_t)(slash - name) + 1 : strlen(name));
        buffer_add_string(names, "");
    }
}

void host_end_rehearsal(plugin_host *h)
{
    for (unwritten_file *file; (file = h->unwritten);) {
        h->unwritten = file->next;
        buffer_free(&file->bytes);
        free(file);
    }
}
