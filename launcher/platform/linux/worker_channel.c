/* The launcher's end of a worker: talking to it, and saying how it died. */
#include "base/developer.h"
#include "platform/desktop.h"
#include "worker_start.h"

#include <protoplay/format.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TRACE_PATIENCE_MS = 1000 };

typedef struct {
    channel base;
    channel_listener listener;
    pid_t pid; /* 0 once it has been waited for */
    int socket, canvas_file, library_file, trace_file;
    shared_view canvas;
    buffer requests, replies;
    size_t sent; /* of the requests */
} remote;

/* Returns whether anything went. Moving what is left after each part would take quadratic time. */
static bool flush(remote *r)
{
    if (r->requests.length == 0)
        return false;
    const ssize_t count = send(r->socket, r->requests.bytes + r->sent, r->requests.length - r->sent,
                               MSG_NOSIGNAL | MSG_DONTWAIT);
    r->sent += count > 0 ? (size_t)count : 0;
    if (r->sent == r->requests.length) {
        r->sent = 0;
        buffer_set_length(&r->requests, 0);
    }
    return count > 0;
}

static void send_request(channel *c, const message *request)
{
    remote *r = (remote *)c;
    message_pack(&r->requests, request);
    if (request->type != REQUEST_EVENT)
        flush(r);
}

static bool has_died(remote *r, bool kill_first, pp_error *error)
{
    int status = 0;
    if (kill_first)
        kill(r->pid, SIGKILL);
    pid_t ended;
    do
        ended = waitpid(r->pid, &status, kill_first ? 0 : WNOHANG);
    while (ended < 0 && errno == EINTR);
    if (ended == 0)
        return false;
    r->pid = 0;
    if (WIFSIGNALED(status))
        pp_fail(error, "crashed (%s)", system_describe_signal(WTERMSIG(status)));
    else
        pp_fail(error, "called exit(%d)", WEXITSTATUS(status));
    return true;
}

static bool pump(channel *c, int milliseconds, pp_error *error)
{
    remote *r = (remote *)c;
    struct pollfd watched = {r->socket, (short)(POLLIN | (r->requests.length ? POLLOUT : 0)), 0};
    /* A child of the plugin's may hold the socket open after the worker has gone. */
    if (poll(&watched, 1, milliseconds) <= 0)
        return poll(&watched, 1, 0) > 0 || milliseconds == 0 || !has_died(r, false, error);
    const bool has_sent = flush(r);
    const size_t received = r->replies.length;
    if (!stream_receive(r->socket, &r->replies, false)) {
        /* The socket closes a moment before the process ends; if it never does, it has hung. */
        poll(NULL, 0, 1);
        return !has_died(r, false, error);
    }
    size_t offset = 0;
    for (message reply; message_unpack(&r->replies, &offset, &reply);)
        r->listener.hear(r->listener.user, &reply);
    /* A worker that takes a large state in, or hands one out, has not hung. */
    if (has_sent || (offset == 0 && received > 0 && r->replies.length > received))
        r->listener.hear(r->listener.user, &(message){.type = REPLY_ALIVE});
    stream_drop(&r->replies, offset);
    return true;
}

static void *canvas(channel *c, size_t size)
{
    remote *r = (remote *)c;
    if (size > r->canvas.size && ftruncate(r->canvas_file, (off_t)size) != 0)
        return NULL;
    return shared_view_map(&r->canvas, r->canvas_file, size);
}

static void cancel(channel *c)
{
    const remote *r = (remote *)c;
    if (r->pid > 0)
        kill(r->pid, WORKER_CANCEL_SIGNAL);
}

static uint64_t time_denied(channel *c)
{
    remote *r = (remote *)c;
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/schedstat", (long)r->pid);
    buffer text = {0};
    /* Nanoseconds of running, and then of waiting to. */
    const char *second =
        platform_read_file(path, &text, NULL) == FILE_READ ? strchr(text.bytes, ' ') : NULL;
    const uint64_t waited = second ? strtoull(second, NULL, 10) / 1000 : 0;
    buffer_free(&text);
    return waited;
}

static bool find_fault(channel *c, source_place *place)
{
    remote *r = (remote *)c;
    if (r->pid > 0)
        kill(r->pid, WORKER_TRACE_SIGNAL);
    for (int waited = 0; r->pid > 0 && !has_died(r, waited == TRACE_PATIENCE_MS, NULL); waited++) {
        /* It may be held up in sending, and would stay there. */
        buffer_set_length(&r->replies, 0);
        stream_receive(r->socket, &r->replies, false);
        poll(NULL, 0, 1);
    }
    call_trace trace;
    return pread(r->trace_file, &trace, sizeof trace, 0) == (ssize_t)sizeof trace &&
           trace.depth > 0 && trace.depth <= MAX_TRACE_DEPTH && developer &&
           developer->faults->find_place(pp_format("/proc/self/fd/%d", r->library_file), &trace,
                                         place);
}

static void close_remote(channel *c)
{
    remote *r = (remote *)c;
    if (r->pid > 0)
        has_died(r, true, NULL);
    if (r->canvas.memory)
        munmap(r->canvas.memory, r->canvas.size);
    close(r->socket);
    close(r->canvas_file);
    close(r->library_file);
    close(r->trace_file);
    buffer_free(&r->requests);
    buffer_free(&r->replies);
    free(r);
}

/* Moves a descriptor clear of the numbers that a worker's are given. */
static int moved_up(int descriptor)
{
    if (descriptor < 0)
        return descriptor;
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, WORKER_DESCRIPTORS_END);
    close(descriptor);
    return moved;
}

static bool make_shared_files(remote *r)
{
    r->canvas_file = moved_up(memfd_create("canvas", MFD_CLOEXEC));
    r->library_file = moved_up(memfd_create("plugin", MFD_CLOEXEC));
    r->trace_file = moved_up(memfd_create("trace", MFD_CLOEXEC));
    return r->canvas_file >= 0 && r->library_file >= 0 && r->trace_file >= 0 &&
           ftruncate(r->trace_file, sizeof(call_trace)) == 0;
}

channel *platform_start_worker(const channel_listener *listener, worker_use use, pp_error *error)
{
    remote *r = must_alloc(sizeof *r);
    r->base = (channel){.send = send_request,
                        .pump = pump,
                        .canvas = canvas,
                        .cancel = cancel,
                        .find_fault = find_fault,
                        .time_denied = time_denied,
                        .close = close_remote};
    r->listener = *listener;
    int ends[2] = {-1, -1};
    const bool paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    r->socket = ends[0];
    const int far_end = paired ? moved_up(ends[1]) : -1;
    const bool is_ready = make_shared_files(r) && far_end >= 0;
    const worker_files files = {{far_end, r->canvas_file, r->library_file, r->trace_file}};
    const int failure = is_ready ? worker_start(&files, use, &r->pid) : errno;
    if (far_end >= 0)
        close(far_end);
    if (failure == 0)
        return &r->base;
    pp_fail(error, "no worker process could be started for it: %s", strerror(failure));
    r->pid = 0;
    close_remote(&r->base);
    return NULL;
}
