/* Finding and reading files. Settings, saves and loose data all lie beside the program. */
#include "base/files.h"
#include "device.h"
#include "kernel.h"
#include "platform/static/linked.h"

#include <protoplay/format.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static char own_folder[PATH_SIZE] = ".", saves_folder[PATH_SIZE], data_folder[PATH_SIZE];

void files_start(const char *program)
{
    const size_t length = (size_t)(path_base_name(program) - program);
    if (length > 0)
        snprintf(own_folder, sizeof own_folder, "%.*s", (int)length - 1, program);
    path_join(saves_folder, own_folder, "saves");
    path_join(data_folder, own_folder, "data");
    linked_use_loose_files(data_folder);
}

const char *platform_settings_folder(void) { return own_folder; }
const char *platform_saves_folder(void) { return saves_folder; }

bool files_succeeded(int result, const char *path, pp_error *error)
{
    return result >= 0 || pp_fail(error, "%s: %s", path, strerror(kernel_errno(result)));
}

bool files_is_folder(const char *path)
{
    kernel_status status;
    return kernel_stat(path, &status) == 0 && S_ISDIR(status.mode);
}

static int read_all(int file, buffer *bytes)
{
    enum { SPARE = 512 };
    kernel_status status;
    int count = kernel_fstat(file, &status);
    if (count < 0)
        return count;
    /* The size is only a hint: a pipe has none. */
    size_t wanted = status.size < PROGRAM_LIMIT ? status.size + SPARE : PROGRAM_LIMIT;
    do {
        if (!buffer_reserve(bytes, wanted))
            return -ENOMEM;
        count = kernel_read(file, bytes->bytes + bytes->length, buffer_room(bytes));
        buffer_set_length(bytes, bytes->length + (size_t)pp_max(count, 0));
        wanted = bytes->length + 1;
    } while (count > 0);
    return count;
}

file_result platform_read_file(const char *path, buffer *bytes, pp_error *error)
{
    buffer_set_length(bytes, 0);
    const int file = kernel_open(path, KERNEL_READ, 0);
    if (!files_succeeded(file, path, error))
        return file == -ENOENT || file == -ENOTDIR ? FILE_MISSING : FILE_FAILED;
    const int result = read_all(file, bytes);
    kernel_close(file);
    return files_succeeded(result, path, error) ? FILE_READ : FILE_FAILED;
}

/* The GP2X's menu always starts the program in its own folder, so a relative path stays true. */
const char *platform_working_folder(void) { return "."; }

bool platform_is_stream(const char *path)
{
    (void)path;
    return false;
}

bool platform_file_exists(const char *path) { return kernel_access(path, 0) == 0; }

/* Only one program runs at a time. */
bool platform_lock(const char *path, int *lock)
{
    (void)path;
    *lock = 0;
    return true;
}

void platform_unlock(int lock) { (void)lock; }

static void visit_entry(const char *folder, const char *name, pp_name_visitor *visit, void *user)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return;
    buffer path = {0};
    buffer_print(&path, "%s/%s", folder, name);
    if (files_is_folder(path.bytes))
        buffer_add(&path, "/", 1);
    visit(user, path.bytes + strlen(folder) + 1);
    buffer_free(&path);
}

bool platform_list_folder(const char *path, pp_name_visitor *visit, void *user, pp_error *error)
{
    const int file = kernel_open(path, KERNEL_READ | KERNEL_NO_BLOCK, 0);
    if (!files_succeeded(file, path, error))
        return false;
    uint32_t entries[256];
    int length;
    while ((length = kernel_getdents(file, entries, sizeof entries)) > 0) {
        for (int offset = 0; offset < length;) {
            const kernel_entry *entry = (const void *)((const char *)entries + offset);
            visit_entry(path, entry->name, visit, user);
            offset += entry->length;
        }
    }
    kernel_close(file);
    return files_succeeded(length, path, error);
}
