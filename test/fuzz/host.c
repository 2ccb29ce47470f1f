#include "host.h"

#include "base/files.h"
#include "base/importer.h"
#include "sdk/src/plugin/asset_cache.h"

#include <protoplay/debug.h>

#include <stdlib.h>
#include <string.h>

enum { USUAL_SIDE = 128, MAX_SIDE = 300, MAX_KEPT_ASSETS = 1000 };

fuzz_host host;

static void *cache;
static buffer handed_out, asset_names;
static import_part *parts; /* of the last import */

static const char *bare(const char *name) { return strncmp(name, "./", 2) ? name : name + 2; }

const fuzz_file *host_find_file(const char *name)
{
    for (int i = 0; i < host.file_count; i++)
        if (strcmp(bare(host.files[i].name), bare(name)) == 0)
            return &host.files[i];
    return NULL;
}

const pp_embedded_file *host_find_embedded(const char *name)
{
    for (const pp_embedded_file *file = host.game ? host.game->assets : NULL; file && file->name;
         file++)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

/* A game takes far longer to load its art than to read one file, so the rest stays loaded. */
static void forget_assets(bool all)
{
    int kept = 0;
    for (int i = 0; cache && i < PPI_ASSET_BUCKETS; i++) {
        for (ppi_asset **link = &((ppi_asset_cache *)cache)->buckets[i], *entry; (entry = *link);) {
            if (!all && entry->value && !host_find_file(entry->name)) {
                link = &entry->next;
                kept++;
                continue;
            }
            *link = entry->next;
            entry->kind->release(entry->value);
            free(entry);
        }
    }
    if (kept > MAX_KEPT_ASSETS)
        forget_assets(true);
}

bool host_add_file(const char *name, const void *bytes, size_t length)
{
    const fuzz_file *known = host_find_file(name);
    if (strlen(name) >= sizeof known->name || (!known && host.file_count == HOST_MAX_FILES))
        return false;
    fuzz_file *file = &host.files[known ? known - host.files : host.file_count++];
    char *copy = malloc(length ? length : 1);
    FUZZ_CHECK(copy);
    if (length)
        memcpy(copy, bytes, length);
    free(known ? file->bytes : NULL);
    *file = (fuzz_file){.bytes = copy, .length = length};
    pp_copy_text(file->name, sizeof file->name, name);
    return true;
}

/* ---- Files and assets ---- */

static bool fetch(void *unused, const char *name, pp_bytes *bytes, pp_error *error)
{
    (void)unused;
    const fuzz_file *file = host_find_file(name);
    const pp_embedded_file *embedded = file ? NULL : host_find_embedded(name);
    if (file)
        *bytes = (pp_bytes){file->bytes, (uint32_t)file->length};
    else if (embedded)
        *bytes = (pp_bytes){embedded->data, embedded->length};
    return file || embedded || pp_fail(error, "%s: there is no such file", name);
}

static int32_t read_file(const pp_host *table, const char *path, pp_bytes *bytes, pp_error *error)
{
    (void)table;
    return fetch(NULL, path, bytes, error);
}

static int32_t write_file(const pp_host *table, const char *path, const pp_bytes *bytes,
                          pp_error *error)
{
    (void)table;
    return host_add_file(path, bytes->data, bytes->length) || pp_fail(error, "%s: no room", path);
}

static int32_t remove_file(const pp_host *table, const char *path, pp_error *error)
{
    (void)table, (void)error;
    const fuzz_file *file = host_find_file(path);
    if (file) {
        free(file->bytes);
        host.files[file - host.files] = host.files[--host.file_count];
    }
    return true;
}

static int32_t list_files(const pp_host *table, const char *folder, pp_name_visitor *visit,
                          void *user, pp_error *error)
{
    (void)table, (void)visit, (void)user;
    return pp_fail(error, "%s: there is no such folder", folder);
}

static const import_part *find_part(const char *name)
{
    const import_part *part = parts;
    while (part && strcmp(part->name, name) != 0)
        part = part->next;
    return part;
}

/* A part that is not there is empty. */
static int32_t asset_bytes(const pp_host *table, const char *asked, pp_bytes *bytes,
                           pp_error *error)
{
    char name[PATH_SIZE];
    pp_copy_text(name, sizeof name, asked);
    char *mark = path_ends_with(name, "#sprite") ? strrchr(name, '#') : NULL;
    if (mark)
        *mark = '\0';
    if (mark && !host_find_file(name)) {
        *bytes = (pp_bytes){"", 0};
        return true;
    }
    if (!read_file(table, name, bytes, error))
        return false;
    const importer *row = importer_of(name, bytes);
    const bool is_main = !mark || row->part;
    buffer_free(&handed_out);
    import_free_parts(&parts);
    if (row->import && host_find_file(name)) {
        if (!row->import(&(import_source){name, *bytes, name == bare(name), fetch, NULL,
                                          IMPORT_FOR_DESKTOP, is_main ? "" : mark + 1, &parts},
                         &handed_out, error))
            return false;
        *bytes = (pp_bytes){handed_out.bytes, (uint32_t)handed_out.length};
    }
    if (!is_main) {
        const import_part *part = find_part(mark + 1);
        *bytes = part ? (pp_bytes){part->bytes.bytes, (uint32_t)part->bytes.length} : (pp_bytes){0};
    }
    return true;
}

bool host_pixels(void *unused, const char *name, pp_pixels *pixels, pp_error *error)
{
    static const uint32_t palette[] = {0, 0xffff00ffu, 0xff204060u, 0x80ffffffu, 0xffffffffu};
    static const struct {
        pp_pixel_format format;
        int bits;
    } formats[] = {{PP_ARGB, 32}, {PP_INDEX8, 8}, {PP_INDEX4, 4}};
    (void)unused;
    char *end;
    long width = strtol(path_base_name(name), &end, 10);
    long height = *end == 'x' ? strtol(end + 1, NULL, 10) : 0;
    if (width < 1 || width > MAX_SIDE || height < 1 || height > MAX_SIDE)
        width = height = USUAL_SIDE;
    if (!strchr(name, '.'))
        return pp_fail(error, "%s: there is no such image", name);
    const size_t choice = strlen(name) % PP_COUNT(formats);
    const size_t pitch = ((size_t)width * (size_t)formats[choice].bits + 7) / 8;
    buffer_free(&handed_out);
    handed_out.bytes = ppi_realloc_at(NULL, pitch * (size_t)height, NULL, 0); /* untracked */
    for (size_t y = 0; y < (size_t)height; y++)
        memset(handed_out.bytes + y * pitch + pitch / 5,
               y % 16 < 12 ? (choice ? 0x21 >> choice % 2 * 4 : 0xff) : (int)(y % 16 - 12),
               pitch - pitch / 5);
    *pixels = (pp_pixels){.size = sizeof *pixels,
                          .format = formats[choice].format,
                          .width = (int32_t)width,
                          .height = (int32_t)height,
                          .pitch = (int32_t)pitch,
                          .palette_size = choice ? PP_COUNT(palette) : 0,
                          .data = handed_out.bytes,
                          .palette = choice ? palette : NULL};
    return true;
}

static int32_t asset_pixels(const pp_host *table, const char *name, pp_pixels *pixels,
                            pp_error *error)
{
    (void)table;
    const import_part *sheet = path_ends_with(name, "#sheet") ? find_part("sheet") : NULL;
    if (sheet)
        return platform_decode_image(sheet->bytes.bytes, sheet->bytes.length, pixels, &handed_out,
                                     error);
    const pp_embedded_file *file = host_find_embedded(name);
    if (!file)
        return host_pixels(NULL, name, pixels, error);
    buffer_free(&handed_out);
    return platform_decode_image(file->data, file->length, pixels, &handed_out, error);
}

static void list_assets(const pp_host *table, const char *prefix, pp_name_visitor *visit,
                        void *user)
{
    (void)table;
    for (const pp_embedded_file *file = host.game ? host.game->assets : NULL; file && file->name;
         file++)
        if (strncmp(file->name, prefix, strlen(prefix)) == 0)
            visit(user, file->name);
}

/* An id is the place of its name in `asset_names`, from 1. */
static uint32_t asset_id(const pp_host *table, const char *name)
{
    (void)table;
    const char *known = NULL;
    while ((known = buffer_next_string(&asset_names, known)))
        if (strcmp(known, name) == 0)
            return (uint32_t)(known - asset_names.bytes) + 1;
    const size_t place = asset_names.length;
    buffer_add_string(&asset_names, name);
    return (uint32_t)place + 1;
}

static const char *asset_name(const pp_host *table, uint32_t id)
{
    (void)table;
    return id - 1 < asset_names.length ? asset_names.bytes + id - 1 : NULL;
}

/* ---- The rest ---- */

static void log_text(const pp_host *table, uint32_t level, const char *text)
{
    (void)table;
    if (level != PP_LOG_ERROR)
        return;
    host.errors++;
    fuzz_refused(text);
}

static void fail(const pp_host *table, const char *why)
{
    (void)table;
    fuzz_fail(__FILE__, __LINE__, why);
}

static void quit(const pp_host *table, int32_t status)
{
    (void)table, (void)status;
    host.quit = true;
}

static int32_t progress(const pp_host *table, const char *label, uint32_t done, uint32_t total)
{
    (void)table, (void)label, (void)done, (void)total;
    return true;
}

static void watch(const pp_host *table, const char *name, int32_t value)
{
    (void)table, (void)name, (void)value;
}

static void sound(const pp_host *table, const pp_sound_command *command)
{
    (void)table, (void)command;
}

static const char *stored(const pp_host *table, const char *key)
{
    (void)table;
    return store_get(&host.stored, key);
}

static void keep(const pp_host *table, const char *key, const char *value)
{
    (void)table;
    store_set(&host.stored, key, value, NULL);
}

static const void *extension(const pp_host *table, const char *name)
{
    (void)table;
    return platform_extension(name);
}

static const char *working_folder(const pp_host *table) { return table->folder; }

static int32_t tweak(const pp_host *table, const char *name, int32_t value, int32_t low,
                     int32_t high)
{
    (void)table, (void)name, (void)low, (void)high;
    return value;
}

void host_start(void)
{
    enum { NAMES_ROOM = 1 << 20 }; /* so that no name moves during a run */
    FUZZ_CHECK(buffer_reserve(&asset_names, NAMES_ROOM));
    host.table = (pp_host){.size = sizeof(pp_host),
                           .folder = "/own",
                           .context = &host.context,
                           .cache = &cache,
                           .log = log_text,
                           .fail = fail,
                           .quit = quit,
                           .progress = progress,
                           .watch = watch,
                           .asset_id = asset_id,
                           .asset_name = asset_name,
                           .asset_bytes = asset_bytes,
                           .asset_pixels = asset_pixels,
                           .list_assets = list_assets,
                           .read_file = read_file,
                           .write_file = write_file,
                           .list_files = list_files,
                           .sound = sound,
                           .stored = stored,
                           .store = keep,
                           .extension = extension,
                           .remove_file = remove_file,
                           .working_folder = working_folder,
                           .tweak = tweak};
    host.context =
        (pp_context){.size = sizeof(pp_context), .width = 320, .height = 240, .ui_scale = 1};
    memcpy(host.context.random, pp_rng_seeded(1).words, sizeof host.context.random);
    host.stored.length = 0;
    host.errors = 0;
    host.quit = false;
    ppi_plugin_enter(&host.table);

    static const pp_plugin *cached_game;
    forget_assets(cached_game != host.game);
    cached_game = host.game;
}

void host_finish(void)
{
    forget_assets(!host.game);
    while (host.file_count > 0)
        free(host.files[--host.file_count].bytes);
    buffer_free(&handed_out);
    buffer_set_length(&asset_names, 0);
}
