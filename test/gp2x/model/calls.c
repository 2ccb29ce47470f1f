/* The old ABI's system calls: `swi 0x900000 + number`, with arguments in r0 to r5. */
#include "machine.h"

#include <string.h>

#define CALL_BASE 0x900000u
#define CALL_TIME (2 * MICROSECOND)
#define JIFFY (SECOND / 100)
#define BOOT_SECONDS 1136073600 /* any date will do */

enum {
    CALL_EXIT = 1,
    CALL_READ = 3,
    CALL_WRITE = 4,
    CALL_OPEN = 5,
    CALL_CLOSE = 6,
    CALL_LINK = 9,
    CALL_UNLINK = 10,
    CALL_EXECVE = 11,
    CALL_CHDIR = 12,
    CALL_LSEEK = 19,
    CALL_GETPID = 20,
    CALL_ACCESS = 33,
    CALL_SYNC = 36,
    CALL_KILL = 37,
    CALL_RENAME = 38,
    CALL_MKDIR = 39,
    CALL_RMDIR = 40,
    CALL_BRK = 45,
    CALL_IOCTL = 54,
    CALL_FCNTL = 55,
    CALL_SIGACTION = 67,
    CALL_SETRLIMIT = 75,
    CALL_GETTIMEOFDAY = 78,
    CALL_READLINK = 85,
    CALL_OLD_MMAP = 90,
    CALL_MUNMAP = 91,
    CALL_FTRUNCATE = 93,
    CALL_STAT = 106,
    CALL_FSTAT = 108,
    CALL_FSYNC = 118,
    CALL_SIGRETURN = 119,
    CALL_UNAME = 122,
    CALL_SIGPROCMASK = 126,
    CALL_GETDENTS = 141,
    CALL_SCHED_YIELD = 158,
    CALL_NANOSLEEP = 162,
    CALL_RT_SIGRETURN = 173,
    CALL_RT_SIGACTION = 174,
    CALL_RT_SIGPROCMASK = 175,
    CALL_GETCWD = 183,
    CALL_SIGALTSTACK = 186,
    CALL_UGETRLIMIT = 191,
    CALL_MMAP2 = 192,
    CALL_STAT64 = 195,
    CALL_FSTAT64 = 197,
    CALL_GETDENTS64 = 217,
    CALL_LAST = 238,
    CALL_CACHE_FLUSH = 0xF0002
};

static int32_t get_time_of_day(model *m, uint32_t address)
{
    machine_poll(m);
    int64_t now = machine_now(m);
    const uint32_t words[] = {BOOT_SECONDS + now / SECOND, now % SECOND / MICROSECOND};
    return address ? give(m, address, words, sizeof words) : 0;
}

/* The kernel ticks 100 times a second and adds a tick, so the shortest sleep is 10 to 20 ms. */
static int32_t sleep_for(model *m, uint32_t address)
{
    int32_t words[2];
    if (!memory_read(&m->process, address, words, sizeof words))
        return -EFAULT;
    if (words[0] < 0 || words[0] > 1000000 || words[1] < 0 || words[1] >= 1000000000)
        return -EINVAL;
    int64_t length = words[0] * SECOND + words[1] * INT64_C(1000);
    int64_t jiffies = (length + JIFFY - 1) / JIFFY + (length > 0);
    m->process.wake_time = (machine_now(m) / JIFFY + jiffies) * JIFFY;
    return 0;
}

static int32_t old_map(model *m, uint32_t address)
{
    uint32_t words[6];
    if (!memory_read(&m->process, address, words, sizeof words))
        return -EFAULT;
    return memory_map(m, words[1], words[3], words[4], words[5]);
}

static int32_t get_folder(model *m, uint32_t address, uint32_t size)
{
    uint32_t length = strlen(m->process.folder) + 1;
    if (length > size)
        return -ERANGE;
    return give(m, address, m->process.folder, length) == 0 ? (int32_t)length : -EFAULT;
}

static int32_t get_name(model *m, uint32_t address)
{
    static const char names[6][65] = {"Linux", "gp2x", "2.4.25", "#1", "armv4tl", "(none)"};
    return give(m, address, names, sizeof names);
}

static int32_t serve_descriptor(model *m, uint32_t number, const uint32_t *r)
{
    open_file *file = file_get(&m->process, r[0]);
    if (!file)
        return -EBADF;
    switch (number) {
    case CALL_READ: return file_read(m, file, r[1], r[2]);
    case CALL_WRITE: return file_write(m, file, r[1], r[2]);
    case CALL_LSEEK: return file_seek(file, (int32_t)r[1], r[2]);
    case CALL_IOCTL: return file_ioctl(m, file, r[1], r[2]);
    case CALL_FCNTL: return file_fcntl(&m->process, r[0], r[1], r[2]);
    case CALL_FSTAT:
    case CALL_FSTAT64: return file_stat(m, file, r[1], number == CALL_FSTAT64);
    case CALL_GETDENTS:
    case CALL_GETDENTS64: return file_list(m, file, r[1], r[2], number == CALL_GETDENTS64);
    default: break;
    }
    if (!file->on_card)
        return -EINVAL;
    if (number == CALL_FSYNC)
        card_sync_file(m->setup.card, file->on_card);
    else
        card_resize(m->setup.card, file->on_card, r[1]);
    return 0;
}

static int32_t serve(model *m, uint32_t number, const uint32_t *r)
{
    switch (number) {
    case CALL_EXIT: process_end(m, (int)(r[0] & 0xFF)); return 0;
    case CALL_EXECVE: return process_exec(m, r[0], r[2]);
    case CALL_GETPID: return PROCESS_ID;
    case CALL_UNAME: return get_name(m, r[0]);

    case CALL_KILL: return signal_send(m, (int32_t)r[0], r[1]);
    case CALL_SIGACTION:
    case CALL_RT_SIGACTION: return signal_set_action(m, r, number == CALL_RT_SIGACTION);
    case CALL_SIGPROCMASK:
    case CALL_RT_SIGPROCMASK: return signal_set_mask(m, r);
    case CALL_SIGALTSTACK: return signal_set_stack(m, r[0]);
    case CALL_SIGRETURN:
    case CALL_RT_SIGRETURN: return signal_return(m);

    case CALL_GETTIMEOFDAY: return get_time_of_day(m, r[0]);
    case CALL_NANOSLEEP: return sleep_for(m, r[0]);
    case CALL_SCHED_YIELD: return 0;

    case CALL_BRK: return memory_brk(m, r[0]);
    case CALL_OLD_MMAP: return old_map(m, r[0]);
    case CALL_MMAP2: return memory_map(m, r[1], r[3], r[4], r[5] * PAGE_BYTES);
    case CALL_MUNMAP: return memory_unmap(m, r[0], r[1]);
    case CALL_SETRLIMIT:
    case CALL_UGETRLIMIT: return memory_stack_limit(m, r[0], r[1], number == CALL_SETRLIMIT);
    case CALL_CACHE_FLUSH: return 0;

    case CALL_OPEN: return path_open(m, r[0], r[1]);
    case CALL_ACCESS: return path_access(m, r[0]);
    case CALL_STAT:
    case CALL_STAT64: return path_stat(m, r[0], r[1], number == CALL_STAT64);
    case CALL_CHDIR: return path_change_folder(m, r[0]);
    case CALL_GETCWD: return get_folder(m, r[0], r[1]);
    case CALL_MKDIR: return path_make_folder(m, r[0]);
    case CALL_UNLINK:
    case CALL_RMDIR: return path_remove(m, r[0], number == CALL_RMDIR);
    case CALL_RENAME: return path_rename(m, r[0], r[1]);
    case CALL_READLINK: return path_read_link(m, r[0], r[1], r[2]);
    case CALL_LINK: return -EPERM; /* FAT has no links */
    case CALL_SYNC: card_sync(m->setup.card); return 0;

    case CALL_CLOSE: return file_close(m, r[0]);
    case CALL_READ:
    case CALL_WRITE:
    case CALL_LSEEK:
    case CALL_IOCTL:
    case CALL_FCNTL:
    case CALL_FSTAT:
    case CALL_FSTAT64:
    case CALL_GETDENTS:
    case CALL_GETDENTS64:
    case CALL_FSYNC:
    case CALL_FTRUNCATE: return serve_descriptor(m, number, r);
    default: break;
    }
    machine_fault(m, "system call %u, which %s", number,
                  number > CALL_LAST ? "Linux 2.4.25 does not have" : "the model does not serve");
    return 0;
}

void calls_serve(model *m)
{
    process *p = &m->process;
    uint32_t instruction = 0, arguments[6];
    memory_read(p, p->pc - 4, &instruction, sizeof instruction);
    uint32_t number = instruction & 0xFFFFFF;
    if (number < CALL_BASE) {
        machine_fault(m, "an EABI system call, swi 0x%x; the GP2X has only the old ABI", number);
        return;
    }
    for (int i = 0; i < PP_COUNT(arguments); i++)
        arguments[i] = cpu_get(p, i);
    m->skipped_time += CALL_TIME;
    cpu_set(p, 0, (uint32_t)serve(m, number - CALL_BASE, arguments));
}
