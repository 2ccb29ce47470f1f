#include "tweaks.h"

#include "own_file.h"

#include <protoplay/format.h>

#include <string.h>

bool tweak_name_fits(const char *name) { return name[0] && strlen(name) < TWEAK_NAME_SIZE; }

static int32_t index_of(const tweak_table *table, const char *name)
{
    int32_t i = 0;
    /* The first letter settles most, which spares the handheld a call. */
    while (i < table->count &&
           (table->items[i].name[0] != name[0] || strcmp(table->items[i].name, name) != 0))
        i++;
    return i;
}

const int32_t *tweaks_get(const tweak_table *table, const char *name)
{
    const int32_t i = index_of(table, name);
    return i < table->count ? &table->items[i].value : NULL;
}

bool tweaks_set(tweak_table *table, const char *name, const int32_t *value)
{
    const int32_t i = index_of(table, name);
    if (!value) {
        if (i < table->count)
            memmove(table->items + i, table->items + i + 1,
                    (size_t)(--table->count - i) * sizeof *table->items);
        return true;
    }
    if (i == MAX_TWEAKS || !tweak_name_fits(name))
        return false;
    if (i == table->count)
        pp_copy_text(table->items[table->count++].name, TWEAK_NAME_SIZE, name);
    table->items[i].value = *value;
    return true;
}

void tweaks_apply(tweak_table *table, const pp_event *event)
{
    tweaks_set(table, event->text, event->code ? NULL : &event->x);
}

void tweaks_check(tweak_table *table)
{
    table->count = pp_clamp(table->count, 0, MAX_TWEAKS);
    for (int i = 0; i < table->count; i++)
        table->items[i].name[TWEAK_NAME_SIZE - 1] = '\0';
}

void tweaks_write_lines(const tweak_table *table, buffer *text)
{
    for (int i = 0; i < table->count; i++) {
        buffer_print(text, "tweak ");
        text_write_quoted(text, table->items[i].name);
        buffer_print(text, " %ld\n", (long)table->items[i].value);
    }
}

const char *tweaks_read_name(pp_reader *reader)
{
    const char *name = text_read_quoted(reader, "a tweak's name");
    if (!tweak_name_fits(name))
        pp_reader_fail(reader, "expected a tweak's name of 1 to %d bytes", TWEAK_NAME_SIZE - 1);
    return name;
}

void tweaks_read_line(tweak_table *table, pp_reader *reader)
{
    const char *name = tweaks_read_name(reader);
    const int32_t value = pp_read_int(reader, INT32_MIN, INT32_MAX);
    if (!reader->failed && !tweaks_set(table, name, &value))
        pp_reader_fail(reader, "there is room for only %d tweaks", MAX_TWEAKS);
}

bool tweaks_parse(tweak_table *table, const void *bytes, size_t length, pp_error *error)
{
    static const char *const only[] = {"tweak", NULL};
    tweak_table read = {0};
    pp_reader reader;
    pp_reader_start(&reader, TWEAKS_FILE, bytes, length, TWEAKS_VERSION);
    while (pp_read_line(&reader)) {
        pp_read_choice(&reader, only);
        tweaks_read_line(&read, &reader);
    }
    if (!pp_reader_finish(&reader, error))
        return false;
    *table = read;
    return true;
}

void tweaks_write(const tweak_table *table, buffer *text)
{
    buffer_print(text, "# These replace the values that the code gives to pp_tweak.\nversion %d\n",
                 TWEAKS_VERSION);
    tweaks_write_lines(table, text);
}
