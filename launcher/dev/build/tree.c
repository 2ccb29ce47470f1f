#include "tree.h"

#include "base/files.h"

#include <protoplay/format.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool tree_can_read(const char *path, pp_error *error)
{
    if (access(path, R_OK) == 0)
        return true;
    const char *cause = strerror(errno);
    char target[PATH_SIZE] = "";
    if (readlink(path, target, sizeof target - 1) > 0)
        return pp_fail(error, "%s is a link to %s, which cannot be read: %s", path, target, cause);
    return pp_fail(error, "%s: cannot read it: %s", path, cause);
}

bool tree_list(const char *folder, const char *const *skipped, buffer *names, pp_error *error)
{
    struct stat status;
    if (lstat(folder, &status) == 0 && !tree_can_read(folder, error))
        return false;
    buffer all = {0};
    bool well = folder_walk(folder, skipped, &all, error) == WALK_WHOLE;
    char path[PATH_SIZE];
    for (const char *name = NULL; (name = buffer_next_string(&all, name));) {
        path_join(path, folder, name);
        const bool is_there = stat(path, &status) == 0 || lstat(path, &status) == 0;
        if (is_there && (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
            buffer_add_string(names, name);
        else if (!is_there && errno != ENOENT && well)
            well = pp_fail(error, "%s: cannot read it: %s", path, strerror(errno));
    }
    buffer_free(&all);
    return well;
}

bool tree_add_file(buffer *bytes, const char *folder, const char *name, pp_error *error)
{
    char path[PATH_SIZE];
    buffer file = {0};
    path_join(path, folder, name);
    const bool is_read = platform_read_file(path, &file, error) == FILE_READ;
    buffer_append(bytes, &file);
    buffer_free(&file);
    return is_read;
}
