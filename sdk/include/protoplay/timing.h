/* Timers that count ticks, and easing curves. */
#ifndef PROTOPLAY_TIMING_H
#define PROTOPLAY_TIMING_H

#include "fixed.h"

PPI_BEGIN_C

/* Seconds, whole or a constant such as 0.5, as ticks. */
#define PP_SECONDS(seconds) PPI_SCALED(seconds, PP_TICKS_PER_SECOND, 1)

/* A countdown, as plain data. All zero is a timer that has run out. */
typedef struct pp_timer {
    int32_t left, length; /* ticks */
} pp_timer;

/* Starts or restarts the timer; a negative length counts as 0. */
void pp_timer_start(pp_timer *timer, int32_t ticks);

/* Counts down; call it once a tick. Returns true on the one tick on which the timer runs out. */
bool pp_timer_tick(pp_timer *timer);

/* Whether any time is left. */
static inline bool pp_timer_running(const pp_timer *timer) { return timer->left > 0; }

/* From 0 when started to PP_ONE when run out. */
pp_fixed pp_timer_progress(const pp_timer *timer);

/* How far to move something that shakes while the timer runs: by turns to either side, `pixels` at
 * first and less and less after. To shake a view that scrolls, see camera.h. */
int pp_timer_shake(const pp_timer *timer, int pixels);

typedef enum pp_easing {
    PP_EASE_LINEAR,
    PP_EASE_IN,      /* starts slowly: t squared */
    PP_EASE_OUT,     /* ends slowly */
    PP_EASE_IN_OUT,  /* both: smoothstep */
    PP_EASE_BACK,    /* overshoots the end and returns */
    PP_EASE_ELASTIC, /* swings about the end */
    PP_EASE_BOUNCE   /* bounces against the end */
} pp_easing;

/* Bends t, which is first clamped to 0..PP_ONE. Every curve starts at 0 and ends at PP_ONE. */
pp_fixed pp_ease(pp_easing easing, pp_fixed t);

PPI_END_C

#endif
