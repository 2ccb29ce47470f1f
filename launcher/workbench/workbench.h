/* The workbench: all that a developer can do to a running game (docs/live.md). It reloads, rewinds,
 * outlives a crash and draws the panel. A program without it links launcher/bare/workbench.c. */
#ifndef WORKBENCH_WORKBENCH_H
#define WORKBENCH_WORKBENCH_H

#include "platform.h"

/* ---- For `dev`. Only the desktop has these. ---- */

/* Call it before app_run. `poll` is then called in every turn of the loop, at most 20 ms apart. The
 * game runs on without the window's focus. If the plugin's file is missing, or it cannot start, the
 * window opens all the same and waits for another: the source's path need not exist yet. */
void workbench_develop(void (*poll)(void *user), void *user);

/* Shows or clears a mark that says "Building". */
void workbench_show_building(bool building);

/* Shows the compiler's words over the game, which runs on; NULL clears them. The text is copied,
 * and may have many lines: put the first error first. */
void workbench_show_build_error(const char *text);

/* Takes the plugin's file now, as it is known to be whole. A changed file or loose asset is also
 * noticed without this, a moment later. */
void workbench_reload(void);

#endif
