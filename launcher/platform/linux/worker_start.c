#include "worker_start.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/single_threaded.h>
#include <unistd.h>

/* Through /proc it is this very program, even after a rebuild. */
static int start_afresh(const worker_files *files, bool quiet, char *launcher_pid, pid_t *pid)
{
    char name[] = "protoplay", argument[] = WORKER_ARGUMENT;
    char *const arguments[] = {name, argument, launcher_pid, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < PP_COUNT(files->descriptors); i++)
        posix_spawn_file_actions_adddup2(&actions, files->descriptors[i], WORKER_SOCKET + i);
    for (int descriptor = STDIN_FILENO; quiet && descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
    const int result = posix_spawn(pid, "/proc/self/exe", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

/* Leaves a copy of the launcher with the descriptors and signal handlers of a quiet new program. */
static void shed_launcher(const worker_files *files)
{
    for (int i = 0; i < PP_COUNT(files->descriptors); i++)
        dup2(files->descriptors[i], WORKER_SOCKET + i);
    const int nowhere = open("/dev/null", O_RDWR);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nowhere, descriptor);
    closefrom(WORKER_DESCRIPTORS_END);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
}

static int start_as_copy(const worker_files *files, const char *launcher_pid, pid_t *pid)
{
    *pid = fork();
    if (*pid != 0)
        return *pid < 0 ? errno : 0;
    shed_launcher(files);
    _exit(worker_main(launcher_pid));
}

/* Most of a fresh start goes on linking the libraries that SDL brings, which a copy has already.
 * Once there is a window, a sound device or a thread, the launcher is no longer safe to copy. */
int worker_start(const worker_files *files, worker_use use, pid_t *pid)
{
    char launcher_pid[24];
    snprintf(launcher_pid, sizeof launcher_pid, "%ld", (long)getpid());
    if (use == WORKER_FOR_SCAN && __libc_single_threaded && !SDL_WasInit(0))
        return start_as_copy(files, launcher_pid, pid);
    return start_afresh(files, use != WORKER_HEARD, launcher_pid, pid);
}
