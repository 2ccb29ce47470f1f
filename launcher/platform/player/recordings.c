/* The recordings of a packed desktop game, which the build has imported. */
#include "base/file_place.h"
#include "sound/vorbis/vorbis.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <stdlib.h>

static bool read_place(const file_place *place, void *bytes)
{
    FILE *file = fopen(place->path, "rb");
    if (!file)
        return false;
    const bool is_read = fseek(file, (long)place->offset, SEEK_SET) == 0 &&
                         fread(bytes, place->length, 1, file) == 1;
    fclose(file);
    return is_read;
}

clip *platform_decode_sound(const char *name, const void *bytes, size_t length, pp_error *error)
{
    (void)name;
    file_place place;
    const bool is_place = file_place_read(bytes, length, &place);
    const size_t size = is_place ? place.length : length;
    void *copy = malloc(size + 1);
    if (!copy || (is_place && !read_place(&place, copy))) {
        free(copy);
        pp_fail(error, "it cannot be read into memory");
        return NULL;
    }
    if (!is_place)
        memcpy(copy, bytes, size);
    return clip_give(vorbis_clip_from_packed(copy, size, error), copy, free);
}
