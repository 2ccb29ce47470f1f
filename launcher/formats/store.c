#include "store.h"

#include "own_file.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

#define STORE_VERSION 1

static const char *after(const char *text) { return text + strlen(text) + 1; }

const char *store_next_key(const store *table, const char *previous)
{
    const char *key = previous ? after(after(previous)) : table->bytes;
    return key < table->bytes + table->length ? key : NULL;
}

static const char *find_entry(const store *table, const char *key)
{
    for (const char *entry = NULL; (entry = store_next_key(table, entry));)
        if (strcmp(entry, key) == 0)
            return entry;
    return NULL;
}

const char *store_get(const store *table, const char *key)
{
    const char *entry = find_entry(table, key);
    return entry ? after(entry) : NULL;
}

static bool is_key(const char *key)
{
    const size_t length =
        strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
    return length > 0 && length <= STORE_MAX_KEY && !key[length];
}

bool store_set(store *table, const char *key, const char *value, pp_error *error)
{
    if (!is_key(key))
        return pp_fail(error, "cannot store \"%.80s\": a key has 1 to %d letters, digits, - _ or .",
                       key, STORE_MAX_KEY);
    if (value && strlen(value) > STORE_MAX_VALUE)
        return pp_fail(error, "cannot store \"%s\": a value has at most %d bytes", key,
                       STORE_MAX_VALUE);

    /* A copy, because the value may be one that is about to move. */
    char entry[STORE_MAX_KEY + STORE_MAX_VALUE + 2];
    const size_t key_size = strlen(key) + 1, size = value ? key_size + strlen(value) + 1 : 0;
    memcpy(entry, key, key_size);
    if (value)
        memcpy(entry + key_size, value, size - key_size);

    const char *old = find_entry(table, key);
    const size_t start = old ? (size_t)(old - table->bytes) : table->length;
    const size_t old_size = old ? (size_t)(after(after(old)) - old) : 0;
    if (table->length - old_size + size > STORE_SIZE)
        return pp_fail(error, "cannot store \"%s\": the %d KB of stored data are full", key,
                       STORE_SIZE / 1024);
    memmove(table->bytes + start + size, table->bytes + start + old_size,
            table->length - start - old_size);
    memcpy(table->bytes + start, entry, size);
    table->length = (uint32_t)(table->length - old_size + size);
    return true;
}

bool store_is_sound(const char *bytes, size_t length)
{
    size_t strings = 0;
    for (size_t i = 0; i < length; i++)
        strings += bytes[i] == '\0';
    return strings % 2 == 0 && (length == 0 || bytes[length - 1] == '\0');
}

bool store_key_is_best(const char *key)
{
    return strncmp(key, STORE_BEST_KEY, strlen(STORE_BEST_KEY)) == 0;
}

void store_write_lines(const store *table, buffer *text)
{
    for (const char *key = NULL; (key = store_next_key(table, key));) {
        buffer_print(text, "stored %s ", key);
        text_write_quoted(text, after(key));
        buffer_print(text, "\n");
    }
}

void store_read_line(store *table, pp_reader *reader)
{
    const char *key = pp_read_word(reader, "a name");
    const char *value = text_read_quoted(reader, "a value");
    pp_error error;
    if (!reader->failed && !store_set(table, key, value, &error))
        pp_reader_fail(reader, "%s", error.message);
}

void store_folder(char path[PATH_SIZE], const char *id)
{
    path_join(path, platform_saves_folder(), id);
}

void store_file(char path[PATH_SIZE], const char *id)
{
    store_folder(path, id);
    path_join(path, path, "stored.cfg");
}

/* A line of any other kind is damage: skipping it would lose it at the next save. */
static void parse(pp_reader *reader, void *table)
{
    static const char *const only[] = {"stored", NULL};
    while (pp_read_line(reader)) {
        pp_read_choice(reader, only);
        store_read_line(table, reader);
    }
}

bool store_load(store *table, const char *id)
{
    char path[PATH_SIZE];
    store_file(path, id);
    table->length = 0;
    const own_file_result result = own_file_read(path, STORE_VERSION, parse, table);
    if (result != OWN_FILE_READ)
        table->length = 0;
    return result != OWN_FILE_UNTOUCHED;
}

bool store_save(const store *table, const char *id, pp_error *error)
{
    char path[PATH_SIZE];
    store_file(path, id);
    buffer text = {0};
    buffer_print(&text, "# What %s keeps between runs.\nversion %d\n", id, STORE_VERSION);
    store_write_lines(table, &text);
    const bool saved = file_write_with_folders(path, text.bytes, text.length, error);
    buffer_free(&text);
    return saved;
}

int32_t store_best_score(const store *table)
{
    const char *best = store_get(table, STORE_BEST_KEY);
    return best ? pp_saturate(strtoll(best, NULL, 10)) : 0;
}
