/* For LD_PRELOAD. Each call that changes something under DISK_FOLDER is a step, counted over all
 * processes in the length of the file DISK_COUNTER. From step DISK_STEP on, DISK_FAULT happens:
 *   full       the call fails with ENOSPC; removing still works
 *   read-only  it fails with EROFS, as it would for root too
 *   kill       the process dies of SIGKILL
 * A write that meets a fault first writes half of its bytes. */
#undef _FORTIFY_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fault_is(const char *name)
{
    const char *fault = getenv("DISK_FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* Counts a step, if it is one. */
static bool is_faulty(const char *path)
{
    const char *folder = getenv("DISK_FOLDER"), *step = getenv("DISK_STEP");
    if (!folder || !step || strncmp(path, folder, strlen(folder)) != 0)
        return false;
    const int counter = (int)syscall(SYS_openat, AT_FDCWD, getenv("DISK_COUNTER"),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);
    syscall(SYS_write, counter, ".", 1);
    const off_t steps = lseek(counter, 0, SEEK_CUR);
    close(counter);
    return steps >= strtol(step, NULL, 10);
}

static bool is_faulty_descriptor(int descriptor)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && is_faulty(path);
}

static int fail(void)
{
    if (fault_is("kill"))
        raise(SIGKILL);
    errno = fault_is("full") ? ENOSPC : EROFS;
    return -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (flags & (O_CREAT | O_TRUNC) && is_faulty(path))
        return fail();
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

ssize_t write(int descriptor, const void *bytes, size_t length)
{
    const bool fails = is_faulty_descriptor(descriptor);
    const ssize_t count = syscall(SYS_write, descriptor, bytes, fails ? length / 2 : length);
    return fails ? fail() : count;
}

/* What is to be seen is the order of things, so no time is spent on really waiting. */
int fsync(int descriptor) { return is_faulty_descriptor(descriptor) ? fail() : 0; }

int rename(const char *from, const char *to)
{
    return is_faulty(to) ? fail() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode)
{
    return is_faulty(path) ? fail() : mkdirat(AT_FDCWD, path, mode);
}

int unlink(const char *path)
{
    return !fault_is("full") && is_faulty(path) ? fail() : unlinkat(AT_FDCWD, path, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
