#include "files.h"

#include "../../sdk/src/core/ascii.h"

#include <protoplay/format.h>

#include <stdio.h>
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
    if (strlen(path) < strlen(ending))
        return false;
    for (path += strlen(path) - strlen(ending); *path; path++, ending++)
        if (ppi_lower(*path) != (unsigned char)*ending)
            return false;
    return true;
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
