/* What traffic.cfg says: the kinds of vehicle, the six lanes, and how they get harder. */
#ifndef CHICKEN_SETTINGS_H
#define CHICKEN_SETTINGS_H

#include <protoplay.h>

#define SETTINGS_FILE "traffic.cfg"

enum {
    SETTINGS_VERSION = 1,
    LANES = 6,
    MAX_KINDS = 24,
    MAX_LANE_KINDS = 12,
    MIN_LENGTH = 16,
    MAX_LENGTH = 160,
    MIN_GAP = 24,
    MAX_GAP = 1000,
    MAX_SPEED = 360 /* pixels a second: too slow to jump over the chicken in one tick */
};

typedef struct {
    char name[24];
    int32_t length;
} VehicleKind;

typedef struct {
    int32_t direction; /* -1 left, 1 right */
    int32_t speed;     /* pixels a second */
    int32_t shortest_gap, longest_gap;
    int32_t kind_count;
    uint8_t kinds[MAX_LANE_KINDS]; /* indices into Settings.kinds */
} LaneSettings;

typedef struct {
    int32_t kind_count;
    VehicleKind kinds[MAX_KINDS];
    LaneSettings lanes[LANES];              /* from the farm down */
    int32_t faster_percent, closer_percent; /* for each crossing */
    int32_t clock_seconds;
} Settings;

/* Reads a whole file. On a mistake it fills in `error` and leaves `settings` as they were. */
bool settings_read(Settings *settings, pp_reader *reader, pp_error *error);

#endif
