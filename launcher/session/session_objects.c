/* Which maps' objects a game has used, so that a reload can say when they have changed since. */
#include "session_private.h"

#include <protoplay/format.h>

#include <string.h>

typedef struct {
    named_head map;
    bool is_used;
    bool is_doubted; /* its file may have changed since it was last loaded */
} known_map;

/* The news is of the file as it is now, or else of what an earlier session made of it. */
static void add_map(session *s, const known_map *news, bool is_from_file)
{
    known_map *maps = (void *)s->maps.bytes;
    for (size_t i = 0; i < s->maps.length / sizeof *maps; i++) {
        known_map *known = &maps[i];
        if (strcmp(known->map.name, news->map.name) != 0)
            continue;
        const bool was_used = is_from_file ? known->is_used : news->is_used;
        if (was_used && known->map.number != news->map.number)
            pp_copy_text(s->changed_map, sizeof s->changed_map, known->map.name);
        if (is_from_file) {
            known->map.number = news->map.number;
            known->is_doubted = false;
        }
        known->is_used |= news->is_used;
        return;
    }
    buffer_add(&s->maps, news, sizeof *news);
}

void session_hear_objects(session *s, const message *m)
{
    known_map news = {.is_used = m->type == REPLY_OBJECTS_READ};
    if (message_named_head(m, &news.map))
        add_map(s, &news, true);
}

void session_inherit_objects(session *s, const session *old)
{
    const known_map *maps = (const void *)old->maps.bytes;
    for (size_t i = 0; i < old->maps.length / sizeof *maps; i++)
        add_map(s, &maps[i], false);
}

void session_doubt_objects(session *s)
{
    known_map *maps = (void *)s->maps.bytes;
    for (size_t i = 0; i < s->maps.length / sizeof *maps; i++)
        maps[i].is_doubted = maps[i].is_used;
}

bool session_take_doubted_map(session *s, char *name, size_t capacity)
{
    known_map *maps = (void *)s->maps.bytes;
    for (size_t i = 0; i < s->maps.length / sizeof *maps; i++) {
        if (!maps[i].is_doubted)
            continue;
        maps[i].is_doubted = false;
        pp_copy_text(name, capacity, maps[i].map.name);
        return true;
    }
    return false;
}

void session_note_objects(session *s, const char *name, uint32_t hash)
{
    known_map news = {.map.number = hash};
    pp_copy_text(news.map.name, sizeof news.map.name, name);
    add_map(s, &news, true);
}
