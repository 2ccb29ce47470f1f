/* Tells when a map's objects are no longer those that the game has placed. A game loads a map when
 * it next needs it, which may be never, so after a change of data the others are loaded here. */
#include "../../../sdk/src/tilemap/map.h"
#include "base/files.h"
#include "base/log.h"
#include "bench.h"
#include "import/common/others.h"
#include "notices.h"

#include <protoplay/format.h>

typedef struct {
    session *session;
    const char *name;
    buffer decoded;
} loading;

static bool fetch(session *s, const char *name)
{
    session_fetch_asset(s, name);
    return session_wait(s) && s->has_asset;
}

static bool fetch_pixels(void *user, const char *path, pp_pixels *pixels, pp_error *error)
{
    loading *map = user;
    const buffer *file = &map->session->asset;
    char name[PATH_SIZE];
    import_name_beside(name, map->name, path);
    *pixels = (pp_pixels){.size = sizeof *pixels};
    if (!fetch(map->session, name))
        return pp_fail(error, "%s is missing", name);
    return platform_decode_image(file->bytes, file->length, pixels, &map->decoded, error);
}

/* A map that cannot be read has nothing to compare; the game hears why if it asks for it. */
static void compare_objects(session *s, const char *name)
{
    if (!fetch(s, path_ends_with(name, ".json") ? pp_format("%s#" PPI_MAP_PART, name) : name))
        return;
    buffer text = s->asset;
    s->asset = (buffer){0};
    loading load = {.session = s, .name = name};
    pp_reader reader;
    pp_error ignored;
    pp_reader_start(&reader, name, text.bytes, text.length, PP_TILEMAP_VERSION);
    ppi_map *map = ppi_map_read(&reader, "", fetch_pixels, &load);
    pp_reader_finish(&reader, &ignored);
    if (map)
        session_note_objects(s, name, map->objects_hash);
    ppi_map_free(map);
    buffer_free(&text);
    buffer_free(&load.decoded);
    buffer_free(&s->asset);
}

void placed_objects_poll(session *s)
{
    char name[sizeof s->changed_map];
    /* One in each turn of the loop, so that the game plays on. */
    if (s->status == SESSION_READY && session_take_doubted_map(s, name, sizeof name))
        compare_objects(s, name);
    if (!s->changed_map[0])
        return;
    log_info("the objects of %s have changed since the game placed them; F5 replays",
             s->changed_map);
    notices_show_changed_map(s->changed_map);
    s->changed_map[0] = '\0';
}
