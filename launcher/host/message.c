#include "message.h"

#include "base/buffer.h"

#include <string.h>

typedef struct {
    uint32_t type, head_length, body_length;
} envelope;

bool message_head(const message *m, void *head, size_t size)
{
    if (m->head_length != size)
        return false;
    memcpy(head, m->head, size);
    return true;
}

bool message_named_head(const message *m, named_head *head)
{
    const bool fits = message_head(m, head, sizeof *head);
    head->name[sizeof head->name - 1] = '\0';
    return fits;
}

const char *message_text(const message *m)
{
    const char *text = m->body;
    return m->body_length > 0 && text[m->body_length - 1] == '\0' ? text : "";
}

message message_with_text(message_type type, const void *head, size_t head_length, const char *text)
{
    return (message){type, head, text, head_length, strlen(text) + 1};
}

void message_pack(buffer *stream, const message *m)
{
    const envelope lengths = {m->type, (uint32_t)m->head_length, (uint32_t)m->body_length};
    buffer_add(stream, &lengths, sizeof lengths);
    buffer_add(stream, m->head, m->head_length);
    buffer_add(stream, m->body, m->body_length);
}

bool message_unpack(const buffer *stream, size_t *offset, message *m)
{
    envelope lengths;
    const size_t left = stream->length - *offset;
    if (left < sizeof lengths)
        return false;
    memcpy(&lengths, stream->bytes + *offset, sizeof lengths);
    const uint64_t size = (uint64_t)sizeof lengths + lengths.head_length + lengths.body_length;
    if (size > left)
        return false;
    const char *head = stream->bytes + *offset + sizeof lengths;
    *m = (message){lengths.type, head, head + lengths.head_length, lengths.head_length,
                   lengths.body_length};
    *offset += (size_t)size;
    return true;
}
