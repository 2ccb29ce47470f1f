/* Tiled's maps, as a game gets them. With CORPUS=FOLDER, also the maps in its tiled/. */
#include "tiled_stage.h"

#include <stdlib.h>

/* The encoded forms were made by Python's base64, zlib and gzip. */
STAGE_TEST(every_encoding_gives_the_same_flipped_tiles)
{
    static const char *const forms[] = {
        "encoding='csv'>\n2147483649,0,\r\n1610612738,268435459\n",
        "><tile gid='2147483649'/><tile/><tile gid='1610612738'/><tile gid='268435459'/>",
        "encoding='base64'>\n  AQAAgAAAAAACAABgAwAAEA==\n",
        "encoding='base64' compression='zlib'>eJxjZGBoYAACJgaGBGYGBgEACKwA9w==",
        "encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGhgAAImBoYEZgYGAQBpMKw2EAAAAA=="};
    for (int i = 0; i < PP_COUNT(forms); i++) {
        load_tmx(pp_format(MAP("", TILES "<layer><data %s</data></layer>"), forms[i]));
        assert_int_equal(shown_at(2, 5), art(1, 13, 5));
        assert_int_equal(shown_at(18, 5), 0);
        assert_int_equal(shown_at(2, 21), art(2, 10, 2));
        assert_int_equal(shown_at(18, 21), art(3, 2, 5));
    }
}

STAGE_TEST(an_outside_tileset_has_its_margin_spacing_and_transparent_colour)
{
    write_text(scratch("sets/b.tsx"),
               "<tileset tilewidth='16' tileheight='16' margin='1' spacing='3'>"
               "<image source='..\\tiles.png' trans='105020'/></tileset>");
    assert_string_equal(
        mistake_in("levels/a.tmx", MAP("", "<tileset firstgid='40' source='../sets/b.tsx'/>" LAYER(
                                               "", "41,0,0,0"))),
        "");
    assert_int_equal(shown_at(0, 0), art(2, 4, 1));
    assert_int_equal(art(2, 5, 2), PP_RGB(0x10, 0x50, 0x20));
    assert_int_equal(shown_at(1, 1), 0);
}

STAGE_TEST(a_collection_of_images_has_a_tile_for_each)
{
    load_tmx(MAP("",
                 "<tileset firstgid='1' tilewidth='128' tileheight='32' tilecount='1'><tile id='7'>"
                 "<image source='tiles.png'/></tile></tileset>" LAYER("", "0,0,8,0")));
    assert_int_equal(shown_at(100, 3), art(7, 4, 3));
}

STAGE_TEST(a_tile_is_solid_by_its_property_class_shape_or_layer)
{
    load_tmx(MAP("", "<tileset firstgid='1' " SHEET("<tile id='0'>" TRUE(
                         "Solid") "</tile><tile id='1' class='one-way'/>"
                                  "<tile id='2'><objectgroup><object width='3' "
                                  "height='3'/></objectgroup></tile>")
                         LAYER("", "1,2,3,4") "<group visible='0'>" TRUE("solid")
                             LAYER("", "0,0,0,4") "</group>"));
    assert_true(tile_at(0, 0, 0).solid && tile_at(0, 1, 0).one_way && tile_at(0, 0, 1).solid);
    assert_true(!tile_at(0, 1, 1).solid && tile_at(1, 1, 1).solid);
    assert_int_equal(pp_find_object(&map, NULL).number, 0);
}

STAGE_TEST(a_tile_is_low_by_its_property_or_class)
{
    load_tmx(MAP("", "<tileset firstgid='1' " SHEET("<tile id='0' class='low'/><tile id='1'>" TRUE(
                         "low") "</tile>") LAYER("", "1,2,3,0")));
    assert_true(tile_at(0, 0, 0).low && tile_at(0, 1, 0).low);
    assert_false(tile_at(0, 0, 0).solid || tile_at(0, 0, 1).low);
}

STAGE_TEST(groups_add_their_offsets_and_multiply_their_opacity)
{
    load_tmx(MAP("", TILES "<group offsetx='3' opacity='0.5'><group offsetx='4' offsety='1'>" LAYER(
                         "opacity='0.5'", "1,0,0,0") "<objectgroup offsety='10'><object x='1' "
                                                     "y='1'/></objectgroup></group></group>"));
    assert_int_equal(shown_at(6, 1) | shown_at(7, 0), 0);
    assert_int_equal(shown_at(7, 1) >> 24, 64);
    assert_vec(pp_find_object(&map, NULL).position, AT(8, 12));
}

STAGE_TEST(an_animation_has_tileds_durations)
{
    load_tmx(
        MAP("", "<tileset firstgid='1' " SHEET(
                    "<tile id='0'><animation><frame tileid='4' duration='100'/>"
                    "<frame tileid='2' duration='50'/></animation></tile>") LAYER("", "1,0,0,0")));
    for (int tick = 0; tick < 20; tick++, harness_tick(1))
        assert_int_equal(shown_at(0, 0), art(tick % 9 < 6 ? 5 : 3, 0, 0));
}

STAGE_TEST(objects_are_placed_as_tiled_shows_them)
{
    load_tmx(MAP(
        "", TILES
        "<objectgroup name='all'>"
        "<object name='line' x='10' y='20' rotation='90'><polyline points='0,0 8.5,-2'/></object>"
        "<object class='gate' x='10' y='20' width='8' height='4' rotation='90'/>"
        "<object name='chest' gid='2147483650' x='16' y='32' width='16' height='16'/>"
        "<object name='sign' x='0' y='0'><text>Say \"hi\"\n# twice</text></object></objectgroup>"));
    assert_vec(pp_find_object(&map, "line").points[1], AT(12, 28.5));
    assert_vec(pp_find_object(&map, "gate").position, AT(8, 24));
    assert_int_equal(pp_find_object(&map, "gate").angle, PP_DEGREES(90));
    assert_vec(pp_find_object(&map, "chest").box, AT(16, 16));
    assert_int_equal(pp_find_object(&map, "chest").tile, 2 + PP_TILE_FLIP_X);
    assert_string_equal(pp_property_text(pp_find_object(&map, "sign").properties, "text", ""),
                        "Say \"hi\"\n# twice");
}

STAGE_TEST(a_template_gives_what_its_object_lacks_and_brings_its_tileset)
{
    write_text(scratch("b.tsx"), "<tileset tilecount='16' " SHEET(""));
    write_text(scratch("kinds/bat.tx"),
               "<template><tileset firstgid='5' source='../b.tsx'/>"
               "<object type='bat' gid='7' width='16' height='16'><properties><property "
               "name='speed' value='2'/>"
               "<property name='bite'><properties><property name='harm' "
               "value='1'/></properties></property></properties></object></template>");
    load_tmx(MAP("", "<tileset firstgid='1' tilecount='16' " SHEET(
                         "") "<objectgroup><object id='4' template='kinds/bat.tx' x='0' y='16' "
                             "width='32' height='16'>"
                             "<properties><property name='speed' "
                             "value='3'/></properties></object></objectgroup>"));
    const pp_map_object bat = pp_find_object(&map, "bat");
    assert_int_equal(bat.tile, 19);
    assert_vec(bat.position, AT(16, 8));
    assert_int_equal(pp_property_int(bat.properties, "speed", 0), 3);
    assert_int_equal(pp_property_int(bat.properties, "bite.harm", 0), 1);
    assert_int_equal(pp_property_int(bat.properties, "id", 0), 4);
}

STAGE_TEST(what_is_unsupported_or_damaged_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {MAP("orientation='oblique'", ""), "a.tmx:2: oblique maps are not supported"},
        {MAP("version='2.0'", ""), "needs a newer Protoplay"},
        {MAP("", "<layer><data encoding='base64' compression='xz'>AAAA</data></layer>"),
         "xz compression"},
        {MAP("", "<layer><data encoding='base64' compression='zstd'>AAAA</data></layer>"),
         "damaged"},
        {MAP("", LAYER("mode='add'", "0,0,0,0")), "the blend mode add"},
        {MAP("", "<objectgroup><object><capsule/></object></objectgroup>"), "capsule objects"},
        {MAP("", "<imagelayer><image source='sky.psd'/></imagelayer>"), "a Photoshop file"},
        {MAP("", "<tileset source='none.tsx'/>"), "a.tmx:3: none.tsx"},
        {MAP("", "<tileset source='a.tmx'/>"), "expected a Tiled <tileset>, found <map>"},
        {MAP("", "<tileset source='x/../../b.tsx'/>"), "outside the data folder"},
        {MAP("", "<imagelayer><image source='none.png'/></imagelayer>"), "a.tmx: none.png"},
        {MAP("", TILES LAYER("", "1,2,3")), ":4: the layer has 3 cells, but its size is 2 x 2"},
        {MAP("", TILES LAYER("", "1,2,3,-4")), "found \"-4\""},
        {MAP("", TILES LAYER("", "1,2,3,99")), "a.tmx:4: no tileset has the tile with the gid 99"},
        {MAP("", "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>"),
         "damaged"},
        {MAP("", "<objectgroup><object x='nan'/></objectgroup>"), "for x, found \"nan\""},
        {MAP("", "<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>"),
         "expected a point"},
        {"<map width='99999'/>", "from 1 to 2048 for width"},
        {"<map>", "the XML is damaged"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_contains(mistake_in("a.tmx", cases[i][0]), cases[i][1]);
}

static const char *corpus_path(const char *name)
{
    if (!getenv("CORPUS") || !*getenv("CORPUS"))
        skip();
    const char *folder = getenv("CORPUS");
    return pp_format("%s%s/tiled/%s", *folder == '/' ? "" : "./", folder, name);
}

STAGE_TEST(the_corpus_draws_one_map_the_same_in_every_encoding)
{
    static const char *const forms[] = {"csv", "base64", "base64_zlib", "base64_gzip",
                                        "base64_external"};
    pp_canvas first = {0};
    for (int i = 0; i < PP_COUNT(forms); i++) {
        assert_true(pp_reload_tilemap(
            &map, corpus_path(pp_format("rs-tiled/tiled_%s.tmx", forms[i])), NULL));
        pp_canvas canvas = picture_of_map(3200, 3200);
        first = i == 0 ? canvas : first;
        assert_int_not_equal(pp_get_pixel(&canvas, 8, 8), pp_get_pixel(&canvas, 3000, 3000));
        assert_true(memcmp(canvas.pixels, first.pixels, (size_t)canvas.pitch * 3200) == 0);
        if (i > 0)
            pp_canvas_free(&canvas);
    }
    pp_canvas_free(&first);
}
