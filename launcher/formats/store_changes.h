/* Changes to stored data, and how they reach a file that others may have changed meanwhile.
 *
 * Each change says what the game took the value to be. Where the file holds something else, the
 * game is behind: it has been rewound or loaded, or another window has played on. */
#ifndef FORMATS_STORE_CHANGES_H
#define FORMATS_STORE_CHANGES_H

#include "store.h"
#include "tweaks.h"

/* An event of the launcher's own, which no plugin sees: another window has stored something.
 * text: "KEY=VALUE", or the key alone if it was removed. */
enum { EVENT_STORED = EVENT_TWEAK + 1 };

/* Returns the value, or NULL. */
const char *store_read_event(const pp_event *event, char key[STORE_MAX_KEY + 1]);

/* A NULL value is none. */
typedef struct store_change {
    const char *key, *from, *to;
} store_change;

bool store_values_match(const char *first, const char *second);

/* At most one change for each key. All zero is empty. */
typedef struct store_changes {
    buffer texts;
} store_changes;

/* The first is for a key that is not there yet. With the second, one that is keeps its `from`. */
void store_changes_append(store_changes *changes, const store_change *change);
void store_changes_add(store_changes *changes, const store_change *change);
void store_changes_remove(store_changes *changes, const char *key);

/* What they find lasts until the list changes. For the first of store_changes_next, pass a change
 * whose key is NULL. */
bool store_changes_find(const store_changes *changes, const char *key, store_change *found);
bool store_changes_next(const store_changes *changes, store_change *change);

/* Whether a change would put something older in the place of what the file holds. */
bool store_change_is_behind(const store_change *change, const char *on_disk);

#endif
