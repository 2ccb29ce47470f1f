#include "tree.h"

#include "../../sdk/src/core/backups.h"
#include "files.h"
#include "hash.h"

#include <protoplay/format.h>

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
    bool failed;
} walk;

static void walk_folder(walk *w);

static bool is_left_out(const walk *w, const char *name)
{
    for (const char *const *folder = w->skipped; w->depth == 1 && folder && *folder; folder++)
        if (strcmp(name, pp_format("%s/", *folder)) == 0)
            return true;
    return ppi_is_hidden_or_backup(name);
}

static void visit(void *user, const char *name)
{
    walk *w = user;
    const size_t length = strlen(w->path);
    struct stat status;
    if (w->failed || is_left_out(w, name))
        return;
    if (++w->entries > MAX_TREE_ENTRIES)
        w->failed = !pp_fail(w->error, "%s has more than %d files, which is too many for a game",
                             w->top, MAX_TREE_ENTRIES);
    else if (!pp_copy_text(w->path + length, sizeof w->path - length, name))
        w->failed = !pp_fail(w->error, "%.200s...: the path is too long", w->path);
    else if (path_ends_with(name, "/"))
        walk_folder(w);
    else if (stat(w->path, &status) == 0 && S_ISREG(status.st_mode))
        buffer_add_string(w->names, w->path + strlen(w->top) + 1);
    w->path[length] = '\0';
}

static void walk_folder(walk *w)
{
    buffer entries = {0};
    if (++w->depth > MAX_TREE_DEPTH)
        w->failed =
            !pp_fail(w->error, "%.300s: folders are nested more than %d deep; does a link loop?",
                     w->path, MAX_TREE_DEPTH);
    else if (platform_list_folder(w->path, names_collect, &entries, w->error))
        names_visit_sorted(&entries, visit, w);
    else
        w->failed = platform_file_exists(w->path);
    w->depth--;
    buffer_free(&entries);
}

bool tree_list(const char *folder, const char *const *skipped, buffer *names, pp_error *error)
{
    walk w = {.top = folder, .skipped = skipped, .names = names, .error = error};
    if (!path_join(w.path, folder, ""))
        return pp_fail(error, "%.200s...: the path is too long", folder);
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
        /* Unlike the time of writing, this one cannot be set back by `cp -p` or `tar`. */
        const uint64_t changed = nanoseconds(status.st_ctim);
        const uint64_t marks[] = {stamp, status.st_ino, (uint64_t)status.st_size, changed};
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
