/* What a converter adds to the text of a map. Each is a line and not an option, because a plugin
 * built with an SDK that does not know it skips a line, and so still loads the map. */
#include "lattice.h"
#include "loader.h"

enum { REACH = PPI_MAX_MAP_PIXELS };

static void read_order(ppi_loader *in)
{
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    const int order = pp_read_choice(in->reader, orders);
    in->map->draws_leftwards = order & 1;
    in->map->draws_upwards = order & 2;
}

static void read_orientation(ppi_loader *in)
{
    static const char *const names[] = {"isometric", "staggered", "hexagonal", NULL};
    ppi_map *map = in->map;
    if (map->orientation != PPI_ORTHOGONAL || map->tile_count > 1 || map->layer_count > 0)
        pp_reader_fail(in->reader, "expected one \"orientation\", before the tiles and layers");
    map->orientation = (ppi_orientation)(PPI_ISOMETRIC + pp_read_choice(in->reader, names));
    if (map->orientation != PPI_ISOMETRIC) {
        map->shifts_even = pp_accept_word(in->reader, "even");
        map->shifts_columns = pp_accept_word(in->reader, "columns");
    }
    const bool has_sides = map->orientation == PPI_HEXAGONAL;
    ppi_lay_lattice(map, has_sides ? pp_read_int(in->reader, 0, PPI_MAX_CELL_SIDE) : 0);
}

static bool read_map_line(ppi_loader *in)
{
    pp_reader *reader = in->reader;
    if (pp_accept_word(reader, "draw-order")) {
        read_order(in);
    } else if (pp_accept_word(reader, "orientation")) {
        read_orientation(in);
    } else if (pp_accept_word(reader, "cut-to")) {
        in->map->cut_size = ppi_read_pair(reader, 1, REACH);
    } else if (pp_accept_word(reader, "parallax-origin")) {
        in->map->parallax_origin = ppi_read_pair(reader, -REACH, REACH);
        in->map->has_parallax_origin = true;
    } else if (pp_accept_word(reader, "color-tile")) {
        ppi_read_color_tile(in);
    } else if (pp_accept_word(reader, "turned-tile")) {
        ppi_read_turned_tile(in);
    } else if (pp_accept_word(reader, "warning")) {
        pp_reader_warn(reader, "%s", pp_read_word(reader, "a message"));
    } else {
        return false;
    }
    return true;
}

static bool read_switch(ppi_loader *in, const char *word, bool *value)
{
    const bool is_there = pp_accept_word(in->reader, word);
    *value |= is_there;
    return is_there;
}

static bool read_tileset_line(ppi_loader *in)
{
    if (!pp_accept_word(in->reader, "part"))
        return read_switch(in, "fills-cell", &in->tileset->fills_cell) ||
               read_switch(in, "keeps-aspect", &in->tileset->keeps_aspect);
    ppi_read_part(in);
    return true;
}

static bool read_tile_line(ppi_loader *in, ppi_tile_type *type)
{
    if (!pp_accept_word(in->reader, "polygon"))
        return read_switch(in, "plays-once", &type->plays_once) ||
               read_switch(in, "never-solid", &type->is_never_solid) ||
               read_switch(in, "climbable", &type->is_climbable);
    ppi_read_polygon(in);
    return true;
}

static void read_stretch(pp_reader *reader, ppi_layer *layer)
{
    const pp_vec corner = ppi_read_pair(reader, 0, PP_MAX_CANVAS_SIDE);
    const pp_vec size = ppi_read_pair(reader, 1, PP_MAX_CANVAS_SIDE);
    layer->image_part = (pp_rect){corner.x, corner.y, size.x, size.y};
    layer->image_size = ppi_read_pair(reader, 1, REACH);
}

static bool read_layer_line(ppi_loader *in, ppi_layer *layer)
{
    if (layer->cells && pp_accept_word(in->reader, "pieces"))
        ppi_read_pieces(in);
    else if (layer->image && pp_accept_word(in->reader, "stretch"))
        read_stretch(in->reader, layer);
    else
        return false;
    return true;
}

/* All but the map's own lines are about the last tileset, tile, layer or object. */
bool ppi_read_converted_line(ppi_loader *in)
{
    ppi_map *map = in->map;
    if (in->tileset && map->layer_count == 0 && read_tileset_line(in))
        return true;
    if (in->owner == PPI_OF_TILES && read_tile_line(in, &map->tiles[in->first_tile]))
        return true;
    if (in->owner == PPI_OF_LAYER && read_layer_line(in, &map->layers[map->layer_count - 1]))
        return true;
    if (in->owner == PPI_OF_OBJECT && pp_accept_word(in->reader, "fade")) {
        map->objects[map->object_count - 1].fade = pp_read_int(in->reader, 0, 255);
        return true;
    }
    return read_map_line(in);
}
