/* The words and property lines of a converted map. */
#include "tiled_private.h"

#include <string.h>

/* Templates and compression let a small file stand for a great deal. */
static void check_length(tiled *t, const element *from)
{
    if (t->out->length > MAP_MAX_TEXT)
        tiled_fail(t, from, "the map comes to more than %d MB of text", MAP_MAX_TEXT >> 20);
}

void tiled_write_word(tiled *t, const element *from, const char *text)
{
    check_length(t, from);
    if (strlen(text) > MAP_MAX_NAME)
        tiled_fail(t, from, "a name has at most %d bytes", MAP_MAX_NAME);
    if (!t->failed)
        map_write_word(t->out, text);
}

void tiled_write_tile(tiled *t, const element *from, uint32_t gid)
{
    const uint32_t number = gid & ~GID_FLAGS, flips = number ? gid : 0;
    if (number && !tiled_tileset_of(t, gid) && !(t->turned_count && gid & GID_TURN))
        tiled_fail(t, from, "no tileset has the tile with the gid %u", number);
    check_length(t, from);
    buffer_print(t->out, " %u%s%s%s", number, flips & GID_FLIP_X ? "h" : "",
                 flips & GID_FLIP_Y ? "v" : "", flips & GID_FLIP_DIAGONAL ? "d" : "");
}

void tiled_write_image(tiled *t, const element *image)
{
    const char *source = tiled_text(image, "source", "");
    if (tiled_child(image, "data"))
        tiled_fail(t, image, "embedded images are not supported; keep the image in a PNG file");
    tiled_write_word(t, image, tiled_path(t, image, source));
    const pp_color key = tiled_color(t, image, "trans", 0);
    if (key) {
        buffer_print(t->out, " transparent");
        map_write_color(t->out, key);
    }
}

void tiled_write_property(tiled *t, const element *from, const char *name, const char *value)
{
    check_length(t, from);
    if (!t->failed && !map_write_property(t->out, name, value))
        tiled_fail(t, from, "the property \"%.40s\" is longer than %d bytes", name,
                   MAP_MAX_PROPERTY);
}
