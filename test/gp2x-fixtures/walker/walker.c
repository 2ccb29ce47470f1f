/* A square that shows a packed game's input, sound and stored data. Its names are the launcher's.
 */
#include <protoplay.h>

typedef struct {
    pp_vec at[2];
    int32_t presses;
} State;

int menu_open, log_error = 2;
void app_open(State *s);

void app_open(State *s)
{
    s->at[0] = (pp_vec){150 + menu_open, 110};
    s->at[1] = (pp_vec){20, 20};
    s->presses = pp_stored_int("presses", 0);
    pp_log("presses=%d", (int)s->presses);
}

static void tick(State *s)
{
    for (int i = 0; i < 2; i++) {
        s->at[i].x += pp_player_held(i, PP_RIGHT) - pp_player_held(i, PP_LEFT);
        s->at[i].x = pp_clamp(s->at[i].x, 0, 300);
    }
    if (pp_pressed(PP_MOUSE1))
        s->at[0] = pp_pointer();
    if (pp_pressed(PP_A)) {
        pp_store_int("presses", ++s->presses);
        pp_play_music("tone.sound", 100, 0);
    }
    PP_ASSERT(!pp_pressed(PP_Y));
    pp_watch("x", s->at[0].x * log_error);
}

static void render(const State *s, pp_canvas *canvas)
{
    pp_clear(canvas, PP_RGB(0, 0, 255));
    pp_fill_rect(canvas, s->at[0].x, s->at[0].y, 20, 20, PP_RGB(255, 255, 0));
    pp_fill_rect(canvas, s->at[1].x, s->at[1].y, 20, 20, PP_RGB(0, 255, 0));
    pp_fill_rect(canvas, 10 * s->presses, 230, 10, 10, PP_RGB(255, 0, 0));
}

PP_PLUGIN(State, .id = "walker", .title = "Walker </title> & %s", .players = 2, .init = app_open,
          .tick = tick, .render = render);
