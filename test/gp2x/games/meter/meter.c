/* Shows what a game is given, and plays a steady tone. Y scores. */
#include "meter.h"

#include <protoplay.h>

typedef struct {
    uint16_t readings[METER_READINGS];
} State;

static void tick(State *s)
{
    pp_loop_on(0, "tone.sound", 100, 100, 0);
    if (pp_pressed(PP_Y))
        pp_submit_score(METER_SCORE);
    s->readings[METER_MARK] = METER_MARK_VALUE;
    s->readings[METER_TICKS]++;
    s->readings[METER_BUTTONS] = 0;
    for (int button = 0; button < PP_BUTTON_COUNT; button++)
        s->readings[METER_BUTTONS] |= pp_held((pp_button)button) << button;
    s->readings[METER_X] = (uint16_t)pp_pointer().x;
    s->readings[METER_Y] = (uint16_t)pp_pointer().y;
    s->readings[METER_BEST] = (uint16_t)pp_best_score();
}

/* Only every sixteenth row has the pattern, to keep the tests quick. */
static void render(const State *s, pp_canvas *canvas)
{
    uint16_t *pixels = canvas->pixels;
    for (int y = 15; y < canvas->height; y += 16)
        for (int x = 0; x < canvas->width; x++)
            pixels[y * canvas->width + x] = meter_pattern(x, y);
    for (int i = 0; i < METER_READINGS; i++)
        pixels[i] = s->readings[i];
}

PP_PLUGIN(State, .id = "meter", .title = "Meter", .tick = tick, .render = render);
