/* The host table's files. */
#include "guest_private.h"
#include "hash.h"

#include <protoplay/format.h>

#include <string.h>

/* The session hears of each input once, and of every look that a game takes at its own files. */
static void note_input(guest *g, input_use use, const char *path)
{
    const bool is_games_file = use == INPUT_DOCUMENT && !g->info.is_tool && !g->rendering;
    input_head head = {.use = use};
    if (is_games_file)
        head.hash = hash_bytes(g->file.bytes, g->file.length);
    if (inputs_add(&g->inputs, use, path) || is_games_file)
        guest_reply(g, message_with_text(REPLY_INPUT, &head, sizeof head, path));
}

file_result guest_read_disk(guest *g, input_use use, const char *path, pp_bytes *bytes,
                            pp_error *error)
{
    const buffer *rehearsed;
    file_result result = FILE_READ;
    if (!guest_find_rehearsed(g, path, &rehearsed)) {
        result = platform_read_file(path, &g->file, error);
        if (result == FILE_READ)
            note_input(g, use, path);
    } else if (rehearsed) {
        buffer_set_length(&g->file, 0);
        buffer_append(&g->file, rehearsed);
    } else {
        pp_fail(error, "%s: there is no such file", path);
        result = FILE_MISSING;
    }
    *bytes = (pp_bytes){g->file.bytes, (uint32_t)g->file.length};
    return result;
}

static int32_t host_read_file(const pp_host *host, const char *path, pp_bytes *bytes,
                              pp_error *error)
{
    guest *g = guest_of(host);
    return guest_read_disk(g, INPUT_DOCUMENT, path, bytes, error) == FILE_READ &&
           guest_note_read(g, path, bytes);
}

static int32_t host_list_files(const pp_host *host, const char *folder, pp_name_visitor *visit,
                               void *user, pp_error *error)
{
    buffer names = {0};
    guest_list_rehearsed(guest_of(host), folder, &names);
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

bool guest_is_leak_report(const char *path)
{
    return strcmp(path_base_name(path), "leaks.txt") == 0;
}

bool guest_write_file(const char *own_folder, const buffer *inputs, const char *path,
                      const pp_bytes *bytes, pp_error *error)
{
    if (!stays_where_it_starts(own_folder, path, error) ||
        !output_may_save(inputs, path, bytes, error))
        return false;
    if (path_is_inside(path, own_folder))
        return file_write_with_folders(path, bytes->data, bytes->length, error);
    return platform_write_file(path, bytes->data, bytes->length, error);
}

static int32_t host_write_file(const pp_host *host, const char *path, const pp_bytes *bytes,
                               pp_error *error)
{
    guest *g = guest_of(host);
    if (g->rendering)
        return pp_fail(error, "%s: render may not write files", path);
    if (g->start.is_preview)
        return true;
    if (guest_only_rehearses(g, path)) {
        if (g->info.is_tool)
            guest_rehearse_write(g, path, bytes);
        return true;
    }
    if (g->info.is_tool) {
        guest_mark_host_work(g, true);
        const bool written = guest_write_file(host->folder, &g->inputs, path, bytes, error);
        guest_mark_host_work(g, false);
        return written;
    }
    write_head head = {{0}};
    if (!pp_copy_text(head.path, sizeof head.path, path))
        return pp_fail(error, "%.200s: the path is too long", path);
    guest_reply(g, (message){REPLY_WRITE, &head, bytes->data, sizeof head, bytes->length});
    return true;
}

static int32_t host_remove_file(const pp_host *host, const char *path, pp_error *error)
{
    guest *g = guest_of(host);
    if (g->rendering || !g->info.is_tool)
        return pp_fail(error, "%s: only a tool may remove files, and not in render", path);
    if (g->start.is_preview)
        return true;
    if (guest_only_rehearses(g, path)) {
        guest_rehearse_write(g, path, NULL);
        return true;
    }
    return stays_where_it_starts(host->folder, path, error) &&
           output_may_save(&g->inputs, path, NULL, error) && platform_remove_file(path, error);
}

static const char *host_working_folder(const pp_host *host)
{
    (void)host;
    return platform_working_folder();
}

void guest_provide_files(pp_host *host)
{
    host->read_file = host_read_file;
    host->write_file = host_write_file;
    host->list_files = host_list_files;
    host->remove_file = host_remove_file;
    host->working_folder = host_working_folder;
}
