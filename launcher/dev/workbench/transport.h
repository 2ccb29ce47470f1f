/* Moves a game through time: on with the user's input or its past's, slowly, by steps, or back. */
#ifndef WORKBENCH_TRANSPORT_H
#define WORKBENCH_TRANSPORT_H

#include "screens/play.h"

enum { GRAPH_FRAMES = 144, SPEED_COUNT = 4 };

typedef struct frame_time {
    uint32_t tick, render; /* microseconds */
} frame_time;

struct transport {
    bool paused, rewinding, stopped; /* `stopped` is by a crash */
    int speed, slow_ticks;           /* a tick takes 2 to the power of `speed` */
    int rewound_for, steps;
    bool has_goal;
    uint32_t goal; /* a tick to seek */
    bool pressed;  /* since the game last stood still */
    bool in_step;  /* the game holds the buttons that the user does */

    pp_canvas frame; /* a copy, which outlives a crash */
    uint32_t frame_tick;
    bool needs_render;
    frame_time times[GRAPH_FRAMES];
    unsigned frames;
};

bool transport_stands_still(const bench *b);
void transport_pause(bench *b, bool paused);
void transport_rewind(bench *b, bool rewinding);
void transport_step(bench *b, int direction);
void transport_go_to(bench *b, uint32_t tick);
void transport_change_speed(bench *b);

/* Renders and keeps the picture; or if the session has crashed, stops and says so. */
void transport_render(bench *b);

/* The user's input counts from here on, and no more of --replay. */
void transport_end_script(bench *b);

/* These are the workbench_tools of the same names. */
bool transport_admits(play *p, const pp_event *event);
int transport_steer(play *p, int ticks_due);
void transport_before_tick(play *p);
void transport_after_tick(play *p);
bool transport_show(play *p);

#endif
