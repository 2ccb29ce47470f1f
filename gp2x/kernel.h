/* Linux 2.4.25 as the GP2X has it: every system call that the program makes, and their numbers and
 * layouts, which are not newlib's. A call returns its result, or a negative errno. */
#ifndef GP2X_KERNEL_H
#define GP2X_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum {
    KERNEL_READ = 0,
    KERNEL_WRITE = 1,
    KERNEL_READ_WRITE = 2,
    KERNEL_CREATE = 0x40,
    KERNEL_EXCLUSIVE = 0x80,
    KERNEL_TRUNCATE = 0x200,
    KERNEL_APPEND = 0x400,
    KERNEL_NO_BLOCK = 0x800,
    KERNEL_SYNC = 0x1000,
};

enum { KERNEL_NAME_TOO_LONG = 36 };

typedef struct kernel_status {
    uint32_t device, inode;
    uint16_t mode, links, owner, group;
    uint32_t special, size, block_size, rest[9];
} kernel_status;
_Static_assert(sizeof(kernel_status) == 64, "the kernel's struct stat");

typedef struct kernel_entry {
    uint32_t inode, offset;
    uint16_t length;
    char name[];
} kernel_entry;

/* `fraction` is in microseconds for gettimeofday, and in nanoseconds for nanosleep. */
typedef struct kernel_time {
    uint32_t seconds, fraction;
} kernel_time;

typedef struct kernel_mapping {
    uint32_t address, length, protection, flags;
    int32_t file;
    uint32_t offset;
} kernel_mapping;

/* What a signal handler is told of the code that it interrupted. */
typedef struct kernel_context {
    uint32_t before[8];
    const void *registers[16];
} kernel_context;

typedef struct kernel_action {
    void (*handler)(int signal, void *information, const kernel_context *context);
    uint32_t flags;
    void (*restorer)(void);
    uint32_t mask[2];
} kernel_action;

typedef struct kernel_stack {
    void *base;
    uint32_t flags, size;
} kernel_stack;

_Noreturn void kernel_exit(int status);
int kernel_read(int file, void *bytes, size_t length);
int kernel_write(int file, const void *bytes, size_t length);
int kernel_open(const char *path, int flags, int mode);
int kernel_close(int file);
int kernel_unlink(const char *path);
int kernel_execve(const char *path, const char *const *arguments, char *const *environment);
int kernel_chdir(const char *path);
int kernel_lseek(int file, int offset, int whence);
int kernel_getpid(void);
int kernel_access(const char *path, int mode);
int kernel_sync(void);
int kernel_rename(const char *from, const char *to);
int kernel_mkdir(const char *path, int mode);
int kernel_rmdir(const char *path);
char *kernel_brk(char *end);
int kernel_ioctl(int file, uint32_t request, void *argument);
int kernel_setrlimit(int resource, const uint32_t limits[2]);
int kernel_getrlimit(int resource, uint32_t limits[2]);
int kernel_gettimeofday(kernel_time *time, void *zone);
void *kernel_mmap(const kernel_mapping *mapping);
int kernel_munmap(volatile void *address, size_t length);
int kernel_stat(const char *path, kernel_status *status);
int kernel_fstat(int file, kernel_status *status);
int kernel_fsync(int file);
int kernel_getdents(int file, void *entries, size_t length);
int kernel_nanosleep(const kernel_time *time, kernel_time *left);
int kernel_sigaction(int signal, const kernel_action *action, kernel_action *old, size_t mask_size);
int kernel_sigaltstack(const kernel_stack *stack, kernel_stack *old);

/* newlib's errno for a negative result. */
int kernel_errno(int result);

#endif
