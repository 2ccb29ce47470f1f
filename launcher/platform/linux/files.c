#include "base/files.h"
#include "base/hash.h"
#include "linux.h"

#include <protoplay/format.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_MB = 512, READ_CHUNK = 65536, WRITER_WAIT_MILLISECONDS = 500 };

static bool fail(pp_error *error, const char *doing, const char *path)
{
    return pp_fail(error, "%s: cannot %s: %s", path, doing, strerror(errno));
}

/* It reads to the end, not to the size, so that a pipe will do. */
static bool read_all(int descriptor, const char *path, size_t expected, buffer *bytes,
                     pp_error *error)
{
    const size_t limit = (size_t)MAX_FILE_MB << 20;
    for (; expected <= limit; expected = bytes->length) {
        if (bytes->length + buffer_room(bytes) <= expected &&
            !buffer_reserve(bytes, expected + (expected ? 1 : READ_CHUNK)))
            return pp_fail(error, "%s: there is not enough memory to read it", path);
        const ssize_t count = read(descriptor, bytes->bytes + bytes->length, buffer_room(bytes));
        if (count == 0)
            return true;
        if (count < 0 && errno != EINTR)
            return fail(error, "read it", path);
        buffer_set_length(bytes, bytes->length + (count > 0 ? (size_t)count : 0));
    }
    return pp_fail(error, "%s: it is larger than the limit of %d MB", path, MAX_FILE_MB);
}

/* Neither a device, which may never end, nor a pipe without a writer may hold the reader up. */
static bool read_opened(int descriptor, const char *path, buffer *bytes, pp_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail(error, "read it", path);
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
        return (read(descriptor, &(char){0}, 1) == 0 && buffer_reserve(bytes, 0)) /* /dev/null */ ||
               pp_fail(error, "%s: it is a device, not a file", path);
    const bool is_pipe = S_ISFIFO(status.st_mode);
    if (is_pipe)
        poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, WRITER_WAIT_MILLISECONDS);
    fcntl(descriptor, F_SETFL, 0);
    return read_all(descriptor, path, (size_t)status.st_size, bytes, error) &&
           (!is_pipe || bytes->length > 0 ||
            pp_fail(error, "%s: it is a pipe, and nothing is written to it", path));
}

file_result platform_read_file(const char *path, buffer *bytes, pp_error *error)
{
    buffer_set_length(bytes, 0);
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        const bool missing = errno == ENOENT || errno == ENOTDIR;
        fail(error, "read it", path);
        return missing ? FILE_MISSING : FILE_FAILED;
    }
    const bool whole = read_opened(descriptor, path, bytes, error);
    close(descriptor);
    return whole ? FILE_READ : FILE_FAILED;
}

bool platform_make_folder(const char *path, pp_error *error)
{
    return platform_file_exists(path) || mkdir(path, 0777) == 0 || errno == EEXIST ||
           fail(error, "make the folder", path);
}

bool platform_remove_file(const char *path, pp_error *error)
{
    return unlink(path) == 0 || errno == ENOENT || fail(error, "remove", path);
}

const char *platform_working_folder(void)
{
    static char path[PATH_SIZE];
    return getcwd(path, sizeof path) ? path : ".";
}

bool platform_is_full_path(const char *path) { return path[0] == '/'; }

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* For no file, errno says why. */
os_file os_describe_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (os_file){.kind = OS_NO_FILE};
    os_file file = {OS_OTHER_FILE, 0, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
    if (S_ISREG(status.st_mode))
        file.kind = OS_PLAIN_FILE;
    if (S_ISDIR(status.st_mode))
        file.kind = OS_FOLDER;
    const uint64_t marks[] = {status.st_ino, (uint64_t)status.st_size, file.written, file.changed};
    file.stamp = hash_bytes(marks, sizeof marks) | 1;
    return file;
}

bool os_can_write(const char *path) { return access(path, W_OK) == 0; }

bool os_has_gpu(void)
{
    return platform_file_exists("/dev/dri") || platform_file_exists("/dev/nvidiactl") ||
           platform_file_exists("/dev/dxg") || platform_file_exists("/dev/mali0");
}

bool platform_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

bool platform_identify_file(const char *path, file_identity *identity)
{
    _Static_assert(PATH_SIZE >= PATH_MAX, "realpath has room");
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    identity->volume = status.st_dev;
    identity->number = status.st_ino;
    return realpath(path, identity->real_path) != NULL;
}

bool platform_file_exists(const char *path) { return access(path, F_OK) == 0; }

bool platform_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool platform_lock(const char *path, int *lock)
{
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*lock < 0 || flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    close(*lock);
    return false;
}

void platform_unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}

bool platform_list_folder(const char *path, pp_name_visitor *visit, void *user, pp_error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return fail(error, "list it", path);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        struct stat status;
        char name[sizeof entry->d_name + 1];
        bool is_folder = entry->d_type == DT_DIR;
        if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
            is_folder =
                fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
        snprintf(name, sizeof name, "%s%s", entry->d_name, is_folder ? "/" : "");
        visit(user, name);
    }
    closedir(folder);
    return true;
}

/* The XDG specification has a relative path in one of its variables ignored. */
static const char *xdg_folder(char path[PATH_SIZE], const char *variable, const char *in_home)
{
    const char *base = getenv(variable);
    if (base && base[0] == '/') {
        path_join(path, base, "protoplay");
        return path;
    }
    const char *home = getenv("HOME");
    if (!home || home[0] != '/') {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : "/nonexistent";
    }
    path_join(path, home, in_home);
    return path;
}

const char *platform_settings_folder(void)
{
    static char path[PATH_SIZE];
    return xdg_folder(path, "XDG_CONFIG_HOME", ".config/protoplay");
}

const char *files_data_folder(void)
{
    static char path[PATH_SIZE];
    return xdg_folder(path, "XDG_DATA_HOME", ".local/share/protoplay");
}

const char *platform_saves_folder(void)
{
    static char path[PATH_SIZE];
    path_join(path, files_data_folder(), "saves");
    return path;
}
