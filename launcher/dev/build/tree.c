#include "tree.h"

#include "../../../sdk/src/core/litter.h"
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

typedef struct {
    const char *top, *const *skipped;
    buffer *names;
    pp_error *error;
    char path[PATH_SIZE];
    int depth, entries;
    bool failed, stopped; /* it goes on past what cannot be read, but not past a limit */
} walk;

static void walk_folder(walk *w);

static bool is_left_out(const walk *w, const char *name)
{
    for (const char *const *folder = w->skipped; w->depth == 1 && folder && *folder; folder++)
        if (strcmp(name, pp_format("%s/", *folder)) == 0)
            return true;
    return ppi_is_litter(name);
}

/* Only the first failure is told. */
static pp_error *first_error(walk *w)
{
    pp_error *error = w->failed ? NULL : w->error;
    w->failed = true;
    return error;
}

static void visit_file(walk *w)
{
    struct stat status;
    const bool is_there = stat(w->path, &status) == 0 || lstat(w->path, &status) == 0;
    if (is_there && (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
        buffer_add_string(w->names, w->path + strlen(w->top) + 1);
    else if (!is_there && errno != ENOENT)
        pp_fail(first_error(w), "%s: cannot read it: %s", w->path, strerror(errno));
}

static void visit(void *user, const char *name)
{
    walk *w = user;
    const size_t length = strlen(w->path);
    if (w->stopped || is_left_out(w, name))
        return;
    if (++w->entries > MAX_TREE_ENTRIES)
        w->stopped =
            !pp_fail(first_error(w), "%s has more than %d files, which is too many for a game",
                     w->top, MAX_TREE_ENTRIES);
    else if (!pp_copy_text(w->path + length, sizeof w->path - length, name))
        w->stopped = !pp_fail(first_error(w), "%.200s...: the path is too long", w->path);
    else if (path_ends_with(name, "/"))
        walk_folder(w);
    else
        visit_file(w);
    w->path[length] = '\0';
}

static void walk_folder(walk *w)
{
    buffer entries = {0};
    pp_error why;
    if (++w->depth > MAX_TREE_DEPTH)
        w->stopped = !pp_fail(first_error(w),
                              "%.300s: folders are nested more than %d deep; does a link loop?",
                              w->path, MAX_TREE_DEPTH);
    else if (platform_list_folder(w->path, names_collect, &entries, &why))
        names_visit_sorted(&entries, visit, w);
    else if (platform_file_exists(w->path) || errno == EACCES)
        pp_fail(first_error(w), "%s", why.message);
    w->depth--;
    buffer_free(&entries);
}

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
    walk w = {.top = folder, .skipped = skipped, .names = names, .error = error};
    if (!path_join(w.path, folder, ""))
        return pp_fail(error, "%.200s...: the path is too long", folder);
    struct stat status;
    if (lstat(folder, &status) == 0 && !tree_can_read(folder, error))
        return false;
    walk_folder(&w);
    return !w.failed;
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
    nftw(folder, remove_one, MAX_TREE_DEPTH, FTW_DEPTH | FTW_PHYS);
}
