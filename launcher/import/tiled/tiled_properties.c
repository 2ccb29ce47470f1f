/* Custom properties, as lines of a converted map. */
#include "tiled_private.h"

#include <protoplay/format.h>

#include <string.h>

/* An element may have several lists of them. */
static const element *next_property(const element *owner, const element *previous)
{
    const element *list = previous ? previous->parent : tiled_child(owner, "properties");
    const element *next = tiled_next(list, previous, "property");
    while (!next && list) {
        list = tiled_next(owner, list, "properties");
        next = tiled_child(list, "property");
    }
    return next;
}

static const char *value_of(const element *property)
{
    const char *value = tiled_text(property, "value", property->text);
    if (*value)
        return value;
    if (tiled_says(property, "type", "bool"))
        return "false";
    const bool is_number = tiled_says(property, "type", "int") ||
                           tiled_says(property, "type", "float") ||
                           tiled_says(property, "type", "object");
    return is_number ? "0" : "";
}

static void write_members(tiled *t, const element *owner, const char *prefix);

/* A list is its length, and its items are "list.0" and so on. */
static void write_value(tiled *t, const element *property, const char *name)
{
    const char *value = value_of(property);
    if (tiled_says(property, "type", "list") || tiled_child(property, "item")) {
        int count = 0;
        for (const element *e = NULL; !t->failed && (e = tiled_next(property, e, "item"));) {
            char item[PP_FORMAT_SIZE];
            pp_copy_text(item, sizeof item, pp_format("%s.%d", name, count++));
            write_value(t, e, item);
        }
        tiled_write_property(t, property, name, pp_format("%d", count));
    } else if (tiled_child(property, "properties")) {
        write_members(t, property, name);
    } else if (tiled_says(property, "type", "file") && *value && !strchr(value, ':')) {
        tiled_write_property(t, property, name, tiled_path_from_map(t, property, value));
    } else {
        tiled_write_property(t, property, name, value);
    }
}

/* The members of a property that is a class are named "outer.inner". */
static void write_members(tiled *t, const element *owner, const char *prefix)
{
    for (const element *p = NULL; !t->failed && (p = next_property(owner, p)) != NULL;) {
        char name[PP_FORMAT_SIZE];
        pp_copy_text(name, sizeof name,
                     pp_format("%s%s%s", prefix, *prefix ? "." : "", tiled_text(p, "name", "")));
        write_value(t, p, name);
    }
}

void tiled_write_properties(tiled *t, const element *owner) { write_members(t, owner, ""); }

void tiled_write_class_and_properties(tiled *t, const element *owner)
{
    if (*tiled_text(owner, "class", ""))
        tiled_write_property(t, owner, "class", tiled_text(owner, "class", ""));
    tiled_write_properties(t, owner);
}

const char *tiled_property(const element *owner, const char *name)
{
    const char *value = NULL;
    for (const element *p = NULL; (p = next_property(owner, p)) != NULL;)
        if (strcasecmp(tiled_text(p, "name", ""), name) == 0)
            value = value_of(p);
    return value;
}

int tiled_flag(const element *owner, const char *name)
{
    const char *value = tiled_property(owner, name);
    if (!value)
        return -1;
    return strcasecmp(value, "false") != 0 && strcasecmp(value, "no") != 0 &&
           strcasecmp(value, "off") != 0 && strcmp(value, "0") != 0;
}
