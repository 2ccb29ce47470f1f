/* The socket and the shared memory between the launcher and a worker, as both ends use them. */
#include "platform/desktop.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>

enum { RECEIVE_CHUNK = 65536 };

bool stream_receive(int socket, buffer *stream, bool wait)
{
    if (!buffer_reserve(stream, stream->length + RECEIVE_CHUNK))
        return false;
    const ssize_t count = recv(socket, stream->bytes + stream->length,
                               stream->capacity - stream->length, wait ? 0 : MSG_DONTWAIT);
    if (count > 0)
        buffer_set_length(stream, stream->length + (size_t)count);
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

void stream_drop(buffer *stream, size_t length)
{
    if (length == 0)
        return;
    memmove(stream->bytes, stream->bytes + length, stream->length - length);
    buffer_set_length(stream, stream->length - length);
}

void *shared_view_map(shared_view *view, int descriptor, size_t size)
{
    if (size <= view->size)
        return view->memory;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED)
        return NULL;
    if (view->memory)
        munmap(view->memory, view->size);
    *view = (shared_view){memory, size};
    return memory;
}
