/* Files, in the browser's storage. A folder exists where some file's path goes through it. */
#include "page.h"

#include "base/files.h"

#include <protoplay/format.h>

#include <string.h>

const char *platform_settings_folder(void) { return "settings"; }
const char *platform_saves_folder(void) { return "saves"; }
const char *platform_working_folder(void) { return "."; }

file_result platform_read_file(const char *path, buffer *bytes, pp_error *error)
{
    const int length = page_file_length(path);
    if (length < 0) {
        pp_fail(error, "%s: there is no such file", path);
        return FILE_MISSING;
    }
    if (!buffer_reserve(bytes, (size_t)length)) {
        pp_fail(error, "%s: there is no memory for it", path);
        return FILE_FAILED;
    }
    page_read_file(path, bytes->bytes, length);
    buffer_set_length(bytes, (size_t)length);
    return FILE_READ;
}

bool platform_write_file(const char *path, const void *bytes, size_t length, pp_error *error)
{
    return page_write_file(path, bytes, (int)length) ||
           pp_fail(error, "%s: the browser's storage is full", path);
}

bool platform_make_folder(const char *path, pp_error *error)
{
    return page_file_length(path) < 0 || pp_fail(error, "%s: it is a file", path);
}

bool platform_remove_file(const char *path, pp_error *error)
{
    (void)error;
    page_remove_file(path);
    return true;
}

/* Returns whether the folder has anything in it. A name may be added more than once. */
static bool collect(const char *folder, buffer *names)
{
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    char path[PATH_SIZE];
    for (int i = 0; page_file_name(i, path, sizeof path); i++) {
        if (strncmp(path, folder, length) != 0 || path[length] != '/')
            continue;
        char *name = path + length + 1, *slash = strchr(name, '/');
        if (slash)
            slash[1] = '\0';
        buffer_add_string(names, name);
    }
    return names->length > 0;
}

bool platform_is_stream(const char *path)
{
    (void)path;
    return false;
}

bool platform_file_exists(const char *path)
{
    buffer names = {0};
    const bool exists = page_file_length(path) >= 0 || collect(path, &names);
    buffer_free(&names);
    return exists;
}

bool platform_rename(const char *from, const char *to)
{
    buffer bytes = {0};
    pp_error error;
    const bool moved = platform_read_file(from, &bytes, &error) == FILE_READ &&
                       platform_write_file(to, bytes.bytes, bytes.length, &error);
    if (moved)
        page_remove_file(from);
    buffer_free(&bytes);
    return moved;
}

bool platform_list_folder(const char *path, pp_name_visitor *visit, void *user, pp_error *error)
{
    buffer names = {0};
    const bool exists = collect(path, &names);
    names_visit_sorted(&names, visit, user);
    buffer_free(&names);
    return exists || pp_fail(error, "%s: there is no such folder", path);
}

bool platform_lock(const char *path, int *lock)
{
    (void)path;
    *lock = 0;
    return true;
}

void platform_unlock(int lock) { (void)lock; }
