/* Taking a game's snapshot, and going back to one. */
#include "guest_private.h"
#include "snapshot.h"

#include <string.h>

void guest_send_snapshot(const guest *g)
{
    buffer head = {0};
    snapshot_begin_head(&head, &g->start, &g->watches, g->quit, g->status);
    for (const known_asset *asset = g->assets; asset; asset = asset->next) {
        buffer_add(&head, &asset->id, sizeof asset->id);
        buffer_add_string(&head, asset->name);
    }
    guest_reply(g, (message){REPLY_SNAPSHOT, head.bytes, g->context, head.length, g->block_size});
    buffer_free(&head);
}

/* The state may hold the id of a name that this guest has never been told. */
static void learn_names(guest *g, const char *next, const char *end)
{
    uint32_t id;
    while (end - next > (ptrdiff_t)sizeof id && end[-1] == '\0') {
        memcpy(&id, next, sizeof id);
        next += sizeof id;
        guest_name_asset(g, id, next);
        next += strlen(next) + 1;
    }
}

void guest_restore(guest *g, const message *snapshot)
{
    snapshot_counts counts;
    const size_t names_at = snapshot->body_length == g->block_size
                                ? snapshot_read_head(snapshot, &g->start, &g->watches, &counts)
                                : 0;
    if (!names_at)
        g->host.fail(&g->host, "its snapshot is damaged");
    else {
        const char *head = snapshot->head;
        memcpy(g->context, snapshot->body, g->block_size);
        learn_names(g, head + names_at, head + snapshot->head_length);
        g->quit = counts.quit != 0;
        g->status = counts.status;
    }
}
