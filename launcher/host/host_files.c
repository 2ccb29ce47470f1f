/* The host table's files. */
#include "base/file_place.h"
#include "base/hash.h"
#include "host_private.h"

#include <protoplay/format.h>

#include <string.h>

/* The session hears of each input once, and of every look that a game takes at its own files. */
static void note_input(plugin_host *h, input_use use, const char *path)
{
    const bool is_games_file = use == INPUT_DOCUMENT && !h->info.is_tool && !h->rendering;
    input_head head = {.use = use};
    if (is_games_file)
        head.hash = hash_bytes(h->file.bytes, h->file.length);
    if (inputs_add(&h->inputs, use, path) || is_games_file)
        host_reply(h, message_with_text(REPLY_INPUT, &head, sizeof head, path));
}

static file_result read_or_place(plugin_host *h, const char *path, pp_error *error)
{
    file_place place;
    if (!h->wants_place || !platform_place_file(path, &place))
        return platform_read_file(path, &h->file, error);
    buffer_set_length(&h->file, 0);
    buffer_add(&h->file, &place, sizeof place);
    return FILE_READ;
}

file_result host_read_disk(plugin_host *h, input_use use, const char *path, pp_bytes *bytes,
                           pp_error *error)
{
    const buffer *rehearsed;
    file_result result = FILE_READ;
    if (!host_find_rehearsed(h, path, &rehearsed)) {
        result = read_or_place(h, path, error);
        if (result == FILE_READ)
            note_input(h, use, path);
    } else if (rehearsed) {
        buffer_set_length(&h->file, 0);
        buffer_append(&h->file, rehearsed);
    } else {
        pp_fail(error, "%s: there is no such file", path);
        result = FILE_MISSING;
    }
    *bytes = (pp_bytes){h->file.bytes, (uint32_t)h->file.length};
    return result;
}

static int32_t on_read_file(const pp_host *host, const char *path, pp_bytes *bytes, pp_error *error)
{
    plugin_host *h = host_of(host);
    return host_read_disk(h, INPUT_DOCUMENT, path, bytes, error) == FILE_READ &&
           host_note_read(h, path, bytes);
}

static int32_t on_list_files(const pp_host *host, const char *folder, pp_name_visitor *visit,
                             void *user, pp_error *error)
{
    buffer names = {0};
    host_list_rehearsed(host_of(host), folder, &names);
    const bool is_rehearsed = names.length > 0;
    const bool listed = platform_list_folder(folder, names_collect, &names, error) || is_rehearsed;
    if (listed)
        names_visit_sorted(&names, visit, user);
    buffer_free(&names);
    return listed;
}

/* A plugin that puts a name from outside after its own folder means a file in that folder. */
static bool stays_where_it_starts(const char *own_folder, const char *path, pp_error *error)
{
    char tidy[PATH_SIZE];
    return !path_is_inside(path, own_folder) || path_tidy(tidy, path + strlen(own_folder)) ||
           pp_fail(error, "%s: it names no file inside the plugin's own folder", path);
}

bool host_is_leak_report(const char *path)
{
    return strcmp(path_base_name(path), "leaks.txt") == 0;
}

bool host_write_file(const char *own_folder, const buffer *inputs, const char *path,
                     const pp_bytes *bytes, pp_error *error)
{
    if (!stays_where_it_starts(own_folder, path, error) ||
        !output_may_save(inputs, path, bytes, error))
        return false;
    if (path_is_inside(path, own_folder))
        return file_write_with_folders(path, bytes->data, bytes->length, error);
    return platform_write_file(path, bytes->data, bytes->length, error);
}

static int32_t on_write_file(const pp_host *host, const char *path, const pp_bytes *bytes,
                             pp_error *error)
{
    plugin_host *h = host_of(host);
    if (h->rendering)
        return pp_fail(error, "%s: render may not write files", path);
    if (h->start.is_preview)
        return true;
    if (host_only_rehearses(h, path)) {
        if (h->info.is_tool)
            host_rehearse_write(h, path, bytes);
        return true;
    }
    if (h->info.is_tool) {
        host_mark_work(true);
        const bool written = host_write_file(host->folder, &h->inputs, path, bytes, error);
        host_mark_work(false);
        return written;
    }
    write_head head = {{0}};
    if (!pp_copy_text(head.path, sizeof head.path, path))
        return pp_fail(error, "%.200s: the path is too long", path);
    host_reply(h, (message){REPLY_WRITE, &head, bytes->data, sizeof head, bytes->length});
    return true;
}

static int32_t on_remove_file(const pp_host *host, const char *path, pp_error *error)
{
    plugin_host *h = host_of(host);
    if (h->rendering || !h->info.is_tool)
        return pp_fail(error, "%s: only a tool may remove files, and not in render", path);
    if (h->start.is_preview)
        return true;
    if (host_only_rehearses(h, path)) {
        host_rehearse_write(h, path, NULL);
        return true;
    }
    return stays_where_it_starts(host->folder, path, error) &&
           output_may_save(&h->inputs, path, NULL, error) && platform_remove_file(path, error);
}

static const char *on_working_folder(const pp_host *host)
{
    (void)host;
    return platform_working_folder();
}

void host_provide_files(pp_host *host)
{
    host->read_file = on_read_file;
    host->write_file = on_write_file;
    host->list_files = on_list_files;
    host->remove_file = on_remove_file;
    host->working_folder = on_working_folder;
}
