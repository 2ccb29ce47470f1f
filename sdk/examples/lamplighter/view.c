/* The picture: a sky, the map and what is on it, the night laid over those, and the cards. */
#include "game.h"

enum { STARS = 70, ORB_X = 470, LIGHT_SHRINK = 4, KINDLING_TICKS = 24, LAMP_HEIGHT = 63 };

typedef struct {
    pp_color zenith, middle, horizon, orb, dark;
    int orb_y; /* of the sun or the moon */
} Evening;

static const Evening evenings[LEVELS] = {
    {PP_RGB(44, 38, 100), PP_RGB(190, 96, 136), PP_RGB(255, 190, 128), PP_RGB(255, 232, 180),
     PP_RGB(215, 195, 225), 112},
    {PP_RGB(12, 14, 48), PP_RGB(36, 48, 110), PP_RGB(90, 100, 170), PP_RGB(235, 240, 255),
     PP_RGB(135, 145, 205), 70}};

static void draw_sky(pp_canvas *canvas, const State *s, const Evening *evening)
{
    const pp_angle down = PP_DEGREES(90);
    pp_fill_gradient(canvas, 0, 0, WIDTH, 130, down, evening->zenith, evening->middle);
    pp_fill_gradient(canvas, 0, 130, WIDTH, HEIGHT - 130, down, evening->middle, evening->horizon);
    pp_rng stars = pp_rng_seeded(7);
    for (int i = 0; i < STARS; i++) {
        const int x = pp_rng_range(&stars, 0, WIDTH),
                  y = pp_rng_range(&stars, 0, 55 + 50 * s->level_number);
        const int twinkle = pp_round(70 * pp_sin((s->level.ticks % 200 + 37 * i) * PP_ONE / 200));
        pp_fill_rect(canvas, x, y, 1 + i % 9 / 8, 1 + i % 9 / 8,
                     pp_with_alpha(PP_WHITE, 180 - y + twinkle));
    }
    pp_fill_radial_gradient(canvas, ORB_X, evening->orb_y, 150, pp_with_alpha(evening->orb, 130),
                            pp_with_alpha(evening->orb, 0));
    pp_fill_circle(canvas, ORB_X, evening->orb_y, 26, evening->orb);
}

static void draw_thing(pp_canvas *canvas, const State *s, const char *animation, pp_vec foot,
                       bool flips)
{
    pp_draw_sprite(canvas, pp_get_sprite("things.cfg"), animation, s->level.ticks, pp_round(foot.x),
                   pp_round(foot.y), &(pp_draw_options){.flip_x = flips});
}

/* A body rests on its corner, so on a slope its middle is above the ground. */
static pp_vec foot_of(const pp_body *body)
{
    const pp_fixed gap = pp_mul(body->size.x * 2 / 3, pp_abs(pp_sin(body->ground_angle)));
    return (pp_vec){body->position.x, body->position.y + body->size.y / 2 + gap};
}

static const char *hero_animation(const pp_body *hero)
{
    if (hero->on_ladder)
        return hero->climb ? "run" : "stand";
    if (!hero->on_ground)
        return hero->velocity.y < 0 ? "rise" : "fall";
    return hero->velocity.x ? "run" : "stand";
}

static void draw_world(pp_canvas *canvas, const State *s)
{
    const Level *level = &s->level;
    pp_draw_tilemap(canvas, &level->map);
    for (int i = 0; i < level->lamp_count; i++)
        draw_thing(canvas, s, level->lamps[i].lit_ticks ? "lit" : "dark", level->lamps[i].foot,
                   false);
    draw_thing(canvas, s, "owl", level->owl, false);
    for (int i = 0; i < level->ferry_count; i++) {
        const pp_rect box = level->ferries[i].box;
        draw_thing(canvas, s, "ferry", (pp_vec){box.x + box.width / 2, box.y + PP_FIX(18)}, false);
    }
    for (int i = 0; i < level->hedgehog_count; i++)
        draw_thing(canvas, s, "hedgehog", foot_of(&level->hedgehogs[i].body),
                   level->hedgehogs[i].way < 0);
    const pp_vec foot = foot_of(&s->hero);
    pp_draw_sprite(canvas, pp_get_sprite("hero.cfg"), hero_animation(&s->hero), level->ticks,
                   pp_round(foot.x), pp_round(foot.y),
                   &(pp_draw_options){.flip_x = s->faces_left, .fade = s->hurt.left & 4 ? 150 : 0});
    pp_draw_tilemap_front(canvas, &level->map);
}

/* Adds a glow for each flame, at 1 / `shrink` of its size. `reach` is a lamp's, in pixels. */
static void add_glows(pp_canvas *canvas, const State *s, int shrink, int reach, pp_color color)
{
    const pp_rect sight = pp_camera_sight(&s->level.camera);
    pp_set_blend(canvas, PP_BLEND_ADD);
    for (int i = 0; i <= s->level.lamp_count; i++) {
        pp_vec at = {s->hero.position.x + PP_FIX(s->faces_left ? -17 : 17),
                     s->hero.position.y - PP_FIX(23)};
        pp_fixed size = PP_HALF;
        if (i < s->level.lamp_count) {
            const Lamp *lamp = &s->level.lamps[i];
            at = (pp_vec){lamp->foot.x, lamp->foot.y - PP_FIX(LAMP_HEIGHT)};
            size = pp_ease(PP_EASE_BACK,
                           pp_min(lamp->lit_ticks, KINDLING_TICKS) * PP_ONE / KINDLING_TICKS);
        }
        if (size > 0)
            pp_fill_radial_gradient(canvas, pp_round((at.x - sight.x) / shrink),
                                    pp_round((at.y - sight.y) / shrink),
                                    pp_round(size * reach / shrink), color, PP_RGB(0, 0, 0));
    }
    pp_set_blend(canvas, PP_BLEND_ALPHA);
}

/* Light is soft, so it is drawn small, and stretched as the scene is multiplied by it. */
static void draw_night(pp_canvas *canvas, const State *s, const Evening *evening)
{
    static uint32_t pixels[HEIGHT / LIGHT_SHRINK][WIDTH / LIGHT_SHRINK];
    pp_canvas light =
        pp_canvas_over(pixels, PP_PREMULTIPLIED, WIDTH / LIGHT_SHRINK, HEIGHT / LIGHT_SHRINK);
    pp_clear(&light, evening->dark);
    pp_fill_radial_gradient(&light, ORB_X / LIGHT_SHRINK, evening->orb_y / LIGHT_SHRINK, 50,
                            PP_WHITE, evening->dark);
    add_glows(&light, s, LIGHT_SHRINK, 210, PP_RGB(255, 210, 110));
    pp_draw_canvas(canvas, &light, 0, 0,
                   &(pp_draw_options){.scale = PP_SCALE(PP_FIX(LIGHT_SHRINK), PP_FIX(LIGHT_SHRINK)),
                                      .smooth = true,
                                      .blend = PP_BLEND_MULTIPLY});
    add_glows(canvas, s, 1, 110, PP_RGB(60, 34, 6));
    add_glows(canvas, s, 1, 36, PP_RGB(150, 100, 30));
}

static void draw_heading(pp_canvas *canvas, const char *text, int y, int fade)
{
    pp_draw_text_with(canvas, text, WIDTH / 2, y,
                      &(pp_text_style){.font = pp_get_font("wick.ttf", 44),
                                       .align = PP_ALIGN_CENTER,
                                       .color = pp_with_alpha(PP_RGB(255, 228, 150), 255 - fade),
                                       .shadow = pp_with_alpha(PP_INK, 255 - fade)});
}

static void draw_cards(pp_canvas *canvas, const State *s)
{
    const pp_font *font = pp_get_font("wick.ttf", 14);
    const Level *level = &s->level;
    if (s->scene == TITLE_CARD) {
        const pp_title_card card = {.title = TITLE,
                                    .goal = "Light every lamp, and catch fireflies on the way.",
                                    .controls = CONTROLS,
                                    .best = pp_best_score(),
                                    .font = font};
        pp_draw_title_card(canvas, &card, s->ticks);
        return;
    }
    if (s->scene == END_CARD) {
        const pp_end_card card = {.score = s->score,
                                  .best = pp_best_score(),
                                  .won = s->lives > 0,
                                  .new_best = s->new_best,
                                  .font = font};
        pp_draw_end_card(canvas, &card, s->ticks);
        return;
    }
    pp_draw_score_line(
        canvas,
        &(pp_score_line){.score = s->score, .lives = s->lives, .max_lives = LIVES, .font = font});
    pp_draw_text_with(canvas, pp_format("%d of %d lamps", level->lit_count, level->lamp_count),
                      WIDTH / 2, 1, &(pp_text_style){.font = font, .align = PP_ALIGN_CENTER});
    const pp_properties *about = pp_describe_tilemap(&level->map).properties;
    if (s->scene == TALKING) {
        const pp_dialogue_card card = owl_card(s);
        pp_draw_dialogue(canvas, &s->dialogue, &card);
    } else if (s->scene == LEVEL_DONE) {
        draw_heading(canvas, "All lit!", 60, pp_max(255 - 16 * s->ticks, 0));
    } else if (level->ticks < PP_SECONDS(3) && !level->has_talked) {
        draw_heading(canvas, pp_property_text(about, "title", ""), 60,
                     pp_max(8 * (level->ticks - PP_SECONDS(3)) + 255, 0));
    }
}

void render(const State *s, pp_canvas *canvas)
{
    const Evening *evening = &evenings[s->level_number - 1];
    draw_sky(canvas, s, evening);
    pp_use_camera(canvas, &s->level.camera);
    draw_world(canvas, s);
    pp_use_camera(canvas, NULL);
    draw_night(canvas, s, evening);
    draw_cards(canvas, s);
}
