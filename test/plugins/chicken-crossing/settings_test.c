#include "road.h"

#include "support/check.h"

#define CAR "vehicle car length 36\n"
#define LANE "lane left speed 40 gap 50 90 vehicles car\n"
#define FIVE_LANES LANE LANE LANE LANE LANE

TEST(every_value_of_a_file_is_read)
{
    Settings settings;
    assert_true(read_settings_text(&settings,
                                   CAR "Vehicle BUS length 70 # long\r\n" FIVE_LANES
                                       "LANE Right speed 55 gap 30 31 vehicles bus Car bus\n"
                                       "faster 11\ncloser 4\nclock 33",
                                   NULL));
    assert_int_equal(settings.kind_count, 2);
    assert_string_equal(settings.kinds[1].name, "bus");
    assert_int_equal(settings.kinds[1].length, 70);
    assert_int_equal(settings.lanes[0].direction, -1);
    const LaneSettings last = {1, 55, 30, 31, 3, {1, 0, 1}};
    assert_memory_equal(&settings.lanes[5], &last, sizeof last);
    assert_int_equal(settings.faster_percent, 11);
    assert_int_equal(settings.closer_percent, 4);
    assert_int_equal(settings.clock_seconds, 33);
}

static void expect_mistake(const char *text, const char *place, const char *cause)
{
    const Settings before = shipped_settings();
    Settings settings = before;
    pp_error error;
    assert_false(read_settings_text(&settings, text, &error));
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
    assert_memory_equal(&settings, &before, sizeof before);
}

TEST(a_mistake_names_its_line_and_cause_and_changes_nothing)
{
    static const char *const second_lines[][2] = {
        {"lane up speed 40 gap 50 90 vehicles car", "left"},
        {"lane left gap 50 90 vehicles car", "speed"},
        {"lane left speed 0 gap 50 90 vehicles car", "10"},
        {"lane left speed fast gap 50 90 vehicles car", "fast"},
        {"lane left speed 40 gap 5 90 vehicles car", "24"},
        {"lane left speed 40 gap 90 50 vehicles car", "90"},
        {"lane left speed 40 gap 50 90 vehicles", "a vehicle's name"},
        {"lane left speed 40 gap 50 90 vehicles car tram", "\"tram\""},
        {"lane left speed 40 gap 50 90 vehicles car car car car car car car car car car car car "
         "car",
         "at most 12"},
        {"vehicle Car length 20", "already"},
        {"vehicle train length 900", "160"},
        {"vehicle a-name-that-is-much-too-long length 20", "at most 23"},
        {"clock 0", "99"},
    };
    for (int i = 0; i < PP_COUNT(second_lines); i++)
        expect_mistake(pp_format(CAR "%s\n" FIVE_LANES, second_lines[i][0]),
                       "traffic.cfg:2:", second_lines[i][1]);
}

TEST(the_road_has_exactly_six_lanes)
{
    expect_mistake("", "traffic.cfg", "found 0");
    expect_mistake(CAR FIVE_LANES, "traffic.cfg", "found 5");
    expect_mistake(CAR FIVE_LANES LANE LANE, "traffic.cfg:8:", "only 6 lanes");
}

TEST(a_twenty_fifth_kind_of_vehicle_is_refused)
{
    char text[1024] = "";
    for (int i = 0; i < 25; i++)
        pp_copy_text(text + strlen(text), 32, pp_format("vehicle v%d length 20\n", i));
    expect_mistake(text, "traffic.cfg:25:", "only 24");
}
