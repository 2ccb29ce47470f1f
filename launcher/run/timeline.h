/* A game's past: all of its input, and a snapshot every so many ticks of the last minutes. Any tick
 * since the oldest snapshot is reached by restoring one and playing the input on from there.
 *
 * Functions that take a session wait for it, and return false if it has crashed. */
#ifndef RUN_TIMELINE_H
#define RUN_TIMELINE_H

#include "replay.h"

enum {
    TIMELINE_BUDGET = 96 << 20, /* bytes of snapshots, unless two are larger than that */
    TIMELINE_LEAST_TICKS = 60 * PP_TICKS_PER_SECOND, /* kept whatever the state's size */
    TIMELINE_MOST_TICKS = 180 * PP_TICKS_PER_SECOND
};

typedef struct moment {
    uint32_t tick;
    buffer snapshot;
} moment;

/* All zero but for a replay, which it owns, is ready for its first timeline_mark. */
typedef struct timeline {
    replay *recorded;
    moment *moments; /* by tick */
    size_t count, bytes;
    uint32_t interval; /* ticks between snapshots */
} timeline;

void timeline_free(timeline *t);

/* The ticks that can be sought are those from the oldest to the input's length. */
uint32_t timeline_oldest(const timeline *t);

/* Takes a snapshot now, in place of any of this tick and later ones. */
bool timeline_mark(timeline *t, session *s);

/* The same with one that was taken before, which is copied. */
void timeline_put(timeline *t, uint32_t tick, const buffer *snapshot);

/* Call it after each tick of new input, whose events the caller has added to the input. It takes
 * snapshots only once there is a first. */
bool timeline_extend(timeline *t, session *s);

/* Plays the input on, up to a tick or until the game quits. Later snapshots are dropped, since the
 * code or the tweaks may lead elsewhere now. */
bool timeline_play(timeline *t, session *s, uint32_t until);

/* Goes to a tick without sound or writes. timeline_seek may go on from where the session is;
 * timeline_visit always restores, changes nothing in the timeline, and so suits a spare session. */
bool timeline_seek(timeline *t, session *s, uint32_t tick);
bool timeline_visit(const timeline *t, session *s, uint32_t tick);

/* Plays one tick of the input in a session that timeline_visit has placed. */
bool timeline_follow(const timeline *t, session *s);

/* A silent session of the same plugin, for drawing past ticks while the game stays where it is.
 * Close it with session_close, whether or not it has started well. */
session *timeline_open_spare(const timeline *t, const plugin_source *source);

/* Drops the snapshots after a tick; and with timeline_cut, the input from that tick on too. */
void timeline_forget_after(timeline *t, uint32_t tick);
void timeline_cut(timeline *t, uint32_t tick);

/* Drops the oldest snapshots until at most so many bytes are left, but keeps `tick` in reach. */
void timeline_shrink(timeline *t, size_t bytes, uint32_t tick);

#endif
