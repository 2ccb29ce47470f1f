/* A run on the screen: it follows the clock and takes the user's input. */
#ifndef SCREENS_PLAY_H
#define SCREENS_PLAY_H

#include "pacer.h"
#include "run/run.h"

typedef struct bench bench;

typedef struct play {
    plugin_source source; /* these two are set first, and outlast the run */
    const options *options;
    run run;
    pacer clock;
    bool user_has_control; /* false from a replay's start to the first press after its end */
    bool has_rested;       /* the last ticks left a tool's picture as it was */
    bool is_paused, pointer_moved;
    pp_vec pointer; /* in screen pixels */

    /* The workbench sets these. */
    bench *bench;
    bool on_bench;               /* it steers, and may put another session into the run */
    const pp_canvas *kept_frame; /* in place of the session's, or NULL */
    bool outlives_crash;         /* so a crashed session does not end the run */
} play;

/* Passes on an event whose pointer position is in screen pixels. */
void play_take(play *p, const pp_event *event);

/* Lets go of all that is held, as the pause menu opens. */
void play_pause(play *p);
void play_resume(play *p);

/* Runs the ticks that are due and then renders. Returns whether there is a new frame. */
bool play_advance(play *p);

/* Whether it is paused, or is a tool with no input to take and nothing new to show. */
bool play_is_at_rest(const play *p);

/* When play_advance is next wanted. A tool at rest has its ticks a few at a time, since waking
 * costs more than they do; they must be run before it is given more input. */
uint64_t play_next_advance(const play *p);

/* Whether it has quit, failed, crashed, or run the ticks asked for. */
bool play_has_ended(const play *p);

/* The last picture, whose pixels are NULL if there is none. */
const pp_canvas *play_frame(const play *p);

/* Where its canvas stands on the screen. */
pp_rect play_place(const play *p);

/* The two halves of play_advance, whatever the clock says: one tick, and then the picture. */
void play_tick(play *p);
bool play_render(play *p);

#endif
