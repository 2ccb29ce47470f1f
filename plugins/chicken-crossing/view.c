#include "view.h"

#include "scenery.h"

#include <string.h>

enum {
    FEET_DROP = 6, /* from the middle of a lane down to where feet and wheels are drawn */
    WHEEL_DROP = 8,
    WHEEL_FRAMES = 4,
    HOP_HEIGHT = 6,
    FLIGHT_HEIGHT = 36,
    BANG_TICKS = 10,
    SHAKE_PIXELS = 5
};

/* One more chick comes out for each crossing. */
static const pp_vec chick_places[] = {{124, 73}, {198, 74}, {108, 76}, {215, 72}, {93, 72},
                                      {232, 76}, {75, 75},  {249, 73}, {56, 72},  {38, 76}};

static const pp_sprite *vehicle_sprite(const VehicleKind *kind)
{
    /* Joined without pp_format, which would cost the handheld dearly for every vehicle. */
    char path[sizeof "vehicles/.cfg" + sizeof kind->name] = "vehicles/";
    const size_t folder = strlen(path);
    const size_t name = strlen(kind->name);
    memcpy(path + folder, kind->name, name + 1);
    memcpy(path + folder + name, ".cfg", sizeof ".cfg");
    return pp_get_sprite(path);
}

void view_load(const Settings *settings)
{
    static const char *const sprites[] = {"chicken.cfg",      "chick.cfg", "corn.cfg",
                                          "shadow.cfg",       "bits.cfg",  "bang.cfg",
                                          "vehicles/beam.cfg"};
    for (int i = 0; i < PP_COUNT(sprites); i++)
        pp_get_sprite(sprites[i]);
    for (int i = 0; i < settings->kind_count; i++)
        vehicle_sprite(&settings->kinds[i]);
    pp_get_image("logo.png");
    scenery_load();
}

/* ---- The road ---- */

static void draw_vehicle(pp_canvas *canvas, const State *state, int lane, int index, bool lit)
{
    const Traffic *traffic = &state->game.traffic;
    const Vehicle *vehicle = &traffic->lanes[lane].vehicles[index];
    const pp_rect body = traffic_body(traffic, lane, index);
    const bool leftward = traffic->lanes[lane].direction < 0;
    const int y = traffic_lane_y(lane);
    if (lit)
        pp_draw_frame(canvas, pp_get_sprite("vehicles/beam.cfg"), 0,
                      leftward ? body.x : body.x + body.width, y,
                      &(pp_draw_options){.flip_x = leftward, .blend = PP_BLEND_ADD});

    /* A sheet has a row for each paint. Wheels turn with distance, so they never seem to slip. */
    const pp_sprite *sprite = vehicle_sprite(&state->settings.kinds[vehicle->kind]);
    const int paints = pp_sprite_frame_count(sprite) / WHEEL_FRAMES;
    const int wheels = (pp_floor(vehicle->front) + OFF_SCREEN) / 4 % WHEEL_FRAMES;
    const int frame = paints ? vehicle->paint * paints / 256 * WHEEL_FRAMES + wheels : 0;
    pp_draw_frame(canvas, sprite, frame, body.x + body.width / 2, y + WHEEL_DROP,
                  &(pp_draw_options){.flip_x = leftward});
}

static void draw_shadow(pp_canvas *canvas, pp_vec at, bool small)
{
    pp_draw_frame(canvas, pp_get_sprite("shadow.cfg"), small, at.x, at.y + FEET_DROP,
                  &(pp_draw_options){.fade = 128});
}

static void draw_corn(pp_canvas *canvas, const Game *game)
{
    for (const Corn *corn = game->corn; corn < game->corn + CORN_COUNT; corn++) {
        if (corn->eaten)
            continue;
        const int ticks = pp_ticks() + corn->at.y;
        const int bob = pp_mul(2, pp_sin(ticks % 64 * (PP_ONE / 64)));
        draw_shadow(canvas, corn->at, true);
        pp_draw_sprite(canvas, pp_get_sprite("corn.cfg"), "shine", ticks, corn->at.x,
                       corn->at.y + 4 + bob, NULL);
    }
}

static void draw_chicks(pp_canvas *canvas, const Game *game)
{
    static const char *const animations[2][2] = {{"peck-right", "peck-left"},
                                                 {"cheer-right", "cheer-left"}};
    const bool cheering = game->phase == PHASE_CHEERING;
    const int count = pp_min(game->level + 1 + cheering, PP_COUNT(chick_places));
    for (int i = 0; i < count; i++) {
        const pp_vec at = chick_places[i];
        const int ticks = pp_ticks() + 37 * i;
        pp_draw_sprite(canvas, pp_get_sprite("chick.cfg"),
                       animations[cheering][at.x > game->chicken.at.x], ticks, at.x,
                       at.y - (cheering && ticks & 8 ? 3 : 0), NULL);
    }
}

/* ---- The chicken ---- */

typedef struct {
    const char *animation;
    int ticks, height;
    pp_angle angle;
} Pose;

static int arc(int height, pp_fixed progress) { return pp_mul(height, pp_sin(progress / 2)); }

static Pose pose_of(const Game *game)
{
    static const char *const hops[] = {"hop-up", "hop-down", "hop-left", "hop-right"};
    static const char *const stands[] = {"stand-up", "stand-down", "stand-left", "stand-right"};
    const Chicken *chicken = &game->chicken;
    const pp_fixed progress = pp_timer_progress(&chicken->move);
    const int ticks = game->phase_ticks;
    switch ((Phase)game->phase) {
    case PHASE_TITLE: return (Pose){"stand-down", ticks, 0, 0};
    case PHASE_CHEERING: return (Pose){"cheer", ticks, arc(9, ticks % 18 * (PP_ONE / 18)), 0};
    case PHASE_FLYING_BACK: return (Pose){"fly", ticks, arc(FLIGHT_HEIGHT, progress), 0};
    case PHASE_KNOCKED_BACK: return (Pose){"hit", ticks, arc(FLIGHT_HEIGHT, progress), progress};
    case PHASE_OVER: return (Pose){"dazed", ticks, 0, 0};
    case PHASE_CROSSING: break;
    }
    if (chicken->ticks_since_hop < REPEAT_TICKS)
        return (Pose){hops[chicken->facing], chicken->ticks_since_hop, arc(HOP_HEIGHT, progress),
                      0};
    return (Pose){stands[chicken->facing], chicken->ticks_since_hop - REPEAT_TICKS, 0, 0};
}

static void draw_chicken(pp_canvas *canvas, const Game *game)
{
    enum { MIDDLE = 9 }; /* above the feet: what it tumbles about */
    const Pose pose = pose_of(game);
    const pp_vec at = game->chicken.at;
    draw_shadow(canvas, at, pose.height > 3);
    if (game->phase == PHASE_KNOCKED_BACK && game->phase_ticks < BANG_TICKS)
        pp_draw_sprite(canvas, pp_get_sprite("bang.cfg"), "bang", game->phase_ticks,
                       game->chicken.from.x, game->chicken.from.y - 3, NULL);
    pp_draw_sprite(canvas, pp_get_sprite("chicken.cfg"), pose.animation, pose.ticks, at.x,
                   at.y + FEET_DROP - MIDDLE - pose.height,
                   &(pp_draw_options){.origin = {0, -MIDDLE}, .angle = pose.angle});
}

/* From the far side to the near, so that each thing covers what is behind it. */
static void draw_world(pp_canvas *canvas, const State *state)
{
    const Game *game = &state->game;
    const Daylight daylight = scenery_daylight(game->level);
    const bool on_foot = game->phase == PHASE_CROSSING || game->phase == PHASE_CHEERING;
    bool chicken_drawn = false;
    scenery_draw_back(canvas, daylight);
    draw_chicks(canvas, game);
    draw_corn(canvas, game);
    for (int lane = 0; lane < LANES; lane++) {
        if (on_foot && !chicken_drawn && game->chicken.at.y < traffic_lane_y(lane)) {
            draw_chicken(canvas, game);
            chicken_drawn = true;
        }
        for (int i = 0; i < game->traffic.lanes[lane].count; i++)
            draw_vehicle(canvas, state, lane, i, daylight == NIGHT);
    }
    scenery_draw_front(canvas, daylight);
    if (!chicken_drawn)
        draw_chicken(canvas, game);
}

/* ---- Cards ---- */

static void draw_title(pp_canvas *canvas, const State *state)
{
    const pp_title_card card = {
        .logo = pp_get_image("logo.png"),
        .goal =
            "Get across the road to your chicks!\nBeat the clock and peck up corn for more points.",
        .controls = CONTROLS,
        .best = state->best,
    };
    pp_draw_title_card(canvas, &card, state->game.phase_ticks);
}

static void draw_score(pp_canvas *canvas, const State *state)
{
    const Game *game = &state->game;
    const pp_score_line line = {
        .score = game->score,
        .best = state->best,
        .level = game->level,
        .lives = game->lives,
        .max_lives = LIVES,
        .gauge = game->clock_ticks,
        .max_gauge = PP_SECONDS(state->settings.clock_seconds),
        .gauge_label = "Time",
    };
    pp_draw_score_line(canvas, &line);
}

static void draw_end(pp_canvas *canvas, const State *state)
{
    const int crossings = state->game.level - 1;
    const pp_end_card card = {
        .detail = crossings == 0   ? "The other side remains a mystery."
                  : crossings == 1 ? "You crossed the road once."
                                   : pp_format("You crossed the road %d times.", crossings),
        .score = state->game.score,
        .best = state->best,
        .new_best = state->game.score > state->best_before,
    };
    pp_draw_end_card(canvas, &card, state->game.phase_ticks);
}

static void draw_problem(pp_canvas *canvas, const char *message)
{
    pp_draw_problem_card(canvas, "The road is closed", message);
    pp_draw_sprite(canvas, pp_get_sprite("chicken.cfg"), "dazed", pp_ticks(), canvas->width / 2, 70,
                   NULL);
}

void view_draw(const State *state, pp_canvas *canvas)
{
    if (state->problem.message[0]) {
        draw_problem(canvas, state->problem.message);
        return;
    }
    pp_set_camera(canvas, pp_timer_shake(&state->effects.shake, SHAKE_PIXELS), 0);
    draw_world(canvas, state);
    effects_draw(&state->effects, canvas);
    pp_set_camera(canvas, 0, 0);

    if (state->game.phase == PHASE_TITLE)
        draw_title(canvas, state);
    else
        draw_score(canvas, state);
    if (state->game.phase == PHASE_OVER)
        draw_end(canvas, state);
}
