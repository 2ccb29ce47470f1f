/* The rules: light every lamp of a level to go on to the next. */
#include "game.h"

enum { HERO_WIDTH = 14, HERO_HEIGHT = 34, FERRY_WIDTH = 78, FERRY_HEIGHT = 12 };
enum { GRACE_TICKS = 6, FERRY_ROUND_TICKS = 300, FIREFLY_POINTS = 10, LAMP_POINTS = 100 };

#define GRAVITY PP_FIX(0.42)
#define FASTEST_FALL PP_FIX(10)

static void enter(State *s, Scene scene)
{
    s->scene = scene;
    s->ticks = 0;
}

static pp_body standing_on(pp_vec foot, int width, int height)
{
    /* A little above, since on a slope one of its corners is higher than its middle. */
    return pp_body_at((pp_vec){foot.x, foot.y - PP_FIX(height + width) / 2}, width, height);
}

static void start_level(State *s, int number)
{
    Level *level = &s->level;
    *level = (Level){.map = pp_get_tilemap(pp_format("%d.tmj", number)),
                     .camera = {.dead_zone = {12, 36}, .lag_ticks = 8}};
    for (pp_map_object o = {0}; pp_next_object(&level->map, "lamp", &o);)
        if (level->lamp_count < MAX_LAMPS)
            level->lamps[level->lamp_count++].foot = o.position;
    for (pp_map_object o = {0}; pp_next_object(&level->map, "hedgehog", &o);)
        if (level->hedgehog_count < MAX_HEDGEHOGS)
            level->hedgehogs[level->hedgehog_count++] =
                (Hedgehog){standing_on(o.position, 20, 16), o.position.x, -1};
    level->owl = pp_find_object(&level->map, "owl").position;
    level->checkpoint = pp_find_object(&level->map, "start").position;
    s->level_number = number;
    s->hero = standing_on(level->checkpoint, HERO_WIDTH, HERO_HEIGHT);
}

static void start_game(State *s, Scene scene)
{
    *s = (State){.scene = scene, .lives = LIVES};
    start_level(s, 1);
}

static void end_game(State *s)
{
    s->new_best = pp_submit_score(s->score);
    enter(s, END_CARD);
}

/* Each goes to and fro along its line. They are read in every tick, so a line that is moved in
 * Tiled takes its ferry along at once. */
static void move_ferries(Level *level)
{
    const pp_angle phase = level->ticks % FERRY_ROUND_TICKS * PP_ONE / FERRY_ROUND_TICKS;
    const pp_fixed along = (PP_ONE - pp_cos(phase)) / 2;
    level->ferry_count = 0;
    for (pp_map_object line = {0}; pp_next_object(&level->map, "ferry", &line);) {
        if (line.point_count < 2 || level->ferry_count == MAX_FERRIES)
            continue;
        pp_platform *ferry = &level->ferries[level->ferry_count++];
        ferry->box.width = PP_FIX(FERRY_WIDTH);
        ferry->box.height = PP_FIX(FERRY_HEIGHT);
        ferry->one_way = true;
        const pp_vec from = line.points[0], to = line.points[1];
        pp_move_platform(ferry,
                         (pp_vec){pp_lerp(from.x, to.x, along), pp_lerp(from.y, to.y, along)});
    }
}

static void fall(pp_body *body, pp_fixed gravity)
{
    body->velocity.y = pp_min(body->velocity.y + gravity, FASTEST_FALL);
}

/* A jump is forgiven for coming a little early, or a little after the ledge. */
static void jump(State *s)
{
    pp_timer_tick(&s->may_jump);
    pp_timer_tick(&s->wants_jump);
    if (s->hero.on_ground || s->hero.on_ladder)
        pp_timer_start(&s->may_jump, GRACE_TICKS);
    if (pp_pressed(PP_A))
        pp_timer_start(&s->wants_jump, GRACE_TICKS);
    if (!pp_timer_running(&s->may_jump) || !pp_timer_running(&s->wants_jump))
        return;
    s->may_jump = s->wants_jump = (pp_timer){0};
    s->hero.on_ladder = false;
    s->hero.velocity.y = -PP_FIX(pp_tweak("jump", 84, 40, 140)) / 10;
    pp_play("jump.sound");
}

static void move_hero(State *s, bool obeys)
{
    pp_body *hero = &s->hero;
    const int push = obeys ? pp_held(PP_RIGHT) - pp_held(PP_LEFT) : 0;
    const pp_fixed top_speed = PP_FIX(pp_tweak("speed", 30, 10, 60)) / 10;
    hero->velocity.x = pp_approach(hero->velocity.x, push * top_speed, PP_FIX(0.35));
    hero->climb = obeys ? PP_FIX(2) * (pp_held(PP_DOWN) - pp_held(PP_UP)) : 0;
    if (push)
        s->faces_left = push < 0;
    if (obeys)
        jump(s);
    /* Letting go of the button cuts a jump short. */
    fall(hero, hero->velocity.y < 0 && !pp_held(PP_A) ? 2 * GRAVITY : GRAVITY);
    pp_move_body_among(&s->level.map, hero, s->level.ferries, s->level.ferry_count);
    const pp_fixed right = pp_tilemap_bounds(&s->level.map).width;
    hero->position.x = pp_clamp(hero->position.x, PP_FIX(HERO_WIDTH), right - PP_FIX(HERO_WIDTH));
}

/* It turns at a wall, where the ground ends, and when it is far from home. */
static void move_hedgehog(const pp_tilemap *map, Hedgehog *hedgehog)
{
    pp_body *body = &hedgehog->body;
    body->velocity.x = hedgehog->way * PP_FIX(0.6);
    fall(body, GRAVITY);
    pp_move_body(map, body);
    const pp_vec nose = {body->position.x + hedgehog->way * PP_FIX(12), body->position.y};
    const bool is_at_edge = !pp_cast_ray(map, nose, (pp_vec){nose.x, nose.y + PP_FIX(36)}).hit;
    const bool has_strayed = (body->position.x - hedgehog->home) * hedgehog->way > PP_FIX(56);
    if (has_strayed || body->hit_left || body->hit_right || (body->on_ground && is_at_edge))
        hedgehog->way = -hedgehog->way;
}

static void lose_life(State *s)
{
    pp_play("hurt.sound");
    pp_camera_shake(&s->level.camera, 5, 16);
    pp_timer_start(&s->hurt, PP_SECONDS(1.5));
    if (--s->lives == 0)
        end_game(s);
}

static void light_lamps(State *s)
{
    Level *level = &s->level;
    for (Lamp *lamp = level->lamps; lamp < level->lamps + level->lamp_count; lamp++) {
        const pp_rect post = {lamp->foot.x - PP_FIX(12), lamp->foot.y - PP_FIX(84), PP_FIX(24),
                              PP_FIX(84)};
        if (lamp->lit_ticks || !pp_rects_overlap(post, pp_body_box(&s->hero)))
            continue;
        lamp->lit_ticks = 1;
        level->checkpoint = lamp->foot;
        s->score += LAMP_POINTS;
        pp_play_with("lamp.sound", 100, 100 + 6 * level->lit_count, 0);
        if (++level->lit_count == level->lamp_count)
            enter(s, LEVEL_DONE);
    }
}

static void meet_things(State *s)
{
    Level *level = &s->level;
    const pp_rect box = pp_body_box(&s->hero);
    const pp_tile firefly = pp_touched_tile(&level->map, box, "firefly");
    if (firefly.number) {
        pp_set_tile(&level->map, firefly.layer, firefly.cell, 0);
        s->score += FIREFLY_POINTS;
        pp_play("firefly.sound");
    }
    light_lamps(s);
    pp_overlap hit;
    if (box.y > pp_tilemap_bounds(&level->map).height) {
        s->hero = standing_on(level->checkpoint, HERO_WIDTH, HERO_HEIGHT);
        lose_life(s);
    } else if (!pp_timer_running(&s->hurt) &&
               pp_find_overlaps((pp_bodies){&s->hero, 1, 0},
                                PP_BODIES(level->hedgehogs, body, level->hedgehog_count), &hit,
                                1)) {
        s->hero.velocity = (pp_vec){s->faces_left ? PP_FIX(4) : -PP_FIX(4), -PP_FIX(7)};
        lose_life(s);
    } else if (!level->has_talked && pp_distance(s->hero.position, level->owl) < PP_FIX(56)) {
        level->has_talked = true;
        enter(s, TALKING);
    }
}

/* What goes on in every scene. */
static void move_world(State *s)
{
    Level *level = &s->level;
    level->ticks++;
    pp_timer_tick(&s->hurt);
    move_ferries(level);
    move_hero(s, s->scene == PLAYING);
    for (int i = 0; i < level->hedgehog_count; i++)
        move_hedgehog(&level->map, &level->hedgehogs[i]);
    for (int i = 0; i < level->lamp_count; i++)
        level->lamps[i].lit_ticks += level->lamps[i].lit_ticks > 0;
    const pp_vec ahead = {s->hero.position.x + PP_FIX(40), s->hero.position.y - PP_FIX(30)};
    pp_camera_follow(&level->camera, ahead, pp_tilemap_bounds(&level->map));
}

pp_dialogue_card owl_card(const State *s)
{
    const pp_map_object owl = pp_find_object(&s->level.map, "owl");
    return (pp_dialogue_card){.speaker = "Owl",
                              .text = pp_property_text(owl.properties, "says", "Hoo."),
                              .area = {90, 0, WIDTH - 180, 120},
                              .lines = 2,
                              .style = {.font = pp_get_font("wick.ttf", 16)},
                              .sound = "hoot.sound"};
}

static void talk(State *s)
{
    const pp_dialogue_card card = owl_card(s);
    if (pp_update_dialogue(&s->dialogue, &card))
        enter(s, PLAYING);
}

static void leave_level(State *s)
{
    if (s->level_number == LEVELS) {
        s->score += s->lives * LAMP_POINTS;
        end_game(s);
        return;
    }
    start_level(s, s->level_number + 1);
    enter(s, PLAYING);
}

static void init(State *s) { start_game(s, TITLE_CARD); }

static void tick(State *s)
{
    s->ticks++;
    pp_play_music("evening.sound", 70, PP_SECONDS(1));
    const bool may_start =
        s->scene == TITLE_CARD || (s->scene == END_CARD && s->ticks > PP_END_CARD_GUARD_TICKS);
    if (s->scene == PLAYING)
        meet_things(s);
    else if (s->scene == TALKING)
        talk(s);
    else if (s->scene == LEVEL_DONE && s->ticks > PP_SECONDS(2))
        leave_level(s);
    else if (may_start && pp_pressed(PP_A))
        start_game(s, PLAYING);
    move_world(s);

    pp_watch("level", s->level_number);
    pp_watch("score", s->score);
    pp_watch("lives", s->lives);
    pp_watch("over", s->scene == END_CARD);
}

PP_PLUGIN(State, .id = "lamplighter", .title = TITLE, .summary = "Light the lamps before night.",
          .controls = CONTROLS, .width = WIDTH, .height = HEIGHT, .full_color = true,
          .keys = "up: up w\ndown: down s\nleft: left a\nright: right d\na: space z", .init = init,
          .tick = tick, .render = render);
