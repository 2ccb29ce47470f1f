/* Turns the clock into ticks, 60 a second whatever the display's rate. Times are microseconds. */
#ifndef SCREENS_PACER_H
#define SCREENS_PACER_H

#include <stdint.h>

/* Further behind than this is a stall, and the lost time is not made up. */
enum { PACER_MAX_TICKS = 6 };

typedef struct pacer {
    uint64_t next;  /* when the next tick is due */
    uint32_t phase; /* a tick is 16,666 and two thirds microseconds */
} pacer;

/* Makes a tick due now. */
void pacer_start(pacer *p, uint64_t now);

/* A later time than `next`, which still leaves room to make up every tick. */
uint64_t pacer_latest(const pacer *p);

/* Returns how many ticks are due, and counts them as run. */
int pacer_take(pacer *p, uint64_t now);

#endif
