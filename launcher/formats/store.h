/* A plugin's stored data: a table of texts in plain bytes, and its file. */
#ifndef FORMATS_STORE_H
#define FORMATS_STORE_H

#include "base/files.h"

#include <protoplay/reader.h>

enum { STORE_SIZE = 32768, STORE_MAX_KEY = 63, STORE_MAX_VALUE = 1024 };

/* Keys and values in turn, each with its zero. All zero is empty. */
typedef struct store {
    uint32_t length;
    char bytes[STORE_SIZE];
} store;

/* The value, until the next change; or NULL. */
const char *store_get(const store *table, const char *key);

/* NULL removes the key. A write that fails changes nothing. */
bool store_set(store *table, const char *key, const char *value, pp_error *error);

/* Walks the keys: pass NULL for the first, and get NULL after the last. */
const char *store_next_key(const store *table, const char *previous);

/* Whether bytes that came from another process are keys and values in pairs. */
bool store_is_sound(const char *bytes, size_t length);

/* Whether a key is that of a best score: "best", or one that starts so. */
bool store_key_is_best(const char *key);

/* Writes a line `stored KEY "VALUE"` for each entry, and reads what follows that first word. */
void store_write_lines(const store *table, buffer *text);
void store_read_line(store *table, pp_reader *reader);

/* The folder of a plugin's own files. */
void store_folder(char path[PATH_SIZE], const char *id);

void store_file(char path[PATH_SIZE], const char *id);

/* Leaves the table empty unless the file was read. Returns whether it may be saved over. */
bool store_load(store *table, const char *id);
bool store_save(const store *table, const char *id, pp_error *error);

#define STORE_BEST_KEY "best"

/* The value of that key, or 0. */
int32_t store_best_score(const store *table);

#endif
