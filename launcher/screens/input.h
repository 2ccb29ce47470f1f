/* Merges the keyboard, controllers' buttons and their sticks into one pad for each player. */
#ifndef SCREENS_INPUT_H
#define SCREENS_INPUT_H

#include "formats/keymap.h"

/* Who is listening, which decides what the keys mean. */
typedef enum input_use {
    INPUT_MENU, /* see keymap_button_in_lists */
    INPUT_GAME,
    INPUT_GAME_WITH_ESCAPE, /* Escape is a key like any other, and not Start */
    INPUT_TOOL              /* keys are no buttons, but for Pause */
} input_use;

/* All zero, with a `map` and `emit`, is ready for a menu. */
typedef struct input {
    const keymap *map;
    void (*emit)(void *user, const pp_event *event);
    void *user;

    input_use use;
    int players;
    uint32_t keys[PP_KEY_COUNT / 32];
    uint32_t buttons[PP_MAX_PLAYERS], sticks[PP_MAX_PLAYERS]; /* for each controller */
    int16_t axes[PP_MAX_PLAYERS][PP_AXIS_COUNT];              /* likewise */
    uint32_t held[PP_MAX_PLAYERS];                            /* for each player */
} input;

/* Changes the listener without emitting anything. Controllers beyond `players` wrap round, so any
 * controller plays a game for one. */
void input_set_use(input *in, input_use use, int players);

/* Takes a raw event from the platform, and emits it or the presses and releases that it makes. */
void input_take(input *in, const pp_event *raw);

/* Whose a key is. One that works no button is the first player's. */
int input_player_of_key(const input *in, int key);

bool input_key_is_down(const input *in, int key);

/* Emits a press for each direction that is held, and each axis that is off centre. */
void input_repeat_steering(const input *in);

#endif
