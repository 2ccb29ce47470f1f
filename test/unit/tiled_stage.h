/* Small Tiled maps, of 2 by 2 cells, on the stage of tilemap_stage.h. */
#ifndef TEST_TILED_STAGE_H
#define TEST_TILED_STAGE_H

#include "tilemap_stage.h"

#define MAP(attributes, body)                                                                      \
    "<?xml version='1.0'?>\n<map width='2' height='2' tilewidth='16' tileheight='16' " attributes  \
    ">\n" body "</map>"
#define SHEET(body) "tilewidth='16' tileheight='16'><image source='tiles.png'/>" body "</tileset>\n"
#define TILES "<tileset firstgid='1' " SHEET("")
#define LAYER(attributes, csv) "<layer " attributes "><data encoding='csv'>" csv "</data></layer>"
#define TRUE(name) "<properties><property name='" name "' type='bool' value='true'/></properties>"

static inline void load_tmx(const char *text)
{
    assert_string_equal(mistake_in("a.tmx", text), "");
}

static inline pp_tile tile_at(int layer, int x, int y)
{
    return pp_get_tile(&map, layer, (pp_vec){x, y});
}

#endif
