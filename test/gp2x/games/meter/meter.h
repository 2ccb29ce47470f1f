/* The first pixels of the meter's picture are numbers, and the rest a pattern. */
#ifndef TEST_METER_H
#define TEST_METER_H

#include <stdint.h>

enum { METER_MARK, METER_TICKS, METER_BUTTONS, METER_X, METER_Y, METER_BEST, METER_READINGS };
enum { METER_MARK_VALUE = 0xBEEF, METER_SCORE = 1234 };

/* Red rises to the right and blue downwards. */
static inline uint16_t meter_pattern(int x, int y) { return (uint16_t)(x / 16 << 11 | y / 8); }

#endif
