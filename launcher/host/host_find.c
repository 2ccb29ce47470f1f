/* From an asset's name to its bytes: a loose file, imported if it is another program's, or else
 * what the build embedded. */
#include "../../sdk/src/core/litter.h"
#include "../../sdk/src/draw/sprite_file.h"
#include "../../sdk/src/tilemap/map_file.h"
#include "host_private.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static bool is_disk_path(const char *name)
{
    return platform_is_full_path(name) || strncmp(name, "./", 2) == 0 ||
           strncmp(name, "../", 3) == 0;
}

/* If a name could be "FILE#PART", writes the file's name and returns the part's. */
static const char *split_part(const char *name, char file[PATH_SIZE])
{
    const char *mark = strrchr(name, '#');
    if (!mark || mark == name || mark - name >= PATH_SIZE)
        return NULL;
    pp_copy_text(file, (size_t)(mark - name) + 1, name);
    return mark + 1;
}

static bool is_media(const importer *row)
{
    return row->is_foreign || row->form == FORM_IMAGE || row->form == FORM_RECORDING;
}

bool host_reads_as_saved(const char *name)
{
    return platform.reads_media || !(is_media(importer_for(name)) || strchr(name, '#'));
}

static bool can_read_loose(const importer *row)
{
    return row->is_foreign ? row->import != NULL : platform.reads_media || !is_media(row);
}

/* ---- Files as they are ---- */

/* The folder is asked for first: few have one, and joining paths is slow on the GP2X. */
static void warn_of_loose_copy(plugin_host *h, const char *name)
{
    char path[PATH_SIZE];
    if (h->source.loose[0] && platform_file_exists(h->source.loose) &&
        path_join(path, h->source.loose, name) && platform_file_exists(path))
        host_log(h, PP_LOG_WARNING,
                 pp_format("%s is not used: this machine reads such a file only if it is built in",
                           path));
}

/* It leaves a message for FILE_MISSING only if the name is a path on disk. */
static file_result read_loose(plugin_host *h, const char *name, pp_bytes *bytes, pp_error *error)
{
    const bool can_read = can_read_loose(importer_for(name));
    if (is_disk_path(name) && can_read)
        return host_read_disk(h, INPUT_ASSET, name, bytes, error);
    if (is_disk_path(name)) {
        pp_fail(error, "%s: this machine reads such a file only if it is built in", name);
        return FILE_MISSING;
    }
    char tidy[PATH_SIZE], loose[PATH_SIZE];
    if (!h->source.loose[0] || !path_tidy(tidy, name))
        return FILE_MISSING;
    if (!can_read)
        warn_of_loose_copy(h, tidy);
    /* What a build leaves out must not work only until the game is built. */
    const bool is_left_out = !h->source.loose_if_bare && ppi_path_is_litter(tidy);
    if (!can_read || is_left_out || !path_join(loose, h->source.loose, tidy))
        return FILE_MISSING;
    return host_read_disk(h, INPUT_ASSET, loose, bytes, error);
}

static const pp_embedded_file *embedded_file(const plugin_host *h, const char *name)
{
    char tidy[PATH_SIZE];
    if (is_disk_path(name) || !path_tidy(tidy, name))
        return NULL;
    for (const pp_embedded_file *file = h->plugin->assets; file && file->name; file++)
        if (strcmp(file->name, tidy) == 0)
            return file;
    return NULL;
}

static bool explain_absence(const char *name, pp_error *error)
{
    char tidy[PATH_SIZE];
    const importer *row = importer_for(name);
    if (is_disk_path(name))
        return false;
    if (!path_tidy(tidy, name))
        return pp_fail(error, "\"%s\" names no file inside the plugin's data folder", name);
    if (!ppi_path_is_litter(tidy))
        return pp_fail(error, "%s: there is no such file in the plugin's data folder", name);
    if (row->form == FORM_REFUSED)
        return importer_refuse(row, name, error);
    return pp_fail(error,
                   "%s: hidden files, backups and the like are left out of a game; give it "
                   "another name",
                   name);
}

static bool take_embedded(const pp_embedded_file *file, pp_bytes *bytes, pp_error *error)
{
    const int mark = sizeof IMPORT_FAILURE_MARK - 1;
    *bytes = (pp_bytes){file->data, file->length};
    return !file_has_mark(bytes, 0, IMPORT_FAILURE_MARK) ||
           pp_fail(error, "%.*s", (int)file->length - mark, (const char *)file->data + mark);
}

static bool fetch(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    const file_result result = read_loose(user, name, bytes, error);
    if (result != FILE_MISSING)
        return result == FILE_READ;
    const pp_embedded_file *file = embedded_file(user, name);
    return file ? take_embedded(file, bytes, error) : explain_absence(name, error);
}

/* ---- Importing ---- */

static bool hand_out(plugin_host *h, buffer *output, pp_bytes *bytes)
{
    buffer_free(&h->file);
    h->file = *output;
    *output = (buffer){0};
    buffer_add(&h->file, "", 0);
    *bytes = (pp_bytes){h->file.bytes, (uint32_t)h->file.length};
    return true;
}

/* A sprite and its sheet are asked for one after the other, and take one import between them. */
static bool take_part(plugin_host *h, const char *file, const char *name, pp_bytes *bytes)
{
    if (!h->parts || strcmp(h->parts_of.bytes, file) != 0)
        return false;
    for (import_part **link = &h->parts, *part; (part = *link); link = &part->next) {
        if (strcmp(part->name, name) == 0) {
            hand_out(h, &part->bytes, bytes);
            *link = part->next;
            free(part);
            return true;
        }
    }
    return false;
}

/* A plain image is a sprite too, with nothing to describe. */
static bool lack_part(const char *file, const char *part, pp_bytes *bytes, pp_error *error)
{
    *bytes = (pp_bytes){"", 0};
    if (strcmp(part, PPI_MAP_PART) == 0)
        return pp_fail(error, "%s: it is not a map from Tiled or LDtk, or is damaged", file);
    return strcmp(part, PPI_SPRITE_PART) == 0 ||
           pp_fail(error, "%s: it has nothing called \"%s\"", file, part);
}

static const char *cache_folder(const plugin_host *h, char folder[PATH_SIZE])
{
    char beside[PATH_SIZE];
    if (!h->source.keeps_imports)
        return NULL;
    pp_copy_text(beside, (size_t)(path_base_name(h->source.path) - h->source.path), h->source.path);
    return path_join(folder, beside, "imports") ? folder : NULL;
}

/* Imports the file that was read last. `part` is "" for the main output. */
static bool import(plugin_host *h, const importer *row, const char *name, const char *part,
                   pp_bytes *bytes, pp_error *error)
{
    buffer file = h->file, form = {0};
    h->file = (buffer){0};
    import_free_parts(&h->parts);
    buffer_free(&h->parts_of);
    buffer_add_string(&h->parts_of, name);
    const import_source source = {.name = name,
                                  .bytes = *bytes,
                                  .is_confined = !is_disk_path(name),
                                  .fetch = fetch,
                                  .user = h,
                                  .machine = IMPORT_FOR_DESKTOP,
                                  .wanted = part,
                                  .parts = &h->parts};
    host_mark_work(true);
    char folder[PATH_SIZE];
    bool well = importer_run(row, &source, cache_folder(h, folder), &form, error);
    host_mark_work(false);
    if (!well)
        import_free_parts(&h->parts);
    else if (*part)
        well = take_part(h, name, part, bytes) || lack_part(name, part, bytes, error);
    else
        hand_out(h, &form, bytes);
    buffer_free(&file);
    buffer_free(&form);
    return well;
}

static bool find_part(plugin_host *h, const char *name, const char *file, const char *part,
                      pp_bytes *bytes, pp_error *error)
{
    if (take_part(h, file, part, bytes))
        return true;
    const file_result result = read_loose(h, file, bytes, error);
    const bool is_loose = result == FILE_READ;
    const importer *row = is_loose ? importer_of(file, bytes) : NULL;
    if (row && row->import)
        return import(h, row, file, row->part && strcmp(row->part, part) == 0 ? "" : part, bytes,
                      error);
    if (row && !*part && can_read_loose(row))
        return true;
    const pp_embedded_file *embedded = embedded_file(h, name);
    if (embedded)
        return take_embedded(embedded, bytes, error);
    embedded = embedded_file(h, file);
    if (!is_loose && result != FILE_MISSING && !importer_knows_ending(name))
        return false;
    if (!embedded && !is_loose)
        return explain_absence(importer_knows_ending(name) ? name : file, error);
    if (embedded && !take_embedded(embedded, bytes, error))
        return false;
    return !*part || lack_part(file, part, bytes, error);
}

bool host_find_asset(plugin_host *h, const char *name, pp_bytes *bytes, pp_error *error)
{
    const file_result result = read_loose(h, name, bytes, error);
    if (result == FILE_READ) {
        const importer *row = importer_knows_ending(name) ? importer_of(name, bytes) : NULL;
        return !row || !row->import || row->part || import(h, row, name, "", bytes, error);
    }
    if (result != FILE_MISSING)
        return false;
    char file[PATH_SIZE];
    const char *part = split_part(name, file);
    if (part && !(is_disk_path(name) && importer_knows_ending(name)))
        return find_part(h, name, file, part, bytes, error);
    const pp_embedded_file *embedded = embedded_file(h, name);
    return embedded ? take_embedded(embedded, bytes, error) : explain_absence(name, error);
}

bool host_find_form(plugin_host *h, const char *name, asset_form form, pp_bytes *bytes,
                    pp_error *error)
{
    const bool is_games_own = !importer_knows_ending(name) && !strchr(name, '#');
    buffer asked = {0};
    buffer_add(&asked, name, strlen(name));
    buffer_add(&asked, "#", is_games_own ? 1 : 0);
    const bool found = host_find_asset(h, asked.bytes, bytes, error);
    buffer_free(&asked);
    return found && importer_check_use(name, bytes, form, error);
}
