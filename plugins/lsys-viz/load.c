#include "load.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FRACTINT_BYTES = 64 << 20, MOST_ENTRIES = 10000 };

/* What the generations of a Fractint entry are chosen to stay within. */
enum { MOST_ORDER = 16, ENOUGH_SEGMENTS = 12000, ENOUGH_SYMBOLS = 200000 };

typedef struct {
    const char *wanted;
    bool is_found;
} search;

static void match_asset(void *user, const char *asset)
{
    search *s = user;
    s->is_found |= strcmp(asset, s->wanted) == 0;
}

const char *gallery_asset(const char *name)
{
    search s = {.wanted = pp_format(GALLERY_FOLDER "%s.lsys", name)};
    pp_list_assets(GALLERY_FOLDER, match_asset, &s);
    return s.is_found ? s.wanted : NULL;
}

/* The reader drops tabs and the spaces that end a line, so only UTF-16 goes through it. */
static bool decode(pp_writer *text, const char *path, const char *bytes, size_t length,
                   pp_error *error)
{
    *text = source_copy("");
    if (!memchr(bytes, 0, length)) {
        const size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        pp_write_bytes(text, bytes + mark, length - mark);
        return true;
    }
    pp_reader reader;
    pp_reader_start(&reader, path, bytes, length, PP_LSYSTEM_VERSION);
    for (const char *line; (line = pp_read_raw_line(&reader));)
        pp_write_text(text, "%s\n", line);
    return pp_reader_finish(&reader, error);
}

static bool has_few_entries(const pp_writer *file, const char *path, pp_error *error)
{
    pp_fractint_entry entry = {0};
    for (int count = 1; pp_fractint_next(file->bytes, file->length, &entry); count++)
        if (count > MOST_ENTRIES)
            return pp_fail(error, "%s:%d: a file has at most %d entries", path, entry.line,
                           MOST_ENTRIES);
    return true;
}

/* Only its start shows UTF-16, since DOS may have padded the end of a file with zeros. */
bool load_fractint(pp_writer *file, const char *path, const char *bytes, size_t length,
                   pp_error *error)
{
    const size_t start = length < 4 ? length : 4;
    *file = (pp_writer){0};
    if (length > MOST_FRACTINT_BYTES)
        return pp_fail(error, "%s: it is larger than the limit of %d MB", path,
                       MOST_FRACTINT_BYTES >> 20);
    if (!memchr(bytes, 0, start))
        pp_write_bytes(file, bytes, length);
    else if (!decode(file, path, bytes, length, error))
        return false;
    return file->failed ? pp_fail(error, "%s: there is not enough memory to read it", path)
                        : has_few_entries(file, path, error);
}

bool load_is_fractint(const char *path, const char *bytes, size_t length)
{
    if (pp_file_has_extension(path, ".l .lsys"))
        return pp_file_has_extension(path, ".l");
    pp_writer file;
    pp_fractint_entry entry = {0};
    bool is_found = false;
    load_fractint(&file, path, bytes, length, NULL);
    while (!is_found && pp_fractint_next(file.bytes, file.length, &entry))
        is_found = !entry.mistake.message[0];
    pp_free(file.bytes);
    return is_found;
}

static bool is_system(const pp_writer *text, const char *path, pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, path, text->bytes, text->length, PP_LSYSTEM_VERSION);
    const bool has_words = pp_read_line(&reader);
    if (reader.too_new)
        return pp_reader_finish(&reader, error);
    pp_lsystem_statement first[32];
    const int count = pp_lsystem_statements(text->bytes, text->length, first, PP_COUNT(first));
    for (int i = 0; i < pp_min(count, PP_COUNT(first)); i++)
        if (first[i].key)
            return true;
    /* What a game would load is one, however many unknown lines it opens with. */
    pp_lsystem *system = pp_lsystem_parse(text->bytes, text->length, NULL);
    const bool is_valid = system != NULL;
    pp_lsystem_free(system);
    if (is_valid)
        return true;
    if (reader.failed)
        return pp_reader_finish(&reader, error);
    return !has_words || pp_fail(error, "%s:%d: expected an axiom or a rule; this is no L-system",
                                 path, reader.line);
}

bool load_text(pp_writer *text, const char *path, const char *bytes, size_t length, pp_error *error)
{
    if (length > LOAD_MOST_BYTES)
        return pp_fail(error, "%s: it is larger than the limit of %d MB", path,
                       LOAD_MOST_BYTES >> 20);
    const bool is_loaded =
        decode(text, path, bytes, length, error) &&
        (!text->failed || pp_fail(error, "%s: there is not enough memory to read it", path)) &&
        is_system(text, path, error);
    if (!is_loaded) {
        pp_free(text->bytes);
        *text = (pp_writer){0};
    }
    return is_loaded;
}

bool load_find_entry(pp_fractint_entry *entry, const char *name, const char *path,
                     const char *bytes, size_t length, pp_error *error)
{
    *entry = (pp_fractint_entry){0};
    if (name)
        return pp_fractint_find(bytes, length, name, entry) ||
               pp_fail(error, "%s: there is no entry \"%.100s\"; --list names them", path, name);
    pp_fail(error, "%s: expected an entry such as \"Koch {\", and there is none", path);
    for (bool is_first = true; pp_fractint_next(bytes, length, entry); is_first = false) {
        if (!entry->mistake.message[0])
            return true;
        if (is_first)
            pp_lsystem_explain(error, path, &entry->mistake);
    }
    return false;
}

static int telling_order(const char *text)
{
    pp_lsystem *system = pp_lsystem_parse(text, strlen(text), NULL);
    if (!system)
        return 1;
    pp_lsystem_settings settings = pp_lsystem_describe(system)->settings;
    pp_lsystem_size size;
    pp_lsystem_note refusal;
    settings.generations = 2;
    while (settings.generations <= MOST_ORDER &&
           pp_lsystem_measure(system, &settings, &size, &refusal) &&
           size.segments <= ENOUGH_SEGMENTS && size.symbols <= ENOUGH_SYMBOLS)
        settings.generations++;
    pp_lsystem_free(system);
    return settings.generations - 1;
}

bool load_entry(pp_writer *text, const pp_fractint_entry *entry, const char *bytes, size_t length,
                pp_lsystem_report *report)
{
    char *converted = pp_fractint_convert(bytes, length, entry, 1, report);
    if (!converted)
        return false;
    *text = source_copy(converted);
    pp_free(converted);
    if (text->bytes && source_set(text, "generations", pp_format("%d", telling_order(text->bytes))))
        return true;
    pp_free(text->bytes);
    *text = (pp_writer){0};
    report->mistake = (pp_lsystem_note){.message = "there is not enough memory"};
    return false;
}
