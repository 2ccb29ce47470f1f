/* The tables that a desktop offers to plugins by name. */
#include "base/hash.h"
#include "import/codecs/codecs.h"
#include "platform.h"

#include <string.h>
#include <sys/stat.h>

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static uint64_t file_stamp(const pp_host *host, const char *path)
{
    (void)host;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    const uint64_t marks[] = {status.st_ino, (uint64_t)status.st_size, nanoseconds(status.st_mtim),
                              nanoseconds(status.st_ctim)};
    return hash_bytes(marks, sizeof marks) | 1;
}

static uint64_t file_modified(const pp_host *host, const char *path)
{
    (void)host;
    struct stat status;
    return stat(path, &status) == 0 ? nanoseconds(status.st_mtim) : 0;
}

const void *platform_extension(const char *name)
{
    static const pp_stamps_table stamps = {sizeof stamps, file_stamp, file_modified};
    if (strcmp(name, PP_STAMPS_EXTENSION) == 0)
        return &stamps;
    return strcmp(name, PP_CODECS_EXTENSION) == 0 ? &desktop_codecs : NULL;
}
