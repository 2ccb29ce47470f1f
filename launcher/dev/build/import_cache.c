/* An entry is named after the asset and what was asked of it, so a new one replaces the old. It is
 * a row of records: the source, each other file that was fetched, each part, and the main output.
 */
#include "import_cache.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/log.h"
#include "platform/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WORTH_KEEPING = 500 }; /* microseconds of importing */

typedef enum { SOURCE, OTHER_FILE, PART, MAIN_OUTPUT } record_kind;

/* Its name and its bytes follow. */
typedef struct {
    uint32_t kind, form;
    uint64_t name_length, length;
    uint64_t hash; /* of the file that it stands for, or else of its own bytes */
} record;

/* Another build of this program may import differently. */
static uint64_t hash_of_source(const import_source *source)
{
    const uint64_t facts[] = {hash_quickly(source->bytes.data, source->bytes.length),
                              os_describe_file("/proc/self/exe").stamp};
    return hash_bytes(facts, sizeof facts);
}

static uint64_t hash_of_fetched(bool is_found, const pp_bytes *bytes)
{
    return is_found ? hash_quickly(bytes->data, bytes->length) : 0;
}

/* ---- Reading ---- */

static bool read_bytes(FILE *entry, uint64_t length, buffer *bytes)
{
    if (length > UINT32_MAX || !buffer_reserve(bytes, (size_t)length + 1))
        return false;
    buffer_set_length(bytes, fread(bytes->bytes, 1, (size_t)length, entry));
    return bytes->length == length;
}

/* An entry is not synced, so after a power cut it may hold anything. */
static bool read_output(FILE *entry, const record *head, buffer *bytes)
{
    return read_bytes(entry, head->length, bytes) &&
           hash_quickly(bytes->bytes, bytes->length) == head->hash;
}

static bool still_holds(FILE *entry, const record *head, const char *name,
                        const import_source *source, buffer *out)
{
    pp_bytes bytes;
    switch (head->kind) {
    case OTHER_FILE:
        return head->hash ==
               hash_of_fetched(source->fetch(source->user, name, &bytes, NULL), &bytes);
    case PART:
        return read_output(entry, head, import_add_part(source, name, (asset_form)head->form));
    case MAIN_OUTPUT: return read_output(entry, head, out);
    default: return false;
    }
}

static bool read_entry(const char *path, uint64_t hash, const import_source *source, buffer *out)
{
    FILE *entry = fopen(path, "rbe");
    if (!entry)
        return false;
    record head;
    buffer name = {0};
    bool holds = fread(&head, sizeof head, 1, entry) == 1 && head.hash == hash;
    do
        holds = holds && fread(&head, sizeof head, 1, entry) == 1 &&
                read_bytes(entry, head.name_length, &name) &&
                still_holds(entry, &head, name.bytes, source, out);
    while (holds && head.kind != MAIN_OUTPUT);
    buffer_free(&name);
    fclose(entry);
    return holds;
}

/* ---- Writing ---- */

typedef struct {
    const import_source *source;
    buffer records; /* of the source and the other files */
} recording;

static bool fetch_and_record(void *user, const char *name, pp_bytes *bytes, pp_error *error)
{
    recording *r = user;
    const bool is_found = r->source->fetch(r->source->user, name, bytes, error);
    const record head = {OTHER_FILE, 0, strlen(name), 0, hash_of_fetched(is_found, bytes)};
    buffer_add(&r->records, &head, sizeof head);
    buffer_add(&r->records, name, strlen(name));
    return is_found;
}

static void write_output(FILE *entry, record_kind kind, asset_form form, const char *name,
                         const buffer *bytes)
{
    const record head = {kind, form, strlen(name), bytes->length,
                         hash_quickly(bytes->bytes, bytes->length)};
    fwrite(&head, sizeof head, 1, entry);
    fputs(name, entry);
    if (bytes->length)
        fwrite(bytes->bytes, 1, bytes->length, entry);
}

/* Failing to keep it costs only time, and so does an entry that is cut short or written by two
 * workers at once, as its hashes then fail. */
static void write_entry(const char *path, const buffer *records, const import_part *parts,
                        const buffer *out)
{
    /* Some file systems wait for the disk when a file's old contents are cut off. */
    unlink(path);
    FILE *entry = file_make_folders_for(path, NULL) ? fopen(path, "wbxe") : NULL;
    if (!entry)
        return;
    fwrite(records->bytes, 1, records->length, entry);
    for (const import_part *part = parts; part; part = part->next)
        write_output(entry, PART, part->form, part->name, &part->bytes);
    write_output(entry, MAIN_OUTPUT, FORM_OTHER, "", out);
    fclose(entry);
}

static bool import_afresh(const importer *row, const import_source *source, const char *path,
                          uint64_t hash, buffer *out, pp_error *error)
{
    recording r = {.source = source};
    buffer_add(&r.records, &(record){.kind = SOURCE, .hash = hash}, sizeof(record));
    import_source watched = *source;
    watched.fetch = fetch_and_record;
    watched.user = &r;
    const uint64_t began = os_processor_time();
    const unsigned lines = log_line_count();
    const bool well = row->import(&watched, out, error);
    /* A warning must be given again. */
    if (well && os_processor_time() - began >= WORTH_KEEPING && log_line_count() == lines)
        write_entry(path, &r.records, *source->parts, out);
    buffer_free(&r.records);
    return well;
}

static bool run_cached(const importer *row, const import_source *asked, const char *cache,
                       buffer *out, pp_error *error)
{
    buffer what = {0};
    buffer_print(&what, "%s\n%d %s", asked->name, asked->machine,
                 asked->wanted ? asked->wanted : "#");
    char name[17], path[PATH_SIZE];
    snprintf(name, sizeof name, "%016llx", (unsigned long long)hash_bytes(what.bytes, what.length));
    buffer_free(&what);
    if (!path_join(path, cache, name))
        return row->import(asked, out, error);

    /* The caller's list may hold `out` already. */
    import_source source = *asked;
    while (*source.parts)
        source.parts = &(*source.parts)->next;
    const uint64_t hash = hash_of_source(&source);
    if (read_entry(path, hash, &source, out))
        return true;
    import_free_parts(source.parts);
    buffer_set_length(out, 0);
    return import_afresh(row, &source, path, hash, out, error);
}

const import_tools cached_imports = {run_cached};
