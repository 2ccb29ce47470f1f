/* The keys of a game that declares its own, with the player's changes and their file
 * (docs/formats.md). */
#ifndef FORMATS_GAME_KEYS_H
#define FORMATS_GAME_KEYS_H

#include "plugin_info.h"

/* All zero is no game's. */
typedef struct game_keys {
    char id[PLUGIN_ID_SIZE];
    keymap defaults, keys;
    keymap saved; /* as they were when last loaded or saved */
    bool may_save, save_failed;
} game_keys;

/* Makes them this game's, after saving those of the one before. A button for which it declares
 * nothing has the keys that it has in `general`. */
void game_keys_choose(game_keys *g, const plugin_info *game, const keymap *general);

/* Writes them if they have changed. A failure is one warning, and the next call tries again. */
void game_keys_save(game_keys *g);

#endif
