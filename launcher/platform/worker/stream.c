#include "stream.h"

#include <stdlib.h>
#include <string.h>

enum { RECEIVE_CHUNK = 65536 };

/* Moving what is left after each part would take quadratic time. */
static ptrdiff_t send_part(stream *s, bool wait)
{
    const ptrdiff_t count =
        os_pipe_send(s->pipe, s->out.bytes + s->sent, s->out.length - s->sent, wait);
    s->sent += count > 0 ? (size_t)count : 0;
    if (s->sent == s->out.length) {
        s->sent = 0;
        buffer_set_length(&s->out, 0);
    }
    return count;
}

bool stream_send_some(stream *s) { return s->out.length > 0 && send_part(s, false) > 0; }

void stream_send_all(stream *s)
{
    while (s->out.length > 0)
        if (send_part(s, true) < 0)
            _Exit(1);
}

bool stream_receive(stream *s, bool wait)
{
    buffer *in = &s->in;
    if (!buffer_reserve(in, in->length + RECEIVE_CHUNK))
        return false;
    const ptrdiff_t count = os_pipe_receive(s->pipe, in->bytes + in->length, buffer_room(in), wait);
    if (count > 0)
        buffer_set_length(in, in->length + (size_t)count);
    return count >= 0;
}

bool stream_deliver(stream *s, const channel_listener *listener)
{
    size_t offset = 0;
    for (message m; message_unpack(&s->in, &offset, &m);)
        listener->hear(listener->user, &m);
    if (offset == 0)
        return false;
    memmove(s->in.bytes, s->in.bytes + offset, s->in.length - offset);
    buffer_set_length(&s->in, s->in.length - offset);
    return true;
}

void stream_free(stream *s)
{
    buffer_free(&s->in);
    buffer_free(&s->out);
}
