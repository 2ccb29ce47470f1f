/* The .tilemap file, and what a game asks of a map and changes in it. */
#include "tilemap_stage.h"

#include "../../sdk/src/tilemap/map_file.h"

#define TILES "tileset tiles.png\n"

static const char level[] =
    "version 1\n"
    "property title The first  \"#1\" \\n level\n"
    "property lives 3\nproperty gravity 0,75\nproperty dark yes\n" TILES "tile 1 as \"#\" solid\n"
    "tile 2 as = one-way\n"
    "tile 3h as é\n"
    "tile 9 as o kind coin fps 20 frames 9-10 11 for 100\n"
    "property worth 5\n"
    "tile 4 as D kind door solid\n"
    "marker P player on 3\n"
    "layer ground\n"
    "#.=é\n"
    "\n"
    "#P o DD\n"
    "End # of the ground\n"
    "property wind -2\n"
    "layer things objects\n"
    "object exit 8 4 size 16 32.5 name \"north door\"\n"
    "object \"\" 32 0 tile 9v\n"
    "property worth 50\n"
    "object patrol 10 20 polyline\n"
    "points 0 0 -4 6\npoints 30 -2\n";

static pp_tile tile_at(int x, int y) { return pp_get_tile(&map, 0, (pp_vec){x, y}); }

STAGE_TEST(a_typed_map_has_the_tiles_of_its_picture)
{
    load(level);
    assert_vec(pp_describe_tilemap(&map).cells, ((pp_vec){7, 2}));
    assert_int_equal(pp_tilemap_bounds(&map).width, PP_FIX(112));
    assert_true(tile_at(0, 1).solid && tile_at(2, 0).one_way && !tile_at(2, 0).solid);
    assert_int_equal(tile_at(3, 0).number + tile_at(3, 0).flips, 3 + PP_TILE_FLIP_X);
    assert_int_equal(tile_at(1, 1).number, 3);
    assert_int_equal(tile_at(1, 0).number | tile_at(6, 0).number | tile_at(-1, 0).number, 0);
    assert_string_equal(tile_at(3, 1).kind, "coin");
    assert_vec(tile_at(3, 1).position, AT(56, 24));
    assert_vec(pp_cell_at(&map, AT(-0.5, 16)), ((pp_vec){-1, 1}));
    assert_int_equal(pp_find_layer(&map, "things"), 1);
    assert_int_equal(pp_tile_number(&map, "door"), 4);
}

STAGE_TEST(properties_are_text_and_numbers)
{
    load(level);
    const pp_properties *own = pp_describe_tilemap(&map).properties;
    assert_string_equal(pp_property_text(own, "title", ""), "The first #1\nlevel");
    assert_int_equal(pp_property_int(own, "title", -7), -7);
    assert_int_equal(pp_property_fixed(own, "lives", 0), PP_FIX(3));
    assert_int_equal(pp_property_fixed(own, "gravity", 0), PP_FIX(0.75));
    assert_int_equal(pp_property_int(own, "dark", 0), 1);
    assert_int_equal(pp_property_int(own, "wind", 9), 9);
    assert_int_equal(pp_property_int(pp_layer_properties(&map, 0), "wind", 9), -2);
    assert_int_equal(pp_property_int(tile_at(3, 1).properties, "worth", 0), 5);
    assert_int_equal(pp_property_int(pp_find_object(&map, "coin").properties, "worth", 0), 50);
}

STAGE_TEST(objects_are_found_by_name_kind_or_layer)
{
    load(level);
    assert_vec(pp_find_object(&map, "player").position, AT(24, 24));
    assert_vec(pp_find_object(&map, "north door").position, AT(16, 20.25));
    assert_int_equal(pp_find_object(&map, "coin").tile, 9 + PP_TILE_FLIP_Y);
    assert_int_equal(pp_find_object(&map, "dragon").number, 0);
    const pp_map_object line = pp_find_object(&map, "patrol");
    assert_int_equal(line.point_count, 3);
    assert_vec(line.points[2], AT(40, 18));
    assert_vec(line.box, AT(6, 18));
    int count = 0;
    for (pp_map_object each = {0}; pp_next_object(&map, "things", &each);)
        count++;
    assert_int_equal(count, 3);
}

STAGE_TEST(an_animation_keeps_its_frames_times)
{
    static const int frames[] = {9, 9, 9, 10, 10, 10, 11, 11, 11, 11, 11, 11};
    load(level);
    for (int tick = 0; tick < 30; tick++, harness_tick(1))
        assert_int_equal(shown_at(49, 16), art(frames[tick % 12], 1, 0));
}

STAGE_TEST(a_copy_of_the_state_brings_changed_tiles_back)
{
    load(level);
    const pp_tilemap before = map;
    const pp_rect doorway = {PP_FIX(80), PP_FIX(16), PP_FIX(32), PP_ONE};
    const pp_tile coin =
        pp_touched_tile(&map, (pp_rect){PP_FIX(40), 0, PP_FIX(9), PP_FIX(17)}, "coin");
    assert_true(pp_set_tile(&map, coin.layer, coin.cell, 0));
    assert_int_equal(pp_replace_tiles(&map, "door", 5), 2);
    assert_false(pp_touches_solid(&map, doorway));
    assert_int_equal(shown_at(49, 16), 0);
    assert_int_equal(shown_at(81, 18), art(5, 1, 2));
    map = before;
    assert_true(pp_touches_solid(&map, doorway));
    assert_int_equal(shown_at(49, 16), art(9, 1, 0));
}

STAGE_TEST(a_change_outlives_a_new_file_only_if_its_tile_does)
{
    load(TILES TILES "tile 1 as a\nlayer a\naa\nend\n");
    assert_true(pp_set_tile(&map, 0, (pp_vec){0, 0}, 2) &&
                pp_set_tile(&map, 0, (pp_vec){1, 0}, 32));
    assert_false(pp_set_tile(&map, 0, (pp_vec){1, 0}, 33));
    const pp_tilemap state = map;
    load(TILES "tile 1 as a\nlayer a\naa\nend\n");
    map = state;
    assert_int_equal(shown_at(0, 0), art(2, 0, 0));
    assert_int_equal(shown_at(16, 0), art(1, 0, 0));
}

STAGE_TEST(a_missing_map_is_an_empty_one)
{
    map = pp_get_tilemap("none.tmx");
    pp_body body = {.velocity = AT(3, 4)};
    assert_false(pp_move_body(&map, &body) || pp_cast_ray(&map, AT(0, 0), AT(99, 9)).hit);
    assert_int_equal(shown_at(0, 0), 0);
    assert_null(pp_tile_image(&map, 1));
    assert_string_equal(pp_find_object(&map, "player").name, "");
}

STAGE_TEST(a_mistake_is_named_with_its_line_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"", "a.tilemap: expected a tile map"},
        {"version 2", "needs a newer Protoplay"},
        {"tile 1 solid", ":1: expected a \"tileset\" line"},
        {"tileset none.png", ":1: none.png"},
        {"tileset tiles.png size 64 64", "128 x 32 pixels, too small"},
        {"tileset tiles.png size 1 1\ntileset tiles.png size 1 1", ":2: a map has at most 8191"},
        {TILES "tile 17 solid", ":2: there is no tile 17; the tilesets have 1 to 16"},
        {TILES "tile 1 as # solid", "a # needs quotes"},
        {TILES "tile 1 as x\ntile 2 as x", ":3: \"x\" stands for something else"},
        {"layer a\n..\n.?\nend", ":3: no \"tile\" or \"marker\" line says what \"?\" in column 2"},
        {"layer a\n..", "expected \"end\" after the layer \"a\""},
        {"size 2 1\nlayer a\n...\nend", ":3: the layer is larger"},
        {"size 2 2\nlayer a numbers\n0*3\nend", ":4: the layer has 3 cells, not 4"},
        {"size 2 2\nlayer a numbers\n0*99999999999\nend", ":3: the layer has more than 4"},
        {"size 2000 2\nlayer a\nend", "at most 30000 pixels"},
        {"tile-size 1\nsize 2048 2048\nlayer a\nend\nlayer b\nend", "at most 4194304 cells"},
        {"layer a solid parallax 0.5 1\nend", "has parallax, so it cannot be solid"},
        {"size 1 1\npoints 1 2", ":2: expected a polyline"},
        {"size 1 1\nobject a 0 0 polygon", "expected a \"points\" line"},
    };
    load(level);
    for (int i = 0; i < PP_COUNT(cases); i++)
        assert_contains(mistake_in("a.tilemap", cases[i][0]), cases[i][1]);
    assert_true(tile_at(0, 0).solid);
}

static bool blank_pixels(void *user, const char *path, pp_pixels *pixels, pp_error *error)
{
    static pp_color colors[64 * 64];
    (void)user, (void)path, (void)error;
    *pixels = (pp_pixels){sizeof *pixels, PP_ARGB, 64, 64, 256, 0, colors, NULL};
    return true;
}

STAGE_TEST(a_damaged_file_loads_or_says_why_not)
{
    pp_rng rng = pp_rng_seeded(2);
    for (int i = 0; i < 3000; i++) {
        char text[sizeof level];
        memcpy(text, level, sizeof level);
        for (int changes = 0; changes < 2; changes++) {
            const int from = pp_rng_range(&rng, 0, sizeof level - 2);
            text[pp_rng_range(&rng, 0, sizeof level - 2)] = level[from];
        }
        pp_reader reader;
        pp_reader_start(&reader, "a", text, sizeof level - 1, PP_TILEMAP_VERSION);
        ppi_map *read = ppi_map_read(&reader, "", blank_pixels, NULL);
        assert_int_equal(read != NULL, pp_reader_finish(&reader, NULL));
        ppi_map_free(read);
    }
}
