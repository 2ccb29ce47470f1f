/* Tile maps as assets. The launcher hands over a Tiled map as text, like a typed one. */
#include "../tilemap/map.h"
#include "asset_cache.h"
#include "current.h"

#include <protoplay/format.h>
#include <protoplay/run.h>

#include <stdlib.h>
#include <string.h>

static ppi_map *read_map(const char *name, pp_error *error)
{
    pp_bytes bytes = {name, (uint32_t)strlen(name)};
    if (strchr(name, '\n'))
        name = "pp_make_tilemap";
    else if (!ppi_host->asset_bytes(ppi_host, name, &bytes, error))
        return NULL;
    /* The host's bytes last only until it is asked for an image. */
    char *text = malloc((size_t)bytes.length + 1);
    if (!text) {
        pp_fail(error, "%s: there is not enough memory to load it", name);
        return NULL;
    }
    if (bytes.length > 0)
        memcpy(text, bytes.data, bytes.length);
    pp_reader reader;
    pp_reader_start(&reader, name, text, bytes.length, PP_TILEMAP_VERSION);
    reader.warn = ppi_log_warning;
    ppi_map *map = ppi_map_read(&reader, ppi_pixels_beside, (void *)name);
    pp_reader_finish(&reader, error);
    free(text);
    return map;
}

/* An entry starts empty, so that its first user decides who hears of a mistake. */
static bool load_nothing(ppi_asset *entry, pp_error *error)
{
    (void)error;
    entry->length = 1;
    return true;
}

/* Nearly every call is about the same map as the one before, so that need not be looked up. */
static struct {
    const void *cache; /* the running plugin's, at the time */
    ppi_asset *entry;
} ppi_last_map;

static void release_map(void *map)
{
    ppi_last_map.cache = NULL;
    ppi_map_free(map);
}

static const ppi_asset_kind map_kind = {load_nothing, release_map};

/* NULL if there is no memory for one. Its `length` is 1 until the file has been tried. */
static ppi_asset *entry_for(const char *name)
{
    if (ppi_last_map.cache && ppi_last_map.cache == *ppi_host->cache &&
        strcmp(ppi_last_map.entry->name, name) == 0)
        return ppi_last_map.entry;
    const ppi_asset *entry = ppi_fetch_asset(name, &map_kind);
    if (!entry->kind)
        return NULL;
    ppi_last_map.cache = *ppi_host->cache;
    return ppi_last_map.entry = (ppi_asset *)entry;
}

const ppi_map *ppi_map_of(const pp_tilemap *map)
{
    static const ppi_map empty = {.cell_size = {16, 16}, .cell_shift = {4, 4}, .tile_count = 1};
    ppi_asset *entry = map->name[0] ? entry_for(map->name) : NULL;
    if (entry && entry->length) {
        pp_error error;
        entry->length = 0;
        entry->value = read_map(entry->name, &error);
        if (!entry->value)
            pp_log_error("%s", error.message);
    }
    if (!entry || !entry->value)
        return &empty;
    if (!map->history.page && !map->made_size.x)
        return entry->value;
    const ppi_map *version = ppi_version_of(entry->value, map);
    return version ? version : &empty;
}

static bool fits(const char *name, pp_error *error)
{
    const int most = (int)sizeof((pp_tilemap *)NULL)->name - 1;
    return strlen(name) <= (size_t)most ||
           pp_fail(error, "%.200s...: a map's name or text has at most %d bytes", name, most);
}

pp_tilemap pp_get_tilemap(const char *name)
{
    pp_tilemap map = {.change_count = 0};
    pp_error error;
    if (fits(name, &error))
        pp_copy_text(map.name, sizeof map.name, name);
    else
        pp_log_error("%s", error.message);
    ppi_map_of(&map);
    return map;
}

pp_tilemap pp_make_tilemap(const char *tiles, int columns, int rows)
{
    pp_tilemap map = pp_get_tilemap(tiles);
    const pp_vec size = {columns, rows};
    if (ppi_can_make_map(ppi_map_of(&map), size)) {
        map.made_size = size;
        return map;
    }
    pp_log_error(
        "pp_make_tilemap: cannot make %d x %d cells; a map has 1 to %d cells and at most %d "
        "pixels a side, and %d cells in all its layers",
        columns, rows, PPI_MAX_MAP_SIDE, PPI_MAX_MAP_PIXELS, PPI_MAX_MAP_CELLS);
    return ppi_unchanged;
}

bool pp_reload_tilemap(pp_tilemap *map, const char *name, pp_error *error)
{
    pp_error why = {"there is not enough memory to load the map"};
    ppi_asset *entry = fits(name, &why) ? entry_for(name) : NULL;
    ppi_map *fresh = entry ? read_map(entry->name, &why) : NULL;
    if (!fresh)
        return pp_fail(error, "%s", why.message);
    ppi_map_free(entry->value);
    entry->value = fresh;
    entry->length = 0;
    *map = pp_get_tilemap(entry->name);
    return true;
}
