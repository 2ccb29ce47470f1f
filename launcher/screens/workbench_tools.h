/* What the screens ask of the workbench (docs/live.md), in a program that has one. The screens run
 * every tick themselves; the workbench says how many, and looks on. */
#ifndef SCREENS_WORKBENCH_TOOLS_H
#define SCREENS_WORKBENCH_TOOLS_H

#include "base/developer.h"
#include "input.h"
#include "play.h"

enum {
    WORKBENCH_REDRAW = 1,
    WORKBENCH_RELOADED = 2, /* the run has another session */
    WORKBENCH_RESTART = 4   /* the plugin is to be started afresh from its file */
};

typedef struct workbench_tools {
    /* Attach after run_load, begin once the run has started well, and detach before run_finish. */
    void (*attach)(play *p, const input *devices);
    void (*begin)(play *p);
    void (*detach)(play *p);

    /* In every turn of the loop, with what is playing or NULL. It may bring *wake forward, and
     * returns any of the bits above. */
    unsigned (*poll)(play *p, uint64_t *wake);

    /* Whether to show the problem and wait for WORKBENCH_RESTART; without one, whether to wait for
     * the file to exist. */
    bool (*await)(const plugin_source *source, const char *problem);

    /* Shows what is playing, or the wait for it, if the workbench has anything to add. */
    bool (*present)(const play *p);

    /* Whether the pause menu should stay shut when the window loses the focus. */
    bool (*is_in_use)(const play *p);

    /* ---- The rest is only for a play that is `on_bench`. ---- */

    /* Takes an event as it comes from the platform. Returns whether it is used up. */
    bool (*take)(play *p, const pp_event *raw, bool has_dialog);

    /* Whether the user's event, or with NULL any, may go to the game: none does while it stands
     * still or plays its past again. A press takes over from the past. */
    bool (*admits)(play *p, const pp_event *event);

    /* A frame. `steer` rewinds if it has to, and returns how many ticks to run in place of those
     * that are due; `show` renders if anything has moved, and says if there is a new picture. */
    int (*steer)(play *p, int ticks_due);
    void (*before_tick)(play *p);
    void (*after_tick)(play *p);
    bool (*show)(play *p);

    /* The part of the screen that the panel leaves to the game. */
    pp_rect (*room)(void);
} workbench_tools;

#endif
