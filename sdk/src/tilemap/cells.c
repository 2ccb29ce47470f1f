/* What is in a cell. A game's recent changes are a list in order of place, laid over the file's
 * tiles. When the list is full it joins the map's history. */
#include "lattice.h"

#include <string.h>

const pp_tilemap ppi_unchanged;

/* The index of the first change at or after a place. */
static int find_change(const pp_tilemap *changes, uint32_t place)
{
    int low = 0, high = changes->change_count;
    while (low < high) {
        const int middle = (low + high) >> 1;
        if (changes->places[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ppi_code ppi_code_at(const ppi_map *map, const pp_tilemap *changes, int layer, int column, int row)
{
    if (ppi_is_marked(changes, column, row)) {
        const uint32_t place = ppi_place_of(layer, column, row);
        const int index = find_change(changes, place);
        /* A state can outlive its file: the map may have been saved since without that tile. */
        if (index < changes->change_count && changes->places[index] == place &&
            ppi_has_tile(map, changes->tiles[index] >> PPI_FLIP_BITS))
            return changes->tiles[index];
    }
    return map->layers[layer].cells[row * map->size.x + column];
}

uint64_t ppi_measure_changes(const ppi_map *map, const pp_tilemap *changes, ppi_reach *reach)
{
    uint64_t layers = 0;
    int code = 0;
    bool fits = true;
    for (int i = 0; map->has_misfits && i < changes->change_count; i++) {
        if (changes->tiles[i] != code) {
            code = changes->tiles[i];
            fits = !code || !ppi_has_tile(map, code >> PPI_FLIP_BITS) ||
                   ppi_measure_tile(map, code, reach);
        }
        if (!fits)
            layers |= (uint64_t)1 << (changes->places[i] >> 24);
    }
    return layers;
}

ppi_solidity ppi_solidity_in(const ppi_map *map, const ppi_layer *layer, int number)
{
    if (!number || layer->scenery || map->tiles[number].is_never_solid)
        return PPI_OPEN;
    const ppi_tile_type *type = &map->tiles[number];
    if (type->solidity != PPI_OPEN || type->is_climbable)
        return type->solidity;
    return type->shapes && layer->solidity == PPI_OPEN ? PPI_SOLID : layer->solidity;
}

int ppi_layered_traits(const ppi_map *map, const pp_tilemap *changes, int column, int row)
{
    int whole = PPI_OPEN, shaped = PPI_OPEN, flags = 0;
    for (int i = 0; i < map->layer_count; i++) {
        const ppi_layer *layer = &map->layers[i];
        const int number =
            layer->cells ? ppi_code_at(map, changes, i, column, row) >> PPI_FLIP_BITS : 0;
        if (!number || layer->parallax.x != PP_ONE || layer->parallax.y != PP_ONE)
            continue;
        const ppi_tile_type *type = &map->tiles[number];
        int *strongest = ppi_is_shaped(type) ? &shaped : &whole;
        *strongest = pp_max(*strongest, (int)ppi_solidity_in(map, layer, number));
        flags |= type->is_climbable * PPI_CLIMBABLE | type->has_cost * PPI_HAS_COST;
    }
    return whole | shaped << PPI_SHAPE_SHIFT | flags;
}

static bool has_cell(const ppi_map *map, int layer, pp_vec cell)
{
    return layer >= 0 && layer < map->layer_count && map->layers[layer].cells &&
           ppi_is_on_map(map, cell.x, cell.y);
}

pp_tile ppi_describe_tile(const ppi_map *map, const pp_tilemap *changes, int layer, pp_vec cell)
{
    pp_tile tile = {
        .kind = "", .layer = layer, .cell = cell, .position = ppi_cell_middle(map, cell)};
    const int code =
        has_cell(map, layer, cell) ? ppi_code_at(map, changes, layer, cell.x, cell.y) : 0;
    if (!code)
        return tile;
    tile.number = code >> PPI_FLIP_BITS;
    tile.flips = (code & PPI_FLIPS) << PPI_PUBLIC_FLIP_SHIFT;
    const ppi_tile_type *type = &map->tiles[tile.number];
    const ppi_solidity solidity = ppi_solidity_in(map, &map->layers[layer], tile.number);
    tile.kind = type->kind ? type->kind : "";
    tile.solid = solidity == PPI_SOLID;
    tile.one_way = solidity == PPI_ONE_WAY;
    tile.low = solidity == PPI_LOW;
    tile.climbable = type->is_climbable;
    tile.properties = type->properties;
    if (type->original)
        tile.number = type->original;
    return tile;
}

pp_tile pp_get_tile(const pp_tilemap *map, int layer, pp_vec cell)
{
    return ppi_describe_tile(ppi_map_of(map), map, layer, cell);
}

pp_rect ppi_cells_under(const ppi_map *map, pp_rect box)
{
    const pp_vec corner = {box.x, box.y};
    const pp_vec span = {pp_max(box.width, 1) - 1, pp_max(box.height, 1) - 1};
    const pp_vec first = ppi_cell_at(map, corner),
                 last = ppi_cell_at(map, pp_vec_add(corner, span));
    const int left = pp_max(first.x, 0), top = pp_max(first.y, 0);
    return (pp_rect){left, top, pp_min(last.x + 1, map->size.x) - left,
                     pp_min(last.y + 1, map->size.y) - top};
}

static bool is_of_kind(const ppi_map *map, int number, const char *kind)
{
    if (!number || !kind)
        return number;
    const char *own = map->tiles[number].kind;
    return own && strcmp(own, kind) == 0;
}

static bool overlaps_cell(const ppi_map *map, pp_vec cell, pp_rect box)
{
    if (map->orientation == PPI_ORTHOGONAL)
        return true;
    ppi_edge edges[PPI_MOST_CELL_CORNERS];
    const pp_vec corner = ppi_cell_corner(map, cell);
    const ppi_placed_shape outline = {.edges = edges,
                                      .outline_count = ppi_cell_outline(map, edges),
                                      .origin = {PP_FIX(corner.x), PP_FIX(corner.y)}};
    return ppi_shape_overlaps(&outline, box);
}

pp_tile pp_touched_tile(const pp_tilemap *map, pp_rect box, const char *kind)
{
    const ppi_map *file = ppi_map_of(map);
    box = (pp_rect){box.x, box.y, pp_max(box.width, 1), pp_max(box.height, 1)};
    const pp_vec last = pp_vec_add((pp_vec){box.x, box.y}, (pp_vec){box.width - 1, box.height - 1});
    const ppi_box spots =
        ppi_spots_under(file, (ppi_box){pp_floor(box.x), pp_floor(box.y), pp_floor(last.x) + 1,
                                        pp_floor(last.y) + 1});
    pp_vec cell;
    for (int layer = file->layer_count - 1; layer >= 0; layer--)
        for (int y = spots.top; file->layers[layer].cells && y < spots.bottom; y++)
            for (int x = spots.left; x < spots.right; x++)
                if (ppi_cell_on_spot(file, x, y, &cell) &&
                    is_of_kind(file, ppi_code_at(file, map, layer, cell.x, cell.y) >> PPI_FLIP_BITS,
                               kind) &&
                    overlaps_cell(file, cell, box))
                    return ppi_describe_tile(file, map, layer, cell);
    return (pp_tile){.kind = "", .layer = -1};
}

int pp_tile_number(const pp_tilemap *map, const char *kind)
{
    const ppi_map *file = ppi_map_of(map);
    for (int number = 1; number < file->tile_count; number++)
        if (file->tiles[number].set && is_of_kind(file, number, kind))
            return number;
    return 0;
}

int ppi_code_of(const ppi_map *map, int tile)
{
    const int number = tile & ~(PPI_FLIPS << PPI_PUBLIC_FLIP_SHIFT);
    if (tile < 0 || !ppi_has_tile(map, number))
        return -1;
    return number ? number << PPI_FLIP_BITS | tile >> PPI_PUBLIC_FLIP_SHIFT : 0;
}

static void move_changes(pp_tilemap *changes, int to, int from)
{
    const size_t count = (size_t)(changes->change_count - from);
    memmove(changes->places + to, changes->places + from, count * sizeof *changes->places);
    memmove(changes->tiles + to, changes->tiles + from, count * sizeof *changes->tiles);
    changes->change_count += to - from;
}

/* Returns what now lies under the changes. */
static const ppi_map *set_code(const ppi_map *map, pp_tilemap *changes, int layer, pp_vec cell,
                               int code)
{
    const uint32_t place = ppi_place_of(layer, cell.x, cell.y);
    int index = find_change(changes, place);
    const bool is_listed = index < changes->change_count && changes->places[index] == place;
    if (code == map->layers[layer].cells[cell.y * map->size.x + cell.x]) {
        if (is_listed)
            move_changes(changes, index, index + 1);
        return map;
    }
    if (!is_listed && changes->change_count == PPI_RECENT_CHANGES) {
        ppi_advance_version(map, changes);
        map = ppi_map_of(changes);
        index = 0;
    }
    if (!is_listed)
        move_changes(changes, index + 1, index);
    changes->places[index] = place;
    changes->tiles[index] = (ppi_code)code;
    changes->marks[cell.y & 31] |= 1u << (cell.x & 31);
    return map;
}

bool pp_set_tile(pp_tilemap *map, int layer, pp_vec cell, int tile)
{
    const ppi_map *file = ppi_map_of(map);
    const int code = ppi_code_of(file, tile);
    if (code < 0 || !has_cell(file, layer, cell))
        return false;
    set_code(file, map, layer, cell, code);
    return true;
}

int pp_replace_tiles(pp_tilemap *map, const char *kind, int tile)
{
    const ppi_map *file = ppi_map_of(map);
    const int code = ppi_code_of(file, tile);
    /* Most cells are passed over by their number alone, so that a gate opens within a frame. */
    int lowest = file->tile_count, highest = 0, count = 0;
    for (int number = 1; number < file->tile_count; number++) {
        if (is_of_kind(file, number, kind)) {
            lowest = pp_min(lowest, number);
            highest = number;
        }
    }
    for (int layer = 0; code >= 0 && layer < file->layer_count; layer++) {
        const ppi_code *cells = file->layers[layer].cells;
        for (int y = 0, i = 0; cells && y < file->size.y; y++) {
            for (int x = 0; x < file->size.x; x++, i++) {
                const ppi_code here =
                    ppi_is_marked(map, x, y) ? ppi_code_at(file, map, layer, x, y) : cells[i];
                const int number = here >> PPI_FLIP_BITS;
                if (number < lowest || number > highest || !is_of_kind(file, number, kind))
                    continue;
                file = set_code(file, map, layer, (pp_vec){x, y}, code);
                cells = file->layers[layer].cells;
                count++;
            }
        }
    }
    return count;
}
