#include "conduit.h"

#include "buffer.h"
#include "guest.h"

#include <stdlib.h>

typedef struct {
    conduit base;
    conduit_listener listener;
    guest *guest;
    buffer pixels;
} direct;

static void reply(void *user, const message *m)
{
    const direct *d = user;
    d->listener.hear(d->listener.user, m);
}

static void *guest_canvas(void *user, size_t size)
{
    direct *d = user;
    return buffer_reserve(&d->pixels, size) ? d->pixels.bytes : NULL;
}

static void send(conduit *c, const message *request) { guest_serve(((direct *)c)->guest, request); }

static bool pump(conduit *c, int milliseconds, pp_error *error)
{
    (void)c, (void)milliseconds, (void)error;
    return true;
}

static void *canvas(conduit *c, size_t size) { return guest_canvas(c, size); }

static void cancel(conduit *c) { guest_cancel(((direct *)c)->guest); }

static void close_direct(conduit *c)
{
    direct *d = (direct *)c;
    guest_free(d->guest);
    buffer_free(&d->pixels);
    free(d);
}

conduit *conduit_open_direct(const conduit_listener *listener)
{
    direct *d = must_alloc(sizeof *d);
    d->base = (conduit){
        .send = send, .pump = pump, .canvas = canvas, .cancel = cancel, .close = close_direct};
    d->listener = *listener;
    d->guest = guest_create(&(guest_port){.reply = reply, .canvas = guest_canvas, .user = d});
    return &d->base;
}
