/* The arena, as the host table offers it. */
#include "host_private.h"

/* A render or a look at the pause menu must leave no trace. Hardly any touches the arena, so it is
 * copied only once one does. */
static arena *arena_to_change(const pp_host *host)
{
    plugin_host *h = host_of(host);
    if (h->rendering && !h->has_arena_before) {
        buffer_add(&h->arena_before, h->arena.bytes, h->arena.length);
        h->has_arena_before = true;
    }
    return &h->arena;
}

void host_undo_arena(plugin_host *h)
{
    if (!h->has_arena_before)
        return;
    arena_restore(&h->arena, h->arena_before.bytes, (uint32_t)h->arena_before.length);
    buffer_free(&h->arena_before);
    h->has_arena_before = false;
}

static void *on_arena(const pp_host *host, uint32_t *length)
{
    *length = host_of(host)->arena.length;
    return host_of(host)->arena.bytes;
}

static uint32_t on_allocate(const pp_host *host, uint32_t size)
{
    return arena_allocate(arena_to_change(host), size);
}

static void on_release(const pp_host *host, uint32_t offset)
{
    arena_release(arena_to_change(host), offset);
}

void host_provide_arena(pp_host *host)
{
    host->arena = on_arena;
    host->arena_allocate = on_allocate;
    host->arena_release = on_release;
}
