/* A level's layers. Each has cells for a game to read and change. Where LDtk's picture is more than
 * those cells can show, as when tiles are stacked, the layer has pieces too. */
#include "ldtk_private.h"

#include <protoplay/format.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS_PER_LINE = 200, FLIP_X = 1, FLIP_Y = 2, FLIP_BITS = 2 };

typedef struct {
    const json_t *json, *definition;
    double side;   /* of its own grid */
    double scale;  /* by which its parallax shrinks it */
    pp_vec offset; /* pixels */
    int *cells;    /* a tile's number, and below it the flips */
    bool needs_pieces;
    int piece_count;
    buffer pieces;
} layer;

static bool is_type(const json_t *json, const char *type)
{
    return strcmp(ldtk_text(json, "__type"), type) == 0;
}

static void write_code(buffer *out, int code)
{
    buffer_print(out, " %d%s%s", code >> FLIP_BITS, code & FLIP_X ? "h" : "",
                 code & FLIP_Y ? "v" : "");
}

/* NULL if the pixel is outside the level. */
static int *cell_at(const ldtk *l, const layer *y, int across, int down)
{
    const int column = across / l->cell_side, row = down / l->cell_side;
    const bool is_inside = across >= 0 && down >= 0 && column < l->cells.x && row < l->cells.y;
    return is_inside ? &y->cells[row * l->cells.x + column] : NULL;
}

static void place_tile(ldtk *l, layer *y, ldtk_tileset *set, const json_t *tile)
{
    pp_rect part = {(int)ldtk_item(tile, "src", 0), (int)ldtk_item(tile, "src", 1), set->side,
                    set->side};
    const int number = ldtk_tile_number(l, set, &part), flips = (int)ldtk_number(tile, "f") & 3;
    const double slack = y->side - set->side;
    const double left = ldtk_item(tile, "px", 0) +
                        slack * ldtk_number(y->definition, "tilePivotX") +
                        (flips & FLIP_X ? set->side - part.width : 0);
    const double top = ldtk_item(tile, "px", 1) + slack * ldtk_number(y->definition, "tilePivotY") +
                       (flips & FLIP_Y ? set->side - part.height : 0);
    if (!number || fabs(left) > LDTK_REACH || fabs(top) > LDTK_REACH)
        return;
    pp_rect area = {(int)lround(left * y->scale), (int)lround(top * y->scale), 0, 0};
    area.width = pp_max((int)lround((left + part.width) * y->scale) - area.x, 1);
    area.height = pp_max((int)lround((top + part.height) * y->scale) - area.y, 1);
    area.x += y->offset.x;
    area.y += y->offset.y;
    const double alpha = json_object_get(tile, "a") ? fmax(0, fmin(ldtk_number(tile, "a"), 1)) : 1;
    const int code = number << FLIP_BITS | flips, side = l->cell_side;
    write_code(&y->pieces, code);
    buffer_print(&y->pieces, " %d %d %d %d %ld\n", (int)area.x, (int)area.y, (int)area.width,
                 (int)area.height, 255 - lround(alpha * 255));
    y->piece_count++;

    int *cell = cell_at(l, y, area.x + area.width / 2, area.y + area.height / 2);
    const bool fills_cell = area.x % side == 0 && area.y % side == 0 && area.width == side &&
                            area.height == side && y->scale == 1 && alpha == 1;
    y->needs_pieces |= !fills_cell || (cell && *cell);
    if (cell)
        *cell = code;
}

static void place_tiles(ldtk *l, layer *y)
{
    static const char *const lists[] = {"gridTiles", "autoLayerTiles"};
    const json_t *tile, *uid = json_object_get(y->json, "__tilesetDefUid");
    ldtk_tileset *set = ldtk_tileset_with(l, uid);
    for (int i = 0; i < PP_COUNT(lists); i++) {
        const json_t *tiles = json_object_get(y->json, lists[i]);
        if (!set && json_array_size(tiles))
            map_write_warning(
                &l->layers,
                "layer \"%.40s\": its tileset has no image file, so its tiles are not drawn",
                ldtk_text(y->json, "__identifier"));
        LDTK_EACH (tile, set ? tiles : NULL)
            place_tile(l, y, set, tile);
    }
}

/* ---- IntGrid values ---- */

/* A value covers each cell of the map whose middle it holds. */
static void place_value(const ldtk *l, layer *y, int64_t index, int columns, int number)
{
    const double side = y->side * y->scale / l->cell_side;
    const int64_t column = index % columns, row = index / columns;
    const double left = (double)column * side + (double)y->offset.x / l->cell_side - 0.5;
    const double top = (double)row * side + (double)y->offset.y / l->cell_side - 0.5;
    const int right = (int)fmin(ceil(left + side), l->cells.x),
              bottom = (int)fmin(ceil(top + side), l->cells.y);
    for (int down = (int)fmin(fmax(ceil(top), 0), bottom); down < bottom; down++)
        for (int across = (int)fmin(fmax(ceil(left), 0), right); across < right; across++)
            y->cells[down * l->cells.x + across] = number << FLIP_BITS;
}

/* A value that has been deleted since it was painted is left out. */
static void place_values(ldtk *l, layer *y, int base)
{
    const json_t *value, *values = json_object_get(y->json, "intGridCsv");
    const int columns = ldtk_int(l, y->json, "__cWid", 1, INT32_MAX);
    if (!values && json_object_get(y->json, "intGrid"))
        ldtk_fail(l, "it is from LDtk before 0.8; save it with a newer one");
    bool *is_defined = must_alloc(PPI_MAX_TILES + 1);
    LDTK_EACH (value, json_object_get(y->definition, "intGridValues"))
        is_defined[ldtk_int(l, value, "value", 1, PPI_MAX_TILES)] = true;
    memset(y->cells, 0, (size_t)l->cells.x * (size_t)l->cells.y * sizeof *y->cells);
    LDTK_EACH (value, values) {
        const json_int_t number = json_integer_value(value);
        if (number > 0 && number <= PPI_MAX_TILES && is_defined[number])
            place_value(l, y, (int64_t)value_index, columns, base + (int)number);
    }
    free(is_defined);
    y->needs_pieces =
        json_is_integer(json_object_get(y->json, "__tilesetDefUid")) &&
        (y->piece_count || json_array_size(json_object_get(y->definition, "autoRuleGroups")));
}

/* ---- Writing ---- */

static void write_cells(ldtk *l, const layer *y)
{
    const int count = l->cells.x * l->cells.y;
    for (int i = 0, runs = 0, end; i < count; i = end) {
        for (end = i + 1; end < count && y->cells[end] == y->cells[i];)
            end++;
        write_code(&l->layers, y->cells[i]);
        if (end - i > 1)
            buffer_print(&l->layers, "*%d", end - i);
        if (++runs % RUNS_PER_LINE == 0)
            buffer_print(&l->layers, "\n");
    }
    buffer_print(&l->layers, "\nend\n");
    if (y->needs_pieces) {
        buffer_print(&l->layers, "pieces %d\n", y->piece_count);
        buffer_append(&l->layers, &y->pieces);
    }
}

/* A layer with parallax is in its place when the view is on the level's middle. One that parallax
 * has shrunk is in its place when the view is on the level's corner. */
static void write_layer_line(ldtk *l, const layer *y, const char *contents)
{
    buffer *out = &l->layers;
    const double x_factor = ldtk_number(y->definition, "parallaxFactorX");
    const double y_factor = ldtk_number(y->definition, "parallaxFactorY");
    const double opacity =
        json_object_get(y->json, "__opacity") ? ldtk_number(y->json, "__opacity") : 1;
    buffer_print(out, "layer");
    ldtk_write_word(l, out, ldtk_text(y->json, "__identifier"));
    if (json_is_false(json_object_get(y->json, "visible")))
        buffer_print(out, " hidden");
    if (opacity < 1)
        buffer_print(out, " tint 255 255 255 %ld", lround(fmax(opacity, 0) * 255));
    if (x_factor || y_factor) {
        buffer_print(out, " parallax");
        map_write_number(out, 1 - x_factor);
        map_write_number(out, 1 - y_factor);
    }
    if (y->scale != 1)
        buffer_print(out, " offset %ld %ld", lround(x_factor * l->level->area.width / 2),
                     lround(y_factor * l->level->area.height / 2));
    buffer_print(out, " %s\n", contents);
}

/* Its name is its iid, which is what a reference to it holds. */
static void write_entity(ldtk *l, const layer *y, const json_t *entity)
{
    buffer *out = &l->layers;
    const double width = ldtk_number(entity, "width"), height = ldtk_number(entity, "height");
    const int tile = ldtk_tile_from(l, json_object_get(entity, "__tile"));
    buffer_print(out, "object");
    ldtk_write_word(l, out, ldtk_text(entity, "__identifier"));
    map_write_number(out, y->offset.x + ldtk_item(entity, "px", 0) -
                              ldtk_item(entity, "__pivot", 0) * width);
    map_write_number(out, y->offset.y + ldtk_item(entity, "px", 1) -
                              ldtk_item(entity, "__pivot", 1) * height);
    buffer_print(out, " size");
    map_write_number(out, width);
    map_write_number(out, height);
    buffer_print(out, " name");
    ldtk_write_word(l, out, ldtk_text(entity, "iid"));
    if (tile)
        buffer_print(out, " tile %d", tile);
    buffer_print(out, "\n");
    ldtk_write_fields(l, out, entity, y->json);
}

static void write_layer(ldtk *l, const json_t *json, int values_base)
{
    layer y = {.json = json, .definition = ldtk_layer_definition(l, json), .scale = 1};
    y.side = ldtk_int(l, json, "__gridSize", 1, PPI_MAX_TILE_SIDE);
    y.offset.x = ldtk_int(l, json, "__pxTotalOffsetX", -LDTK_REACH, LDTK_REACH);
    y.offset.y = ldtk_int(l, json, "__pxTotalOffsetY", -LDTK_REACH, LDTK_REACH);
    if (json_is_true(json_object_get(y.definition, "parallaxScaling")))
        y.scale = fmax(0.01, fmin(1 - ldtk_number(y.definition, "parallaxFactorX"), 2));
    if (is_type(json, "Entities")) {
        const json_t *entity;
        write_layer_line(l, &y, "objects");
        LDTK_EACH (entity, json_object_get(json, "entityInstances"))
            write_entity(l, &y, entity);
        return;
    }
    y.cells = must_alloc((size_t)l->cells.x * (size_t)l->cells.y * sizeof *y.cells);
    place_tiles(l, &y);
    if (is_type(json, "IntGrid"))
        place_values(l, &y, values_base);
    write_layer_line(l, &y, "numbers");
    write_cells(l, &y);
    free(y.cells);
    buffer_free(&y.pieces);
}

/* ---- The level ---- */

static int common_divisor(int a, int b) { return b ? common_divisor(b, a % b) : a; }

/* The largest that puts every IntGrid value on whole cells, or failing those the finest grid. */
static int choose_cell_side(ldtk *l, const json_t *layers)
{
    const json_t *json;
    int common = 0, finest = 0;
    LDTK_EACH (json, layers) {
        const int side = ldtk_int(l, json, "__gridSize", 1, PPI_MAX_TILE_SIDE);
        if (!is_type(json, "Entities"))
            finest = finest ? pp_min(finest, side) : side;
        if (!is_type(json, "IntGrid"))
            continue;
        common = common_divisor(common, side);
        common = common_divisor(common, abs((int)ldtk_number(json, "__pxTotalOffsetX")));
        common = common_divisor(common, abs((int)ldtk_number(json, "__pxTotalOffsetY")));
    }
    const int side = common ? common : finest;
    return pp_min(side ? side : pp_max((int)ldtk_number(l->project, "defaultGridSize"), 1),
                  PPI_MAX_CELL_SIDE);
}

static void write_background(ldtk *l, const json_t *level)
{
    const json_t *place = json_object_get(level, "__bgPos");
    const char *path = ldtk_text(level, "bgRelPath");
    char name[PATH_SIZE];
    if (!*path || !ldtk_name_file(l, path, name))
        return;
    buffer *out = &l->layers;
    buffer_print(out, "layer background image");
    ldtk_write_word(l, out, path);
    buffer_print(out, " offset %ld %ld%s\n", lround(ldtk_item(place, "topLeftPx", 0)),
                 lround(ldtk_item(place, "topLeftPx", 1)),
                 strcmp(ldtk_text(level, "bgPos"), "Repeat") == 0 ? " repeat-x repeat-y" : "");
    if (!json_is_object(place))
        return;
    const double width = ldtk_item(place, "cropRect", 2), height = ldtk_item(place, "cropRect", 3);
    buffer_print(out, "stretch %ld %ld %ld %ld %ld %ld\n", lround(ldtk_item(place, "cropRect", 0)),
                 lround(ldtk_item(place, "cropRect", 1)), lround(fmax(width, 1)),
                 lround(fmax(height, 1)), lround(fmax(width * ldtk_item(place, "scale", 0), 1)),
                 lround(fmax(height * ldtk_item(place, "scale", 1), 1)));
}

void ldtk_write_layers(ldtk *l, const json_t *level)
{
    const json_t *layers = json_object_get(level, "layerInstances");
    const int count = (int)json_array_size(layers),
              side = l->cell_side = choose_cell_side(l, layers);
    l->cells = (pp_vec){(l->level->area.width + side - 1) / side,
                        (l->level->area.height + side - 1) / side};
    if (count > PPI_MAX_LAYERS)
        ldtk_fail(l, "a map has at most %d layers", PPI_MAX_LAYERS);
    if (pp_max(l->cells.x, l->cells.y) > PPI_MAX_MAP_SIDE)
        ldtk_fail(l, "a map has at most %d cells a side, and its grids need cells of %d pixels",
                  PPI_MAX_MAP_SIDE, side);
    if (l->failed)
        return;

    /* Numbers go first to what every level has, so that they are the same in each. */
    int bases[PPI_MAX_LAYERS] = {0}, cell_count = 0;
    for (int i = count - 1; i >= 0; i--) {
        const json_t *json = json_array_get(layers, (size_t)i);
        cell_count += is_type(json, "Entities") ? 0 : l->cells.x * l->cells.y;
        if (is_type(json, "IntGrid"))
            bases[i] = ldtk_number_values(l, ldtk_layer_definition(l, json));
    }
    if (cell_count > PPI_MAX_MAP_CELLS)
        ldtk_fail(l, "a map has at most %d cells in all its layers", PPI_MAX_MAP_CELLS);
    for (int i = count - 1; i >= 0; i--)
        ldtk_number_sheet(l, ldtk_tileset_with(l, json_object_get(json_array_get(layers, (size_t)i),
                                                                  "__tilesetDefUid")));
    write_background(l, level);
    for (int i = count - 1; i >= 0 && !l->failed; i--)
        write_layer(l, json_array_get(layers, (size_t)i), bases[i]);
}
