/* Inside a worker: requests come in on a socket, and a host serves them. */
#include "platform/desktop.h"
#include "probe.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PROGRESS_INTERVAL = 20000 /* microseconds */ };

typedef struct {
    buffer replies;
    shared_view canvas;
    uint64_t last_progress;
} worker;

static void flush(worker *w)
{
    for (size_t sent = 0; sent < w->replies.length;) {
        const ssize_t count =
            send(WORKER_SOCKET, w->replies.bytes + sent, w->replies.length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            _exit(1);
        sent += count > 0 ? (size_t)count : 0;
    }
    buffer_set_length(&w->replies, 0);
}

static void reply(void *user, const message *m)
{
    worker *w = user;
    if (m->type == REPLY_PROGRESS) {
        const uint64_t now = platform_now();
        if (now - w->last_progress < PROGRESS_INTERVAL)
            return;
        w->last_progress = now;
    }
    message_pack(&w->replies, m);
    /* These wait for the tick's end anyway. The rest must get out before a crash can lose them. */
    if (m->type != REPLY_SOUND && m->type != REPLY_STORE)
        flush(w);
}

static void *canvas(void *user, size_t size)
{
    return shared_view_map(&((worker *)user)->canvas, WORKER_CANVAS, size);
}

static plugin_host *served;

static void on_cancel(int signal)
{
    (void)signal;
    host_cancel(served);
}

int worker_library_file(const char *name)
{
    return served ? WORKER_LIBRARY : memfd_create(name, MFD_CLOEXEC);
}

int worker_main(const char *launcher_pid)
{
    /* The check covers a launcher that died before the request took effect. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != strtol(launcher_pid, NULL, 10))
        return 1;
    prctl(PR_SET_NAME, "protoplay-work");
    /* Ctrl+C reaches the whole group, and it is for the launcher to end things in order. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    for (int descriptor = WORKER_SOCKET; descriptor < WORKER_DESCRIPTORS_END; descriptor++)
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    worker_trace_faults();
    /* So that what a plugin prints just before it crashes is seen. */
    setvbuf(stdout, NULL, _IOLBF, 0);

    worker w = {0};
    served = host_create(&(host_port){.reply = reply, .canvas = canvas, .user = &w});
    sigaction(WORKER_CANCEL_SIGNAL,
              &(struct sigaction){.sa_handler = on_cancel, .sa_flags = SA_RESTART}, NULL);
    buffer requests = {0};
    while (stream_receive(WORKER_SOCKET, &requests, true)) {
        size_t offset = 0;
        for (message request; message_unpack(&requests, &offset, &request);)
            probe_serve(served, &request, requests.capacity + w.replies.capacity);
        stream_drop(&requests, offset);
    }
    _exit(0);
}
