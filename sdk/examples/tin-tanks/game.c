/* The rules of Tin Tanks. Run `protoplay dev .` in this folder, change anything, and save. */
#include "game.h"

#include <string.h>

#define ROUTES pp_get_paths("guards.paths")

static bool is_player(const Tank *tank) { return tank->breed <= GOLD; }

static bool is_near(const Tank *tank, pp_vec at, int pixels)
{
    return tank->armor > 0 && pp_point_in_circle(tank->at, at, PP_FIX(pixels));
}

static pp_angle bearing(pp_vec from, pp_vec to) { return pp_atan2(to.y - from.y, to.x - from.x); }

/* Shots take the slots in turn, so a new one can only push out the oldest. */
static void add_shot(State *s, Shot shot) { s->shots[s->shots_added++ % SHOTS] = shot; }

static void join(State *s, pp_vec at)
{
    const int player = s->players++;
    s->tanks[player] = (Tank){.breed = BLUE + player, .at = at, .armor = breeds[BLUE].armor};
    s->tanks[player].hull = s->tanks[player].turret = s->aims[player].angle = PP_DEGREES(-90);
    s->lives += LIVES_EACH;
    for (int i = 0; i < s->players; i++)
        s->cameras[i] = (pp_camera){.view = pp_split_screen(i, s->players), .lag_ticks = 10};
}

/* The map says where the pylons stand, and the paths file who patrols which route. */
static void begin(State *s, Scene scene, int players)
{
    *s = (State){.scene = scene, .lives = 1, .map = pp_get_tilemap("island.tmx")};
    pp_particles_init(s->sparks, sizeof s->sparks, 12, 1);
    int count = PLAYERS;
    for (pp_map_object o = {0}; count < TANKS && pp_next_object(&s->map, "pylon", &o); s->pylons++)
        s->tanks[count++] = (Tank){.breed = PYLON, .at = o.position, .armor = breeds[PYLON].armor};
    for (int i = 0; count < TANKS && i < pp_paths_count(ROUTES).characters; i++) {
        const pp_character who = pp_paths_character(ROUTES, i);
        const Breed breed = strcmp(who.kind, "boss") == 0 ? BOSS : GUARD;
        s->tanks[count++] = (Tank){.breed = breed,
                                   .armor = breeds[breed].armor,
                                   .walker = pp_walker_at(ROUTES, who.node),
                                   .route = pp_paths_find_route(ROUTES, who.route),
                                   .speed = who.speed};
    }
    while (s->players < players)
        join(s, pp_find_object(&s->map, "start").position);
    pp_play_music("march.sound", 55, 0);
}

static void finish(State *s, Scene scene)
{
    s->scene = scene;
    s->ticks = 0;
    s->score += 500 * s->lives;
    s->new_best = pp_submit_score(s->score);
    pp_stop_music(20);
    pp_play_on(0, scene == WON ? "won.sound" : "lost.sound", 100, 100, 0);
}

/* A pylon's fall repairs the players' tanks, and the last opens the gate. */
static void destroy(State *s, Tank *tank)
{
    s->score += breeds[tank->breed].points;
    for (int i = 0; i < breeds[tank->breed].blasts; i++) {
        const pp_vec aside = pp_vec_from_angle(i * PP_DEGREES(137), PP_FIX(3 * i));
        add_shot(s, (Shot){FUSE, pp_vec_add(tank->at, aside), .ticks_left = 1 + 9 * i});
    }
    if (tank->breed == PYLON) {
        pp_play_on(0, "alarm.sound", 100, 100 + 10 * s->fallen, 0);
        for (int i = 0; i < s->players; i++)
            s->tanks[i].armor = breeds[BLUE].armor;
        if (++s->fallen == s->pylons)
            pp_replace_tiles(&s->map, "gate", 0);
    } else if (is_player(tank) && --s->lives > 0) {
        tank->armor = breeds[tank->breed].armor;
        tank->shield = PP_SECONDS(3);
    } else if (tank->breed != GUARD) {
        finish(s, tank->breed == BOSS ? WON : LOST);
    }
}

static void hurt(State *s, Tank *tank, int damage)
{
    if (s->scene != PLAYING || tank->shield > 0)
        return;
    tank->flash = 3;
    if (is_player(tank)) {
        tank->shield = 45;
        pp_camera_shake(&s->cameras[tank - s->tanks], 4, 14);
        pp_play("hurt.sound");
    }
    tank->armor -= damage;
    if (tank->armor <= 0)
        destroy(s, tank);
}

/* Crates and barrels are tiles. Returns whether this was one of them. */
static bool smash(State *s, pp_tile tile)
{
    const bool is_barrel = strcmp(tile.kind, "barrel") == 0;
    if (!is_barrel && strcmp(tile.kind, "crate") != 0)
        return false;
    if (is_barrel)
        add_shot(s, (Shot){FUSE, tile.position, .ticks_left = 6});
    s->score += s->scene == PLAYING ? 10 : 0;
    pp_play_effect(s->sparks, "splinters.particles", tile.position.x, tile.position.y, NULL);
    const int remains = is_barrel ? pp_tile_number(&s->map, "scorch") : 0;
    return pp_set_tile(&s->map, tile.layer, tile.cell, remains);
}

static void explode(State *s, pp_vec at)
{
    const pp_rect area = {at.x - PP_FIX(18), at.y - PP_FIX(18), PP_FIX(36), PP_FIX(36)};
    pp_play_effect(s->sparks, "boom.particles", at.x, at.y, NULL);
    pp_play_with("boom.sound", 100, pp_random(85, 115), 0);
    while (smash(s, pp_touched_tile(&s->map, area, "barrel")) ||
           smash(s, pp_touched_tile(&s->map, area, "crate")))
        continue;
    EACH (Tank, tank, s->tanks) {
        if (is_player(tank) && is_near(tank, at, 140))
            pp_camera_shake(&s->cameras[tank - s->tanks], 3, 16);
        else if (is_near(tank, at, 40))
            hurt(s, tank, 4);
    }
}

static void fire(State *s, Tank *tank, ShotKind kind, pp_fixed speed, int reload)
{
    const int count = breeds[tank->breed].shots;
    for (int i = 1 - count; i < count; i += 2) {
        const pp_vec velocity = pp_vec_from_angle(tank->turret + i * PP_DEGREES(8), speed);
        const pp_vec muzzle = pp_vec_add(tank->at, pp_vec_with_length(velocity, PP_FIX(6)));
        add_shot(s, (Shot){kind, muzzle, velocity, .ticks_left = PP_FIX(150) / speed});
    }
    tank->reload = reload;
    pp_play_with("shot.sound", 60, kind == SHELL ? pp_random(95, 105) : 55, 0);
}

/* Turns the gun to the foe in sight that is nearest to `way` and within `arc`, or else to `way`. */
static void aim_gun(const State *s, Tank *tank, pp_angle way, pp_angle arc, pp_angle turn)
{
    pp_angle aim = way;
    tank->target = -1;
    for (int i = is_player(tank) ? PLAYERS : 0; i < (is_player(tank) ? TANKS : PLAYERS); i++) {
        if (!is_near(&s->tanks[i], tank->at, breeds[tank->breed].sight))
            continue;
        const pp_angle to_foe = bearing(tank->at, s->tanks[i].at);
        const pp_angle miss = pp_abs(pp_angle_between(way, to_foe));
        if (miss < arc && !pp_cast_ray(&s->map, tank->at, s->tanks[i].at).hit) {
            tank->target = i;
            aim = to_foe;
            arc = miss;
        }
    }
    tank->turret = pp_turn_towards(tank->turret, aim, turn);
}

static void drive(State *s, Tank *tank, pp_vec way)
{
    pp_vec wish = pp_vec_scale(way, PP_FIX(pp_tweak("speed", 15, 5, 40)) / 10);
    EACH (const Tank, other, s->tanks)
        if (!is_player(other) && is_near(other, tank->at, breeds[other->breed].radius + 7))
            wish = pp_vec_from_angle(bearing(other->at, tank->at), PP_FIX(2));
    pp_body body = pp_body_at(tank->at, 14, 14);
    body.corner_slip = PP_FIX(7);
    body.velocity = (pp_vec){pp_approach(tank->velocity.x, wish.x, PP_FIX(0.3)),
                             pp_approach(tank->velocity.y, wish.y, PP_FIX(0.3))};
    pp_move_body(&s->map, &body);
    tank->at = body.position;
    tank->velocity = body.velocity;
    if (way.x || way.y)
        tank->hull = pp_turn_towards(tank->hull, pp_atan2(way.y, way.x), PP_DEGREES(12));
}

/* Keys aim only eight ways, so the gun helps them to a foe. While it fires it stays on that one,
 * which leaves the keys free for dodging. */
static void move_player(State *s, Tank *tank, int player)
{
    pp_aim *aim = &s->aims[player];
    drive(s, tank, pp_player_direction(player));
    pp_update_aim(aim, player, tank->at, &s->cameras[player]);
    const int help = aim->source == PP_AIM_BY_MOVING ? pp_tweak("aim help", 40, 0, 180) : 0;
    const pp_angle way = aim->firing && tank->target >= 0 ? tank->turret : aim->angle;
    aim_gun(s, tank, way, PP_DEGREES(help), PP_DEGREES(24));
    if (aim->firing && tank->reload == 0)
        fire(s, tank, SHELL, PP_FIX(4.5), pp_tweak("reload", 14, 4, 60));
}

/* Guards shoot faster with each pylon that falls. */
static void move_guard(State *s, Tank *tank)
{
    pp_walk(ROUTES, &tank->walker, tank->speed, &(pp_steering){PP_PATROL, .route = tank->route});
    const pp_pose pose = pp_walker_pose(ROUTES, &tank->walker);
    tank->at = pose.position;
    tank->hull = pp_turn_towards(tank->hull, pose.heading, PP_DEGREES(6));
    aim_gun(s, tank, tank->hull, s->scene == PLAYING ? PP_DEGREES(181) : 0, PP_DEGREES(5));
    if (tank->target < 0)
        tank->reload = 35; /* so that no bolt comes without warning */
    else if (tank->reload == 0)
        fire(s, tank, BOLT, PP_FIX(pp_tweak("bolt speed", 15, 5, 40) + s->fallen) / 10,
             85 - 7 * s->fallen);
}

static void fly(State *s, Shot *shot)
{
    const pp_ray_hit wall = pp_cast_ray(&s->map, shot->at, pp_vec_add(shot->at, shot->velocity));
    shot->at = wall.position;
    shot->age++;
    Tank *victim = NULL;
    for (int i = shot->kind == BOLT ? 0 : PLAYERS; i < (shot->kind == BOLT ? PLAYERS : TANKS); i++)
        if (is_near(&s->tanks[i], shot->at, breeds[s->tanks[i].breed].radius))
            victim = &s->tanks[i];
    if (!victim && !wall.hit)
        return;
    pp_play_effect(s->sparks, "hit.particles", shot->at.x, shot->at.y, NULL);
    pp_play_with("hit.sound", victim ? 90 : 40, 100, 0);
    shot->ticks_left = 0;
    if (victim)
        hurt(s, victim, 1);
    else if (shot->kind == SHELL)
        smash(s, wall.tile);
}

static void init(State *s)
{
    /* Loading in the middle of play would hold up a handheld. */
    for (int i = 0; i < PP_COUNT(breeds); i++)
        pp_get_sprite(breeds[i].sprite);
    pp_get_sprite("things.cfg");
    pp_get_effect("boom.particles");
    pp_get_effect("hit.particles");
    pp_get_effect("splinters.particles");
    begin(s, TITLE_CARD, 1);
}

static void tick(State *s)
{
    const bool waits = s->scene == TITLE_CARD ||
                       (s->scene != PLAYING && s->ticks > CARD_DELAY + PP_END_CARD_GUARD_TICKS);
    if (waits && (pp_pressed(PP_A) || pp_pressed(PP_MOUSE1) || pp_player_pressed(1, PP_A)))
        begin(s, PLAYING, s->players);
    if (s->scene == PLAYING && s->players == 1 && pp_player_pressed(1, PP_A))
        join(s, s->tanks[0].at);
    s->ticks++;
    EACH (Tank, tank, s->tanks) {
        tank->reload -= tank->reload > 0;
        tank->flash -= tank->flash > 0;
        tank->shield -= tank->shield > 0;
        if (tank->armor > 0 && (tank->breed == GUARD || tank->breed == BOSS))
            move_guard(s, tank);
    }
    for (int i = 0; i < s->players; i++) {
        if (s->scene == PLAYING)
            move_player(s, &s->tanks[i], i);
        /* In whole pixels, so that the tank and the view cross a pixel in the same tick. */
        const pp_vec ahead = pp_vec_from_angle(s->tanks[i].turret, 30);
        pp_camera_follow(&s->cameras[i],
                         pp_vec_add(s->tanks[i].at, (pp_vec){PP_FIX(ahead.x), PP_FIX(ahead.y)}),
                         pp_tilemap_bounds(&s->map));
    }
    EACH (Shot, shot, s->shots) {
        if (shot->ticks_left > 0 && --shot->ticks_left == 0 && shot->kind == FUSE)
            explode(s, shot->at);
        else if (shot->ticks_left > 0 && shot->kind != FUSE)
            fly(s, shot);
    }
    pp_tick_particles(s->sparks, NULL);

    pp_watch("score", s->score);
    pp_watch("lives", s->lives);
    pp_watch("players", s->players);
    pp_watch("pylons", s->pylons - s->fallen);
    pp_watch("over", s->scene == WON || s->scene == LOST);
}

PP_PLUGIN(State, .id = "tin-tanks", .title = TITLE, .controls = CONTROLS, .players = PLAYERS,
          .keys = "p2 a: f z", .summary = "Raid an island of tanks, alone or with a friend.",
          .init = init, .tick = tick, .render = render);
