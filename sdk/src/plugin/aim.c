#include <protoplay/aim.h>
#include <protoplay/input.h>

/* A stick that springs back swings a little past its middle, which must not turn the aim round. */
enum { PUSHED = PP_ONE / 3 };

static pp_vec way_to_pointer(pp_vec from, const pp_camera *camera)
{
    const pp_vec pixel = pp_pointer();
    const pp_vec place = camera ? pp_camera_to_world(camera, pixel)
                                : (pp_vec){pp_saturate((int64_t)pixel.x * PP_ONE),
                                           pp_saturate((int64_t)pixel.y * PP_ONE)};
    return pp_vec_sub(place, from);
}

void pp_update_aim(pp_aim *aim, int player, pp_vec from, const pp_camera *camera)
{
    const pp_vec stick = {pp_player_axis(player, PP_RIGHT_X), pp_player_axis(player, PP_RIGHT_Y)};
    const bool clicks = pp_player_held(player, PP_MOUSE1), presses = pp_player_held(player, PP_A);
    pp_vec way;
    if (!pp_point_in_circle(stick, (pp_vec){0, 0}, PUSHED)) {
        aim->source = PP_AIM_BY_STICK;
        way = stick;
    } else if (clicks || (aim->source == PP_AIM_BY_POINTER && !presses)) {
        aim->source = PP_AIM_BY_POINTER;
        way = way_to_pointer(from, camera);
    } else {
        aim->source = PP_AIM_BY_MOVING;
        way = pp_player_direction(player);
    }
    if (way.x || way.y)
        aim->angle = pp_atan2(way.y, way.x);
    aim->firing = clicks || presses || aim->source == PP_AIM_BY_STICK ||
                  pp_player_axis(player, PP_RIGHT_TRIGGER) > PUSHED;
}
