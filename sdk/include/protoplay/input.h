/* What the players are doing in this tick. Players count from 0; any other number is a player who
 * does nothing. The keyboard and game controllers both arrive as pads. */
#ifndef PROTOPLAY_INPUT_H
#define PROTOPLAY_INPUT_H

#include "abi.h"
#include "geometry.h"
#include "keys.h"

PPI_BEGIN_C

/* Whether a button is down, went down in this tick, or came up in this tick. One that went down
 * and up within the tick is all three. */
bool pp_player_held(int player, pp_button button);
bool pp_player_pressed(int player, pp_button button);
bool pp_player_released(int player, pp_button button);

/* The same for player 0, who also has the pointer's buttons. */
static inline bool pp_held(pp_button button) { return pp_player_held(0, button); }
static inline bool pp_pressed(pp_button button) { return pp_player_pressed(0, button); }
static inline bool pp_released(pp_button button) { return pp_player_released(0, button); }

/* Each has the bit `1u << button` for each button. */
typedef struct pp_buttons {
    uint32_t held, pressed, released;
} pp_buttons;

/* All of a player's buttons at once. Rules that take them as an argument can be played by a test or
 * a bot as well. */
pp_buttons pp_player_buttons(int player);

/* A stick's axis from -PP_ONE to PP_ONE, or a trigger from 0. Where the left stick is at rest or
 * there is none, the direction buttons stand in for it. */
pp_fixed pp_player_axis(int player, pp_axis axis);

/* The way that a player wants to move: both axes of that left stick, with a length of at most
 * PP_ONE, so that a diagonal is no faster. */
pp_vec pp_player_direction(int player);

/* The pointer in canvas pixels. It may lie outside the canvas. */
pp_vec pp_pointer(void);

/* Whether a key is down. Only for tools, and games that declare `.wants_keys = true`. A game
 * never gets Start's keys: Enter, Escape and Pause. */
bool pp_key_held(pp_key key);

PPI_END_C

#endif
