#include "kit.h"

#include "support/check.h"

#define EMPTY "row ....................\n"
#define NINE_EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY EMPTY
#define MAP "row @.......X.*........b\n" EMPTY NINE_EMPTY
#define ENEMY "enemy drip speed 9 at 9 9\n"
#define FOUR_ENEMIES ENEMY ENEMY ENEMY ENEMY

TEST(a_level_reads_as_it_is_written)
{
    Level level;
    assert_true(read_level_text(&level,
                                "name \"Two words\"\nSCENE glacier\ntime 12\ncapacity 34\n"
                                "wind -56 turns 7\nenemy cloud speed 89 at 20 11\n"
                                "row .X~_*......_V_......\nrow ..@................c\n" NINE_EMPTY,
                                NULL));
    assert_string_equal(level.name, "Two words");
    assert_int_equal(level.scene, SCENE_GLACIER);
    assert_int_equal(level.seconds, 12);
    assert_int_equal(level.capacity, 34);
    assert_int_equal(level.wind, -56);
    assert_int_equal(level.wind_seconds, 7);
    assert_int_equal(level.start, 22);
    const uint8_t tiles[] = {TILE_GROUND, TILE_WALL, TILE_WATER, TILE_ICE, TILE_BRUSH};
    assert_memory_equal(level.tiles, tiles, sizeof tiles);
    assert_int_equal(level.tiles[12], TILE_ICE);
    const BucketPlan buckets[] = {{BUCKET_VAT, 12}, {BUCKET_CART, 39}};
    assert_int_equal(level.bucket_count, 2);
    assert_memory_equal(level.buckets, buckets, sizeof buckets);
    const EnemyPlan enemy = {ENEMY_CLOUD, 219, 89};
    assert_int_equal(level.enemy_count, 1);
    assert_memory_equal(level.enemies, &enemy, sizeof enemy);
}

TEST(a_mistake_names_its_place_and_cause_and_changes_nothing)
{
    static const struct {
        const char *text, *place, *cause;
    } cases[] = {
        {"", "test.cfg: ", "11 rows in the map, found 0"},
        {MAP EMPTY, "test.cfg:12:", "more than 11 rows"},
        {"row ...\n", "test.cfg:1:", "20 tiles in the row, found 3"},
        {"row .....................\n", "test.cfg:1:", "found 21"},
        {"row ....?...............\n", "test.cfg:1:", "column 5"},
        {"row\n", "test.cfg:1:", "a row of the map"},
        {"row @..................@\n", "test.cfg:1:", "second flame"},
        {"row b...................\n" EMPTY NINE_EMPTY, "test.cfg: ", "no flame"},
        {"row @...................\n" EMPTY NINE_EMPTY, "test.cfg: ", "no bucket"},
        {"row bbbbbbbbbbbbbbbbbbbb\n" MAP, "test.cfg:2:", "at most 20 buckets"},
        {FOUR_ENEMIES FOUR_ENEMIES FOUR_ENEMIES ENEMY, "test.cfg:13:", "at most 12 enemies"},
        {"enemy drip speed 110 at 9 9\n" MAP, "test.cfg:1:", "109"},
        {"enemy yeti speed 9 at 9 9\n" MAP, "test.cfg:1:", "yeti"},
        {"enemy drip 9 at 9 9\n" MAP, "test.cfg:1:", "speed"},
        {"enemy drip speed 9 at 21 9\n" MAP, "test.cfg:1:", "21"},
        {"enemy drip speed 9 at 9 1\n" MAP, "test.cfg: ", "at 9 1 is inside a wall"},
        {"enemy cube speed 9 at 11 1\n" MAP, "test.cfg: ", "at 11 1 is inside a wall or brush"},
        {"enemy drip speed 9 at 3 3\n" MAP, "test.cfg: ", "at least 3 tiles from the flame"},
        {"\ntime 0\n" MAP, "test.cfg:2:", "600"},
        {"name 12345678901234567890123456789012\n" MAP, "test.cfg:1:", "at most 31 bytes"},
        {"version 2\n" MAP, "test.cfg:1:", "version"},
    };
    for (int i = 0; i < PP_COUNT(cases); i++) {
        Level level = {.seconds = 77};
        pp_error error;
        assert_false(read_level_text(&level, cases[i].text, &error));
        assert_contains(error.message, cases[i].place);
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(level.seconds, 77);
    }
}

TEST(any_damaged_level_that_loads_can_be_played)
{
    static const char letters[] = ".X~_*bVpcl@ 0123456789\n";
    static Level levels[LEVELS];
    static Game game;
    const Kit kit = {levels, shipped_kit()->effects};
    pp_rng rng = pp_rng_seeded(1);
    int loaded = 0;
    for (int round = 0; round < 400; round++) {
        char text[] = "wind 99 turns 2\nenemy cube speed 99 at 19 10\n" ENEMY MAP;
        for (int i = 0; i < 3; i++) {
            const int place = pp_rng_range(&rng, 0, sizeof text - 2);
            text[place] = letters[pp_rng_range(&rng, 0, sizeof letters - 2)];
        }
        if (!read_level_text(&levels[0], text, NULL))
            continue;
        loaded++;
        rules_start(&game, &kit, 1, 1);
        Controls controls = {0};
        for (int tick = 0; tick < 400 && game.phase != PHASE_CLEARED; tick++) {
            controls.button_a = tick % 50 == 0;
            if (tick % 20 == 0) {
                controls.stick.x = pp_rng_range(&rng, -PP_ONE, PP_ONE);
                controls.stick.y = pp_rng_range(&rng, -PP_ONE, PP_ONE);
            }
            rules_tick(&game, &kit, controls);
            assert_true(ground_is_free(&game.level, game.flame.at, STOPS_FLAME));
        }
    }
    assert_true(loaded >= 10);
}
