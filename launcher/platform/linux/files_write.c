/* Replacing a file so that a full disk, a kill or a power cut leaves the old one or the new one.
 *
 * The new bytes go to a draft beside the file, which its writer keeps locked. A draft that is not
 * locked was left by a program that is gone, and the next write in that folder removes it. */
#include "base/files.h"

#include <protoplay/format.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Drafts are numbered from 0, so that finding those that were left needs no listing. */
enum { MOST_DRAFTS = 64, DRAFTS_SWEPT = 8 };

typedef struct {
    char text[PATH_MAX + 32];
} draft_path;

static draft_path draft_beside(const char *path, int number)
{
    draft_path draft;
    snprintf(draft.text, sizeof draft.text, "%.*s.protoplay-draft-%d",
             (int)(path_base_name(path) - path), path, number);
    return draft;
}

/* The name may have gone to another file between the opening and the locking. A file system without
 * locks lets its writer through, and nobody else. */
static bool hold(int descriptor, const char *name, bool is_writer)
{
    struct stat opened, named;
    return (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || (is_writer && errno != EWOULDBLOCK)) &&
           fstat(descriptor, &opened) == 0 && lstat(name, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static void remove_if_left(const char *draft)
{
    const int descriptor = open(draft, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (hold(descriptor, draft, false))
        unlink(draft);
    close(descriptor);
}

static int open_draft(const char *path, draft_path *draft)
{
    for (int number = 0; number < DRAFTS_SWEPT; number++)
        remove_if_left(draft_beside(path, number).text);
    for (int number = 0; number < MOST_DRAFTS; number++) {
        *draft = draft_beside(path, number);
        if (number >= DRAFTS_SWEPT)
            remove_if_left(draft->text);
        const int descriptor = open(draft->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 ? errno != EEXIST : hold(descriptor, draft->text, true))
            return descriptor;
        if (descriptor >= 0)
            close(descriptor);
    }
    errno = EBUSY;
    return -1;
}

static bool write_all(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        const ssize_t count = write(descriptor, bytes, length);
        if (count < 0 && errno != EINTR)
            return false;
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* An autosave is removed once its work is saved, so the new name has to be on the disk too. */
static void sync_folder_of(const char *path)
{
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(path_base_name(path) - path), path);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

/* These two return 0, or the cause. */
static int replace(const char *path, const struct stat *old, const void *bytes, size_t length)
{
    draft_path draft;
    if (strlen(path) >= PATH_MAX)
        return ENAMETOOLONG;
    const int descriptor = open_draft(path, &draft);
    if (descriptor < 0)
        return errno;
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    const bool written = write_all(descriptor, bytes, length) && fsync(descriptor) == 0 &&
                         rename(draft.text, path) == 0;
    const int cause = written ? 0 : errno;
    if (written)
        sync_folder_of(path);
    else
        unlink(draft.text);
    close(descriptor);
    return cause;
}

static int write_through(const char *path, const void *bytes, size_t length)
{
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    const int cause = descriptor >= 0 && write_all(descriptor, bytes, length) ? 0 : errno;
    if (descriptor >= 0)
        close(descriptor);
    return cause;
}

bool platform_write_file(const char *path, const void *bytes, size_t length, pp_error *error)
{
    struct stat old;
    char target[PATH_MAX];
    int cause;
    if (stat(path, &old) != 0)
        cause = replace(path, NULL, bytes, length);
    else if (!S_ISREG(old.st_mode)) /* a pipe or a terminal is never replaced */
        cause = write_through(path, bytes, length);
    else if (access(path, W_OK) == 0 && realpath(path, target)) /* a link stays one */
        cause = replace(target, &old, bytes, length);
    else
        cause = errno;
    return cause == 0 || pp_fail(error, "%s: cannot write it: %s", path, strerror(cause));
}
