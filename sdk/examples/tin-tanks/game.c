/* The rules of Tin Tanks. Run `protoplay dev .` in this folder, change anything, and save. */
#include "game.h"

#include <string.h>

#define ROUTES pp_get_paths("guards.paths")

static const struct {
    int armor, radius, points, shots;
} breeds[] = {[GUARD] = {4, 11, 100, 1},
              [HUNTER] = {3, 10, 150, 1},
              [BOSS] = {BOSS_ARMOR, 20, 2000, 5},
              [PYLON] = {16, 12, 500, 0}};

static bool is_near(pp_vec a, pp_vec b, int pixels)
{
    return pp_point_in_circle(a, b, PP_FIX(pixels));
}

static pp_angle bearing(pp_vec from, pp_vec to) { return pp_atan2(to.y - from.y, to.x - from.x); }

static bool can_see(const State *s, const Tank *tank, const Tank *other, int pixels)
{
    return other->armor > 0 && is_near(tank->at, other->at, pixels) &&
           !pp_cast_ray(&s->map, tank->at, other->at).hit;
}

/* ---- Starting and ending ---- */

static void add(State *s, Kind kind, pp_vec at, int ticks, pp_vec speed, int points)
{
    EACH (Thing, thing, s->things) {
        if (thing->kind == NOTHING) {
            *thing = (Thing){kind, at, speed, ticks, points, 0};
            return;
        }
    }
}

static void add_enemy(State *s, Enemy fresh)
{
    fresh.tank.armor = breeds[fresh.breed].armor;
    EACH (Enemy, enemy, s->enemies) {
        if (enemy->tank.armor <= 0) {
            *enemy = fresh;
            return;
        }
    }
}

static void join(State *s, pp_vec at)
{
    const pp_angle up = PP_DEGREES(-90);
    s->heroes[s->players++] =
        (Hero){.tank = {at, up, up, ARMOR}, .aim.angle = up, .camera.lag_ticks = 10, .target = -1};
    s->lives += LIVES_EACH;
    for (int i = 0; i < s->players; i++)
        s->heroes[i].camera.view = pp_split_screen(i, s->players);
}

static void begin(State *s, Scene scene, int players)
{
    *s = (State){.scene = scene, .lives = 1, .map = pp_get_tilemap("island.tmx")};
    pp_particles_init(s->sparks, sizeof s->sparks, 12, 1);
    for (pp_map_object o = {0}; pp_next_object(&s->map, "pylon", &o); s->pylons++)
        add_enemy(s, (Enemy){.breed = PYLON, .tank.at = o.position});
    for (int i = 0; i < pp_paths_count(ROUTES).characters; i++) {
        const pp_character who = pp_paths_character(ROUTES, i);
        add_enemy(s, (Enemy){.breed = strcmp(who.kind, "boss") == 0 ? BOSS : GUARD,
                             .walker = pp_walker_at(ROUTES, who.node),
                             .route = pp_paths_find_route(ROUTES, who.route),
                             .speed = who.speed});
    }
    while (s->players < players)
        join(s, pp_find_object(&s->map, "start").position);
    pp_play_music("march.sound", 55, 0);
}

static void finish(State *s, Scene scene)
{
    if (s->scene != PLAYING)
        return;
    if (scene == WON)
        s->score += 500 * s->lives + 10 * pp_max(300 - s->ticks / PP_SECONDS(1), 0);
    s->scene = scene;
    s->ticks = 0;
    s->new_best = pp_submit_score(s->score);
    pp_stop_music(20);
    pp_play_on(0, scene == WON ? "won.sound" : "lost.sound", 100, 100, 0);
}

/* ---- Damage ---- */

static void light_fuse(State *s, pp_vec at, int ticks) { add(s, FUSE, at, ticks, (pp_vec){0}, 0); }

static void reward(State *s, pp_vec at, int points)
{
    if (s->scene != PLAYING)
        return;
    s->score += points;
    if (points >= 100)
        add(s, POINTS, at, 45, (pp_vec){0, -PP_HALF}, points);
}

/* Each pylon that falls calls out more hunters than the last, and the last opens the gate. */
static void raise_alarm(State *s)
{
    const pp_walker door = pp_walker_at(ROUTES, pp_paths_find_tag(ROUTES, "barracks"));
    s->fallen++;
    for (int i = 0; i < (s->fallen + s->players - 1) / 2; i++)
        add_enemy(s, (Enemy){.breed = HUNTER,
                             .tank.flash = 20,
                             .walker = door,
                             .speed = PP_FIX(13 - 2 * i) / 10});
    pp_play_on(0, "alarm.sound", 100, 90 + 10 * s->fallen, 0);
    if (s->fallen == s->pylons)
        pp_replace_tiles(&s->map, "gate", 0);
}

static void hurt_enemy(State *s, Enemy *enemy, int damage)
{
    const pp_vec at = enemy->tank.at;
    if (enemy->tank.armor <= 0 || (enemy->breed == BOSS && s->fallen < s->pylons))
        return;
    enemy->tank.flash = 3;
    enemy->tank.armor -= damage;
    if (enemy->tank.armor > 0)
        return;
    reward(s, at, breeds[enemy->breed].points);
    for (int i = 0; i < (enemy->breed == BOSS ? 9 : enemy->breed == PYLON ? 2 : 1); i++)
        light_fuse(s, pp_vec_add(at, pp_vec_from_angle(i * PP_DEGREES(137), PP_FIX(3 * i))),
                   1 + 9 * i);
    if (enemy->breed == PYLON)
        raise_alarm(s);
    else if (enemy->breed == HUNTER && pp_chance(50))
        add(s, REPAIR, at, PP_SECONDS(15), (pp_vec){0}, 0);
    else if (enemy->breed == BOSS)
        finish(s, WON);
}

static void hurt_hero(State *s, Hero *hero)
{
    if (hero->tank.armor <= 0 || hero->shield || s->scene != PLAYING)
        return;
    hero->tank.flash = 8;
    hero->shield = 45;
    pp_camera_shake(&hero->camera, 4, 14);
    pp_play("hurt.sound");
    if (--hero->tank.armor > 0)
        return;
    light_fuse(s, hero->tank.at, 1);
    hero->wrecked = PP_SECONDS(2);
    if (--s->lives == 0)
        finish(s, LOST);
}

/* Crates and barrels are tiles. Returns whether this was one of them. */
static bool smash(State *s, pp_tile tile)
{
    const bool is_barrel = strcmp(tile.kind, "barrel") == 0;
    if (!is_barrel && strcmp(tile.kind, "crate") != 0)
        return false;
    reward(s, tile.position, 10);
    if (is_barrel)
        light_fuse(s, tile.position, 6);
    else if (pp_chance(30))
        add(s, pp_chance(60) ? REPAIR : SPREAD, tile.position, PP_SECONDS(15), (pp_vec){0}, 0);
    pp_play_effect(s->sparks, "splinters.particles", tile.position.x, tile.position.y, NULL);
    return pp_set_tile(&s->map, tile.layer, tile.cell,
                       is_barrel ? pp_tile_number(&s->map, "scorch") : 0);
}

static void explode(State *s, pp_vec at)
{
    const pp_rect area = {at.x - PP_FIX(18), at.y - PP_FIX(18), PP_FIX(36), PP_FIX(36)};
    pp_play_effect(s->sparks, "boom.particles", at.x, at.y, NULL);
    pp_play_with("boom.sound", 100, pp_random(85, 115), 0);
    while (smash(s, pp_touched_tile(&s->map, area, "barrel")) ||
           smash(s, pp_touched_tile(&s->map, area, "crate")))
        continue;
    EACH (Enemy, enemy, s->enemies)
        if (is_near(at, enemy->tank.at, 40))
            hurt_enemy(s, enemy, 4);
    EACH (Hero, hero, s->heroes) {
        if (is_near(at, hero->tank.at, 140))
            pp_camera_shake(&hero->camera, 3, 16);
        if (is_near(at, hero->tank.at, 20))
            hurt_hero(s, hero);
    }
}

/* ---- Moving ---- */

static void fire(State *s, Tank *tank, Kind kind, int count, pp_fixed speed, int reload)
{
    const pp_vec muzzle = pp_vec_add(tank->at, pp_vec_from_angle(tank->turret, PP_FIX(6)));
    for (int i = 1 - count; i < count; i += 2)
        add(s, kind, muzzle, PP_FIX(150) / speed,
            pp_vec_from_angle(tank->turret + i * PP_DEGREES(8), speed), 0);
    add(s, FLASH, pp_vec_add(tank->at, pp_vec_from_angle(tank->turret, PP_FIX(14))), 5, (pp_vec){0},
        0);
    tank->reload = reload;
    pp_play_with("shot.sound", 60, kind == SHOT ? pp_random(95, 105) : 55, 0);
}

static void count_down(int *ticks) { *ticks -= *ticks > 0; }

/* Keys aim only eight ways, so the gun finds the enemy that is nearest to the way they point. While
 * it fires it stays on that one, which leaves the keys free for dodging. */
static int choose_target(const State *s, const Hero *hero)
{
    const pp_angle way =
        hero->aim.firing && hero->target >= 0 ? hero->tank.turret : hero->aim.angle;
    pp_angle least = PP_DEGREES(pp_tweak("aim help", 40, 0, 180));
    int target = -1;
    for (int i = 0; i < PP_COUNT(s->enemies) && hero->aim.source == PP_AIM_BY_MOVING; i++) {
        const Tank *other = &s->enemies[i].tank;
        if (!can_see(s, &hero->tank, other, 110))
            continue;
        const pp_angle miss = pp_abs(pp_angle_between(way, bearing(hero->tank.at, other->at)));
        target = miss < least ? i : target;
        least = pp_min(miss, least);
    }
    return target;
}

static void drive(State *s, Hero *hero, pp_vec way)
{
    Tank *tank = &hero->tank;
    pp_vec wish = pp_vec_scale(way, PP_FIX(pp_tweak("speed", 15, 5, 40)) / 10);
    EACH (const Enemy, enemy, s->enemies)
        if (enemy->tank.armor > 0 &&
            is_near(tank->at, enemy->tank.at, breeds[enemy->breed].radius + 7))
            wish = pp_vec_from_angle(bearing(enemy->tank.at, tank->at), PP_FIX(2));
    pp_body body = pp_body_at(tank->at, 14, 14);
    body.corner_slip = PP_FIX(7);
    body.velocity = (pp_vec){pp_approach(hero->speed.x, wish.x, PP_FIX(0.3)),
                             pp_approach(hero->speed.y, wish.y, PP_FIX(0.3))};
    pp_move_body(&s->map, &body);
    tank->at = body.position;
    hero->speed = body.velocity;
    if (way.x || way.y)
        tank->hull = pp_turn_towards(tank->hull, pp_atan2(way.y, way.x), PP_DEGREES(12));
}

static void move_hero(State *s, Hero *hero, int player)
{
    Tank *tank = &hero->tank;
    count_down(&tank->reload);
    count_down(&hero->spread);
    if (hero->wrecked && --hero->wrecked == 0) {
        tank->armor = ARMOR;
        hero->shield = PP_SECONDS(3);
    }
    if (tank->armor <= 0)
        return;
    drive(s, hero, pp_player_direction(player));
    pp_update_aim(&hero->aim, player, tank->at, &hero->camera);
    hero->target = choose_target(s, hero);
    const pp_angle aim =
        hero->target < 0 ? hero->aim.angle : bearing(tank->at, s->enemies[hero->target].tank.at);
    tank->turret = pp_turn_towards(tank->turret, aim, PP_DEGREES(24));
    if (hero->aim.firing && !tank->reload)
        fire(s, tank, SHOT, hero->spread ? 3 : 1, PP_FIX(4.5), pp_tweak("reload", 14, 4, 60));
}

static void move_enemy(State *s, Enemy *enemy)
{
    static pp_way_scratch scratch[PP_WAY_ROOM(200)];
    Tank *tank = &enemy->tank;
    pp_steering steering = {.behavior = enemy->breed == HUNTER ? PP_CHASE : PP_PATROL,
                            .route = enemy->route,
                            .no_turning_back = enemy->breed == HUNTER,
                            .scratch = scratch,
                            .scratch_bytes = sizeof scratch};
    if (enemy->breed == HUNTER) {
        const Hero *quarry = &s->heroes[(enemy - s->enemies) % s->players];
        steering.target = pp_paths_nearest_node(ROUTES, quarry->tank.at, PP_FIXED_MAX);
    }
    pp_walk(ROUTES, &enemy->walker, enemy->speed, &steering);
    const pp_pose pose = pp_walker_pose(ROUTES, &enemy->walker);
    tank->at = pose.position;
    tank->hull = pp_turn_towards(tank->hull, pose.heading, PP_DEGREES(6));

    const Tank *seen = NULL;
    EACH (const Hero, hero, s->heroes)
        if (s->scene == PLAYING &&
            can_see(s, tank, &hero->tank, enemy->breed == BOSS ? 140 : 110) &&
            (!seen || pp_distance(tank->at, hero->tank.at) < pp_distance(tank->at, seen->at)))
            seen = &hero->tank;
    tank->turret = pp_turn_towards(tank->turret, seen ? bearing(tank->at, seen->at) : tank->hull,
                                   PP_DEGREES(5));
    /* It needs a moment after it has seen a hero, so that no bolt comes without warning. */
    if (!seen)
        tank->reload = 35;
    else if (--tank->reload <= 0)
        fire(s, tank, BOLT, breeds[enemy->breed].shots,
             PP_FIX(pp_tweak("bolt speed", 15, 5, 40) + s->fallen) / 10, 85 - 7 * s->fallen);
}

/* Returns whether the thing has met something, and is used up. */
static bool meet(State *s, const Thing *thing)
{
    EACH (Enemy, enemy, s->enemies) {
        if (thing->kind == SHOT && enemy->tank.armor > 0 &&
            is_near(thing->at, enemy->tank.at, breeds[enemy->breed].radius)) {
            hurt_enemy(s, enemy, 1);
            return true;
        }
    }
    EACH (Hero, hero, s->heroes) {
        if (thing->kind == SHOT || hero->tank.armor <= 0 ||
            !is_near(thing->at, hero->tank.at, thing->kind == BOLT ? 8 : 15))
            continue;
        if (thing->kind == BOLT)
            hurt_hero(s, hero);
        else if (thing->kind == REPAIR)
            hero->tank.armor = pp_min(hero->tank.armor + 2, ARMOR);
        else
            hero->spread = PP_SECONDS(12);
        return true;
    }
    return false;
}

static void move_thing(State *s, Thing *thing)
{
    const bool flies = thing->kind == SHOT || thing->kind == BOLT;
    const pp_vec from = thing->at;
    thing->at = pp_vec_add(from, thing->speed);
    const pp_ray_hit wall = flies ? pp_cast_ray(&s->map, from, thing->at) : (pp_ray_hit){0};
    if (wall.hit || (thing->kind < FUSE && meet(s, thing))) {
        if (wall.hit && thing->kind == SHOT)
            smash(s, wall.tile);
        pp_play_effect(s->sparks, "hit.particles", thing->at.x, thing->at.y, NULL);
        pp_play_with(flies ? "hit.sound" : "pickup.sound", wall.hit ? 40 : 90, 100, 0);
        thing->kind = NOTHING;
    } else if (++thing->age >= thing->lifetime) {
        if (thing->kind == FUSE)
            explode(s, thing->at);
        thing->kind = NOTHING;
    }
}

/* ---- The callbacks ---- */

static void load(void *unused, const char *name)
{
    (void)unused;
    if (strstr(name, ".particles"))
        pp_get_effect(name);
    else if (strstr(name, ".cfg") && strcmp(name, "tweaks.cfg") != 0)
        pp_get_sprite(name);
}

static void init(State *s)
{
    /* Loading in the middle of play would hold up a handheld. */
    pp_list_assets("", load, NULL);
    begin(s, TITLE_CARD, 1);
}

static void tick(State *s)
{
    const bool waits = s->scene == TITLE_CARD ||
                       (s->scene != PLAYING && s->ticks > CARD_DELAY + PP_END_CARD_GUARD_TICKS);
    if (waits && (pp_pressed(PP_A) || pp_pressed(PP_MOUSE1) || pp_player_pressed(1, PP_A)))
        begin(s, PLAYING, s->players);
    if (s->scene == PLAYING && s->players == 1 && pp_player_pressed(1, PP_A)) {
        join(s, s->heroes[0].tank.at);
        pp_play("pickup.sound");
    }
    s->ticks++;
    for (int i = 0; i < s->players; i++) {
        Hero *hero = &s->heroes[i];
        count_down(&hero->tank.flash);
        count_down(&hero->shield);
        if (s->scene == PLAYING)
            move_hero(s, hero, i);
        const pp_vec ahead = pp_vec_from_angle(hero->tank.turret, PP_FIX(30));
        pp_camera_follow(&hero->camera, pp_vec_add(hero->tank.at, ahead),
                         pp_tilemap_bounds(&s->map));
    }
    EACH (Enemy, enemy, s->enemies) {
        count_down(&enemy->tank.flash);
        if (enemy->tank.armor > 0 && enemy->breed != PYLON)
            move_enemy(s, enemy);
    }
    EACH (Thing, thing, s->things)
        if (thing->kind != NOTHING)
            move_thing(s, thing);
    pp_tick_particles(s->sparks, NULL);

    pp_watch("score", s->score);
    pp_watch("lives", s->lives);
    pp_watch("players", s->players);
    pp_watch("pylons", s->pylons - s->fallen);
    pp_watch("over", s->scene == WON || s->scene == LOST);
}

PP_PLUGIN(State, .id = "tin-tanks", .title = TITLE, .controls = CONTROLS, .players = PLAYERS,
          .summary = "Raid an island of tanks, alone or with a friend.", .init = init, .tick = tick,
          .render = render);
