/* 16.16 fixed-point maths, with the same result on every platform and no floating point.
 * Results that do not fit saturate at PP_FIXED_MAX or PP_FIXED_MIN. */
#ifndef PROTOPLAY_FIXED_H
#define PROTOPLAY_FIXED_H

#include "base.h"

PPI_BEGIN_C

/* A number with 16 bits of fraction: PP_ONE is 1. */
typedef int32_t pp_fixed;

#define PP_ONE 65536
#define PP_HALF 32768
#define PP_FIXED_MAX INT32_MAX
#define PP_FIXED_MIN INT32_MIN

/* A whole number within +-32,767, or a constant such as 1.5, as a pp_fixed. */
#define PP_FIX(number) PPI_SCALED(number, PP_ONE, 1)

/* An angle counts turns: PP_ONE is a full circle, so angles may wrap freely. 0 points right, and
 * angles grow clockwise on screen, where y points down. */
typedef int32_t pp_angle;

/* Whole degrees within +-32,767, or a constant such as 22.5, as a pp_angle. */
#define PP_DEGREES(degrees) PPI_SCALED(degrees, PP_ONE, 360)

/* The whole number at or below `value`, and the nearest one (halves go up). */
static inline int pp_floor(pp_fixed value) { return value >> 16; }
static inline int pp_round(pp_fixed value) { return ((value >> 15) + 1) >> 1; }

/* The lesser and the greater of two. These and the next serve whole numbers and pp_fixed alike. */
static inline int32_t pp_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t pp_max(int32_t a, int32_t b) { return a > b ? a : b; }

/* -1, 0 or 1. */
static inline int32_t pp_sign(int32_t value) { return (value > 0) - (value < 0); }

/* The value without its sign. */
static inline int32_t pp_abs(int32_t value)
{
    return value >= 0 ? value : -pp_max(value, -INT32_MAX);
}

/* `value` held between `low` and `high`. */
static inline int32_t pp_clamp(int32_t value, int32_t low, int32_t high)
{
    return pp_min(pp_max(value, low), high);
}

/* A 64-bit result, such as a distance, held to what 32 bits can store. */
static inline int32_t pp_saturate(int64_t value)
{
    return value == (int32_t)value ? (int32_t)value : value < 0 ? INT32_MIN : INT32_MAX;
}

/* `value` brought into 0 to count - 1, negative ones too; 0 if count is not positive. */
int32_t pp_wrap(int32_t value, int32_t count);

/* `value` moved towards `target` by at most `step`; a negative step counts as 0. */
int32_t pp_approach(int32_t value, int32_t target, int32_t step);

/* a * b, rounded down. With one whole number and one pp_fixed the result is a whole number. */
static inline pp_fixed pp_mul(pp_fixed a, pp_fixed b)
{
    return pp_saturate(((int64_t)a * b) >> 16);
}

/* a / b, rounded towards zero. Dividing by zero saturates, and 0 / 0 is 0. */
pp_fixed pp_div(pp_fixed a, pp_fixed b);

/* From `from` at t = 0 to `to` at t = PP_ONE, in whichever unit those two have, rounded
 * down. A t beyond those carries on along the line. */
int32_t pp_lerp(int32_t from, int32_t to, pp_fixed t);

/* The square root, rounded down; 0 for a negative value. */
pp_fixed pp_sqrt(pp_fixed value);

/* Sine and cosine, within 2/65536 of the true value and exact at quarter turns. */
pp_fixed pp_sin(pp_angle angle);
pp_fixed pp_cos(pp_angle angle);

/* The direction of (x, y), above -PP_HALF and up to PP_HALF, within 2/65536 turn; 0 for (0, 0). */
pp_angle pp_atan2(int32_t y, int32_t x);

/* The shorter turn from one direction to another: above -PP_HALF and up to PP_HALF. */
pp_angle pp_angle_between(pp_angle from, pp_angle to);

/* `angle` turned the shorter way towards `target` by at most `step`, as pp_approach moves a number.
 * The result is above -PP_HALF and up to PP_HALF. */
pp_angle pp_turn_towards(pp_angle angle, pp_angle target, pp_angle step);

/* The nearest of `count` directions, numbered clockwise from 0 at the right: the frame to draw from
 * a sheet that has one for each. 0 if count is not positive. */
int pp_nearest_direction(pp_angle angle, int count);

PPI_END_C

#endif
