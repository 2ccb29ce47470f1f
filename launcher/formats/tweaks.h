/* Tweaks that have been given a value, and their file (docs/formats.md). */
#ifndef FORMATS_TWEAKS_H
#define FORMATS_TWEAKS_H

#include "base/buffer.h"

#include <protoplay/reader.h>

#define TWEAKS_FILE "tweaks.cfg"
#define TWEAKS_VERSION 1

enum { MAX_TWEAKS = 64, TWEAK_NAME_SIZE = 32 };

/* An event of the launcher's own, which no plugin sees. text: the name; x: the value; or code: 1,
 * to go back to the value in the code. */
enum { EVENT_TWEAK = PP_EVENT_SHUTDOWN + 1 };

/* All zero is empty. */
typedef struct tweak_table {
    int32_t count;
    struct {
        char name[TWEAK_NAME_SIZE];
        int32_t value;
    } items[MAX_TWEAKS];
} tweak_table;

/* The tweaks that a plugin has asked for, in the order of its first calls. */
typedef struct tweak_offer {
    char name[TWEAK_NAME_SIZE];
    int32_t standard, low, high;
} tweak_offer;

typedef struct tweak_offers {
    int32_t count;
    tweak_offer items[MAX_TWEAKS];
} tweak_offers;

bool tweak_name_fits(const char *name);

/* The value, until the next change; or NULL. */
const int32_t *tweaks_get(const tweak_table *table, const char *name);

/* A NULL value removes the name. Returns false if there is no room for it. */
bool tweaks_set(tweak_table *table, const char *name, const int32_t *value);

/* Carries out an EVENT_TWEAK. */
void tweaks_apply(tweak_table *table, const pp_event *event);

/* Makes a table that came from another process safe to use. */
void tweaks_check(tweak_table *table);

/* Writes a line `tweak "NAME" VALUE` for each, and reads what follows that first word. */
void tweaks_write_lines(const tweak_table *table, buffer *text);
void tweaks_read_line(tweak_table *table, pp_reader *reader);

/* Reads a tweak's name. The result lasts until the next line. */
const char *tweaks_read_name(pp_reader *reader);

/* A whole file. A failed parse leaves the table as it was. */
bool tweaks_parse(tweak_table *table, const void *bytes, size_t length, pp_error *error);
void tweaks_write(const tweak_table *table, buffer *text);

#endif
