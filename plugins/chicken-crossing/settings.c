#include "settings.h"

#include <ctype.h>
#include <string.h>

/* Names are kept in small letters, as their sprites' files are. */
static VehicleKind read_name(pp_reader *reader)
{
    VehicleKind kind = {0};
    const char *name = pp_read_word(reader, "a vehicle's name");
    if (!pp_copy_text(kind.name, sizeof kind.name, name))
        pp_reader_fail(reader, "a vehicle's name has at most %d letters", PP_COUNT(kind.name) - 1);
    for (char *letter = kind.name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return kind;
}

static int find_kind(const Settings *settings, const char *name)
{
    for (int i = 0; i < settings->kind_count; i++)
        if (strcmp(settings->kinds[i].name, name) == 0)
            return i;
    return -1;
}

static void expect(pp_reader *reader, const char *word)
{
    pp_read_choice(reader, (const char *const[]){word, NULL});
}

static void read_vehicle(Settings *settings, pp_reader *reader)
{
    VehicleKind kind = read_name(reader);
    expect(reader, "length");
    kind.length = pp_read_int(reader, MIN_LENGTH, MAX_LENGTH);
    if (find_kind(settings, kind.name) >= 0)
        pp_reader_fail(reader, "there is already a vehicle called \"%s\"", kind.name);
    else if (settings->kind_count == MAX_KINDS)
        pp_reader_fail(reader, "there is room for only %d kinds of vehicle", MAX_KINDS);
    else
        settings->kinds[settings->kind_count++] = kind;
}

static void read_lane_kind(const Settings *settings, LaneSettings *lane, pp_reader *reader)
{
    const VehicleKind wanted = read_name(reader);
    const int kind = find_kind(settings, wanted.name);
    if (kind < 0)
        pp_reader_fail(reader, "no vehicle line above describes \"%s\"", wanted.name);
    else if (lane->kind_count == MAX_LANE_KINDS)
        pp_reader_fail(reader, "a lane lists at most %d vehicles", MAX_LANE_KINDS);
    else
        lane->kinds[lane->kind_count++] = (uint8_t)kind;
}

static void read_lane(const Settings *settings, LaneSettings *lane, pp_reader *reader)
{
    static const char *const directions[] = {"left", "right", NULL};
    lane->direction = pp_read_choice(reader, directions) ? 1 : -1;
    expect(reader, "speed");
    lane->speed = pp_read_int(reader, 10, MAX_SPEED);
    expect(reader, "gap");
    lane->shortest_gap = pp_read_int(reader, MIN_GAP, MAX_GAP);
    lane->longest_gap = pp_read_int(reader, lane->shortest_gap, MAX_GAP);
    expect(reader, "vehicles");
    do
        read_lane_kind(settings, lane, reader);
    while (!reader->failed && pp_has_word(reader));
}

bool settings_read(Settings *settings, pp_reader *reader, pp_error *error)
{
    enum { VEHICLE, LANE, FASTER, CLOSER, CLOCK };
    static const char *const keys[] = {"vehicle", "lane", "faster", "closer", "clock", NULL};
    Settings copy = {.faster_percent = 7, .closer_percent = 2, .clock_seconds = 20};
    int lanes = 0;
    while (pp_read_line(reader)) {
        switch (pp_read_key(reader, keys)) {
        case VEHICLE: read_vehicle(&copy, reader); break;
        case LANE:
            if (lanes < LANES)
                read_lane(&copy, &copy.lanes[lanes++], reader);
            else
                pp_reader_fail(reader, "the road has only %d lanes", LANES);
            break;
        case FASTER: copy.faster_percent = pp_read_int(reader, 0, 100); break;
        case CLOSER: copy.closer_percent = pp_read_int(reader, 0, 100); break;
        case CLOCK: copy.clock_seconds = pp_read_int(reader, 1, 99); break;
        }
    }
    if (lanes < LANES)
        pp_reader_fail(reader, "expected %d lane lines, found %d", LANES, lanes);
    if (!pp_reader_finish(reader, error))
        return false;
    *settings = copy;
    return true;
}
