#include "watcher.h"

#include "dev/changes.h"
#include "platform/linux/linux.h"

#include <protoplay/format.h>

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static stream to_parent; /* in the child */

static void tell(watcher_news news, const char *text)
{
    const message m = message_with_text((message_type)news, NULL, 0, text);
    message_pack(&to_parent.out, &m);
    stream_send_all(&to_parent);
}

static void say_building(void *user)
{
    builder *b = user;
    tell(WATCHER_BUILDING, "");
    b->working = NULL;
}

static uint64_t stamp_of(const void *b) { return builder_stamp(b); }

static void wait_for_change(const builder *b, uint64_t built)
{
    changes files = {.taken = built, .seen = built, .stamp = stamp_of, .user = b};
    pp_copy_text(files.path, sizeof files.path, b->folder);
    for (uint64_t wake = UINT64_MAX; !changes_poll(&files, CHANGES_EAGERLY, &wake);) {
        const uint64_t now = platform_now();
        os_sleep(files.next_look > now ? files.next_look - now : 0);
    }
}

static _Noreturn void watch(builder *b, int socket, pid_t parent)
{
    if (!system_follow_parent(parent, "protoplay-watch"))
        _exit(1);
    setpgid(0, 0);
    to_parent.pipe = socket;
    b->working = say_building;
    b->user = b;
    for (;;) {
        const uint64_t before = builder_stamp(b);
        const bool well = builder_run(b);
        /* An error in a file that has been saved again since is no news. */
        if (!well && builder_stamp(b) != before)
            continue;
        const watcher_news good_news = b->changed ? WATCHER_BUILT : WATCHER_UNCHANGED;
        tell(well ? good_news : WATCHER_FAILED, b->messages.length > 0 ? b->messages.bytes : "");
        b->working = say_building;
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
    *w = (watcher){.pid = pid, .news.pipe = ends[0]};
    return true;
}

void watcher_poll(watcher *w, int milliseconds, const channel_listener *listener)
{
    if (w->pid == 0 || !os_pipe_wait(w->news.pipe, false, milliseconds))
        return;
    if (stream_receive(&w->news, false)) {
        stream_deliver(&w->news, listener);
        return;
    }
    watcher_stop(w);
    listener->hear(listener->user, &(message){.type = (message_type)WATCHER_GONE});
}

void watcher_stop(watcher *w)
{
    if (w->pid == 0)
        return;
    /* A compiler removes its temporary files if it is asked to end. */
    kill(w->pid, SIGKILL);
    kill(-w->pid, SIGTERM);
    system_wait_for(w->pid);
    close(w->news.pipe);
    stream_free(&w->news);
    w->pid = 0;
}
