/* Draws the state, and changes nothing. */
#include "game.h"

enum { TRACK_FRAMES = 16, TURRET_FRAME = 32, GLOW_TICKS = 14 };

static void draw_thing(pp_canvas *canvas, const char *animation, int ticks, pp_vec at)
{
    pp_draw_sprite(canvas, pp_get_sprite("things.cfg"), animation, ticks, pp_round(at.x),
                   pp_round(at.y), NULL);
}

static void draw_tank(pp_canvas *canvas, const State *s, const Tank *tank)
{
    const pp_sprite *sprite = pp_get_sprite(breeds[tank->breed].sprite);
    const int x = pp_round(tank->at.x), y = pp_round(tank->at.y);
    const pp_draw_options glow = {.flash = PP_RGBA(255, 255, 255, 140)};
    const pp_draw_options *blink = tank->flash || tank->shield & 4 ? &glow : NULL;
    if (tank->breed == PYLON) {
        pp_draw_sprite(canvas, sprite, "hum", s->ticks, x, y, blink);
        return;
    }
    /* The tracks go by where it is, so they stop when it does. */
    const int hull = pp_nearest_direction(tank->hull, 16) + ((x / 3 ^ y / 7) & 1) * TRACK_FRAMES;
    pp_draw_frame(canvas, sprite, hull, x, y, blink);
    pp_draw_frame(canvas, sprite, TURRET_FRAME + pp_nearest_direction(tank->turret, 32), x, y,
                  tank->breed > GOLD && tank->reload < GLOW_TICKS ? &glow : NULL);
    if (tank->breed > GOLD)
        return;
    pp_fill_rect(canvas, x - 10, y + 14, 4 * breeds[tank->breed].armor + 1, 4, PP_INK);
    pp_fill_rect(canvas, x - 9, y + 15, 4 * tank->armor - 1, 2, PP_LIME);
}

static void draw_world(pp_canvas *canvas, const State *s, const pp_camera *camera)
{
    static const char *const looks[] = {[SHELL] = "shell", [BOLT] = "bolt", [FUSE] = "fuse"};
    const pp_rect sight = pp_camera_sight(camera);
    pp_use_camera(canvas, camera);
    pp_draw_tilemap(canvas, &s->map);
    EACH (const Tank, tank, s->tanks)
        if (tank->armor > 0 && pp_circle_overlaps_rect(tank->at, PP_FIX(36), sight))
            draw_tank(canvas, s, tank);
    pp_draw_tilemap_front(canvas, &s->map);
    pp_draw_particles(canvas, s->sparks);
    EACH (const Shot, shot, s->shots)
        if (shot->ticks_left > 0 && pp_circle_overlaps_rect(shot->at, PP_FIX(16), sight))
            draw_thing(canvas, looks[shot->kind], shot->age, shot->at);
}

/* The gun's sight, and an arrow to the nearest of the tanks that must go next. */
static void draw_guides(pp_canvas *canvas, const State *s, int player, Breed goal)
{
    const Tank *own = &s->tanks[player];
    pp_vec way = {PP_FIXED_MAX, 0};
    EACH (const Tank, tank, s->tanks) {
        const pp_vec to = pp_vec_sub(tank->at, own->at);
        if (tank->breed == goal && tank->armor > 0 && pp_vec_dot(to, to) < pp_vec_dot(way, way))
            way = to;
    }
    const pp_vec at = pp_vec_add(own->at, pp_vec_with_length(way, PP_FIX(30)));
    if (pp_vec_length(way) > PP_FIX(90))
        draw_thing(canvas, "arrow", pp_nearest_direction(pp_atan2(way.y, way.x), 16), at);
    if (s->aims[player].source == PP_AIM_BY_POINTER)
        draw_thing(canvas, "sight", s->ticks, pp_camera_to_world(s->cameras, pp_pointer()));
    else if (own->target >= 0)
        draw_thing(canvas, "sight", s->ticks, s->tanks[own->target].at);
}

static void draw_status(pp_canvas *canvas, const State *s, Breed goal)
{
    pp_score_line line = {.score = s->score,
                          .lives = s->lives,
                          .max_lives = 1 + LIVES_EACH * s->players,
                          .gauge_label = goal == BOSS ? "Big Tin" : "Pylons"};
    EACH (const Tank, tank, s->tanks) {
        line.gauge += tank->breed == goal ? pp_max(tank->armor, 0) : 0;
        line.max_gauge += tank->breed == goal ? breeds[goal].armor : 0;
    }
    pp_draw_score_line(canvas, &line);
}

void render(const State *s, pp_canvas *canvas)
{
    const Breed goal = s->fallen < s->pylons ? PYLON : BOSS;
    for (int i = 0; i < s->players; i++) {
        draw_world(canvas, s, &s->cameras[i]);
        if (s->scene == PLAYING)
            draw_guides(canvas, s, i, goal);
    }
    pp_use_camera(canvas, NULL);
    if (s->scene == TITLE_CARD) {
        const pp_title_card card = {
            .title = TITLE,
            .goal = "Blow up the pylons to open the fort,\nthen stop Big Tin. Barrels help!",
            .controls = CONTROLS,
            .best = pp_best_score()};
        pp_draw_title_card(canvas, &card, s->ticks);
        return;
    }
    draw_status(canvas, s, goal);
    const pp_end_card card = {.title = s->scene == WON ? "Victory!" : "Scrap metal",
                              .score = s->score,
                              .best = pp_best_score(),
                              .new_best = s->new_best};
    if (s->scene != PLAYING && s->ticks > CARD_DELAY)
        pp_draw_end_card(canvas, &card, s->ticks - CARD_DELAY);
}
