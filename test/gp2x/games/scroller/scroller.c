/* Two halves of the screen that scroll over a Tiled map of two layers, each after a ball that
 * bounces, looks ahead and takes coins. It shows what a tile map costs on the GP2X. */
#include <protoplay.h>

typedef struct {
    pp_tilemap map;
    pp_body balls[2];
    pp_camera cameras[2];
    int coins;
} State;

static void init(State *s)
{
    s->map = pp_get_tilemap("level.tmx");
    pp_map_object start = {0};
    for (int i = 0; i < 2 && pp_next_object(&s->map, "ball", &start); i++) {
        s->balls[i] = pp_body_at(start.position, 10, 10);
        s->balls[i].velocity =
            (pp_vec){pp_property_fixed(start.properties, "speed", 0), PP_FIX(1.3)};
        s->cameras[i].view = pp_split_screen(i, 2);
    }
}

static void bounce(State *s, pp_body *ball, pp_camera *camera)
{
    const pp_vec before = ball->velocity;
    if (pp_move_body(&s->map, ball))
        pp_camera_shake(camera, 2, 8);
    ball->velocity =
        (pp_vec){ball->velocity.x ? before.x : -before.x, ball->velocity.y ? before.y : -before.y};
    const pp_tile coin = pp_touched_tile(&s->map, pp_body_box(ball), "coin");
    if (coin.number)
        s->coins += pp_set_tile(&s->map, coin.layer, coin.cell, 0);
    pp_camera_follow(camera, ball->position, pp_tilemap_bounds(&s->map));
}

static void tick(State *s)
{
    for (int i = 0; i < 2; i++)
        bounce(s, &s->balls[i], &s->cameras[i]);
    pp_watch("coins", s->coins);
}

static void render(const State *s, pp_canvas *canvas)
{
    for (int i = 0; i < 2; i++) {
        const pp_vec at = s->balls[i].position;
        const pp_vec far = pp_vec_add(at, pp_vec_with_length(s->balls[i].velocity, PP_FIX(100)));
        const pp_vec seen = pp_cast_ray(&s->map, at, far).position;
        pp_use_camera(canvas, &s->cameras[i]);
        pp_draw_tilemap(canvas, &s->map);
        pp_fill_rect(canvas, pp_round(seen.x) - 1, pp_round(seen.y) - 1, 2, 2, PP_RED);
        pp_fill_circle(canvas, pp_round(at.x), pp_round(at.y), 4, PP_WHITE);
    }
}

PP_PLUGIN(State, .id = "scroller", .title = "Scroller", .init = init, .tick = tick,
          .render = render);
