/* Settings for tests. */
#ifndef TEST_CHICKEN_ROAD_H
#define TEST_CHICKEN_ROAD_H

#include "plugins/chicken-crossing/rules.h"

/* Reads `text` as if it were traffic.cfg. */
bool read_settings_text(Settings *settings, const char *text, pp_error *error);

/* Those that the game ships with. */
Settings shipped_settings(void);

/* A button that goes down in this tick. */
static inline pp_buttons tap(int button)
{
    return (pp_buttons){.held = 1u << button, .pressed = 1u << button};
}

#endif
