/* A child process that builds a game, and builds it again whenever its files change. The running
 * game so never waits for a disk or a compiler. */
#ifndef BUILD_WATCHER_H
#define BUILD_WATCHER_H

#include "builder.h"
#include "platform/worker/stream.h"

typedef enum watcher_news {
    WATCHER_BUILDING = 1,
    WATCHER_BUILT,     /* the result has been replaced; the text is any warnings */
    WATCHER_UNCHANGED, /* all is well, and there was nothing to do */
    WATCHER_FAILED,    /* the text is the errors */
    WATCHER_GONE
} watcher_news;

typedef struct watcher {
    pid_t pid;
    stream news;
} watcher;

/* Call it while the program has one thread. The child works on its own copy of the builder. */
bool watcher_start(watcher *w, builder *b, pp_error *error);

/* Passes on the news that has come, as messages of those types, waiting at most so long. */
void watcher_poll(watcher *w, int milliseconds, const channel_listener *listener);

/* Ends the child and its compilers. */
void watcher_stop(watcher *w);

#endif
