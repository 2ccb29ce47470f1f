/* The order of the mazes, and each level's speeds and timings, as the data file gives them. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include <protoplay.h>

#define SETTINGS_FILE "chase.cfg"

enum { SETTINGS_VERSION = 1, MAX_MAZES = 8, MAX_LEVELS = 32, MAX_SPEED = 1200 };

typedef struct {
    char file[64], title[48];
    char walls[48], props[48]; /* the sprites of its look */
    int32_t ragged;
} MazeSettings;

typedef struct {
    pp_fixed mouse_speed, ghost_speed, scared_speed; /* screen pixels a tick */
    int32_t lantern_ticks, scatter_ticks, chase_ticks, wake_ticks;
} Level;

typedef struct {
    MazeSettings mazes[MAX_MAZES];
    Level levels[MAX_LEVELS];
    int32_t maze_count, level_count;
} Settings;

/* After a mistake `settings` is unchanged. */
bool settings_read(Settings *settings, pp_reader *reader, pp_error *error);

/* Levels count from 1. The last one's pace goes on for ever, and the mazes come round again. */
const Level *settings_level(const Settings *settings, int level);
int settings_maze_index(const Settings *settings, int level);

#endif
