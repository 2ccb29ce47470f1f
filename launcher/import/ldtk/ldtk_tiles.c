/* A level's tiles: the values of its IntGrid layers, its tilesets, and any other parts of their
 * images that it shows. */
#include "import/common/others.h"
#include "ldtk_private.h"

#include <protoplay/format.h>

#include <stdlib.h>
#include <string.h>

static int take_numbers(ldtk *l, int count)
{
    if (count > PPI_MAX_TILES + 1 - l->next_number)
        ldtk_fail(l, "a map has at most %d tiles in its tilesets", PPI_MAX_TILES);
    if (l->failed)
        return 1;
    l->next_number += count;
    return l->next_number - count;
}

/* An identifier in LDtk cannot have a hyphen. */
static const char *option_for(const char *kind)
{
    static const char *const options[][2] = {{"solid", " solid"},
                                             {"one_way", " one-way"},
                                             {"oneway", " one-way"},
                                             {"low", " low"},
                                             {"climbable", " climbable"}};
    for (int i = 0; i < PP_COUNT(options); i++)
        if (strcasecmp(kind, options[i][0]) == 0)
            return options[i][1];
    return "";
}

static void write_kind(ldtk *l, buffer *out, int number, const char *kind, bool names_it)
{
    buffer_print(out, "tile %d%s", number, option_for(kind));
    if (*kind && names_it) {
        buffer_print(out, " kind");
        ldtk_write_word(l, out, kind);
    }
    buffer_print(out, "\n");
}

/* ---- IntGrid values ---- */

int ldtk_number_values(ldtk *l, const json_t *definition)
{
    const json_t *value, *values = json_object_get(definition, "intGridValues");
    int highest = 0;
    LDTK_EACH (value, values)
        highest = pp_max(highest, ldtk_int(l, value, "value", 1, PPI_MAX_TILES));
    const int base = take_numbers(l, highest) - 1;
    LDTK_EACH (value, values) {
        const int number = ldtk_int(l, value, "value", 1, PPI_MAX_TILES);
        buffer_print(&l->tiles, "color-tile %d", base + number);
        map_write_color(&l->tiles, ldtk_color(value, "color"));
        buffer_print(&l->tiles, "\n");
        write_kind(l, &l->tiles, base + number, ldtk_text(value, "identifier"), true);
        ldtk_write_property(l, &l->tiles, "value", pp_format("%d", number));
    }
    return base;
}

/* ---- Tilesets ---- */

void ldtk_find_tilesets(ldtk *l)
{
    const json_t *set, *all = json_object_get(json_object_get(l->project, "defs"), "tilesets");
    if (json_array_size(all) > PPI_MAX_TILESETS) {
        ldtk_fail(l, "a project has at most %d tilesets", PPI_MAX_TILESETS);
        return;
    }
    l->tilesets = must_alloc((json_array_size(all) + 1) * sizeof *l->tilesets);
    LDTK_EACH (set, all) {
        if (!*ldtk_text(set, "relPath"))
            continue;
        json_object_set_new(l->by_id, pp_format("tileset %d", (int)ldtk_number(set, "uid")),
                            json_integer(l->tileset_count));
        l->tilesets[l->tileset_count++] =
            (ldtk_tileset){.json = set, .part_numbers = json_object()};
    }
}

void ldtk_free_tilesets(ldtk *l)
{
    for (int i = 0; i < l->tileset_count; i++) {
        buffer_free(&l->tilesets[i].parts);
        json_decref(l->tilesets[i].part_numbers);
    }
    free(l->tilesets);
}

/* The image has the last word, since it may have changed since LDtk noted its size. */
static void measure(ldtk *l, ldtk_tileset *set)
{
    char name[PATH_SIZE];
    pp_pixels pixels;
    buffer decoded = {0};
    pp_error why;
    if (!ldtk_name_file(l, ldtk_text(set->json, "relPath"), name))
        return;
    if (import_fetch_pixels(l->source, name, &pixels, &decoded, &why))
        set->image_size = (pp_vec){pixels.width, pixels.height};
    else
        ldtk_fail(l, "%s", why.message);
    buffer_free(&decoded);
    set->side = ldtk_int(l, set->json, "tileGridSize", 1, PPI_MAX_TILE_SIDE);
    set->padding = ldtk_int(l, set->json, "padding", 0, PPI_MAX_TILE_SIDE);
    set->spacing = ldtk_int(l, set->json, "spacing", 0, PPI_MAX_TILE_SIDE);
    const int step = set->side + set->spacing, extra = set->spacing - set->padding;
    set->columns = pp_max((set->image_size.x + extra) / step, 0);
    set->rows = pp_max((set->image_size.y + extra) / step, 0);
}

ldtk_tileset *ldtk_tileset_with(ldtk *l, const json_t *uid)
{
    const json_t *index =
        json_object_get(l->by_id, pp_format("tileset %lld", (long long)json_integer_value(uid)));
    if (!json_is_integer(uid) || !index)
        return NULL;
    ldtk_tileset *set = &l->tilesets[json_integer_value(index)];
    if (!set->image_size.x)
        measure(l, set);
    return l->failed ? NULL : set;
}

void ldtk_number_sheet(ldtk *l, ldtk_tileset *set)
{
    if (set && !set->first && set->columns && set->rows)
        set->first = take_numbers(l, set->columns * set->rows);
}

static int number_on_grid(const ldtk_tileset *set, int column, int row)
{
    const bool is_there = column >= 0 && column < set->columns && row >= 0 && row < set->rows;
    return set->first && is_there ? set->first + row * set->columns + column : 0;
}

int ldtk_tile_number(ldtk *l, ldtk_tileset *set, pp_rect *part)
{
    const int step = set->side + set->spacing, x = part->x - set->padding,
              y = part->y - set->padding;
    const bool is_on_grid =
        part->width == set->side && part->height == set->side && x % step == 0 && y % step == 0;
    if (is_on_grid && number_on_grid(set, x / step, y / step))
        return number_on_grid(set, x / step, y / step);
    *part = pp_rect_intersection(*part, (pp_rect){0, 0, set->image_size.x, set->image_size.y});
    if (part->width <= 0 || part->height <= 0)
        return 0;
    const char *place =
        pp_format("%d %d %d %d", (int)part->x, (int)part->y, (int)part->width, (int)part->height);
    if (!json_object_get(set->part_numbers, place)) {
        const int number = take_numbers(l, 1);
        json_object_set_new(set->part_numbers, place, json_integer(number));
        buffer_print(&set->parts, "part %d %s\n", number, place);
    }
    return (int)json_integer_value(json_object_get(set->part_numbers, place));
}

int ldtk_tile_from(ldtk *l, const json_t *rectangle)
{
    ldtk_tileset *set = ldtk_tileset_with(l, json_object_get(rectangle, "tilesetUid"));
    pp_rect part = {(int)ldtk_number(rectangle, "x"), (int)ldtk_number(rectangle, "y"),
                    (int)ldtk_number(rectangle, "w"), (int)ldtk_number(rectangle, "h")};
    return set ? ldtk_tile_number(l, set, &part) : 0;
}

/* LDtk's ids count a last column that is only partly there. */
static int number_of_id(const ldtk_tileset *set, const json_t *id)
{
    const json_int_t columns = pp_max((int)ldtk_number(set->json, "__cWid"), set->columns);
    const json_int_t index = json_integer_value(id);
    return number_on_grid(set, (int)(index % columns), pp_saturate(index / columns));
}

/* Each of a tile's tags is a true property, and the first is its kind. */
static void write_tags(ldtk *l, buffer *out, const ldtk_tileset *set)
{
    const json_t *tag, *id, *custom;
    bool *has_kind = must_alloc(PPI_MAX_TILES + 1);
    LDTK_EACH (tag, json_object_get(set->json, "enumTags")) {
        const char *kind = ldtk_text(tag, "enumValueId");
        LDTK_EACH (id, json_object_get(tag, "tileIds")) {
            const int number = number_of_id(set, id);
            if (!number || l->failed)
                continue;
            write_kind(l, out, number, kind, !has_kind[number]);
            ldtk_write_property(l, out, kind, "true");
            has_kind[number] = true;
        }
    }
    free(has_kind);
    LDTK_EACH (custom, json_object_get(set->json, "customData")) {
        const int number = number_of_id(set, json_object_get(custom, "tileId"));
        if (number) {
            buffer_print(out, "tile %d\n", number);
            ldtk_write_property(l, out, "data", ldtk_text(custom, "data"));
        }
    }
}

void ldtk_write_tilesets(ldtk *l, buffer *out)
{
    for (ldtk_tileset *set = l->tilesets; set < l->tilesets + l->tileset_count; set++) {
        if (!set->first && !set->parts.length)
            continue;
        buffer_print(out, "tileset");
        ldtk_write_word(l, out, ldtk_text(set->json, "relPath"));
        if (set->first)
            buffer_print(out, " first %d size %d %d margin %d spacing %d\n", set->first, set->side,
                         set->side, set->padding, set->spacing);
        else /* Its first part then takes this number's place. */
            buffer_print(out, " first %lld whole\n",
                         (long long)json_integer_value(
                             json_object_iter_value(json_object_iter(set->part_numbers))));
        buffer_append(out, &set->parts);
        if (set->first && !l->failed)
            write_tags(l, out, set);
        set->first = 0;
        buffer_free(&set->parts);
        json_object_clear(set->part_numbers);
    }
}
