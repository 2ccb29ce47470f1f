/* Which keys work which pad buttons. */
#ifndef FORMATS_KEYMAP_H
#define FORMATS_KEYMAP_H

#include <protoplay/abi.h>
#include <protoplay/keys.h>

enum { PAD_BUTTONS = PP_MOUSE1, KEYS_PER_BUTTON = 3 };

/* A game for one has the keyboard to itself; a game for more splits it between two players. */
typedef enum key_layout { LAYOUT_SOLO, LAYOUT_FIRST, LAYOUT_SECOND, LAYOUT_COUNT } key_layout;

/* Start has no entries: its keys are fixed, so that nobody can be locked out of the pause menu. */
typedef struct keymap {
    uint8_t keys[LAYOUT_COUNT][PAD_BUTTONS][KEYS_PER_BUTTON];
} keymap;

extern const keymap keymap_defaults;

bool key_is_start(int key);

/* The button that a key works, or -1. */
int keymap_button(const keymap *map, key_layout layout, int key);

/* Makes `key` the only key of a button, and takes it from any other that shares the keyboard. One
 * that is left with no key gets the keys that this button had. */
void keymap_bind(keymap *map, key_layout layout, pp_button button, pp_key key);

#endif
