#include "controller.h"

static bool has(uint32_t buttons, pp_button button) { return buttons >> button & 1; }

void controller_tick(pp_buttons buttons, pp_bus *bus)
{
    const int direction = has(buttons.held, PP_RIGHT) - has(buttons.held, PP_LEFT);
    const Wish wish = {.who = HERO, .effort = 100 * direction};
    if (direction)
        send_wish(bus, WANTS_TO_RUN, wish);
    if (has(buttons.held, PP_A))
        send_wish(bus, WANTS_TO_RISE, wish);
    if (!has(buttons.pressed, PP_A))
        return;
    /* A thumb that runs often leans down too, and must still get its jump. */
    send_wish(bus, has(buttons.held, PP_DOWN) && !direction ? WANTS_TO_DROP : WANTS_TO_JUMP, wish);
    send_wish(bus, WANTS_TO_GO_ON, wish);
}
