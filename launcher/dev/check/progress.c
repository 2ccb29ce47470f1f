#include "base/log.h"
#include "examination.h"

#include <protoplay/format.h>

enum {
    DRAWING_INTERVAL = 100000, /* microseconds */
    PLAYINGS_OF_A_GAME = 3     /* see sameness.c; finding a fault's cause takes more */
};

void progress_begin_tape(examination *e, const replay *recorded)
{
    e->progress.run++;
    e->progress.ticks = 0;
    e->progress.expected = (uint64_t)recorded->ticks * (e->info.is_tool ? 1 : PLAYINGS_OF_A_GAME);
}

void progress_count_tick(examination *e)
{
    progress *p = &e->progress;
    p->ticks += p->ticks < p->expected;
    if (p->runs == 0 || platform_now() < p->next_drawing)
        return;
    p->next_drawing = platform_now() + DRAWING_INTERVAL;
    const int of_this_run = (int)(p->ticks * 100 / (p->expected + 1));
    log_progress(pp_format("run %d of %d", p->run, p->runs),
                 ((p->run - 1) * 100 + of_this_run) / p->runs);
}
