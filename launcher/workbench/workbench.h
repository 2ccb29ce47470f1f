/* The workbench: all that a developer can do to a running game (docs/live.md). It reloads, rewinds,
 * outlives a crash and draws the panel. A program without it links launcher/bare/workbench.c. */
#ifndef WORKBENCH_WORKBENCH_H
#define WORKBENCH_WORKBENCH_H

#include "platform.h"

struct input;
struct play;

/* ---- For the screens ---- */

/* Attach after run_load, begin once the run has started well, and detach before run_finish. */
void workbench_attach(struct play *p, const struct input *devices);
void workbench_begin(struct play *p);
void workbench_detach(struct play *p);

enum {
    WORKBENCH_REDRAW = 1,
    WORKBENCH_RELOADED = 2, /* the run has another session */
    WORKBENCH_RESTART = 4   /* the plugin is to be started afresh from its file */
};

/* In every turn of the loop, with what is playing or NULL. It may bring *wake forward, and returns
 * any of the bits above. */
unsigned workbench_poll(struct play *p, uint64_t *wake);

/* Whether to show the problem and wait for WORKBENCH_RESTART; without one, whether to wait for the
 * file to exist. */
bool workbench_await(const plugin_source *source, const char *problem);

/* Shows what is playing, or the wait for it, if the workbench has anything to add. */
bool workbench_present(const struct play *p);

/* Whether the pause menu should stay shut when the window loses the focus. */
bool workbench_is_in_use(const struct play *p);

/* These are only for a play that is `on_bench`. */

/* Takes an event as it comes from the platform. Returns whether it is used up. */
bool workbench_take(struct play *p, const pp_event *raw, bool has_dialog);

/* Whether the user's event, or with NULL any, may go to the game: none does while it stands still
 * or plays its past again. A press takes over from the past. */
bool workbench_admits(struct play *p, const pp_event *event);

/* Stands in for play_advance's ticks and render. */
bool workbench_advance(struct play *p, int ticks_due);

const pp_canvas *workbench_frame(const struct play *p);

/* The part of the screen that the panel leaves to the game. */
pp_rect workbench_room(void);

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
