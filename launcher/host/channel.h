/* A session's way to its host: a direct call, or a worker process. */
#ifndef HOST_CHANNEL_H
#define HOST_CHANNEL_H

#include "message.h"

typedef struct channel_listener {
    void (*hear)(void *user, const message *reply); /* it sends nothing */
    void *user;
} channel_listener;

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

typedef struct channel channel;
struct channel {
    /* Never waits for a worker. A direct channel has served the request when this returns. */
    void (*send)(channel *, const message *request);

    /* Passes on the replies that come, waiting at most so long for the first. Returns false if the
     * host is gone, with `error` saying how: "crashed (...)", "called exit(1)". */
    bool (*pump)(channel *, int milliseconds, pp_error *error);

    /* Memory of at least this size that the host renders into, or NULL. It may move if it grows.
     */
    void *(*canvas)(channel *, size_t size);

    /* Has the host's pp_progress say stop. */
    void (*cancel)(channel *);

    /* For a host that has crashed or hung: finds where, in the plugin's own code. Only `close` may
     * follow. NULL where a channel cannot tell. */
    bool (*find_fault)(channel *, source_place *place);

    /* Microseconds for which the host has been ready to run while other programs did. NULL where a
     * channel cannot tell. */
    uint64_t (*time_denied)(channel *);

    /* Ends the host at once, wherever it is, and frees the channel. */
    void (*close)(channel *);
};

/* A channel to a host in this process. */
channel *channel_open_direct(const channel_listener *listener);

#endif
