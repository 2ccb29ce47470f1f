#include "camera.h"

enum { LEAST_ZOOM = PP_ONE / 256, MOST_ZOOM = PP_FIX(64), NOTCH = PP_ONE * 5 / 4 };

static int64_t on_map(const camera *c, int pixels)
{
    return (int64_t)pixels * PP_ONE * PP_ONE / c->zoom;
}

static pp_fixed within_reach(int64_t value)
{
    return pp_clamp(pp_saturate(value), -PP_PATHS_REACH, PP_PATHS_REACH);
}

static pp_vec from_middle(const camera *c, pp_vec pixel)
{
    return (pp_vec){pixel.x - c->area.x - c->area.width / 2,
                    pixel.y - c->area.y - c->area.height / 2};
}

pp_vec camera_place(const camera *c, pp_vec pixel)
{
    const pp_vec offset = from_middle(c, pixel);
    return (pp_vec){within_reach(c->center.x + on_map(c, offset.x)),
                    within_reach(c->center.y + on_map(c, offset.y))};
}

pp_fixed camera_length(const camera *c, int pixels) { return pp_saturate(on_map(c, pixels)); }

pp_rect camera_sight(const camera *c, int margin)
{
    const pp_rect a = c->area;
    const pp_vec from = camera_place(c, (pp_vec){a.x - margin, a.y - margin});
    const pp_vec to = camera_place(c, (pp_vec){a.x + a.width + margin, a.y + a.height + margin});
    return (pp_rect){from.x, from.y, to.x - from.x + 1, to.y - from.y + 1};
}

void camera_pan(camera *c, pp_vec pixels)
{
    c->center = (pp_vec){within_reach(c->center.x - on_map(c, pixels.x)),
                         within_reach(c->center.y - on_map(c, pixels.y))};
}

void camera_zoom(camera *c, int notches, pp_vec pixel)
{
    const pp_vec offset = from_middle(c, pixel);
    const int64_t x = c->center.x + on_map(c, offset.x), y = c->center.y + on_map(c, offset.y);
    for (int i = 0; i < pp_abs(notches); i++)
        c->zoom = pp_clamp(notches > 0 ? pp_mul(c->zoom, NOTCH) : pp_div(c->zoom, NOTCH),
                           LEAST_ZOOM, MOST_ZOOM);
    c->center =
        (pp_vec){within_reach(x - on_map(c, offset.x)), within_reach(y - on_map(c, offset.y))};
}

void camera_fit(camera *c, pp_rect bounds, int margin, pp_fixed most)
{
    const pp_fixed across = pp_div(PP_FIX(pp_max(c->area.width - 2 * margin, 1)), bounds.width);
    const pp_fixed down = pp_div(PP_FIX(pp_max(c->area.height - 2 * margin, 1)), bounds.height);
    c->zoom = pp_clamp(pp_min(across, down), LEAST_ZOOM, pp_min(most, MOST_ZOOM));
    c->center = (pp_vec){bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
}
