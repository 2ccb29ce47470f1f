/* A replay that is on disk before each tick runs, so that however the process dies, it is left. */
#ifndef TEST_SOAK_TRAIL_H
#define TEST_SOAK_TRAIL_H

#include "run/replay.h"

void trail_begin(const char *path, const plugin_info *info, const session_setup *setup);
void trail_add(uint32_t tick, const pp_event *event);

/* Writes what has been added, as a replay that runs through this tick. */
void trail_reach(uint32_t tick);

/* The run went well: removes the file. */
void trail_end(void);

#endif
