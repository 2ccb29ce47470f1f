/* What the desktop platform's files share. */
#ifndef PLATFORM_DESKTOP_H
#define PLATFORM_DESKTOP_H

#include "base/buffer.h"
#include "host/channel.h"
#include "platform.h"

#include <SDL.h>
#include <signal.h>

/* The argument that makes the program a worker, and the descriptors that it is then given. */
#define WORKER_ARGUMENT "--internal-worker"
enum {
    WORKER_SOCKET = 3,
    WORKER_CANVAS,
    WORKER_LIBRARY, /* an empty file in memory, for its copy of the plugin */
    WORKER_TRACE,   /* a call_trace, which it fills in as it dies */
    WORKER_DESCRIPTORS_END
};

/* A busy worker reads no requests. */
#define WORKER_CANCEL_SIGNAL SIGUSR1
#define WORKER_TRACE_SIGNAL SIGUSR2

/* worker.c: serves one host until the launcher goes. */
int worker_main(const char *launcher_pid);

/* The file for a private copy of a plugin: in a worker, one that the launcher can read after a
 * crash. Returns -1 on failure. */
int worker_library_file(const char *name);

/* worker_trace.c: from now on a crash, `exit` or WORKER_TRACE_SIGNAL fills in WORKER_TRACE and ends
 * the worker. */
void worker_trace_faults(void);

/* A view of a shared memory file that follows its size. */
typedef struct shared_view {
    void *memory;
    size_t size;
} shared_view;
void *shared_view_map(shared_view *view, int descriptor, size_t size);

/* Adds what can be read at once to `stream`. Returns false at the end of the stream. */
bool stream_receive(int socket, buffer *stream, bool wait);

/* Removes the first `length` bytes. */
void stream_drop(buffer *stream, size_t length);

/* system.c. The first is all of main: it serves as a worker if it is one, or calls `launcher`. */
int desktop_main(int argc, char **argv, int (*launcher)(int argc, char **argv));
void system_handle_crashes(const struct sigaction *action);
const char *system_describe_signal(int signal);

/* files.c: $XDG_DATA_HOME/protoplay. */
const char *desktop_data_folder(void);

/* window.c: from a window's points to its pixels. */
pp_vec window_point_to_pixel(int x, int y);

/* controllers.c */
void controllers_open(void);
void controllers_close(void);
bool controllers_translate(const SDL_Event *from, pp_event *event);

#endif
