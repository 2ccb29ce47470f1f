#include "pacer.h"

enum { TICK = 16667 };

void pacer_start(pacer *p, uint64_t now) { *p = (pacer){.next = now}; }

uint64_t pacer_latest(const pacer *p) { return p->next + (uint64_t)(PACER_MAX_TICKS - 2) * TICK; }

int pacer_take(pacer *p, uint64_t now)
{
    if (now >= p->next + (uint64_t)PACER_MAX_TICKS * (TICK - 1))
        pacer_start(p, now);
    int ticks = 0;
    for (; p->next <= now; ticks++) {
        p->phase = p->phase == 2 ? 0 : p->phase + 1;
        p->next += p->phase ? TICK : TICK - 1;
    }
    return ticks;
}
