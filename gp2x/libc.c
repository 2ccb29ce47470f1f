/* What newlib needs of an operating system, so that a plugin may use stdio, malloc and time. */
#include "base/program.h"
#include "device.h"
#include "kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

/* The two agree up to ERANGE. */
int kernel_errno(int result)
{
    switch (-result) {
    case KERNEL_NAME_TOO_LONG: return ENAMETOOLONG;
    case 38: return ENOSYS;
    case 39: return ENOTEMPTY;
    case 40: return ELOOP;
    default: return -result <= ERANGE ? -result : EIO;
    }
}

static int checked(int result)
{
    if (result >= 0)
        return result;
    errno = kernel_errno(result);
    return -1;
}

static int translate_status(int result, const kernel_status *from, struct stat *to)
{
    if (result >= 0)
        *to = (struct stat){.st_mode = from->mode, .st_size = (off_t)from->size};
    return checked(result);
}

/* newlib's own links and unlinks, and FAT has no links. */
int rename(const char *from, const char *to) /* NOLINT(readability-inconsistent-*) */
{
    return checked(saving_rename(from, to));
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-*): the names are newlib's */
int _open(const char *path, int flags, int mode);
int _close(int file);
int _read(int file, void *bytes, size_t length);
int _write(int file, const void *bytes, size_t length);
off_t _lseek(int file, off_t offset, int whence);
int _fstat(int file, struct stat *status);
int _stat(const char *path, struct stat *status);
int _isatty(int file);
int _unlink(const char *path);
void *_sbrk(ptrdiff_t change);
int _gettimeofday(struct timeval *time, void *zone);
clock_t _times(struct tms *times);
int _getpid(void);
int _kill(int process, int signal);
void _init(void);
void _fini(void);

/* From the linker. */
extern char __executable_start[], _end[];

int _open(const char *path, int flags, int mode)
{
    const int translated =
        (flags & O_ACCMODE) | (flags & O_CREAT ? KERNEL_CREATE : 0) |
        (flags & O_EXCL ? KERNEL_EXCLUSIVE : 0) | (flags & O_TRUNC ? KERNEL_TRUNCATE : 0) |
        (flags & O_APPEND ? KERNEL_APPEND : 0) | (flags & O_NONBLOCK ? KERNEL_NO_BLOCK : 0);
    return checked(kernel_open(path, translated, mode));
}

int _close(int file)
{
    /* exit closes the standard streams, which the system's menu is to inherit. */
    return file <= STDERR_FILENO ? 0 : checked(kernel_close(file));
}

int _read(int file, void *bytes, size_t length)
{
    return checked(kernel_read(file, bytes, length));
}

int _write(int file, const void *bytes, size_t length)
{
    const int written = kernel_write(file, bytes, length);
    if (file != STDERR_FILENO)
        return checked(written);
    /* The log gets it even if nothing listens. */
    const size_t taken = written > 0 ? (size_t)written : length;
    remember_message(bytes, taken);
    return (int)taken;
}

off_t _lseek(int file, off_t offset, int whence)
{
    return checked(kernel_lseek(file, offset, whence));
}

int _fstat(int file, struct stat *status)
{
    kernel_status found;
    return translate_status(kernel_fstat(file, &found), &found, status);
}

int _stat(const char *path, struct stat *status)
{
    kernel_status found;
    return translate_status(kernel_stat(path, &found), &found, status);
}

int _isatty(int file)
{
    kernel_status found;
    return kernel_fstat(file, &found) == 0 && S_ISCHR(found.mode);
}

int _unlink(const char *path) { return checked(kernel_unlink(path)); }

/* The kernel promises more memory than it has and kills whoever uses it, so the limit is ours. */
void *_sbrk(ptrdiff_t change)
{
    static char *start, *end;
    static size_t room;
    if (!start) {
        start = end = kernel_brk(NULL);
        room = PROGRAM_LIMIT - ((uintptr_t)_end - (uintptr_t)__executable_start);
    }
    char *old = end;
    if ((size_t)(old - start) + (size_t)change > room || kernel_brk(old + change) != old + change) {
        errno = ENOMEM;
        return (void *)-1; /* NOLINT(performance-no-int-to-ptr) */
    }
    end = old + change;
    return old;
}

int _gettimeofday(struct timeval *time, void *zone)
{
    (void)zone;
    kernel_time now;
    const int result = kernel_gettimeofday(&now, NULL);
    *time = (struct timeval){.tv_sec = now.seconds, .tv_usec = (suseconds_t)now.fraction};
    return checked(result);
}

/* The program has the processor to itself, so the clock stands in for the time it has used. */
clock_t _times(struct tms *times)
{
    *times = (struct tms){.tms_utime = (clock_t)(platform_now() / (1000000 / CLOCKS_PER_SEC))};
    return times->tms_utime;
}

int _getpid(void) { return kernel_getpid(); }

/* Only raise calls it, for a signal that has no handler. */
int _kill(int process, int signal)
{
    (void)process;
    fprintf(stderr, "protoplay: crashed (it raised signal %d)\n", signal);
    leave_program(EXIT_CRASHED);
}

void _exit(int status) { leave_program(status); }

void _init(void) {}
void _fini(void) {}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-*) */
