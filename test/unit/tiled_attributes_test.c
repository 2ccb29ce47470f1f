/* The less common parts of TMX. Places are those of tmxrasterizer 1.8.2; for what is newer than
 * that, they follow from the arithmetic of Tiled's renderer. */
#include "base/log.h"
#include "tiled_stage.h"

#include <string.h>

#define SET(attributes, body) "<tileset firstgid='1' " attributes " " SHEET(body)
#define OBJECTS(body) "<objectgroup>" body "</objectgroup>"
#define PROPERTIES(body) "<properties>" body "</properties>"
#define VALUE(name, value) "<property name='" name "' value='" value "'/>"
#define WIDE(attributes, body)                                                                     \
    "<tileset firstgid='1' tilewidth='32' tileheight='16' " attributes                             \
    "><image source='tiles.png'/>" body "</tileset>"

static char warnings[1024];

static void hear(const char *source, pp_log_level level, const char *text)
{
    (void)source, (void)level;
    const size_t length = strlen(warnings);
    pp_copy_text(warnings + length, sizeof warnings - length, text);
}

static const char *warnings_of(const char *name, const char *text)
{
    warnings[0] = '\0';
    log_listen(hear);
    const char *mistake = mistake_in(name, text);
    log_listen(NULL);
    assert_string_equal(mistake, "");
    return warnings;
}

static void assert_box(const char *label, int x, int y, int width, int height)
{
    const pp_rect box = pp_find_object(&map, label).box;
    assert_vec(box, AT(x, y));
    assert_int_equal(box.width, PP_FIX(width));
    assert_int_equal(box.height, PP_FIX(height));
}

STAGE_TEST(a_tilesets_offset_moves_its_objects_and_is_scaled_and_turned_with_them)
{
    load_tmx(MAP("", SET("", "<tileoffset x='-5' y='7'/>")
                         OBJECTS("<object gid='1' x='32' y='48'/>"
                                 "<object name='big' gid='1' x='32' y='48' width='32' height='48'/>"
                                 "<object name='turned' gid='1' x='32' y='48' rotation='90'/>")));
    assert_int_equal(shown_at(27, 39), art(1, 0, 0));
    assert_box("big", 22, 21, 32, 48);
    assert_box("turned", 25, 43, 16, 16);
}

STAGE_TEST(an_objects_frame_of_another_size_is_stretched_with_its_offset)
{
    pp_color dot = PP_WHITE;
    write_png("dot.png", &dot, 1, 1);
    load_tmx(MAP("", "<tileset firstgid='1'><tileoffset x='1'/>"
                     "<tile id='0'><image source='tiles.png'/><animation>"
                     "<frame tileid='1' duration='900'/></animation></tile>"
                     "<tile id='1'><image source='dot.png'/></tile></tileset>" OBJECTS(
                         "<object gid='1' y='32'/>")));
    assert_int_equal(shown_at(127, 0), 0);
    assert_int_equal(shown_at(128, 0), PP_WHITE);
}

STAGE_TEST(an_object_has_its_own_tiles_size_its_fill_mode_and_its_diagonal_flip)
{
    load_tmx(MAP("", "<tileset firstgid='1' tilewidth='200' tileheight='200'>"
                     "<tile id='0' width='128' height='32'><image source='tiles.png'/></tile>"
                     "<tile id='1' type='no image'/></tileset>" OBJECTS(
                         "<object name='plain' gid='1' y='40'/>"
                         "<object name='swapped' gid='536870913' y='200'/>")));
    assert_box("plain", 0, 8, 128, 32);
    assert_box("swapped", 0, 72, 32, 128);
    load_tmx(MAP("", SET("fillmode='preserve-aspect-fit' objectalignment='topleft'", "")
                         OBJECTS("<object name='fit' gid='1' width='64' height='32'/>")));
    assert_box("fit", 16, 0, 32, 32);
}

STAGE_TEST(an_object_keeps_its_opacity_visibility_and_style)
{
    load_tmx(MAP(
        "", TILES OBJECTS("<object gid='1' y='16' opacity='0.25'/>"
                          "<object name='line' visible='0'><polyline points='0,0 1,1'/></object>"
                          "<object name='dot' x='3' y='4' width='8' height='8'><point/></object>"
                          "<object class='' type='sign'><text pixelsize='9'>Hi</text></object>")));
    assert_int_equal(shown_at(3, 3) >> 24, 64);
    assert_true(pp_find_object(&map, "line").hidden);
    assert_box("dot", 3, 4, 0, 0);
    assert_int_equal(pp_property_int(pp_find_object(&map, "sign").properties, "text.pixelsize", 0),
                     9);
}

STAGE_TEST(a_template_gives_its_name_and_whole_size_but_not_its_place)
{
    write_text(scratch("a.tx"),
               "<template><object name='bat' x='9' y='9' width='4' height='6'/></template>");
    load_tmx(MAP("", OBJECTS("<object template='a.tx' name='' width='30'/>")));
    assert_box("bat", 0, 0, 4, 6);
}

/* Each tile is 32 by 32, so all four cover the pixel (20, 4). */
STAGE_TEST(tiles_overlap_in_the_maps_render_order)
{
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up"};
    const pp_color wanted[] = {art(7, 4, 4), art(6, 4, 4), art(11, 4, 4), art(10, 4, 4)};
    for (int i = 0; i < PP_COUNT(orders); i++) {
        load_tmx(pp_format(MAP("renderorder='%s'",
                               "<tileset firstgid='1' tilewidth='32' tileheight='32'>"
                               "<image source='tiles.png'/></tileset>" LAYER("", "1,2,3,4")),
                           orders[i]));
        assert_int_equal(shown_at(20, 4), wanted[i]);
    }
}

STAGE_TEST(a_render_size_of_the_grid_stretches_or_fits_tiles_to_their_cells)
{
    pp_color colors[] = {PP_RED, PP_WHITE};
    write_png("two.png", colors, 2, 1);
    static const char text[] =
        MAP("", "<tileset firstgid='1' tilewidth='16' tileheight='16' tilerendersize='grid' "
                "fillmode='%s'><tile id='0'><image source='two.png'/></tile></tileset>" LAYER(
                    "", "1,0,0,0"));
    load_tmx(pp_format(text, "stretch"));
    assert_int_equal(shown_at(7, 0), PP_RED);
    assert_int_equal(shown_at(15, 15), PP_WHITE);
    load_tmx(pp_format(text, "preserve-aspect-fit"));
    assert_int_equal(shown_at(7, 3) | shown_at(7, 12), 0);
    assert_int_equal(shown_at(7, 4), PP_RED);
    assert_int_equal(shown_at(15, 11), PP_WHITE);
}

STAGE_TEST(a_large_tile_that_the_game_sets_shows_while_its_cell_is_out_of_view)
{
    load_tmx(MAP("", WIDE("", "") LAYER("", "0,0,0,0")));
    assert_true(pp_set_tile(&map, 0, (pp_vec){0, 0}, 1));
    pp_canvas canvas = pp_canvas_create(PP_PREMULTIPLIED, 8, 8);
    canvas.camera.x = 20;
    pp_draw_tilemap(&canvas, &map);
    canvas.camera.x = 0;
    assert_int_equal(pp_get_pixel(&canvas, 0, 0), art(2, 4, 0));
    pp_canvas_free(&canvas);
}

/* The view's middle is 4 pixels right of the origin, so the layer is moved by half of that. */
STAGE_TEST(parallax_counts_from_the_origin_to_the_views_middle)
{
    load_tmx(MAP("parallaxoriginx='12'", TILES LAYER("parallaxx='0.5'", "1,0,0,0")));
    pp_canvas canvas = picture_of_map(32, 32);
    assert_int_equal(pp_get_pixel(&canvas, 1, 0), 0);
    assert_int_equal(pp_get_pixel(&canvas, 2, 0), art(1, 0, 0));
    pp_canvas_free(&canvas);
}

STAGE_TEST(old_layers_have_places_and_sizes_of_their_own_and_may_lack_data)
{
    load_tmx(MAP("", TILES LAYER("x='1' y='1' width='1' height='1'",
                                 "3") "<layer/><layer><data><tile gid='2'/></data></layer>"));
    assert_int_equal(tile_at(0, 1, 1).number, 3);
    assert_int_equal(tile_at(2, 0, 0).number, 2);
    load_tmx(MAP("", "<imagelayer x='5' y='6'><image source='tiles.png'/></imagelayer>"));
    assert_int_equal(shown_at(5, 6), art(1, 0, 0));
    load_tmx(MAP("", TILES LAYER("offsetx='-2.5'", "1,0,0,0")));
    assert_int_equal(shown_at(0, 0), art(1, 2, 0));
}

STAGE_TEST(the_image_says_how_many_tiles_there_are)
{
    load_tmx(MAP("", SET("tilecount='2'", "") LAYER("", "16,0,0,0")));
    assert_int_equal(tile_at(0, 0, 0).number, 16);
    load_tmx(MAP("", SET("tilecount='99'", "<tile id='50' type='cut'/>")));
    assert_int_equal(pp_tile_number(&map, "cut"), 0);
}

STAGE_TEST(an_animation_stops_at_a_frame_of_no_time_and_may_be_in_properties)
{
    load_tmx(MAP("", SET("", "<tile id='0'><animation><frame tileid='4' duration='50'/>"
                             "<frame tileid='2' duration='0'/><frame tileid='3' duration='50'/>"
                             "</animation></tile><tile id='1'>" PROPERTIES(VALUE(
                                 "animation-frame0", "6") VALUE("animation-delay0", "5")) "</tile>")
                         LAYER("", "1,2,0,0")));
    for (int tick = 0; tick < 12; tick++, harness_tick(1))
        assert_int_equal(shown_at(0, 0), art(tick < 3 ? 5 : 3, 0, 0));
    assert_int_equal(shown_at(16, 0), art(7, 0, 0));
}

STAGE_TEST(numbers_may_have_exponents_and_be_large)
{
    static const struct {
        const char *text;
        int32_t whole, fixed;
    } cases[] = {{"1e+06", 1000000, PP_FIXED_MAX},
                 {"5e-05", 0, 3},
                 {"-1.25E1", -12, -PP_FIX(12.5)},
                 {"40000.75", 40001, PP_FIXED_MAX},
                 {"-1e+300", INT32_MIN, INT32_MIN},
                 {"1e-300", 0, 0},
                 {"1e", -7, -7},
                 {"1.2.3", -7, -7}};
    for (int i = 0; i < PP_COUNT(cases); i++) {
        load_tmx(pp_format(MAP("", PROPERTIES(VALUE("n", "%s"))), cases[i].text));
        const pp_properties *list = pp_describe_tilemap(&map).properties;
        assert_int_equal(pp_property_int(list, "n", -7), cases[i].whole);
        assert_int_equal(pp_property_fixed(list, "n", -7), cases[i].fixed);
        assert_string_equal(pp_property_text(list, "n", ""), cases[i].text);
    }
}

STAGE_TEST(the_properties_of_groups_and_tilesets_reach_their_layers_and_tiles)
{
    write_text(scratch("sets/b.tsx"),
               "<tileset tilewidth='16' tileheight='16'><image source='../tiles.png'/>"
               "<properties><property name='grip' value='1'/>"
               "<property name='step' type='file' value='grass.wav'/></properties>"
               "<tile id='1'>" PROPERTIES(VALUE("grip", "2")) "</tile></tileset>");
    load_tmx(MAP("", "<tileset firstgid='1' source='sets/b.tsx'/><group class='cave'>"
                     "<properties><property name='none' type='int'/></properties>"
                     "<properties><property name='waves' type='list'><item value='4'/>"
                     "<item value='6'/></property></properties>" LAYER("", "1,2,3,0") "</group>"));
    for (int i = 0; i < 3; i++)
        assert_int_equal(pp_property_int(tile_at(0, i % 2, i / 2).properties, "grip", 0),
                         1 + i % 2);
    assert_string_equal(pp_property_text(tile_at(0, 1, 0).properties, "step", ""),
                        "sets/grass.wav");
    const pp_properties *list = pp_layer_properties(&map, 0);
    assert_string_equal(pp_property_text(list, "class", ""), "cave");
    assert_int_equal(pp_property_int(list, "none", -1), 0);
    assert_int_equal(pp_property_int(list, "waves", 0), 2);
    assert_int_equal(pp_property_int(list, "waves.1", 0), 6);
}

static bool is_solid_at(double x, double y)
{
    return pp_touches_solid(&map, (pp_rect){PP_FIX(x), PP_FIX(y), 0, 0});
}

#define SHAPED(id, attributes, objects)                                                            \
    "<tile id='" id "' " attributes "><objectgroup>" objects "</objectgroup></tile>"

STAGE_TEST(a_tile_stops_things_just_where_its_collision_shapes_are)
{
    static const char shapes[] =
        SHAPED("0", "", "<object x='0.3' y='16.2'><polygon points='0,0 16,-16 16,0'/></object>")
            SHAPED("1", "",
                   "<object y='8' width='16' height='8'/>"
                   "<object x='8' width='4' height='2' rotation='90'/>")
                SHAPED("2", "", "<object width='16' height='16'><ellipse/></object>")
                    SHAPED("3", "type='one-way'",
                           "<object><polyline points='0,16 16,8'/></object>") "<tile id='4' "
                                                                              "type='climbable'/>";
    assert_string_equal(warnings_of("a.tmx", pp_format(MAP("", SET("", "%s") LAYER("", "1,2,3,4")
                                                                   LAYER("", "0,0,0,5")),
                                                       shapes)),
                        "");
    assert_true(is_solid_at(8.1, 8) && !is_solid_at(7.9, 8) && !is_solid_at(15, 16.1));
    assert_true(is_solid_at(17, 8) && !is_solid_at(17, 7.9) && is_solid_at(23, 3) &&
                !is_solid_at(25, 1));
    assert_true(is_solid_at(3, 19) && !is_solid_at(2, 18) && is_solid_at(13, 29) &&
                !is_solid_at(14, 30));
    assert_true(tile_at(1, 1, 1).climbable && !is_solid_at(24, 28));
    assert_int_equal(pp_round(pp_cast_ray(&map, AT(24, 17), AT(24, 40)).position.y), 28);
    assert_false(pp_cast_ray(&map, AT(24, 40), AT(24, 17)).hit);
}

#define WALLS(attributes, csv)                                                                     \
    "<layer name='w' " attributes ">" TRUE("solid") "<data encoding='csv'>" csv "</data></layer>"

STAGE_TEST(walls_are_where_they_show_or_their_layer_is_named)
{
    assert_string_equal(
        warnings_of("a.tmx",
                    MAP("", SET("", "<tile id='1'>" PROPERTIES(VALUE("solid", "false")) "</tile>")
                                WALLS("offsetx='16'", "1,0,2,0"))),
        "");
    assert_true(tile_at(0, 1, 0).solid && !tile_at(0, 0, 0).solid);
    assert_true(tile_at(0, 1, 1).number == 2 && !tile_at(0, 1, 1).solid);
    assert_contains(warnings_of("a.tmx", MAP("", TILES WALLS("offsetx='5'", "1,0,0,0"))),
                    "layer \"w\": its offset of 5, 0");
    assert_contains(
        warnings_of("a.tmx", MAP("", "<objectgroup name='o'>" TRUE("solid") "</objectgroup>")),
        "layer \"o\": objects do not stop bodies");
}

STAGE_TEST(a_blank_line_in_a_typed_picture_is_named_since_it_may_be_meant_as_a_row)
{
    assert_contains(warnings_of("a.tilemap", "layer a\n.\n\n.\nend\n"), "a.tilemap:4: a blank");
    assert_string_equal(warnings_of("a.tilemap", "layer a\n\n.\n\n.\n\nend\n"), "");
}

STAGE_TEST(what_cannot_be_honoured_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {MAP("", TILES LAYER("x='1'", "1,1,1,1")), "put tiles outside the map"},
        {MAP("infinite='1'", "<layer><data encoding='csv'><chunk width='1' height='1'>1</chunk>"
                             "<chunk x='9999' width='1' height='1'>1</chunk></data></layer>"),
         "spread over 10000 x 16 cells"},
        {MAP("", "<objectgroup draworder='up'/>"), "for draworder"},
        {MAP("", "<tileset><tile y='30' width='4' height='4'><image "
                 "source='tiles.png'/></tile></tileset>"),
         "outside its image"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_contains(mistake_in("a.tmx", cases[i][0]), cases[i][1]);
}
