#include "host/channel.h"

#include "base/buffer.h"
#include "host/host.h"

#include <stdlib.h>

typedef struct {
    channel base;
    channel_listener listener;
    plugin_host *host;
    buffer pixels;
} direct;

static void reply(void *user, const message *m)
{
    const direct *d = user;
    d->listener.hear(d->listener.user, m);
}

static void *host_canvas(void *user, size_t size)
{
    direct *d = user;
    return buffer_reserve(&d->pixels, size) ? d->pixels.bytes : NULL;
}

static void send(channel *c, const message *request) { host_serve(((direct *)c)->host, request); }

static bool pump(channel *c, int milliseconds, pp_error *error)
{
    (void)c, (void)milliseconds, (void)error;
    return true;
}

static void *canvas(channel *c, size_t size) { return host_canvas(c, size); }

static void cancel(channel *c) { host_cancel(((direct *)c)->host); }

static void close_direct(channel *c)
{
    direct *d = (direct *)c;
    host_free(d->host);
    buffer_free(&d->pixels);
    free(d);
}

channel *channel_open_direct(const channel_listener *listener)
{
    direct *d = must_alloc(sizeof *d);
    d->base = (channel){
        .send = send, .pump = pump, .canvas = canvas, .cancel = cancel, .close = close_direct};
    d->listener = *listener;
    d->host = host_create(&(host_port){.reply = reply, .canvas = host_canvas, .user = d});
    return &d->base;
}
