/* A session's way to its guest: a direct call, or a worker process. */
#ifndef LAUNCHER_CONDUIT_H
#define LAUNCHER_CONDUIT_H

#include "message.h"

typedef struct conduit_listener {
    void (*hear)(void *user, const message *reply); /* it sends nothing */
    void *user;
} conduit_listener;

/* A line of a plugin's source. All zero is none. */
typedef struct source_place {
    char function[96], file[160];
    int32_t line; /* 0 if only the function is known */
} source_place;

enum { MAX_TRACE_DEPTH = 64 };

/* The calls in progress inside a .so, as addresses in the file, the innermost first. */
typedef struct call_trace {
    uint32_t depth;
    uint32_t overflowed; /* whether the stack has */
    uint64_t addresses[MAX_TRACE_DEPTH];
} call_trace;

typedef struct fault_tools {
    /* Finds the line in a .so that a trace is to be blamed on. */
    bool (*find_place)(const char *path, const call_trace *trace, source_place *place);
} fault_tools;

typedef struct conduit conduit;
struct conduit {
    /* Never waits for a worker. A direct conduit has served the request when this returns. */
    void (*send)(conduit *, const message *request);

    /* Passes on the replies that come, waiting at most so long for the first. Returns false if the
     * guest is gone, with `error` saying how: "crashed (...)", "called exit(1)". */
    bool (*pump)(conduit *, int milliseconds, pp_error *error);

    /* Memory of at least this size that the guest renders into, or NULL. It may move if it grows.
     */
    void *(*canvas)(conduit *, size_t size);

    /* Has the guest's pp_progress say stop. */
    void (*cancel)(conduit *);

    /* For a guest that has crashed or hung: finds where, in the plugin's own code. Only `close` may
     * follow. NULL where a conduit cannot tell. */
    bool (*find_fault)(conduit *, source_place *place);

    /* Microseconds for which the guest has been ready to run while other programs did. NULL where a
     * conduit cannot tell. */
    uint64_t (*time_denied)(conduit *);

    /* Ends the guest at once, wherever it is, and frees the conduit. */
    void (*close)(conduit *);
};

/* A conduit to a guest in this process. */
conduit *conduit_open_direct(const conduit_listener *listener);

#endif
