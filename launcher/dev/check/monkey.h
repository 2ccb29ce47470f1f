/* Seeded random input with the rhythm of a person's, for `protoplay check` and for tests. A game's
 * buttons are held for a while; a tool is clicked, dragged and typed at. The mood changes every few
 * seconds, so that long holds and long rests occur too.
 *
 *     monkey m = monkey_for(info, size, seed);
 *     in each tick:  for (pp_event event; monkey_next(&m, &event);)  ...send it... */
#ifndef CHECK_MONKEY_H
#define CHECK_MONKEY_H

#include "run/replay.h"

#include <protoplay/random.h>

typedef struct monkey {
    /* Its user may change these before the first event. */
    bool is_restless;   /* it takes no long rests */
    bool only_edits;    /* it leaves a tool's files alone: no Ctrl+S, Tab, pad or resizing */
    pp_rect reach;      /* where the pointer goes, but for the end of a drag */
    const buffer *drop; /* paths, one after another, of files to drop on a tool; or NULL */
    /* May replace a place that was picked blindly with one where there is something to click. */
    pp_vec (*aim)(pp_rng *rng, pp_vec blind);

    uint32_t held[PP_MAX_PLAYERS]; /* a game's buttons, a bit for each */

    bool is_tool, wants_keys, wants_escape, has_planned;
    int players;
    pp_rng rng;
    uint32_t tick, busy_until;
    int haste;   /* in a thousand ticks, how often each kind of thing happens */
    int leaning; /* the direction that it favours, if it is one */
    int plan_count;
    struct {
        uint32_t tick;
        pp_event event;
    } plan[64];
} monkey;

/* Only `is_tool`, `wants_keys`, `wants_escape` and `players` are read of `info`. */
monkey monkey_for(const plugin_info *info, pp_vec size, uint32_t seed);

/* Gives this tick's next event, whose text lasts. Returning false, it goes on to the next tick. */
bool monkey_next(monkey *m, pp_event *event);

/* A whole run's input, for replay_free. */
replay *monkey_input(const plugin_info *info, const session_setup *setup, uint32_t ticks);

#endif
