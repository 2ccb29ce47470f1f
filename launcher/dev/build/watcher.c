/* It looks at the files' times instead of asking the kernel for events. That sees every way of
 * saving alike, and works in the shared folders of virtual machines, which send none. */
#include "watcher.h"

#include "platform/desktop.h"

#include <protoplay/format.h>

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_INTERVAL = 15000, /* microseconds */
    SETTLE_TIME = 5000,
    REST_PER_LOOK = 20 /* so a large folder costs a twentieth of a core */
};

typedef struct {
    builder *builder;
    int socket;
    bool said_building;
} child;

static void tell(const child *c, watcher_news news, const buffer *text)
{
    buffer packed = {0};
    const message m =
        message_with_text((message_type)news, NULL, 0, text && text->length > 0 ? text->bytes : "");
    message_pack(&packed, &m);
    if (send(c->socket, packed.bytes, packed.length, MSG_NOSIGNAL) != (ssize_t)packed.length)
        _exit(1);
    buffer_free(&packed);
}

static void say_building(void *user)
{
    child *c = user;
    if (!c->said_building)
        tell(c, WATCHER_BUILDING, NULL);
    c->said_building = true;
}

/* Saving may take several steps, between which a file is missing or half there. */
static void wait_for_change(const builder *b, uint64_t built)
{
    for (uint64_t last = built;;) {
        const uint64_t began = platform_now(), stamp = builder_stamp(b);
        if (stamp != built && stamp == last)
            return;
        const uint64_t rest = (platform_now() - began) * REST_PER_LOOK;
        usleep(stamp != built
                   ? SETTLE_TIME
                   : (useconds_t)pp_clamp(pp_saturate((int64_t)rest), LOOK_INTERVAL, 500000));
        last = stamp;
    }
}

static _Noreturn void watch(builder *b, int socket, pid_t parent)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
        _exit(1);
    prctl(PR_SET_NAME, "protoplay-watch");
    setpgid(0, 0);
    child c = {.builder = b, .socket = socket};
    b->working = say_building;
    b->user = &c;
    for (;;) {
        const uint64_t before = builder_stamp(b);
        const bool well = builder_run(b);
        /* An error in a file that has been saved again since is no news. */
        if (!well && builder_stamp(b) != before)
            continue;
        tell(&c,
             !well        ? WATCHER_FAILED
             : b->changed ? WATCHER_BUILT
                          : WATCHER_UNCHANGED,
             &b->messages);
        c.said_building = false;
        wait_for_change(b, before);
    }
}

bool watcher_start(watcher *w, builder *b, pp_error *error)
{
    int ends[2];
    const pid_t parent = getpid();
    *w = (watcher){0};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return pp_fail(error, "cannot watch the folder: %s", strerror(errno));
    const pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        watch(b, ends[1], parent);
    }
    pp_fail(error, "cannot watch the folder: %s", strerror(errno));
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    /* Here too, so that the group exists whichever of the two runs first. */
    setpgid(pid, pid);
    *w = (watcher){.pid = pid, .socket = ends[0]};
    return true;
}

void watcher_poll(watcher *w, int milliseconds,
                  void (*hear)(void *user, watcher_news news, const char *text), void *user)
{
    if (w->pid == 0 || poll(&(struct pollfd){w->socket, POLLIN, 0}, 1, milliseconds) <= 0)
        return;
    if (!stream_receive(w->socket, &w->stream, false)) {
        watcher_stop(w);
        hear(user, WATCHER_GONE, "");
        return;
    }
    size_t offset = 0;
    for (message m; message_unpack(&w->stream, &offset, &m);)
        hear(user, (watcher_news)m.type, message_text(&m));
    stream_drop(&w->stream, offset);
}

void watcher_stop(watcher *w)
{
    if (w->pid == 0)
        return;
    /* A compiler removes its temporary files if it is asked to end. */
    kill(w->pid, SIGKILL);
    kill(-w->pid, SIGTERM);
    while (waitpid(w->pid, NULL, 0) < 0 && errno == EINTR) {
    }
    close(w->socket);
    buffer_free(&w->stream);
    w->pid = 0;
}
