#include <protoplay/curve.h>

pp_fixed pp_curve_at(const pp_curve *curve, pp_fixed t)
{
    if (curve->count <= 0)
        return PP_ONE;
    int next = 0;
    while (next < curve->count && curve->points[next].at <= t)
        next++;
    if (next == 0 || next == curve->count)
        return curve->points[pp_max(next - 1, 0)].value;
    const pp_curve_point from = curve->points[next - 1], to = curve->points[next];
    return pp_lerp(from.value, to.value, pp_div(t - from.at, to.at - from.at));
}

pp_color pp_gradient_at(const pp_gradient *gradient, pp_fixed t)
{
    if (gradient->count <= 0)
        return PP_RGB(255, 255, 255);
    int next = 0;
    while (next < gradient->count && gradient->stops[next].at <= t)
        next++;
    if (next == 0 || next == gradient->count)
        return PPI_GIVEN_COLOR(gradient->stops[pp_max(next - 1, 0)].color);
    const pp_gradient_stop from = gradient->stops[next - 1], to = gradient->stops[next];
    return pp_mix_colors(from.color, to.color, pp_div(t - from.at, to.at - from.at));
}
