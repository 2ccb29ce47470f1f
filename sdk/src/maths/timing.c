/* Timers and easing curves. */
#include <protoplay/timing.h>

void pp_timer_start(pp_timer *timer, int32_t ticks)
{
    timer->left = timer->length = pp_max(ticks, 0);
}

bool pp_timer_tick(pp_timer *timer) { return timer->left > 0 && --timer->left == 0; }

pp_fixed pp_timer_progress(const pp_timer *timer)
{
    if (timer->left <= 0)
        return PP_ONE;
    return timer->left < timer->length ? pp_div(timer->length - timer->left, timer->length) : 0;
}

int pp_timer_shake(const pp_timer *timer, int pixels)
{
    if (timer->left <= 0)
        return 0;
    const int reach = pp_max(pp_lerp(pp_max(pixels, 0), 0, pp_timer_progress(timer)), pixels > 0);
    return timer->left & 2 ? reach : -reach;
}

static pp_fixed square(pp_fixed value) { return pp_mul(value, value); }

/* Overshoots by a tenth. */
static pp_fixed back(pp_fixed t)
{
    static const pp_fixed pull = PP_FIX(1.70158);
    return PP_ONE + pp_mul(square(t - PP_ONE), pp_mul(t - PP_ONE, pull + PP_ONE) + pull);
}

/* Three and a quarter swings that die away. */
static pp_fixed elastic(pp_fixed t)
{
    const pp_fixed cube = pp_mul(square(PP_ONE - t), PP_ONE - t);
    return PP_ONE - pp_mul(square(cube), pp_cos(t * 13 / 4));
}

/* A fall that takes 4/11 of the time, then three hops, each half as long as the one before. */
static pp_fixed bounce(pp_fixed t)
{
    const pp_fixed falls = t * 11 / 4;
    pp_fixed start = -PP_ONE, half_hop = PP_ONE;
    while (falls > start + 2 * half_hop) {
        start += 2 * half_hop;
        half_hop /= 2;
    }
    return PP_ONE - square(half_hop) + square(falls - start - half_hop);
}

pp_fixed pp_ease(pp_easing easing, pp_fixed t)
{
    if (t <= 0 || t >= PP_ONE)
        return pp_clamp(t, 0, PP_ONE);
    switch (easing) {
    case PP_EASE_IN: return square(t);
    case PP_EASE_OUT: return PP_ONE - square(PP_ONE - t);
    case PP_EASE_IN_OUT: return (pp_fixed)(((int64_t)t * t * (3 * PP_ONE - 2 * t)) >> 32);
    case PP_EASE_BACK: return back(t);
    case PP_EASE_ELASTIC: return elastic(t);
    case PP_EASE_BOUNCE: return bounce(t);
    default: return t;
    }
}
