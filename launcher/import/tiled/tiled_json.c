/* Tiled's JSON, as the tree of elements that its XML would have been. Most members are attributes
 * of the same name. */
#include "import/common/json.h"
#include "tiled_private.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

/* These live in the map's memory. */
static const char *kept(tiled *t, buffer *text)
{
    const char *copy = text->length ? strcpy(tiled_keep(t, text->length + 1), text->bytes) : "";
    buffer_free(text);
    return copy;
}

static const char *string_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* NULL for a list, an object or null. */
static const char *scalar_text(const json_t *value, const char *yes, const char *no)
{
    if (json_is_integer(value))
        return pp_format("%lld", (long long)json_integer_value(value));
    if (json_is_real(value))
        return pp_format("%.15g", json_real_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? yes : no;
    return json_string_value(value);
}

#define ADD(t, parent, name, ...)                                                                  \
    tiled_add_element(t, (parent)->file, parent, name, (const char *const[]){__VA_ARGS__, NULL})

/* ---- Properties ---- */

static void add_properties(tiled *t, element *owner, json_t *list, const json_t *types);

static void add_property(tiled *t, element *list, const char *tag, const char *name,
                         const char *type, json_t *value)
{
    const char *text = scalar_text(value, "true", "false");
    element *e = ADD(t, list, tag, "name", name, "type", type, "value", text ? text : "");
    if (json_is_object(value))
        add_properties(t, e, value, NULL);
    for (size_t i = 0; i < json_array_size(value) && !t->failed; i++) {
        json_t *item = json_array_get(value, i), *inner = json_object_get(item, "value");
        add_property(t, e, "item", "", string_of(item, "type"), inner ? inner : item);
    }
}

/* They are a list; but a class's members are an object, as were all before Tiled 1.2. */
static void add_properties(tiled *t, element *owner, json_t *list, const json_t *types)
{
    element *e = ADD(t, owner, "properties", NULL);
    for (size_t i = 0; i < json_array_size(list) && !t->failed; i++) {
        const json_t *each = json_array_get(list, i);
        add_property(t, e, "property", string_of(each, "name"), string_of(each, "type"),
                     json_object_get(each, "value"));
    }
    for (void *at = json_object_iter(list); at && !t->failed;
         at = json_object_iter_next(list, at)) {
        const char *name = json_object_iter_key(at);
        add_property(t, e, "property", name, string_of(types, name), json_object_iter_value(at));
    }
}

/* ---- Cells and points ---- */

static const char *cells_text(tiled *t, const json_t *data)
{
    buffer text = {0};
    if (json_is_string(data))
        buffer_add_string(&text, json_string_value(data));
    for (size_t i = 0; i < json_array_size(data); i++) {
        const char *gid = scalar_text(json_array_get(data, i), "true", "false");
        buffer_print(&text, "%s,", gid ? gid : "null");
    }
    return kept(t, &text);
}

static element *add_plain(tiled *t, const tiled_file *file, element *parent, const char *name,
                          json_t *object, const char *id);

static void add_cells(tiled *t, element *layer, const json_t *object)
{
    const json_t *chunks = json_object_get(object, "chunks");
    const json_t *data = json_object_get(chunks ? json_array_get(chunks, 0) : object, "data");
    element *e = ADD(t, layer, "data", "encoding", json_is_string(data) ? "base64" : "csv",
                     "compression", string_of(object, "compression"));
    if (!chunks)
        e->text = cells_text(t, data);
    for (size_t i = 0; i < json_array_size(chunks) && !t->failed; i++) {
        json_t *chunk = json_array_get(chunks, i);
        add_plain(t, e->file, e, "chunk", chunk, NULL)->text =
            cells_text(t, json_object_get(chunk, "data"));
    }
}

static void add_points(tiled *t, element *owner, const char *name, const json_t *points)
{
    buffer text = {0};
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        buffer_print(&text, "%s%.15g,%.15g", i ? " " : "",
                     json_number_value(json_object_get(point, "x")),
                     json_number_value(json_object_get(point, "y")));
    }
    ADD(t, owner, name, "points", text.length ? text.bytes : "");
    buffer_free(&text);
}

/* ---- Elements ---- */

/* With an object's plain members as its attributes. `id` is one more, or NULL. */
static element *add_plain(tiled *t, const tiled_file *file, element *parent, const char *name,
                          json_t *object, const char *id)
{
    buffer words = {0}, list = {0};
    if (id)
        buffer_print(&words, "id%c%s%c", 0, id, 0);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const char *text = scalar_text(json_object_iter_value(at), "1", "0");
        if (text && *key && strcmp(key, "data") != 0) {
            buffer_add_string(&words, key);
            buffer_add_string(&words, text);
        }
    }
    const char *word = NULL;
    do {
        word = buffer_next_string(&words, word);
        buffer_add(&list, (const void *)&word, sizeof word);
    } while (word);
    element *e = tiled_add_element(t, file, parent, name, (const void *)list.bytes);
    buffer_free(&words);
    buffer_free(&list);
    return e;
}

static void add_children(tiled *t, element *e, json_t *object);

static element *add_whole(tiled *t, element *parent, const char *name, json_t *object,
                          const char *id)
{
    element *e = add_plain(t, parent->file, parent, name, object, id);
    add_children(t, e, object);
    return e;
}

static void add_each(tiled *t, element *parent, const char *name, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list) && !t->failed; i++) {
        json_t *each = json_array_get(list, i);
        const char *type = string_of(each, "type");
        const char *own = strcmp(type, "tilelayer") == 0 ? "layer" : type;
        add_whole(t, parent, name ? name : own, each, NULL);
    }
}

/* Before Tiled 1.2 a tileset had its tiles, and their properties, in objects by their ids. */
static void add_old_tiles(tiled *t, element *set, const json_t *object)
{
    json_t *tiles = json_object_get(object, "tiles");
    json_t *properties = json_object_get(object, "tileproperties");
    const json_t *types = json_object_get(object, "tilepropertytypes");
    json_t *all = json_object();
    json_object_update(all, properties);
    json_object_update(all, tiles);
    for (void *at = json_object_iter(all); at && !t->failed; at = json_object_iter_next(all, at)) {
        const char *id = json_object_iter_key(at);
        element *tile = add_whole(t, set, "tile", json_object_get(tiles, id), id);
        add_properties(t, tile, json_object_get(properties, id), json_object_get(types, id));
    }
    json_decref(all);
}

static void add_shape(tiled *t, element *e, const json_t *object)
{
    static const char *const flags[] = {"ellipse", "point", "capsule"};
    static const char *const lines[] = {"polygon", "polyline"};
    for (int i = 0; i < PP_COUNT(flags); i++)
        if (json_is_true(json_object_get(object, flags[i])))
            ADD(t, e, flags[i], NULL);
    for (int i = 0; i < PP_COUNT(lines); i++)
        if (json_object_get(object, lines[i]))
            add_points(t, e, lines[i], json_object_get(object, lines[i]));
    json_t *text = json_object_get(object, "text");
    if (json_is_object(text)) {
        element *words = add_plain(t, e->file, e, "text", text, NULL);
        words->text = tiled_text(words, "text", "");
    }
}

static void add_children(tiled *t, element *e, json_t *object)
{
    static const char *const singles[] = {"tileset", "object", "objectgroup", "tileoffset", "grid"};
    static const char *const lists[][2] = {
        {"tilesets", "tileset"}, {"layers", NULL}, {"objects", "object"}, {"tiles", "tile"}};
    json_t *properties = json_object_get(object, "properties");
    if (properties)
        add_properties(t, e, properties, json_object_get(object, "propertytypes"));
    if (*string_of(object, "image"))
        ADD(t, e, "image", "source", string_of(object, "image"), "trans",
            string_of(object, "transparentcolor"));
    for (int i = 0; i < PP_COUNT(singles); i++)
        if (json_is_object(json_object_get(object, singles[i])))
            add_whole(t, e, singles[i], json_object_get(object, singles[i]), NULL);
    for (int i = 0; i < PP_COUNT(lists); i++)
        add_each(t, e, lists[i][1], json_object_get(object, lists[i][0]));
    if (json_object_get(object, "animation"))
        add_each(t, ADD(t, e, "animation", NULL), "frame", json_object_get(object, "animation"));
    if (tiled_is(e, "tileset"))
        add_old_tiles(t, e, object);
    if (tiled_is(e, "layer"))
        add_cells(t, e, object);
    if (tiled_is(e, "object"))
        add_shape(t, e, object);
}

const element *tiled_read_json(tiled *t, const tiled_file *file, const pp_bytes *bytes,
                               const char *usual_name)
{
    json_t *root = json_read(file->name, bytes, &t->error);
    t->failed |= !root;
    const char *type = string_of(root, "type");
    element *e = add_plain(t, file, NULL, *type ? type : usual_name, root, NULL);
    add_children(t, e, root);
    json_decref(root);
    return e;
}

bool tiled_recognises_json(const pp_bytes *file)
{
    return json_file_has_key(file, 1, "tilesets") && json_file_has_key(file, 1, "tilewidth");
}
