#include "viewport.h"

pp_rect viewport_fit(pp_vec size, pp_rect room)
{
    const int scale = pp_min(room.width / size.x, room.height / size.y);
    pp_vec fitted = {size.x * scale, size.y * scale};
    if (scale == 0) {
        fitted.x = pp_clamp(size.x * room.height / size.y, 1, pp_max(room.width, 1));
        fitted.y = pp_clamp(size.y * room.width / size.x, 1, pp_max(room.height, 1));
    }
    return (pp_rect){room.x + (room.width - fitted.x) / 2, room.y + (room.height - fitted.y) / 2,
                     fitted.x, fitted.y};
}

pp_rect viewport_on_screen(pp_vec size, platform_screen screen)
{
    return viewport_fit(size, (pp_rect){0, 0, screen.width, screen.height});
}

static int32_t scale_down(int32_t value, int32_t to, int32_t from)
{
    const int64_t product = (int64_t)value * to;
    return (int32_t)((product < 0 ? product - from + 1 : product) / from);
}

pp_vec viewport_to_canvas(pp_rect place, pp_vec size, pp_vec point)
{
    return (pp_vec){scale_down(point.x - place.x, size.x, place.width),
                    scale_down(point.y - place.y, size.y, place.height)};
}

int viewport_scale(pp_vec size, platform_screen screen)
{
    return pp_min(screen.width / size.x, screen.height / size.y);
}

int viewport_tool_scale(platform_screen screen)
{
    return pp_clamp(viewport_scale((pp_vec){480, 360}, screen), 1, 2 * screen.density);
}
