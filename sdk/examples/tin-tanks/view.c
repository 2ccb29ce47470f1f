/* Draws the state, and changes nothing. */
#include "game.h"

enum { TRACK_FRAMES = 16, TURRET_FRAME = 32 };

#define GLOW PP_RGBA(255, 255, 255, 140)

static void draw_thing(pp_canvas *canvas, const char *animation, int ticks, pp_vec at)
{
    pp_draw_sprite(canvas, pp_get_sprite("things.cfg"), animation, ticks, pp_round(at.x),
                   pp_round(at.y), NULL);
}

static void draw_label(pp_canvas *canvas, const char *text, int x, int y, pp_color color)
{
    pp_draw_text_with(
        canvas, text, x, y,
        &(pp_text_style){.color = color, .outline = PP_INK, .align = PP_ALIGN_CENTER});
}

static void draw_tank(pp_canvas *canvas, const char *sheet, const Tank *tank, bool glows)
{
    const pp_sprite *sprite = pp_get_sprite(sheet);
    const int x = pp_round(tank->at.x), y = pp_round(tank->at.y);
    /* The tracks go by where it is, so they stop when it does. */
    const int hull = pp_nearest_direction(tank->hull, 16) + ((x / 3 ^ y / 7) & 1) * TRACK_FRAMES;
    pp_draw_frame(canvas, sprite, hull, x, y, &(pp_draw_options){.flash = tank->flash ? GLOW : 0});
    pp_draw_frame(canvas, sprite, TURRET_FRAME + pp_nearest_direction(tank->turret, 32), x, y,
                  &(pp_draw_options){.flash = glows ? GLOW : 0});
}

static void draw_enemy(pp_canvas *canvas, const State *s, const Enemy *enemy)
{
    static const char *const sheets[] = {"guard.cfg", "hunter.cfg", "boss.cfg", "pylon.cfg"};
    const Tank *tank = &enemy->tank;
    if (enemy->breed == PYLON)
        pp_draw_sprite(canvas, pp_get_sprite(sheets[PYLON]), "hum", s->ticks, pp_round(tank->at.x),
                       pp_round(tank->at.y), &(pp_draw_options){.flash = tank->flash ? GLOW : 0});
    else
        draw_tank(canvas, sheets[enemy->breed], tank, tank->reload < 14);
}

static void draw_hero(pp_canvas *canvas, const State *s, const Hero *hero)
{
    const Tank *tank = &hero->tank;
    const int x = pp_round(tank->at.x), y = pp_round(tank->at.y);
    draw_tank(canvas, hero == s->heroes ? "blue.cfg" : "gold.cfg", tank, hero->shield & 4);
    pp_fill_rect(canvas, x - 2 * ARMOR, y + 14, 4 * ARMOR + 1, 4, PP_INK);
    for (int i = 0; i < tank->armor; i++)
        pp_fill_rect(canvas, x - 2 * ARMOR + 1 + 4 * i, y + 15, 3, 2,
                     tank->armor > 2 ? PP_LIME : PP_CORAL);
}

/* The gun's sight, and an arrow to the nearest pylon or, after those, the boss. */
static void draw_guides(pp_canvas *canvas, const State *s, const Hero *hero)
{
    pp_vec way = {PP_FIXED_MAX, 0};
    EACH (const Enemy, enemy, s->enemies) {
        const pp_vec there = pp_vec_sub(enemy->tank.at, hero->tank.at);
        if (enemy->tank.armor > 0 && enemy->breed == (s->fallen < s->pylons ? PYLON : BOSS) &&
            pp_vec_dot(there, there) < pp_vec_dot(way, way))
            way = there;
    }
    const pp_vec at = pp_vec_add(hero->tank.at, pp_vec_with_length(way, PP_FIX(30)));
    if (pp_vec_length(way) > PP_FIX(90))
        pp_draw_frame(canvas, pp_get_sprite("things.cfg"),
                      pp_nearest_direction(pp_atan2(way.y, way.x), 16), pp_round(at.x),
                      pp_round(at.y), NULL);
    if (hero->aim.source == PP_AIM_BY_POINTER)
        draw_thing(canvas, "sight", s->ticks, pp_camera_to_world(&hero->camera, pp_pointer()));
    else if (hero->target >= 0)
        draw_thing(canvas, "sight", s->ticks, s->enemies[hero->target].tank.at);
}

static void draw_world(pp_canvas *canvas, const State *s, const pp_camera *camera)
{
    static const char *const looks[] = {"", "shot", "bolt", "repair", "spread", "flash", "flash"};
    const pp_rect sight = pp_camera_sight(camera);
    pp_use_camera(canvas, camera);
    pp_draw_tilemap(canvas, &s->map);
    EACH (const Enemy, enemy, s->enemies)
        if (enemy->tank.armor > 0 && pp_circle_overlaps_rect(enemy->tank.at, PP_FIX(36), sight))
            draw_enemy(canvas, s, enemy);
    for (int i = s->players - 1; i >= 0; i--)
        if (s->heroes[i].tank.armor > 0 && s->scene != TITLE_CARD)
            draw_hero(canvas, s, &s->heroes[i]);
    pp_draw_tilemap_front(canvas, &s->map);
    pp_draw_particles(canvas, s->sparks);
    EACH (const Thing, thing, s->things) {
        if (thing->kind == NOTHING || !pp_circle_overlaps_rect(thing->at, PP_FIX(16), sight))
            continue;
        if (thing->kind == POINTS)
            draw_label(canvas, pp_format("+%d", thing->points), pp_round(thing->at.x),
                       pp_round(thing->at.y) - 16, PP_YELLOW);
        else
            draw_thing(canvas, looks[thing->kind], thing->age, thing->at);
    }
}

static void draw_status(pp_canvas *canvas, const State *s)
{
    pp_score_line line = {.score = s->score,
                          .best = pp_best_score(),
                          .lives = s->lives,
                          .max_lives = 1 + LIVES_EACH * s->players,
                          .gauge = s->pylons - s->fallen,
                          .max_gauge = s->pylons,
                          .gauge_label = "Pylons"};
    EACH (const Enemy, enemy, s->enemies) {
        if (enemy->breed == BOSS && s->fallen == s->pylons) {
            line.gauge = enemy->tank.armor;
            line.max_gauge = BOSS_ARMOR;
            line.gauge_label = "Big Tin";
        }
    }
    pp_draw_score_line(canvas, &line);
    if (s->scene == PLAYING && s->players == 1 && s->ticks < PP_SECONDS(6))
        draw_label(canvas, "Player 2: press fire to join at any time", 160, 226, PP_WHITE);
    else if (line.gauge == BOSS_ARMOR && s->ticks & 48)
        draw_label(canvas, "The fort is open!", 160, 226, PP_MINT);
}

void render(const State *s, pp_canvas *canvas)
{
    if (s->scene == TITLE_CARD) {
        const pp_vec middle = {PP_FIX(488), PP_FIX(600)};
        const pp_vec round = pp_vec_from_angle(s->ticks * 30, PP_FIX(110));
        draw_world(canvas, s, &(pp_camera){.position = pp_vec_add(middle, round)});
        const pp_title_card card = {
            .title = TITLE,
            .goal = "Blow up the pylons to open the fort,\nthen stop Big Tin. Barrels help!",
            .controls = CONTROLS,
            .prompt = "Press fire to play",
            .best = pp_best_score()};
        pp_draw_title_card(canvas, &card, s->ticks);
        return;
    }
    for (const Hero *hero = s->heroes; hero < s->heroes + s->players; hero++) {
        draw_world(canvas, s, &hero->camera);
        if (s->scene == PLAYING && hero->tank.armor > 0)
            draw_guides(canvas, s, hero);
    }
    pp_use_camera(canvas, NULL);
    draw_status(canvas, s);
    if (s->scene != PLAYING && s->ticks > CARD_DELAY) {
        const pp_end_card card = {
            .title = s->scene == WON ? "Victory!" : "Scrap metal",
            .detail = s->scene == WON ? "With a bonus for speed and spare tanks."
                                      : pp_format("%d of %d pylons fell.", s->fallen, s->pylons),
            .prompt = "Press fire to play again",
            .score = s->score,
            .best = pp_best_score(),
            .new_best = s->new_best};
        pp_draw_end_card(canvas, &card, s->ticks - CARD_DELAY);
    }
}
