/* The user's settings and their file (docs/formats.md). */
#ifndef LAUNCHER_SETTINGS_H
#define LAUNCHER_SETTINGS_H

#include "buffer.h"
#include "keymap.h"
#include "plugin_info.h"

typedef struct settings {
    int sound_volume, music_volume; /* 0 to 100 */
    bool full_screen;
    char last_played[PLUGIN_ID_SIZE];
    keymap keys;

    bool may_save, save_failed;
    uint64_t saved_hash;
} settings;

/* Never fails: what cannot be read is a warning, and the defaults stand. */
void settings_load(settings *s);

/* Writes them if they have changed. A failure is one warning, and the next call tries again. */
void settings_save(settings *s);

#endif
