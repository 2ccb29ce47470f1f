/* Tiled's JSON, alone and mixed with its XML. */
#include "tiled_stage.h"

#include <stdlib.h>

/* With ' for ", which is easier to read. */
static const char *json(const char *text)
{
    static char copy[4096];
    pp_copy_text(copy, sizeof copy, text);
    for (char *c = copy; (c = strchr(c, '\''));)
        *c = '"';
    return copy;
}

#define JSON_SHEET "'tilewidth':16,'tileheight':16,'image':'tiles.png'"
#define JSON_MAP(tileset, layers)                                                                  \
    json("{'type':'map','width':2,'height':2,'tilewidth':16,'tileheight':16,"                      \
         "'tilesets':[{'firstgid':1," tileset "}],'layers':[" layers "]}")
#define CELLS "{'type':'tilelayer','data':[2147483649,0,2,3]}"

/* The packed form is the zstd command's, of the same four gids. */
STAGE_TEST(cells_may_be_a_list_or_packed_and_the_file_may_end_in_json)
{
    assert_string_equal(mistake_in("a.json", JSON_MAP(JSON_SHEET, CELLS)), "");
    assert_int_equal(shown_at(2, 5), art(1, 13, 5));
    assert_int_equal(shown_at(18, 21), art(3, 2, 5));
    assert_contains(pp_get_text("a.json", NULL), "\"tilelayer\"");
    assert_string_equal(
        mistake_in(
            "a.tmj",
            JSON_MAP(JSON_SHEET,
                     "{'type':'tilelayer','encoding':'base64',"
                     "'compression':'zstd','data':'KLUv/QRYgQAAAQAAgAAAAAACAAAAAwAAAMyeqfI='}")),
        "");
    assert_int_equal(shown_at(2, 5), art(1, 13, 5));
    assert_int_equal(shown_at(18, 21), art(3, 2, 5));
}

STAGE_TEST(either_form_of_map_takes_either_form_of_tileset_and_template)
{
    write_text(scratch("b.tsj"),
               json("{'type':'tileset'," JSON_SHEET ",'tiles':[{'id':1,'type':'solid',"
                    "'animation':[{'tileid':4,'duration':100}]}]}"));
    write_text(scratch("b.tj"), json("{'type':'template','tileset':{'firstgid':1,'source':'b.tsj'},"
                                     "'object':{'gid':3,'name':'box','width':16,'height':16}}"));
    load_tmx(MAP(
        "",
        "<tileset firstgid='1' source='b.tsj'/>" LAYER(
            "", "2,0,0,0") "<objectgroup><object template='b.tj' x='0' y='16'/></objectgroup>"));
    assert_true(tile_at(0, 0, 0).solid);
    assert_int_equal(shown_at(3, 4), art(5, 3, 4));
    assert_int_equal(pp_find_object(&map, "box").tile, 3);

    write_text(scratch("c.tsx"), "<tileset " SHEET("<tile id='1' type='coin'/>"));
    assert_string_equal(mistake_in("a.tmj", JSON_MAP("'source':'c.tsx'", CELLS)), "");
    assert_string_equal(tile_at(0, 0, 1).kind, "coin");
}

STAGE_TEST(objects_and_properties_are_as_in_xml)
{
    assert_string_equal(
        mistake_in(
            "a.tmj",
            JSON_MAP(
                JSON_SHEET,
                "{'type':'group','offsetx':4,'visible':false,'layers':[{'type':'objectgroup','"
                "objects':["
                "{'name':'way','x':1,'y':2.5,'polyline':[{'x':0,'y':0},{'x':8,'y':-2}],'properties'"
                ":["
                "{'name':'on','type':'bool','value':true},{'name':'far','type':'float','value':1e+"
                "06},"
                "{'name':'loot','type':'class','value':{'gold':3}},"
                "{'name':'all','type':'list','value':[{'type':'string','value':'a\\/b'}]}]},"
                "{'name':'pond','ellipse':true,'width':6,'height':4},"
                "{'name':'sign','width':6,'height':4,'text':{'text':'Hi\\nyou','wrap':true}}]}]}")),
        "");
    const pp_map_object way = pp_find_object(&map, "way");
    assert_vec(way.points[1], AT(13, 0.5));
    assert_string_equal(pp_property_text(way.properties, "on", ""), "true");
    assert_int_equal(pp_property_int(way.properties, "far", 0), 1000000);
    assert_int_equal(pp_property_int(way.properties, "loot.gold", 0), 3);
    assert_string_equal(pp_property_text(way.properties, "all.0", ""), "a/b");
    assert_int_equal(pp_find_object(&map, "pond").shape, PP_OBJECT_ELLIPSE);
    assert_string_equal(pp_property_text(pp_find_object(&map, "sign").properties, "text", ""),
                        "Hi\nyou");
}

STAGE_TEST(a_file_from_before_1_2_has_its_tiles_and_properties_in_objects)
{
    assert_string_equal(
        mistake_in("a.tmj",
                   JSON_MAP(JSON_SHEET ",'tiles':{'1':{'type':'coin'}},"
                                       "'tileproperties':{'1':{'worth':5},'2':{'solid':true}}",
                            CELLS)),
        "");
    assert_string_equal(tile_at(0, 0, 1).kind, "coin");
    assert_int_equal(pp_property_int(tile_at(0, 0, 1).properties, "worth", 0), 5);
    assert_true(tile_at(0, 1, 1).solid);
}

STAGE_TEST(a_collections_tiles_may_be_parts_of_one_image)
{
    assert_string_equal(
        mistake_in("a.tmj",
                   JSON_MAP("'tiles':["
                            "{'id':0,'image':'tiles.png','x':16,'y':0,'width':16,'height':16},"
                            "{'id':1,'image':'tiles.png','x':34,'y':4,'width':5,'height':6},"
                            "{'id':2,'image':'tiles.png','x':112,'y':0,'width':16,'height':16}]",
                            CELLS)),
        "");
    assert_int_equal(shown_at(2, 5), art(2, 13, 5));
    assert_int_equal(shown_at(0, 26), art(3, 2, 4));
    assert_int_equal(shown_at(5, 26), 0);
    assert_int_equal(shown_at(17, 18), art(8, 1, 2));
}

STAGE_TEST(an_image_layer_may_give_just_one_of_its_offsets)
{
    assert_string_equal(
        mistake_in("a.tmj",
                   JSON_MAP(JSON_SHEET,
                            "{'type':'imagelayer','image':'tiles.png','x':0,'y':0,'offsety':5}")),
        "");
    assert_int_equal(shown_at(2, 6), art(1, 2, 1));
}

STAGE_TEST(a_mistake_is_named_in_one_line)
{
    assert_contains(mistake_in("a.tmj", "{\n\"width\": 2,,}"), "a.tmj:2: the JSON is damaged");
    assert_contains(mistake_in("a.tmj", json("{'type':'tileset'}")), "expected a Tiled <map>");
    assert_contains(
        mistake_in("a.tmj", JSON_MAP(JSON_SHEET, "{'type':'tilelayer','data':[1,null]}")),
        "found \"null");
    assert_contains(mistake_in("a.json", json("{'score':3}")), "a.json: it is not a map");
}
