/* A map as a build embeds it: converted if it is Tiled's, and known to load. */
#include "base/files.h"
#include "base/log.h"
#include "tiled.h"

#include <protoplay/format.h>
#include <protoplay/tilemap.h>

typedef struct {
    const char *folder, *name;
    buffer file, decoded;
} build;

bool map_is_named(const char *name)
{
    return path_ends_with(name, ".tmx") || path_ends_with(name, ".tilemap");
}

static bool fetch(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    build *b = user;
    char tidy[PATH_SIZE], path[PATH_SIZE];
    if (name[0] == '/' || !path_tidy(tidy, name) || !path_join(path, b->folder, tidy))
        return pp_fail(error, "\"%s\" names no file inside the data folder", name);
    const bool is_read = platform_read_file(path, &b->file, error) == FILE_READ;
    *bytes = (pp_bytes){b->file.bytes, (uint32_t)b->file.length};
    return is_read;
}

static bool fetch_pixels(void *user, const char *path, pp_pixels *pixels, pp_error *error)
{
    build *b = user;
    const int folder = path[0] == '/' ? 0 : (int)(path_base_name(b->name) - b->name);
    pp_bytes bytes;
    pp_error why;
    if (!fetch(b, pp_format("%.*s%s", folder, b->name, path), &bytes, error))
        return false;
    *pixels = (pp_pixels){.size = sizeof *pixels};
    return platform_decode_image(bytes.data, bytes.length, pixels, &b->decoded, &why) ||
           pp_fail(error, "%s: %s", path, why.message);
}

static ppi_map *load(build *b, const buffer *text, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, b->name, text->bytes, text->length, PP_TILEMAP_VERSION);
    reader.warn = log_reader_warning;
    ppi_map *map = ppi_map_read(&reader, fetch_pixels, b);
    pp_reader_finish(&reader, error);
    return map;
}

ppi_map *map_build(const char *folder, const char *name, buffer *bytes, pp_error *error)
{
    build b = {.folder = folder, .name = name};
    map_source source = {.name = name, .is_confined = true, .fetch = fetch, .user = &b};
    buffer_set_length(bytes, 0);
    bool built = fetch(&b, name, &source.bytes, error);
    if (built && path_ends_with(name, ".tmx"))
        built = tiled_convert(&source, bytes, error);
    else if (built)
        buffer_add(bytes, source.bytes.data, source.bytes.length);
    ppi_map *map = built ? load(&b, bytes, error) : NULL;
    buffer_free(&b.file);
    buffer_free(&b.decoded);
    return map;
}
