#include "changes.h"

#include "../../../sdk/src/core/litter.h"
#include "base/hash.h"

#include <protoplay/format.h>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    LOOK_INTERVAL = 30000, /* microseconds */
    SELDOM_INTERVAL = 250000,
    STILL_FOR = 10000,
    REST_FOR_EACH_LOOK = 50, /* times as long as the look took, so a huge folder costs 2% */
    MAX_DEPTH = 16,
    MAX_FILES = 20000
};

static uint64_t stamp_of(int folder, const char *name, int depth, int *files_left);

static uint64_t stamp_of_contents(int parent, const char *name, int depth, int *files_left)
{
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = folder < 0 ? NULL : fdopendir(folder);
    uint64_t sum = 0;
    for (const struct dirent *entry; listing && *files_left > 0 && (entry = readdir(listing));)
        if (!ppi_is_litter(entry->d_name))
            sum += stamp_of(folder, entry->d_name, depth + 1, files_left);
    if (listing)
        closedir(listing);
    else if (folder >= 0)
        close(folder);
    return sum;
}

static uint64_t stamp_of(int folder, const char *name, int depth, int *files_left)
{
    struct stat status;
    --*files_left;
    if (depth > MAX_DEPTH || fstatat(folder, name, &status, 0) != 0)
        return 0;
    uint64_t marks[5] = {pp_hash_text(name)};
    if (S_ISDIR(status.st_mode)) {
        marks[1] = stamp_of_contents(folder, name, depth, files_left);
    } else {
        marks[1] = status.st_ino;
        marks[2] = (uint64_t)status.st_size;
        marks[3] = (uint64_t)status.st_ctim.tv_sec;
        marks[4] = (uint64_t)status.st_ctim.tv_nsec;
    }
    return hash_bytes(marks, sizeof marks);
}

static uint64_t stamp_now(const changes *c)
{
    return stamp_of(AT_FDCWD, c->path, 0, &(int){MAX_FILES});
}

void changes_begin(changes *c, const char *path)
{
    pp_copy_text(c->path, sizeof c->path, path);
    c->taken = c->seen = stamp_now(c);
    c->next_look = 0;
}

bool changes_are_none(const changes *c) { return stamp_now(c) == c->taken; }

/* Not the wall's clock: on a busy machine a look may be interrupted for long. */
static uint64_t processor_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

static bool look(changes *c, changes_pace pace)
{
    const uint64_t began = processor_time(), stamp = stamp_now(c), now = platform_now();
    const uint64_t rest = (processor_time() - began) * REST_FOR_EACH_LOOK;
    const uint64_t interval = pace == CHANGES_SELDOM ? SELDOM_INTERVAL : LOOK_INTERVAL;
    const bool is_still = pace == CHANGES_AT_ONCE || stamp == c->seen;
    c->seen = stamp;
    c->next_look = now + (!is_still ? STILL_FOR : rest > interval ? rest : interval);
    if (!is_still || stamp == 0 || stamp == c->taken)
        return false;
    c->taken = stamp;
    return true;
}

bool changes_poll(changes *c, changes_pace pace, uint64_t *wake)
{
    if (!c->path[0])
        return false;
    const bool changed =
        (pace == CHANGES_AT_ONCE || platform_now() >= c->next_look) && look(c, pace);
    if (c->next_look < *wake)
        *wake = c->next_look;
    return changed;
}
