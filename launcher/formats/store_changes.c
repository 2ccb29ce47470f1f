#include "store_changes.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

const char *store_read_event(const pp_event *event, char key[STORE_MAX_KEY + 1])
{
    const size_t length = strcspn(event->text, "=");
    pp_copy_text(key, length <= STORE_MAX_KEY ? length + 1 : 1, event->text);
    return event->text[length] ? event->text + length + 1 : NULL;
}

bool store_values_match(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

/* ---- The list: for each change three strings, of which a value is "=VALUE", or "" for none ----
 */

static void add_value(buffer *texts, const char *value)
{
    if (value)
        buffer_add(texts, "=", 1);
    buffer_add_string(texts, value ? value : "");
}

static const char *value_in(const char *text) { return *text ? text + 1 : NULL; }

static const char *last_string_of(const store_changes *changes, const char *key)
{
    const char *from = buffer_next_string(&changes->texts, key);
    return from ? buffer_next_string(&changes->texts, from) : NULL;
}

bool store_changes_next(const store_changes *changes, store_change *change)
{
    const char *key = buffer_next_string(&changes->texts,
                                         change->key ? last_string_of(changes, change->key) : NULL);
    const char *to = key ? last_string_of(changes, key) : NULL;
    if (to)
        *change = (store_change){key, value_in(key + strlen(key) + 1), value_in(to)};
    return to != NULL;
}

bool store_changes_find(const store_changes *changes, const char *key, store_change *found)
{
    for (*found = (store_change){0}; store_changes_next(changes, found);)
        if (strcmp(found->key, key) == 0)
            return true;
    return false;
}

void store_changes_remove(store_changes *changes, const char *key)
{
    store_change found;
    if (!store_changes_find(changes, key, &found))
        return;
    buffer *texts = &changes->texts;
    const char *last = last_string_of(changes, found.key);
    const size_t start = (size_t)(found.key - texts->bytes);
    const size_t end = (size_t)(last - texts->bytes) + strlen(last) + 1;
    memmove(texts->bytes + start, texts->bytes + end, texts->length - end);
    buffer_set_length(texts, texts->length - (end - start));
}

void store_changes_append(store_changes *changes, const store_change *change)
{
    buffer_add_string(&changes->texts, change->key);
    add_value(&changes->texts, change->from);
    add_value(&changes->texts, change->to);
}

void store_changes_add(store_changes *changes, const store_change *change)
{
    store_change earlier, joined = *change;
    if (store_changes_find(changes, change->key, &earlier))
        joined.from = earlier.from;
    store_changes added = {0};
    store_changes_append(&added, &joined);
    store_changes_remove(changes, change->key);
    buffer_append(&changes->texts, &added.texts);
    buffer_free(&added.texts);
}

/* ---- Which value is the newer ---- */

static bool read_number(const char *text, long long *number)
{
    char *end = NULL;
    *number = text ? strtoll(text, &end, 10) : 0;
    return text && end != text && !*end;
}

/* A game that is behind can still get further than the file has. That can be told only of whole
 * numbers: one that rises past the file's, or that both have lowered and the game more so. */
static bool has_overtaken(const store_change *change, const char *on_disk)
{
    long long from, to, kept;
    if (!read_number(change->from, &from) || !read_number(change->to, &to) ||
        !read_number(on_disk, &kept))
        return false;
    return (to > from && to > kept) || (to < kept && kept < from);
}

bool store_change_is_behind(const store_change *change, const char *on_disk)
{
    long long to, kept;
    if (!on_disk || store_values_match(change->to, on_disk))
        return false;
    /* The best score only rises. Removing it, or setting it to 0, is how a game resets it. */
    if (strcmp(change->key, STORE_BEST_KEY) == 0 && read_number(change->to, &to) && to > 0 &&
        read_number(on_disk, &kept))
        return to < kept;
    return !store_values_match(change->from, on_disk) && !has_overtaken(change, on_disk);
}
