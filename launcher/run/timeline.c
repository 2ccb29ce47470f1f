#include "timeline.h"

#include <stdlib.h>
#include <string.h>

/* Going back one tick costs half this many on average. */
enum { SHORTEST_INTERVAL = 10 };

static void drop(timeline *t, size_t index)
{
    t->bytes -= t->moments[index].snapshot.length;
    buffer_free(&t->moments[index].snapshot);
    memmove(t->moments + index, t->moments + index + 1, (--t->count - index) * sizeof *t->moments);
}

void timeline_free(timeline *t)
{
    while (t->count > 0)
        drop(t, t->count - 1);
    free(t->moments);
    replay_free(t->recorded);
    *t = (timeline){0};
}

uint32_t timeline_oldest(const timeline *t) { return t->count ? t->moments[0].tick : 0; }

static uint32_t newest(const timeline *t) { return t->count ? t->moments[t->count - 1].tick : 0; }

void timeline_forget_after(timeline *t, uint32_t tick)
{
    while (t->count > 0 && newest(t) > tick)
        drop(t, t->count - 1);
}

void timeline_cut(timeline *t, uint32_t tick)
{
    timeline_forget_after(t, tick);
    replay_cut(t->recorded, tick);
}

void timeline_shrink(timeline *t, size_t bytes, uint32_t tick)
{
    while (t->bytes > bytes && t->count > 1 && t->moments[1].tick <= tick)
        drop(t, 0);
}

/* ---- Keeping snapshots ---- */

/* The oldest, if the rest reach far enough back; or else the one that leaves the smallest gap. */
static size_t least_missed(const timeline *t)
{
    const moment *all = t->moments;
    if (newest(t) - all[1].tick >= TIMELINE_LEAST_TICKS)
        return 0;
    size_t found = 1;
    for (size_t i = 2; i + 1 < t->count; i++)
        if (all[i + 1].tick - all[i - 1].tick < all[found + 1].tick - all[found - 1].tick)
            found = i;
    return found;
}

static uint32_t interval_for(size_t snapshot_bytes)
{
    const size_t room = TIMELINE_BUDGET / (snapshot_bytes + 1), gaps = room > 3 ? room - 2 : 1;
    const size_t interval = (TIMELINE_LEAST_TICKS + gaps - 1) / gaps;
    return interval > SHORTEST_INTERVAL ? (uint32_t)interval : SHORTEST_INTERVAL;
}

void timeline_put(timeline *t, uint32_t tick, const buffer *snapshot)
{
    while (t->count > 0 && newest(t) >= tick)
        drop(t, t->count - 1);
    moment *more = realloc(t->moments, (t->count + 1) * sizeof *more);
    if (!more)
        return;
    t->moments = more;
    more[t->count] = (moment){.tick = tick};
    buffer_append(&more[t->count++].snapshot, snapshot);
    t->bytes += snapshot->length;
    t->interval = interval_for(snapshot->length);

    while (t->count > 2 && tick - more[1].tick >= TIMELINE_MOST_TICKS)
        drop(t, 0);
    while (t->count > 2 && t->bytes > TIMELINE_BUDGET)
        drop(t, least_missed(t));
}

bool timeline_mark(timeline *t, session *s)
{
    session_take_snapshot(s);
    if (!session_wait(s))
        return false;
    timeline_put(t, s->tick, &s->snapshot);
    return true;
}

/* On the way through a long replay, those that would be dropped again are not taken. */
static bool mark_if_due(timeline *t, session *s)
{
    const bool is_due = s->tick >= newest(t) + t->interval &&
                        s->tick + TIMELINE_MOST_TICKS + t->interval >= t->recorded->ticks;
    return !is_due || timeline_mark(t, s);
}

bool timeline_extend(timeline *t, session *s)
{
    t->recorded->ticks = s->tick;
    return t->count == 0 || mark_if_due(t, s);
}

/* ---- Moving ---- */

/* The requests for all the ticks go out before the first answer is awaited. */
static bool feed(const replay *recorded, session *s, uint32_t until)
{
    for (uint32_t tick = s->tick; tick < until; tick++) {
        replay_feed(recorded, s, tick);
        session_tick_again(s);
    }
    return session_wait(s);
}

static bool feed_and_mark(timeline *t, session *s, uint32_t until)
{
    while (s->tick < until && !s->quit) {
        const uint32_t due = newest(t) + t->interval;
        const uint32_t stop = due > s->tick ? due : s->tick + t->interval;
        if (!feed(t->recorded, s, stop < until ? stop : until) || !mark_if_due(t, s))
            return false;
    }
    return s->status == SESSION_READY;
}

bool timeline_play(timeline *t, session *s, uint32_t until)
{
    timeline_forget_after(t, s->tick);
    return feed_and_mark(t, s, until);
}

static const moment *moment_before(const timeline *t, uint32_t tick)
{
    size_t i = t->count - 1;
    while (i > 0 && t->moments[i].tick > tick)
        i--;
    return &t->moments[i];
}

bool timeline_seek(timeline *t, session *s, uint32_t tick)
{
    const moment *from = moment_before(t, tick);
    const bool was_muted = s->muted;
    s->muted = true;
    if (tick < s->tick || from->tick > s->tick)
        session_restore(s, &from->snapshot);
    const bool arrived = session_wait(s) && feed_and_mark(t, s, tick);
    s->muted = was_muted;
    return arrived;
}

bool timeline_visit(const timeline *t, session *s, uint32_t tick)
{
    const bool was_muted = s->muted;
    s->muted = true;
    session_restore(s, &moment_before(t, tick)->snapshot);
    const bool arrived = session_wait(s) && feed(t->recorded, s, tick);
    s->muted = was_muted;
    return arrived;
}

/* Where there is a snapshot it counts: the code may have been another when it was taken. */
bool timeline_follow(const timeline *t, session *s)
{
    const uint32_t next = s->tick + 1;
    return moment_before(t, next)->tick == next ? timeline_visit(t, s, next)
                                                : feed(t->recorded, s, next);
}

session *timeline_open_spare(const timeline *t, const plugin_source *source)
{
    const session_setup setup = replay_setup(t->recorded);
    session *s = session_open(source, SESSION_QUIET);
    if (session_wait(s))
        session_start(s, &setup);
    session_wait(s);
    return s;
}
