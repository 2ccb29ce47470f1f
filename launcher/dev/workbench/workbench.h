/* The workbench: all that a developer can do to a running game (docs/live.md). It reloads, rewinds,
 * outlives a crash and draws the panel. */
#ifndef WORKBENCH_WORKBENCH_H
#define WORKBENCH_WORKBENCH_H

#include "screens/workbench_tools.h"

extern const workbench_tools workbench;

/* For `dev`, before app_run. `poll` is then called in every turn of the loop, at most 20 ms apart.
 * The game runs on without the window's focus. If the plugin's file is missing, or it cannot start,
 * the window opens all the same and waits for another: the source's path need not exist yet. */
void workbench_develop(void (*poll)(void *user), void *user);

/* Takes the plugin's file now, as it is known to be whole. A changed file or loose asset is also
 * noticed without this, a moment later. */
void workbench_reload(void);

#endif
