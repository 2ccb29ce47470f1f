/* Which keys work which pad buttons. */
#ifndef FORMATS_KEYMAP_H
#define FORMATS_KEYMAP_H

#include "base/buffer.h"

#include <protoplay/abi.h>
#include <protoplay/keys.h>
#include <protoplay/reader.h>

enum { PAD_BUTTONS = PP_MOUSE1, KEYS_PER_BUTTON = 3 };

/* A game for one has the keyboard to itself; a game for more splits it between two players. */
typedef enum key_layout { LAYOUT_SOLO, LAYOUT_FIRST, LAYOUT_SECOND, LAYOUT_COUNT } key_layout;

/* Start has no entries: its keys are fixed, so that nobody can be locked out of the pause menu. */
typedef struct keymap {
    uint8_t keys[LAYOUT_COUNT][PAD_BUTTONS][KEYS_PER_BUTTON];
} keymap;

extern const keymap keymap_defaults;

/* Escape and Pause. */
bool key_is_start(int key);
bool key_is_enter(int key);

/* The button that a key works, or -1. */
int keymap_button(const keymap *map, key_layout layout, int key);

/* Enter is the first player's A besides the keys that A has, unless it has been given a button. */
bool keymap_enter_is_a(const keymap *map, key_layout layout);

/* The same in the launcher's lists. Enter, the arrows and Start's keys always do as they say; any
 * other key does as it does for one player, or by default if it is free. */
int keymap_button_in_lists(const keymap *map, int key);

/* Makes `key` the only key of a button, and takes it from any other that shares the keyboard. One
 * that is left with no key gets the keys that this button had. */
void keymap_bind(keymap *map, key_layout layout, pp_button button, pp_key key);

/* Both give a button these keys. The second takes them from any other that shares the keyboard. */
typedef void keymap_setter(keymap *map, key_layout layout, pp_button button,
                           const uint8_t keys[KEYS_PER_BUTTON]);
keymap_setter keymap_set, keymap_assign;

/* Assigns the keys of each button that has any in `over`. */
void keymap_overlay(keymap *map, const keymap *over);

/* keymap_text.c */

/* Reads the rest of a line such as "keys solo a j k". */
void keymap_read_line(pp_reader *reader, keymap *map, keymap_setter *set);

/* Adds such a line for each button whose keys are not the default ones. */
void keymap_write_changes(buffer *text, const keymap *map, const keymap *defaults);

/* Reads the `keys` of PP_PLUGIN into an empty map. Lines that name no player are for `first`. */
bool keymap_read_declared(keymap *map, const char *text, key_layout first, pp_error *error);

#endif
