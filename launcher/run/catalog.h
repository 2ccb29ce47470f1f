/* The plugins that there are. Each file is tried in a session of its own, without waiting for it.
 */
#ifndef RUN_CATALOG_H
#define RUN_CATALOG_H

#include "session/session.h"

typedef enum entry_state {
    ENTRY_UNTRIED,
    ENTRY_USABLE,
    ENTRY_DUPLICATE, /* another file has its id */
    ENTRY_BROKEN
} entry_state;

typedef struct catalog_entry {
    plugin_source source;
    entry_state state;
    plugin_info info; /* unless untried or broken */
    pp_error problem; /* for a duplicate or broken one */

    session *probe;
    int rank; /* its place in the platform's listing, or -1 once it is gone */
} catalog_entry;

/* All zero is empty. */
typedef struct catalog {
    /* Games, then tools, by title; then those that cannot load; then, beyond `shown`, the untried.
     */
    catalog_entry **entries;
    int shown, count;
    uint32_t changes; /* grows whenever the entries do not stay as they were */
    int listed;
} catalog;

/* Looks for files that have come, gone or changed. */
void catalog_refresh(catalog *c);

/* Gets on with the untried files. Returns whether any are left. */
bool catalog_poll(catalog *c, int milliseconds);

/* Has a broken file tried again. */
void catalog_retry(catalog *c, catalog_entry *entry);

void catalog_free(catalog *c);

/* Finds the usable plugin with this id, trying no more files than it must. */
bool catalog_find(const char *id, plugin_source *source, pp_error *error);

/* Its title, or for one that cannot load its file's name. */
const char *catalog_entry_name(const catalog_entry *entry);

#endif
