/* Each second a new cave is made in code, and a ball bounces about its slopes on a lift. */
#include <protoplay.h>

enum { COLUMNS = 80, ROWS = 45, FLOOR = 1, ROCK = 2, SLOPE = 3 };

typedef struct {
    pp_tilemap map, first;
    pp_body ball;
    pp_platform lift;
    bool seen[ROWS][COLUMNS];
    int32_t caves;
} State;

static void dig(State *s)
{
    s->map = pp_make_tilemap("tileset tiles.png\ntile 2 solid\ntile 3 slope 0 16", COLUMNS, ROWS);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int roll = i % COLUMNS < 3 && i / COLUMNS < 3 ? 99 : pp_random(0, 99);
        int tile = roll < 8 ? ROCK : FLOOR;
        if (roll < 4)
            tile = SLOPE | roll * PP_TILE_FLIP_X;
        pp_set_tile(&s->map, 0, (pp_vec){i % COLUMNS, i / COLUMNS}, tile);
    }
    if (s->caves++ == 0)
        s->first = s->map;
    s->ball = pp_body_at((pp_vec){PP_FIX(24), PP_FIX(8)}, 8, 8);
    s->lift = (pp_platform){.box = {PP_FIX(8), PP_FIX(36), PP_FIX(32), PP_FIX(8)}};
    const pp_grid grid = {.map = &s->first, .moves = PP_GRID_EIGHT};
    const pp_way way = pp_grid_way(&grid, (pp_vec){1, 1}, (pp_vec){s->caves * 5, 40}, NULL, 0);
    if (way.count > 0)
        pp_watch("way", (int32_t)way.length);
    pp_grid_view(&grid, (pp_vec){s->caves, 9}, 12, s->seen[0]);
    pp_watch("caves", s->caves);
}

static void tick(State *s)
{
    const int time = pp_ticks() % PP_TICKS_PER_SECOND;
    if (time == 0)
        dig(s);
    pp_move_platform(&s->lift, (pp_vec){PP_FIX(24 + time), PP_FIX(40)});
    s->ball.velocity.x = time > 20 ? PP_FIX(2.5) : 0;
    s->ball.velocity.y += PP_FIX(0.25);
    pp_move_body_among(&s->map, &s->ball, &s->lift, 1);
    pp_watch("y", s->ball.position.y);
}

static void render(const State *s, pp_canvas *canvas)
{
    pp_draw_tilemap(canvas, &s->map);
    pp_fill_circle(canvas, pp_round(s->ball.position.x), pp_round(s->ball.position.y), 4, PP_WHITE);
}

PP_PLUGIN(State, .id = "digger", .title = "Digger", .tick = tick, .render = render);
