/* Messages over a pipe, as both of its ends use them. */
#ifndef WORKER_STREAM_H
#define WORKER_STREAM_H

#include "platform/os.h"

/* Pack messages into `out`. All zero but the pipe is ready. */
typedef struct stream {
    os_handle pipe;
    buffer in, out;
    size_t sent; /* of `out` */
} stream;

/* Sends what can go at once, and returns whether anything did. */
bool stream_send_some(stream *s);

/* For a child, which ends here if its parent has gone. */
void stream_send_all(stream *s);

/* Adds what has come to `in`. Returns false at the end of the stream. */
bool stream_receive(stream *s, bool wait);

/* Passes on the whole messages in `in`, and removes them. Returns whether there were any. */
bool stream_deliver(stream *s, const channel_listener *listener);

/* Leaves the pipe open. */
void stream_free(stream *s);

#endif
