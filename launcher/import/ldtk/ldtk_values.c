/* A project's values, and its fields as properties. */
#include "base/files.h"
#include "import/common/others.h"
#include "ldtk_private.h"

#include <protoplay/format.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FAR = 1 << 24 };

void ldtk_fail(ldtk *l, const char *format, ...)
{
    if (l->failed)
        return;
    char text[sizeof l->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pp_fail(&l->error, "%s%s%.80s: %s", l->source->name, l->level ? "#" : "",
            l->level ? l->level->name : "", text);
    l->failed = true;
}

const char *ldtk_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double held(const json_t *value) { return fmax(-FAR, fmin(json_number_value(value), FAR)); }

double ldtk_number(const json_t *object, const char *key)
{
    return held(json_object_get(object, key));
}

double ldtk_item(const json_t *object, const char *key, int index)
{
    return held(json_array_get(json_object_get(object, key), (size_t)index));
}

int ldtk_int(ldtk *l, const json_t *object, const char *key, int low, int high)
{
    const int number = (int)ldtk_number(object, key);
    if (number < low || number > high)
        ldtk_fail(l, "expected a number from %d to %d for %s, found %d", low, high, key, number);
    return pp_clamp(number, low, high);
}

pp_color ldtk_color(const json_t *object, const char *key)
{
    pp_color color = 0;
    map_parse_color(ldtk_text(object, key), &color);
    return color;
}

bool ldtk_name_file(ldtk *l, const char *path, char name[PATH_SIZE])
{
    char tidy[PATH_SIZE];
    import_name_beside(name, l->source->name, path);
    if (l->source->is_confined && (platform_is_full_path(name) || !path_tidy(tidy, name)))
        ldtk_fail(l, "%.200s is outside the data folder, so it would not ship with the game", path);
    return !l->failed;
}

const ldtk_level *ldtk_level_with_id(const ldtk *l, const char *iid)
{
    const json_t *index = json_object_get(l->by_id, pp_format("level %s", iid));
    return index ? &l->levels[json_integer_value(index)] : NULL;
}

const json_t *ldtk_layer_definition(const ldtk *l, const json_t *layer)
{
    return json_object_get(l->by_id, pp_format("layer %d", (int)ldtk_number(layer, "layerDefUid")));
}

void ldtk_write_word(ldtk *l, buffer *out, const char *text)
{
    if (strlen(text) > MAP_MAX_NAME)
        ldtk_fail(l, "a name has at most %d bytes", MAP_MAX_NAME);
    if (!l->failed)
        map_write_word(out, text);
}

void ldtk_write_property(ldtk *l, buffer *out, const char *name, const char *value)
{
    if (l->text_bytes + out->length > MAP_MAX_TEXT)
        ldtk_fail(l, "the levels come to more than %d MB of text", MAP_MAX_TEXT >> 20);
    if (!l->failed && !map_write_property(out, name, value))
        ldtk_fail(l, "the field \"%.40s\" is longer than %d bytes", name, MAP_MAX_PROPERTY);
}

/* A point is a cell of the entity's layer. A game gets that cell's middle, in pixels. */
static void write_point(ldtk *l, buffer *out, const char *name, const json_t *point,
                        const json_t *layer)
{
    const double side = layer ? ldtk_number(layer, "__gridSize") : l->cell_side;
    const double x = (ldtk_number(point, "cx") + 0.5) * side,
                 y = (ldtk_number(point, "cy") + 0.5) * side;
    ldtk_write_property(l, out, pp_format("%s.x", name),
                        pp_format("%.0f", floor(x + ldtk_number(layer, "__pxTotalOffsetX"))));
    ldtk_write_property(l, out, pp_format("%s.y", name),
                        pp_format("%.0f", floor(y + ldtk_number(layer, "__pxTotalOffsetY"))));
}

static void write_value(ldtk *l, buffer *out, const char *name, const json_t *value,
                        const json_t *layer)
{
    const json_t *item;
    if (json_is_array(value)) {
        LDTK_EACH (item, value) {
            char item_name[PP_FORMAT_SIZE];
            pp_copy_text(item_name, sizeof item_name, pp_format("%s.%zu", name, item_index));
            write_value(l, out, item_name, item, layer);
        }
        ldtk_write_property(l, out, name, pp_format("%zu", json_array_size(value)));
    } else if (json_object_get(value, "cx")) {
        write_point(l, out, name, value, layer);
    } else if (json_object_get(value, "entityIid")) {
        const ldtk_level *level = ldtk_level_with_id(l, ldtk_text(value, "levelIid"));
        ldtk_write_property(l, out, name, ldtk_text(value, "entityIid"));
        ldtk_write_property(l, out, pp_format("%s.level", name), level ? level->name : "");
    } else if (json_is_object(value)) {
        ldtk_write_property(l, out, name, pp_format("%d", ldtk_tile_from(l, value)));
    } else if (json_is_string(value)) {
        ldtk_write_property(l, out, name, json_string_value(value));
    } else if (value && !json_is_null(value)) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        ldtk_write_property(l, out, name, text ? text : "");
        free(text);
    }
}

void ldtk_write_fields(ldtk *l, buffer *out, const json_t *owner, const json_t *layer)
{
    const json_t *field, *tags = json_object_get(owner, "__tags");
    if (json_array_size(tags))
        write_value(l, out, "tags", tags, layer);
    LDTK_EACH (field, json_object_get(owner, "fieldInstances"))
        write_value(l, out, ldtk_text(field, "__identifier"), json_object_get(field, "__value"),
                    layer);
}
