#include <protoplay/camera.h>
#include <protoplay/run.h>

enum { GAP = 2, MOST_SHAKE = 1000, MOST_TICKS = 100000 };

pp_rect pp_split_screen(int index, int count)
{
    const pp_vec screen = pp_screen_size();
    const int width = count > 1 ? (screen.x - GAP) / 2 : screen.x;
    const int height = count > 2 ? (screen.y - GAP) / 2 : screen.y;
    return (pp_rect){index & 1 ? screen.x - width : 0, index & 2 ? screen.y - height : 0, width,
                     height};
}

/* A view that has slid shut is empty. Only one that was never set is the whole screen. */
static pp_rect view_of(const pp_camera *camera)
{
    const pp_rect view = camera->view;
    if (!view.x && !view.y && !view.width && !view.height)
        return pp_split_screen(0, 1);
    return (pp_rect){view.x, view.y, pp_max(view.width, 0), pp_max(view.height, 0)};
}

/* Where the view's middle may be along one axis. */
typedef struct {
    pp_fixed low, high;
} range;

static pp_fixed zoom_of(const pp_camera *camera)
{
    return PP_ONE + pp_clamp(camera->extra_zoom, PP_MIN_ZOOM - PP_ONE, PP_MAX_ZOOM - PP_ONE);
}

/* The world's pixels that show, along one axis: before the view's middle, and in all. */
typedef struct {
    int64_t before, length;
} extent;

static extent extent_of(const pp_camera *camera, int view)
{
    if (!camera->extra_zoom)
        return (extent){view / 2, view};
    const int64_t zoom = zoom_of(camera);
    const int64_t before = ((int64_t)(view / 2) * PP_ONE + zoom - 1) / zoom;
    return (extent){before, before + ((int64_t)(view - view / 2) * PP_ONE + zoom - 1) / zoom};
}

static range range_within(pp_fixed start, pp_fixed length, extent view)
{
    if (length <= 0)
        return (range){PP_FIXED_MIN, PP_FIXED_MAX};
    const int64_t low = start + view.before * PP_ONE;
    const int64_t spare = length - view.length * PP_ONE;
    if (spare < 0)
        return (range){pp_saturate(low + spare / 2), pp_saturate(low + spare / 2)};
    return (range){pp_saturate(low), pp_saturate(low + spare)};
}

static pp_fixed follow(const pp_camera *camera, pp_fixed at, pp_fixed target, int dead_zone,
                       range limits)
{
    if (!camera->has_target)
        return pp_clamp(target, limits.low, limits.high);
    const int64_t slack = (int64_t)pp_max(dead_zone, 0) * PP_ONE;
    const pp_fixed near = pp_clamp(at, pp_saturate(target - slack), pp_saturate(target + slack));
    pp_fixed goal = pp_clamp(near, limits.low, limits.high);
    if (camera->lag_ticks > 0) {
        const int32_t gap = pp_abs(pp_saturate((int64_t)goal - at));
        goal = pp_approach(at, goal, gap / (pp_min(camera->lag_ticks, MOST_TICKS) + 1) + 1);
    }
    return pp_clamp(goal, limits.low, limits.high);
}

/* One axis of the camera in one tick. */
typedef struct {
    pp_fixed target, position;
} moment;

/* Holds `value` to the side of `pivot` that the sign of `way` names, or to `pivot` if it is 0. */
static int held_towards(int value, int pivot, int64_t way)
{
    if (way > 0)
        return pp_max(value, pivot);
    return way < 0 ? pp_min(value, pivot) : pivot;
}

/* The whole pixel for the view's middle. If the position were simply rounded, it and the target
 * would cross pixels in different ticks, and the target would shake on the screen. So what is
 * rounded is the target's lead on the position. Neither the target on the screen nor the world
 * behind it may then step against the way that it really moves, and both can always be had. */
static int pixel_to_show(int shown, moment before, moment now, range limits)
{
    enum { STICKINESS = PP_ONE * 3 / 4 }; /* a lead that hovers at a half must not flicker */
    const int64_t lead = (int64_t)now.target - now.position;
    const int64_t lead_change = lead - ((int64_t)before.target - before.position);
    const int with_target = shown + pp_round(now.target) - pp_round(before.target);
    const int64_t error = lead - (int64_t)(pp_round(now.target) - with_target) * PP_ONE;
    int pixel = with_target;
    if (error < -STICKINESS || error > STICKINESS)
        pixel -= (int)((error + PP_HALF) >> 16);

    int64_t way = (int64_t)now.position - before.position;
    if (now.position == limits.low || now.position == limits.high) {
        pixel = pp_round(now.position);
        way = pixel - shown;
    }
    pixel = held_towards(held_towards(pixel, shown, way), with_target, -lead_change);
    return pp_clamp(pixel, pp_round(limits.low), pp_round(limits.high));
}

static bool is_where_it_followed_to(const pp_camera *camera)
{
    return camera->has_target && camera->position.x == camera->followed.x &&
           camera->position.y == camera->followed.y;
}

/* A game may set the position itself. */
static pp_vec middle_of(const pp_camera *camera)
{
    if (is_where_it_followed_to(camera))
        return camera->shown;
    return (pp_vec){pp_round(camera->position.x), pp_round(camera->position.y)};
}

/* At the map's edge a jolt turns inwards, so that nothing beyond it shows. */
static int turned_inwards(int jolt, int at, range limits)
{
    const int64_t ahead = (int64_t)(at + jolt) * PP_ONE, behind = (int64_t)(at - jolt) * PP_ONE;
    const bool leaves = ahead < limits.low || ahead > limits.high;
    return leaves && behind >= limits.low && behind <= limits.high ? -jolt : jolt;
}

static int shake_now(const pp_camera *camera)
{
    const int32_t ticks = camera->shake_ticks;
    if (camera->shake_left <= 0 || ticks <= 0)
        return 0;
    return (camera->shake_pixels * camera->shake_left + ticks - 1) / ticks;
}

void pp_camera_follow(pp_camera *camera, pp_vec target, pp_rect bounds)
{
    /* Steps of the golden angle swing from side to side and never settle into a pattern. */
    enum { SWING = 25033 };
    const pp_rect view = view_of(camera);
    const range across = range_within(bounds.x, bounds.width, extent_of(camera, view.width));
    const range down = range_within(bounds.y, bounds.height, extent_of(camera, view.height));
    const pp_vec from = camera->position;
    const pp_vec to = {follow(camera, from.x, target.x, camera->dead_zone.x, across),
                       follow(camera, from.y, target.y, camera->dead_zone.y, down)};
    pp_vec shown = {pp_round(to.x), pp_round(to.y)};
    if (camera->lag_ticks > 0 && is_where_it_followed_to(camera)) {
        shown.x = pixel_to_show(camera->shown.x, (moment){camera->target.x, from.x},
                                (moment){target.x, to.x}, across);
        shown.y = pixel_to_show(camera->shown.y, (moment){camera->target.y, from.y},
                                (moment){target.y, to.y}, down);
    }
    camera->position = camera->followed = to;
    camera->target = target;
    camera->shown = shown;
    camera->has_target = true;

    camera->jolt = (pp_vec){0, 0};
    if (camera->shake_left > 0) {
        const pp_angle angle = (pp_angle)((uint32_t)camera->shake_left * SWING % PP_ONE);
        const pp_vec jolt = pp_vec_from_angle(angle, shake_now(camera));
        camera->jolt = (pp_vec){turned_inwards(jolt.x, shown.x, across),
                                turned_inwards(jolt.y, shown.y, down)};
        camera->shake_left--;
    }
}

void pp_camera_shake(pp_camera *camera, int pixels, int ticks)
{
    if (pixels < shake_now(camera) || ticks <= 0)
        return;
    camera->shake_pixels = pp_min(pixels, MOST_SHAKE);
    camera->shake_ticks = camera->shake_left = pp_min(ticks, MOST_TICKS);
}

/* The world's pixel at the view's middle. */
static pp_vec shaken_middle(const pp_camera *camera)
{
    return pp_vec_add(middle_of(camera), camera->jolt);
}

static pp_vec center_of(pp_rect view)
{
    return pp_vec_add((pp_vec){view.x, view.y}, (pp_vec){view.width / 2, view.height / 2});
}

void pp_use_camera(pp_canvas *canvas, const pp_camera *camera)
{
    if (!camera) {
        pp_set_camera(canvas, 0, 0);
        pp_reset_clip(canvas);
        pp_set_zoom(canvas, PP_ONE);
        return;
    }
    const pp_rect view = view_of(camera);
    const pp_vec center = center_of(view);
    canvas->camera = pp_vec_sub(shaken_middle(camera), center);
    pp_set_clip(canvas, view);
    pp_set_zoom(canvas, zoom_of(camera));
    /* A view that is sliding off the screen keeps its own middle. */
    canvas->zoom_center = (pp_vec){pp_clamp(center.x, -PP_MAX_CANVAS_SIDE / 2, PP_MAX_CANVAS_SIDE),
                                   pp_clamp(center.y, -PP_MAX_CANVAS_SIDE / 2, PP_MAX_CANVAS_SIDE)};
}

static pp_fixed to_fixed(int64_t pixels) { return pp_saturate(pixels * PP_ONE); }

pp_rect pp_camera_sight(const pp_camera *camera)
{
    const pp_rect view = view_of(camera);
    const extent across = extent_of(camera, view.width), down = extent_of(camera, view.height);
    const pp_vec middle = shaken_middle(camera);
    return (pp_rect){to_fixed(middle.x - across.before), to_fixed(middle.y - down.before),
                     to_fixed(across.length), to_fixed(down.length)};
}

static pp_fixed world_at(const pp_camera *camera, int middle, int64_t offset)
{
    const int64_t near = pp_clamp(pp_saturate(offset), -(1 << 30), 1 << 30);
    return pp_saturate((int64_t)middle * PP_ONE + near * PP_ONE * PP_ONE / zoom_of(camera));
}

pp_vec pp_camera_to_world(const pp_camera *camera, pp_vec pixel)
{
    const pp_vec center = center_of(view_of(camera)), middle = shaken_middle(camera);
    return (pp_vec){world_at(camera, middle.x, (int64_t)pixel.x - center.x),
                    world_at(camera, middle.y, (int64_t)pixel.y - center.y)};
}
