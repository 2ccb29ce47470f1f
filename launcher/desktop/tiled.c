/* From a Tiled map to the text of a .tilemap file: the map itself, and its layers. */
#include "tiled_private.h"

#include <protoplay/format.h>
#include <protoplay/tilemap.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The properties that are a layer's options. */
enum { SOLID, ONE_WAY, FRONT, FLAG_COUNT };
static const char *const flag_names[FLAG_COUNT] = {"solid", "one-way", "front"};

/* What a group hands down to its layers. */
typedef struct {
    double offset_x, offset_y, parallax_x, parallax_y;
    double tint[4]; /* blue, green, red and alpha, up to 1 */
    bool hidden;
    int flags[FLAG_COUNT];
} look;

static look look_of(tiled *t, const element *layer, look l)
{
    enum { REACH = PPI_MAX_MAP_PIXELS, MOST_PARALLAX = 16 };
    l.offset_x += tiled_number(t, layer, "offsetx", 0, -REACH, REACH);
    l.offset_y += tiled_number(t, layer, "offsety", 0, -REACH, REACH);
    l.parallax_x *= tiled_number(t, layer, "parallaxx", 1, -MOST_PARALLAX, MOST_PARALLAX);
    l.parallax_y *= tiled_number(t, layer, "parallaxy", 1, -MOST_PARALLAX, MOST_PARALLAX);
    l.hidden |= !tiled_int(t, layer, "visible", 1, 0, 1);
    const pp_color tint = tiled_color(t, layer, "tintcolor", UINT32_MAX);
    for (int i = 0; i < 4; i++)
        l.tint[i] *= (tint >> 8 * i & 255) / 255.0;
    l.tint[3] *= tiled_number(t, layer, "opacity", 1, 0, 1);
    for (int i = 0; i < FLAG_COUNT; i++)
        if (tiled_flag(layer, flag_names[i]) >= 0)
            l.flags[i] = tiled_flag(layer, flag_names[i]);
    const char *mode = tiled_text(layer, "mode", "normal");
    if (strcmp(mode, "normal") != 0)
        tiled_fail(t, layer, "the blend mode %.40s is not supported", mode);
    return l;
}

static void write_layer_line(tiled *t, const element *layer, const look *l, bool is_shifted)
{
    if (++t->layer_count > PPI_MAX_LAYERS)
        tiled_fail(t, layer, "a map has at most %d layers", PPI_MAX_LAYERS);
    buffer_print(t->out, "\nlayer");
    tiled_write_word(t, layer, tiled_text(layer, "name", ""));
    buffer_print(t->out, "%s%s", l->hidden ? " hidden" : "", l->flags[FRONT] == 1 ? " front" : "");
    if (is_shifted && (l->offset_x || l->offset_y))
        buffer_print(t->out, " offset %ld %ld", lround(l->offset_x), lround(l->offset_y));
    if (l->parallax_x != 1 || l->parallax_y != 1) {
        buffer_print(t->out, " parallax");
        tiled_write_number(t, l->parallax_x);
        tiled_write_number(t, l->parallax_y);
    }
    pp_color tint = 0;
    for (int i = 0; i < 4; i++)
        tint |= (pp_color)lround(l->tint[i] * 255) << 8 * i;
    if (tint != UINT32_MAX) {
        buffer_print(t->out, " tint");
        tiled_write_color(t, tint);
    }
}

static void write_tile_layer(tiled *t, const element *layer, const look *l)
{
    t->cell_count += t->width * t->height;
    if (t->cell_count > PPI_MAX_MAP_CELLS) {
        tiled_fail(t, layer, "a map has at most %d cells in all its layers", PPI_MAX_MAP_CELLS);
        return;
    }
    write_layer_line(t, layer, l, true);
    buffer_print(t->out, "%s numbers\n",
                 l->flags[ONE_WAY] == 1 ? " one-way"
                 : l->flags[SOLID] == 1 ? " solid"
                 : l->flags[SOLID] == 0 ? " scenery"
                                        : "");
    tiled_write_cells(t, layer);
    tiled_write_properties(t, layer);
}

static void write_image_layer(tiled *t, const element *layer, const look *l)
{
    const element *image = tiled_child(layer, "image");
    write_layer_line(t, layer, l, true);
    if (*tiled_text(image, "source", "") || tiled_child(image, "data")) {
        buffer_print(t->out, " image");
        tiled_write_image(t, image);
    } else {
        buffer_print(t->out, " objects");
    }
    if (tiled_int(t, layer, "repeatx", 0, 0, 1))
        buffer_print(t->out, " repeat-x");
    if (tiled_int(t, layer, "repeaty", 0, 0, 1))
        buffer_print(t->out, " repeat-y");
    buffer_print(t->out, "\n");
    tiled_write_properties(t, layer);
}

/* The layer's offset goes into its objects' places, where a game will want it. */
static void write_object_layer(tiled *t, const element *layer, const look *l)
{
    write_layer_line(t, layer, l, false);
    buffer_print(t->out, " objects\n");
    tiled_write_properties(t, layer);
    tiled_write_objects(t, layer, l->offset_x, l->offset_y);
}

static void write_layers(tiled *t, const element *group, const look *outer)
{
    static const struct {
        const char *name;
        void (*write)(tiled *, const element *, const look *);
    } kinds[] = {{"layer", write_tile_layer},
                 {"imagelayer", write_image_layer},
                 {"objectgroup", write_object_layer},
                 {"group", write_layers}};
    for (const element *e = group->first_child; e && !t->failed; e = e->next) {
        for (int i = 0; i < PP_COUNT(kinds); i++) {
            if (tiled_is(e, kinds[i].name)) {
                const look inner = look_of(t, e, *outer);
                kinds[i].write(t, e, &inner);
            }
        }
    }
}

static void check_map(tiled *t)
{
    const element *map = t->map;
    const char *version = tiled_text(map, "version", "1.0");
    const char *orientation = tiled_text(map, "orientation", "orthogonal");
    if (strtol(version, NULL, 10) > 1)
        tiled_fail(t, map, "TMX version %.20s needs a newer Protoplay; this one reads 1.x",
                   version);
    if (strcmp(orientation, "orthogonal") != 0)
        tiled_fail(t, map, "%.40s maps are not supported, only orthogonal ones", orientation);
    if (tiled_int(t, map, "infinite", 0, 0, 1))
        tiled_fail(t, map,
                   "infinite maps are not supported; untick Infinite in the map's properties");
}

static void write_map(tiled *t)
{
    const element *map = t->map;
    check_map(t);
    t->width = tiled_int(t, map, "width", 0, 1, PPI_MAX_MAP_SIDE);
    t->height = tiled_int(t, map, "height", 0, 1, PPI_MAX_MAP_SIDE);
    const int cell_width = tiled_int(t, map, "tilewidth", 0, 1, PPI_MAX_CELL_SIDE);
    const int cell_height = tiled_int(t, map, "tileheight", 0, 1, PPI_MAX_CELL_SIDE);
    if (!t->width || !t->height || !cell_width || !cell_height)
        tiled_fail(t, map, "the map lacks its width, height, tilewidth or tileheight");
    buffer_print(t->out, "version %d\nconverted\nsize %d %d\ntile-size %d %d\n", PP_TILEMAP_VERSION,
                 t->width, t->height, cell_width, cell_height);
    const pp_color background = tiled_color(t, map, "backgroundcolor", 0);
    if (background) {
        buffer_print(t->out, "background");
        tiled_write_color(t, background);
        buffer_print(t->out, "\n");
    }
    tiled_write_properties(t, map);
    tiled_write_tilesets(t);
    write_layers(
        t, map,
        &(look){.parallax_x = 1, .parallax_y = 1, .tint = {1, 1, 1, 1}, .flags = {-1, -1, -1}});
}

/* Its first character that shows, past any byte-order mark and the zeros of UTF-16. */
static int first_character(const pp_bytes *bytes)
{
    const uint8_t *data = bytes->data;
    for (uint32_t i = 0; i < bytes->length; i++)
        if (data[i] > ' ' && data[i] < 0x80)
            return data[i];
    return '<';
}

bool tiled_convert(const map_source *source, buffer *out, pp_error *error)
{
    const int first = first_character(&source->bytes);
    if (first == '{')
        return pp_fail(error, "%s: Tiled's JSON is not supported; save the map as TMX",
                       source->name);
    if (first != '<') {
        buffer_add(out, source->bytes.data, source->bytes.length);
        return true;
    }
    /* The plugin whose process this is may have chosen a locale with a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), chosen = uselocale(plain);
    tiled t = {.source = source, .out = out};
    t.map = tiled_open_map(&t);
    if (t.map)
        write_map(&t);
    tiled_close(&t);
    uselocale(chosen);
    if (plain)
        freelocale(plain);
    return !t.failed || pp_fail(error, "%s", t.error.message);
}
