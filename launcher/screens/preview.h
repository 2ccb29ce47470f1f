/* The menu's picture of a plugin. A game plays its demo.replay; failing that the picture is the
 * plugin's preview.png; failing that, the plugin left to itself. Only a platform with workers runs
 * a plugin for this, and the menu never waits for one. */
#ifndef SCREENS_PREVIEW_H
#define SCREENS_PREVIEW_H

#include "pacer.h"
#include "run/replay.h"

typedef enum preview_stage {
    PREVIEW_IDLE,
    PREVIEW_LOADING,
    PREVIEW_FETCHING_DEMO,
    PREVIEW_FETCHING_STILL,
    PREVIEW_PLAYING
} preview_stage;

/* All zero shows nothing. */
typedef struct preview {
    bool has_frame;
    pp_canvas frame;  /* the latest picture; its memory serves the next plugin too */
    pp_error problem; /* why it stopped, or "" */

    preview_stage stage;
    plugin_source source;
    session *session;
    replay *demo;
    pacer clock;
    int ticks_owed;
    bool frame_coming;
} preview;

void preview_show(preview *p, const plugin_source *source);
void preview_stop(preview *p);
void preview_free(preview *p);

/* Returns whether there is something new to draw, and lowers *wake to when to call again. */
bool preview_update(preview *p, uint64_t *wake);

#endif
