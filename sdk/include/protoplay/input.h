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
 * never gets Pause, and gets Escape only with `.wants_escape = true`. */
bool pp_key_held(pp_key key);

/* Returns `text` with its buttons called what this player must press now. "{B} undoes" may become
 * "X undoes" at a keyboard and "Circle undoes" on a controller.
 *
 * The names are A, B, X, Y, L, R, Start, Select, Up, Down, Left, Right, and Arrows for all four.
 * "{p2 A}" is the second player's. The first player's need no braces after "Press", "Hold" or
 * "Tap", or before a line's colon, as in "← →: run". In a game that wants keys X, Y, L and R do
 * need them.
 *
 * Outside `render`, and in a headless run, it only takes the braces off, so the player's machine
 * cannot change a game. The result has at most 2047 bytes and lasts as pp_format's do. */
const char *pp_prompt(const char *text);

PPI_END_C

#endif
