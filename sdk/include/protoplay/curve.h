/* A number or a colour that changes as t goes from 0 to PP_ONE: plain data, for a game's state. */
#ifndef PROTOPLAY_CURVE_H
#define PROTOPLAY_CURVE_H

#include "canvas.h"

PPI_BEGIN_C

#define PP_MAX_CURVE_POINTS 16
#define PP_MAX_GRADIENT_STOPS 16

typedef struct pp_curve_point {
    pp_fixed at, value;
} pp_curve_point;

/* Straight lines between points that are in order of `at`, and level before and after them. */
typedef struct pp_curve {
    int32_t count;
    pp_curve_point points[PP_MAX_CURVE_POINTS];
} pp_curve;

typedef struct pp_gradient_stop {
    pp_fixed at;
    pp_color color;
} pp_gradient_stop;

/* Likewise for colours. */
typedef struct pp_gradient {
    int32_t count;
    pp_gradient_stop stops[PP_MAX_GRADIENT_STOPS];
} pp_gradient;

/* The value at t. A curve without points is PP_ONE everywhere, and a gradient without stops is
 * white. */
pp_fixed pp_curve_at(const pp_curve *curve, pp_fixed t);
pp_color pp_gradient_at(const pp_gradient *gradient, pp_fixed t);

PPI_END_C

#endif
