/* The user's settings and their file (docs/formats.md). */
#ifndef FORMATS_SETTINGS_H
#define FORMATS_SETTINGS_H

#include "base/buffer.h"
#include "game_keys.h"

typedef struct settings {
    int sound_volume, music_volume; /* 0 to 100 */
    bool full_screen;
    char last_played[PLUGIN_ID_SIZE];
    keymap keys;
    game_keys game; /* of the last that settings_keys was asked about */

    bool may_save, save_failed;
    struct {
        int sound_volume, music_volume;
        bool full_screen;
        char last_played[PLUGIN_ID_SIZE];
        keymap keys;
    } saved; /* as they were when last loaded or saved */
} settings;

/* Never fails: what cannot be read is a warning, and the defaults stand. */
void settings_load(settings *s);

/* Writes those that have changed, and leaves the others as another window may have set them. A
 * failure is one warning, and the next call tries again. */
void settings_save(settings *s);

/* The keys that a plugin is played with, or those of the menu if it is NULL. They are a game's own
 * if it declares any, and then last until another such game is asked about. */
keymap *settings_keys(settings *s, const plugin_info *plugin);
void settings_reset_keys(settings *s, const plugin_info *plugin);

#endif
