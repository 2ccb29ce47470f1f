/* A pipe is one of a pair of sockets, and shared memory is a file in memory. */
#include "platform/os.h"

#include <errno.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static ptrdiff_t outcome(ssize_t count)
{
    if (count > 0)
        return count;
    return count < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}

ptrdiff_t os_pipe_send(os_handle pipe, const void *bytes, size_t length, bool wait)
{
    return outcome(send(pipe, bytes, length, MSG_NOSIGNAL | (wait ? 0 : MSG_DONTWAIT)));
}

ptrdiff_t os_pipe_receive(os_handle pipe, void *bytes, size_t room, bool wait)
{
    return outcome(recv(pipe, bytes, room, wait ? 0 : MSG_DONTWAIT));
}

bool os_pipe_wait(os_handle pipe, bool or_send, int milliseconds)
{
    struct pollfd watched = {pipe, or_send ? POLLIN | POLLOUT : POLLIN, 0};
    return poll(&watched, 1, milliseconds) > 0;
}

void *os_memory_view(os_memory *memory, size_t size)
{
    if (size <= memory->size)
        return memory->bytes;
    if (memory->is_owned && ftruncate(memory->handle, (off_t)size) != 0)
        return NULL;
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory->handle, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    if (memory->bytes)
        munmap(memory->bytes, memory->size);
    memory->size = size;
    return memory->bytes = bytes;
}
