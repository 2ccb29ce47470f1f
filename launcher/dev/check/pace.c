#include "examination.h"

enum {
    FRAME = 1000000 / PP_TICKS_PER_SECOND, /* microseconds */
    /* Loading a level may take a few frames; one in fifty is a game that stutters. */
    FEW_FRAMES = 5,
    FRAMES_FOR_ONE_SLOW = 50,
    ENOUGH_SLOW_FRAMES = 60
};

static bool stutters(const examination *e)
{
    return !e->info.is_tool && e->slow_frames > FEW_FRAMES &&
           e->slow_frames * FRAMES_FOR_ONE_SLOW >= e->frames;
}

bool pace_count(examination *e, const trial *t)
{
    const uint64_t busy = t->before_render.busy + t->reading.busy;
    e->findings[FOUND_SLOW].was_examined = true;
    e->frames++;
    e->busy += busy;
    /* The first frame loads what it draws. */
    if (t->session->tick > 1 && busy > FRAME) {
        e->slow_frames++;
        e->slowest_tick = busy > e->slowest ? t->session->tick - 1 : e->slowest_tick;
        e->slowest = busy > e->slowest ? busy : e->slowest;
    }
    return !stutters(e) || e->slow_frames < ENOUGH_SLOW_FRAMES;
}

void pace_conclude(examination *e)
{
    if (e->slow_frames > 0)
        findings_record(
            e, FOUND_SLOW, stutters(e),
            "%lu of %lu frames were slow, over the 16.7 ms that there is for one.\nThe slowest, at "
            "tick %lu, took %.1f ms; the mean is %.2f ms.",
            (unsigned long)e->slow_frames, (unsigned long)e->frames, (unsigned long)e->slowest_tick,
            (double)e->slowest / 1000, (double)e->busy / (double)e->frames / 1000);
}
