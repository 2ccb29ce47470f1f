/* Changing the card, so that the power may go at any moment.
 *
 * FAT has no journal. A file's entry in its folder, its chain of clusters and its data are in
 * different sectors, and those that wait together reach the card in any order. A name that is left
 * with free clusters loses them to the next file that is written. So there are two rules: clusters
 * are on the card before a name has them, and a name has let go before they are freed.
 *
 * Linux 2.4 gives the means. An entry gets its clusters only when the file's inode is written.
 * fsync writes one inode and then every buffer of the card, so an fsync of the folder sends all but
 * that. And clusters are not freed while their file is open. */
#include "base/files.h"
#include "device.h"
#include "kernel.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static int folder_length(const char *path) { return (int)(path_base_name(path) - path); }

static int send_buffers(const char *beside)
{
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(beside), beside);
    const int file = kernel_open(folder, KERNEL_READ, 0);
    if (file < 0)
        return file;
    const int result = kernel_fsync(file);
    kernel_close(file);
    return result;
}

/* Elsewhere this would wait for the disks of a whole computer. */
static void sync_card(void)
{
    if (is_gp2x())
        kernel_sync();
}

/* A draft that a power cut left is nearly always empty, and then it is used again. Any other may
 * claim clusters that are another file's, which emptying or removing it would free. */
static bool choose_draft(char draft[PATH_SIZE], const char *path, bool is_folder)
{
    for (int number = 0;; number++) {
        if (snprintf(draft, PATH_SIZE, "%.*s.protoplay-draft-%d", folder_length(path), path,
                     number) >= PATH_SIZE)
            return false;
        kernel_status left;
        if (kernel_stat(draft, &left) < 0 || (!is_folder && S_ISREG(left.mode) && left.size == 0))
            return true;
    }
}

/* Gives an open draft the name `path`. On the card that is the writing of one sector. */
static int install(int file, const char *draft, const char *path)
{
    /* Another system's fsync sends only the file that it is given. */
    int result = is_gp2x() && send_buffers(path) == 0 ? 0 : kernel_fsync(file);
    if (result < 0)
        return result;
    const int old = kernel_open(path, KERNEL_READ | KERNEL_NO_BLOCK, 0);
    result = kernel_rename(draft, path);
    /* The draft's name goes first, so that two never share the clusters. A name that is new has
     * nothing in it yet, and must not be sent. */
    if (result >= 0 && old >= 0)
        send_buffers(path);
    if (result >= 0)
        result = kernel_fsync(file);
    if (old >= 0)
        kernel_close(old);
    return result;
}

int saving_rename(const char *from, const char *to)
{
    const int file = kernel_open(from, KERNEL_READ | KERNEL_NO_BLOCK, 0);
    if (file < 0)
        return file;
    const int result = install(file, from, to);
    kernel_close(file);
    return result;
}

static int remove_file(const char *path)
{
    const int file = kernel_open(path, KERNEL_READ | KERNEL_NO_BLOCK, 0);
    const int result = kernel_unlink(path);
    if (result >= 0)
        send_buffers(path);
    if (file >= 0)
        kernel_close(file);
    return result;
}

static int write_all(int file, const char *bytes, size_t length)
{
    while (length > 0) {
        const int count = kernel_write(file, bytes, length);
        if (count <= 0)
            return count < 0 ? count : -ENOSPC;
        bytes += count;
        length -= (size_t)count;
    }
    return 0;
}

/* It does not use the heap, so it can write the log after a crash. */
bool platform_write_file(const char *path, const void *bytes, size_t length, pp_error *error)
{
    char draft[PATH_SIZE];
    if (!choose_draft(draft, path, false))
        return files_succeeded(-KERNEL_NAME_TOO_LONG, path, error);
    const int file = kernel_open(draft, KERNEL_WRITE | KERNEL_CREATE, 0666);
    if (!files_succeeded(file, path, error))
        return false;
    int result = write_all(file, bytes, length);
    if (result >= 0)
        result = install(file, draft, path);
    kernel_close(file);
    if (result < 0)
        remove_file(draft);
    sync_card();
    return files_succeeded(result, path, error);
}

/* A folder has a cluster too, and so it starts as a draft. */
bool platform_make_folder(const char *path, pp_error *error)
{
    if (files_is_folder(path))
        return true;
    char draft[PATH_SIZE];
    if (!choose_draft(draft, path, true))
        return files_succeeded(-KERNEL_NAME_TOO_LONG, path, error);
    if (!files_succeeded(kernel_mkdir(draft, 0777), path, error))
        return false;
    const int result = saving_rename(draft, path);
    if (result < 0)
        kernel_rmdir(draft);
    return files_succeeded(result, path, error);
}

bool platform_remove_file(const char *path, pp_error *error)
{
    const int result = remove_file(path);
    if (result >= 0)
        sync_card();
    return result == -ENOENT || files_succeeded(result, path, error);
}

/* What is moved here is the only copy. A rename changes two entries, and a cut between them could
 * leave neither name. */
bool platform_rename(const char *from, const char *to)
{
    buffer bytes = {0};
    const bool moved = platform_read_file(from, &bytes, NULL) == FILE_READ &&
                       platform_write_file(to, bytes.bytes, bytes.length, NULL) &&
                       platform_remove_file(from, NULL);
    buffer_free(&bytes);
    return moved;
}
