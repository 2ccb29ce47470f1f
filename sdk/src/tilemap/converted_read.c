/* What a converter adds to the text of a map. Each is a line and not an option, because a plugin
 * built with an SDK that does not know it skips a line, and so still loads the map. */
#include "loader.h"

static void read_order(ppi_loader *in)
{
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    const int order = pp_read_choice(in->reader, orders);
    in->map->draws_leftwards = order & 1;
    in->map->draws_upwards = order & 2;
}

static bool read_map_line(ppi_loader *in)
{
    pp_reader *reader = in->reader;
    if (pp_accept_word(reader, "draw-order")) {
        read_order(in);
    } else if (pp_accept_word(reader, "parallax-origin")) {
        in->map->parallax_origin = ppi_read_pair(reader, -PPI_MAX_MAP_PIXELS, PPI_MAX_MAP_PIXELS);
        in->map->has_parallax_origin = true;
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

/* All but the map's own lines are about the last tileset, tile or object. */
bool ppi_read_converted_line(ppi_loader *in)
{
    ppi_map *map = in->map;
    if (in->tileset && (read_switch(in, "fills-cell", &in->tileset->fills_cell) ||
                        read_switch(in, "keeps-aspect", &in->tileset->keeps_aspect)))
        return true;
    if (in->owner == PPI_OF_TILES &&
        (read_switch(in, "plays-once", &map->tiles[in->first_tile].plays_once) ||
         read_switch(in, "never-solid", &map->tiles[in->first_tile].is_never_solid) ||
         read_switch(in, "climbable", &map->tiles[in->first_tile].is_climbable)))
        return true;
    if (in->owner == PPI_OF_TILES && pp_accept_word(in->reader, "polygon")) {
        ppi_read_polygon(in);
        return true;
    }
    if (in->owner == PPI_OF_OBJECT && pp_accept_word(in->reader, "fade")) {
        map->objects[map->object_count - 1].fade = pp_read_int(in->reader, 0, 255);
        return true;
    }
    return read_map_line(in);
}
