/* Path graphs as assets. */
#include "asset_cache.h"

#include <protoplay/assets.h>
#include <protoplay/paths.h>

static bool load_paths(ppi_asset *entry, pp_error *error)
{
    pp_reader reader;
    pp_read_asset(&reader, entry->name, PP_PATHS_VERSION);
    entry->value = pp_paths_read(&reader);
    return pp_reader_finish(&reader, error);
}

static void release_paths(void *paths) { pp_paths_free(paths); }

const pp_paths *pp_get_paths(const char *name)
{
    static const ppi_asset_kind kind = {load_paths, release_paths};
    return ppi_fetch_asset(name, &kind)->value;
}
