/* A game's data files: the real plugin starts with the input in place of its own file, or as its
 * argument if the name starts with "./", and is played for a few seconds. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS = 240, TICKS_A_FRAME = 120, STATE_ALIGNMENT = 64 };

static void set_button(void *state, pp_button button, bool down)
{
    pp_pad *pad = &host.context.pads[0];
    const uint32_t bit = 1u << button;
    if (down == ((pad->down & bit) != 0))
        return;
    pad->down ^= bit;
    *(down ? &pad->pressed : &pad->released) |= bit;
    host.game->event(&host.table, state,
                     &(pp_event){.size = sizeof(pp_event),
                                 .type = down ? PP_EVENT_PRESS : PP_EVENT_RELEASE,
                                 .code = (int32_t)button,
                                 .text = ""});
}

/* The same for every input. It favours the ways in which the games go on. */
static void press_buttons(void *state, pp_rng *rng, int tick)
{
    static const pp_button ways[] = {PP_RIGHT, PP_UP, PP_RIGHT, PP_DOWN, PP_RIGHT, PP_UP, PP_LEFT};
    set_button(state, PP_A, tick % 24 < 12);
    set_button(state, PP_L, tick == TICKS - 30);
    set_button(state, PP_X, tick == TICKS - 3);
    set_button(state, PP_SELECT, tick == TICKS - 1);
    if (tick % 16 != 0)
        return;
    const pp_button way = ways[pp_rng_range(rng, 0, PP_COUNT(ways) - 1)];
    for (pp_button button = PP_UP; button <= PP_RIGHT; button++)
        set_button(state, button, button == way);
}

static void play(void *state)
{
    static pp_canvas screen;
    if (!screen.pixels)
        screen = pp_canvas_create(PP_RGB565, host.context.width, host.context.height);
    const pp_pixels target = pp_canvas_pixels(&screen);
    pp_rng rng = pp_rng_seeded(1);
    for (int tick = 0; tick < TICKS && !host.quit; tick++) {
        press_buttons(state, &rng, tick);
        host.game->tick(&host.table, state);
        host.context.tick++;
        host.context.pads[0].pressed = host.context.pads[0].released = 0;
        if ((tick + 1) % TICKS_A_FRAME == 0)
            host.game->render(&host.table, state, &target);
    }
}

/* With NULL it has only its own files. */
bool fuzz_game(const fuzz_file *file)
{
    const char *argument = file ? file->name : "";
    host.table.arguments = &argument;
    host.table.argument_count = strncmp(argument, "./", 2) == 0;
    if (file && !host.table.argument_count && !host_find_embedded(argument))
        return false;
    void *state;
    FUZZ_CHECK(posix_memalign(&state, STATE_ALIGNMENT, host.game->state_size) == 0);
    host.game->init(&host.table, memset(state, 0, host.game->state_size));
    const bool taken = host.errors == 0;
    play(state);
    free(state);
    return taken;
}
