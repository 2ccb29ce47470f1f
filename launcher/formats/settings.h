/* The user's settings and their file (docs/formats.md). */
#ifndef FORMATS_SETTINGS_H
#define FORMATS_SETTINGS_H

#include "base/buffer.h"
#include "keymap.h"
#include "plugin_info.h"

typedef struct settings {
    int sound_volume, music_volume; /* 0 to 100 */
    bool full_screen;
    char last_played[PLUGIN_ID_SIZE];
    keymap keys;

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

#endif
