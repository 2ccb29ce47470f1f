/* A run on the screen: it follows the clock and takes the user's input. */
#ifndef SCREENS_PLAY_H
#define SCREENS_PLAY_H

#include "pacer.h"
#include "run.h"

typedef struct play {
    plugin_source source; /* these two are set first, and outlast the run */
    const options *options;
    run run;
    pacer clock;
    bool user_has_control; /* false from a replay's start to the first press after its end */
    bool pointer_moved;
    pp_vec pointer; /* in screen pixels */
} play;

/* Passes on an event whose pointer position is in screen pixels. */
void play_take(play *p, const pp_event *event);

/* Lets go of all that is held, as the pause menu opens. */
void play_pause(play *p);
void play_resume(play *p);

/* Runs the ticks that are due and then renders. Returns whether there is a new frame. */
bool play_advance(play *p);

/* Whether it has quit, failed, crashed, or run the ticks asked for. */
bool play_has_ended(const play *p);

/* Where its canvas stands on the screen. */
pp_rect play_place(const play *p);

#endif
