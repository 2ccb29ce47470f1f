#include "files.h"

#include "../../sdk/src/core/litter.h"

#include <protoplay/format.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool path_join(char path[PATH_SIZE], const char *folder, const char *name)
{
    const size_t folder_length = strlen(folder), name_size = strlen(name) + 1;
    if (folder_length + 1 + name_size > PATH_SIZE) {
        path[0] = '\0';
        return false;
    }
    memmove(path, folder, folder_length + 1);
    path[folder_length] = '/';
    memcpy(path + folder_length + 1, name, name_size);
    return true;
}

bool path_resolve(char path[PATH_SIZE], const char *folder, const char *name)
{
    if (platform_is_full_path(name))
        return pp_copy_text(path, PATH_SIZE, name);
    return path_join(path, folder, name);
}

bool path_tidy(char tidy[PATH_SIZE], const char *name)
{
    size_t length = 0;
    while (*name) {
        const size_t part = strcspn(name, "/\\");
        if (part == 2 && strncmp(name, "..", 2) == 0) {
            if (length == 0)
                return false;
            while (length > 0 && tidy[--length] != '/') {
            }
        } else if (part > 1 || (part == 1 && name[0] != '.')) {
            if (length + part + 2 > PATH_SIZE)
                return false;
            if (length > 0)
                tidy[length++] = '/';
            memcpy(tidy + length, name, part);
            length += part;
        }
        name += part + (name[part] != '\0');
    }
    tidy[length] = '\0';
    return length > 0;
}

const char *path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_inside(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

bool path_ends_with(const char *path, const char *ending)
{
    return ppi_name_ends_with(path, strlen(path), ending);
}

bool file_has_mark(const pp_bytes *file, size_t offset, const char *mark)
{
    return file->length >= offset + strlen(mark) &&
           memcmp((const char *)file->data + offset, mark, strlen(mark)) == 0;
}

bool file_make_folders_for(const char *path, pp_error *error)
{
    char folder[PATH_SIZE];
    if (!*path || !pp_copy_text(folder, sizeof folder, path))
        return pp_fail(error, "%.200s: the path is empty or too long", path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!platform_make_folder(folder, error))
            return false;
        *slash = '/';
    }
    return true;
}

bool file_write_with_folders(const char *path, const void *bytes, size_t length, pp_error *error)
{
    return file_make_folders_for(path, error) && platform_write_file(path, bytes, length, error);
}

void names_collect(void *names, const char *name) { buffer_add_string(names, name); }

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void names_visit_sorted(const buffer *names, pp_name_visitor *visit, void *user)
{
    size_t count = 0;
    for (const char *name = NULL; (name = buffer_next_string(names, name));)
        count++;
    const char **sorted = must_alloc(count * sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = buffer_next_string(names, i ? sorted[i - 1] : NULL);
    qsort(sorted, count, sizeof *sorted, by_name);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || strcmp(sorted[i], sorted[i - 1]) != 0)
            visit(user, sorted[i]);
    free(sorted);
}

void names_sort(buffer *names)
{
    buffer sorted = {0};
    names_visit_sorted(names, names_collect, &sorted);
    buffer_free(names);
    *names = sorted;
}

typedef struct {
    const char *top, *const *skipped;
    buffer *names;
    pp_error *error;
    char path[PATH_SIZE];
    int depth, entries; /* the top's depth is 0 */
    walk_result result;
} walk;

/* Returns where the message goes: only the first failure is told. */
static pp_error *note_failure(walk *w, walk_result result)
{
    pp_error *error = w->result == WALK_WHOLE ? w->error : NULL;
    if (result > w->result)
        w->result = result;
    return error;
}

static bool is_left_out(const walk *w, const char *name)
{
    for (const char *const *folder = w->skipped; w->depth == 0 && folder && *folder; folder++)
        if (strcmp(name, pp_format("%s/", *folder)) == 0)
            return true;
    return ppi_is_litter(name);
}

static void walk_entry(void *user, const char *name);

static void walk_folder(walk *w)
{
    buffer entries = {0};
    pp_error why;
    if (w->depth > MAX_WALK_DEPTH)
        pp_fail(note_failure(w, WALK_PAST_LIMIT),
                "%.300s: folders are nested more than %d deep; does a link loop?", w->path,
                MAX_WALK_DEPTH);
    else if (platform_list_folder(w->path, names_collect, &entries, &why))
        names_visit_sorted(&entries, walk_entry, w);
    else if (platform_file_exists(w->path) || errno == EACCES)
        pp_fail(note_failure(w, WALK_UNREADABLE), "%s", why.message);
    buffer_free(&entries);
}

static void walk_entry(void *user, const char *name)
{
    walk *w = user;
    const size_t length = strlen(w->path);
    if (w->entries > MAX_WALK_ENTRIES || is_left_out(w, name))
        return;
    if (++w->entries > MAX_WALK_ENTRIES) {
        pp_fail(note_failure(w, WALK_PAST_LIMIT),
                "%s has more than %d files, which is too many for a game", w->top,
                MAX_WALK_ENTRIES);
    } else if (!pp_copy_text(w->path + length, sizeof w->path - length, name)) {
        pp_fail(note_failure(w, WALK_UNREADABLE), "%.200s...: the path is too long", w->path);
    } else if (path_ends_with(name, "/")) {
        w->depth++;
        walk_folder(w);
        w->depth--;
    } else {
        buffer_add_string(w->names, w->path + strlen(w->top) + 1);
    }
    w->path[length] = '\0';
}

walk_result folder_walk(const char *folder, const char *const *skipped, buffer *names,
                        pp_error *error)
{
    walk w = {.top = folder, .skipped = skipped, .names = names, .error = error};
    if (path_join(w.path, folder, ""))
        walk_folder(&w);
    else
        pp_fail(note_failure(&w, WALK_UNREADABLE), "%.200s...: the path is too long", folder);
    return w.result;
}
