#include "import.h"

#include "../../sdk/src/draw/avx2.h"
#include "../../sdk/src/tilemap/map_file.h"
#include "base/files.h"
#include "base/log.h"
#include "images/raw_image.h"

#include <protoplay/format.h>
#include <protoplay/tilemap.h>

#include <malloc.h>
#include <string.h>

typedef struct {
    import_job *job;
    buffer fetched, image, decoded;
} importing;

static pp_bytes bytes_of(const buffer *b) { return (pp_bytes){b->bytes, (uint32_t)b->length}; }

static bool read_other(importing *in, const char *name, buffer *bytes, pp_error *error)
{
    char tidy[PATH_SIZE], path[PATH_SIZE];
    if (platform_is_full_path(name) || !path_tidy(tidy, name) ||
        !path_join(path, in->job->folder, tidy))
        return pp_fail(error, "\"%s\" names no file inside the data folder", name);
    buffer_add_string(in->job->others, path);
    return platform_read_file(path, bytes, error) == FILE_READ;
}

static bool fetch(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    importing *in = user;
    const bool is_read = read_other(in, name, &in->fetched, error);
    *bytes = bytes_of(&in->fetched);
    return is_read;
}

/* Replaces a file's bytes with our form of them. */
static bool import_foreign(importing *in, const char *name, buffer *bytes, pp_error *error)
{
    const importer *row = importer_for(name);
    if (!row->import)
        return true;
    buffer file = *bytes;
    *bytes = (buffer){0};
    const import_source source = {name, bytes_of(&file), true, fetch, in, in->job->machine};
    const bool imported = row->import(&source, bytes, error);
    buffer_free(&file);
    return imported;
}

static bool fetch_pixels(void *user, const char *path, pp_pixels *pixels, pp_error *error)
{
    importing *in = user;
    const char *map = in->job->name;
    const int folder = platform_is_full_path(path) ? 0 : (int)(path_base_name(map) - map);
    buffer name = {0};
    buffer_print(&name, "%.*s%s", folder, map, path);
    *pixels = (pp_pixels){.size = sizeof *pixels};
    pp_error why;
    const bool decoded =
        read_other(in, name.bytes, &in->image, error) &&
        import_foreign(in, name.bytes, &in->image, error) &&
        (platform_decode_image(in->image.bytes, in->image.length, pixels, &in->decoded, &why) ||
         pp_fail(error, "%s: %s", path, why.message));
    buffer_free(&name);
    return decoded;
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Loads it as a game would, and weighs its cells, its tilesets and its tiles' pictures. */
static bool try_map(importing *in, pp_error *error)
{
    import_job *job = in->job;
    pp_reader reader;
    pp_reader_start(&reader, job->name, job->bytes.bytes, job->bytes.length, PP_TILEMAP_VERSION);
    reader.warn = log_reader_warning;
    ppi_map *map = ppi_map_read(&reader, fetch_pixels, in);
    pp_reader_finish(&reader, error);
    if (!map)
        return false;
    const size_t with_map = heap_in_use();
    ppi_map_free(map);
    job->heap = with_map - heap_in_use();
    return true;
}

static bool needs_decoding(asset_form form, import_machine machine)
{
    return machine != IMPORT_FOR_DESKTOP && (form == FORM_IMAGE || form == FORM_RECORDING);
}

static bool decode(import_job *job, asset_form form, pp_error *error)
{
    /* The size at which the menu shows a still, which it then only has to copy. */
    const pp_vec still = job->machine == IMPORT_FOR_GP2X ? (pp_vec){160, 120} : (pp_vec){320, 240};
    const bool is_still = strcmp(job->name, PREVIEW_NAME) == 0;
    buffer file = job->bytes;
    job->bytes = (buffer){0};
    pp_error why;
    bool decoded;
    if (form == FORM_RECORDING)
        decoded = recording_pack(&file, &job->bytes, &why);
    else
        decoded = raw_image_make(&file, is_still ? &still : NULL, &job->bytes, &job->heap, &why);
    buffer_free(&file);
    return decoded || pp_fail(error, "%s: %s", job->path, why.message);
}

bool import_is_needed(const char *name, import_machine machine)
{
    const importer *row = importer_for(name);
    return row->is_foreign || row->form == FORM_TILE_MAP || needs_decoding(row->form, machine);
}

bool import_run(import_job *job, pp_error *error)
{
    const asset_form form = importer_for(job->name)->form;
    importing in = {.job = job};
    /* With AVX2 an image has forms that it does not have on the GP2X, and would weigh more. */
    ppi_allow_avx2(false);
    bool well = platform_read_file(job->path, &job->bytes, error) == FILE_READ &&
                import_foreign(&in, job->name, &job->bytes, error);
    if (well && form == FORM_TILE_MAP)
        well = try_map(&in, error);
    else if (well && needs_decoding(form, job->machine))
        well = decode(job, form, error);
    ppi_allow_avx2(true);
    buffer_free(&in.fetched);
    buffer_free(&in.image);
    buffer_free(&in.decoded);
    return well;
}
