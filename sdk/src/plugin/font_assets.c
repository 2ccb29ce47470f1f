/* Fonts as assets. */
#include "../draw/font_face.h"
#include "asset_cache.h"
#include "current.h"

#include <protoplay/assets.h>

static bool load_face(ppi_asset *entry, pp_error *error)
{
    pp_bytes bytes;
    if (!ppi_host->asset_bytes(ppi_host, entry->name, &bytes, error))
        return false;
    entry->value = ppi_face_read(bytes.data, bytes.length, error);
    if (entry->value)
        return true;
    /* A font whose ending says nothing, such as "title.xml", has its form under this name. */
    if (!ppi_host->asset_bytes(ppi_host, pp_format("%s#", entry->name), &bytes, error))
        return false;
    entry->value = ppi_face_read(bytes.data, bytes.length, error);
    return entry->value || pp_fail(error, "%s: %s", entry->name, error->message);
}

static void release_face(void *face) { ppi_face_free(face); }

const pp_font *pp_get_font(const char *name, int size)
{
    static const ppi_asset_kind kind = {load_face, release_face};
    ppi_face *face = ppi_fetch_asset(name, &kind)->value;
    return face ? ppi_face_at_size(face, size) : NULL;
}
