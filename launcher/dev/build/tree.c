#include "tree.h"

#include "base/files.h"
#include "base/hash.h"

#include <protoplay/format.h>

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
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

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

uint64_t tree_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds(now);
}

uint64_t tree_stamp(const char *folder, const buffer *names, uint64_t *newest)
{
    const int from = open(folder, O_PATH | O_CLOEXEC);
    uint64_t stamp = hash_bytes(names->bytes, names->length), latest = 0;
    for (const char *name = NULL; (name = buffer_next_string(names, name));) {
        struct stat status;
        if (fstatat(from, name, &status, 0) != 0)
            status = (struct stat){0};
        /* Of a folder, all that counts is that it is there. */
        if (S_ISDIR(status.st_mode))
            status = (struct stat){.st_ino = 1};
        /* Unlike the time of writing, this one cannot be set back by `cp -p` or `tar`. */
        const uint64_t changed = nanoseconds(status.st_ctim);
        const uint64_t marks[] = {stamp, status.st_ino, (uint64_t)status.st_size, changed,
                                  nanoseconds(status.st_mtim)};
        stamp = hash_bytes(marks, sizeof marks);
        latest = changed > latest ? changed : latest;
    }
    if (from >= 0)
        close(from);
    if (newest)
        *newest = latest;
    return stamp;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void tree_remove(const char *folder)
{
    nftw(folder, remove_one, MAX_WALK_DEPTH, FTW_DEPTH | FTW_PHYS);
}
