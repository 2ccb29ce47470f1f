#include "settings.h"

#include "files.h"
#include "hash.h"
#include "kept.h"
#include "log.h"
#include "names.h"

#include <protoplay/format.h>

#include <string.h>

#define SETTINGS_VERSION 1

static const char *const layout_names[] = {"solo", "p1", "p2", NULL};

static settings defaults(void)
{
    return (settings){.sound_volume = 80, .music_volume = 70, .keys = keymap_defaults};
}

static void read_keys(pp_reader *reader, keymap *map)
{
    const int layout = pp_read_choice(reader, layout_names);
    const int button = pp_read_choice(reader, button_names);
    if (button == PP_START || button >= PAD_BUTTONS) {
        pp_reader_fail(reader, "the button \"%s\" cannot be given keys", button_names[button]);
        return;
    }
    for (int i = 0; i < KEYS_PER_BUTTON; i++)
        map->keys[layout][button][i] = (uint8_t)(pp_has_word(reader) ? key_read(reader) : 0);
}

static void parse(pp_reader *reader, void *into)
{
    enum { SOUND, MUSIC, FULL_SCREEN, LAST_PLAYED, KEYS };
    static const char *const keys[] = {"sound",       "music", "full-screen",
                                       "last-played", "keys",  NULL};
    settings *s = into;
    while (pp_read_line(reader)) {
        switch (pp_read_key(reader, keys)) {
        case SOUND: s->sound_volume = pp_read_int(reader, 0, 100); break;
        case MUSIC: s->music_volume = pp_read_int(reader, 0, 100); break;
        case FULL_SCREEN: s->full_screen = pp_read_bool(reader); break;
        case LAST_PLAYED:
            pp_copy_text(s->last_played, sizeof s->last_played, pp_read_word(reader, "an id"));
            break;
        case KEYS: read_keys(reader, &s->keys); break;
        default: break;
        }
    }
}

static buffer as_text(const settings *s)
{
    buffer text = {0};
    buffer_print(&text, "# Protoplay's settings.\nversion %d\nsound %d\nmusic %d\nfull-screen %s\n",
                 SETTINGS_VERSION, s->sound_volume, s->music_volume, s->full_screen ? "yes" : "no");
    if (plugin_id_is_well_formed(s->last_played))
        buffer_print(&text, "last-played %s\n", s->last_played);
    for (int layout = 0; layout < LAYOUT_COUNT; layout++) {
        for (int button = 0; button < PAD_BUTTONS; button++) {
            const uint8_t *keys = s->keys.keys[layout][button];
            if (memcmp(keys, keymap_defaults.keys[layout][button], KEYS_PER_BUTTON) == 0)
                continue;
            buffer_print(&text, "keys %s %s", layout_names[layout], button_names[button]);
            for (int i = 0; i < KEYS_PER_BUTTON && keys[i]; i++)
                buffer_print(&text, " %s", key_name(keys[i]));
            buffer_print(&text, "\n");
        }
    }
    return text;
}

static void file_path(char path[PATH_SIZE])
{
    path_join(path, platform_settings_folder(), "settings.cfg");
}

void settings_load(settings *s)
{
    char path[PATH_SIZE];
    file_path(path);
    *s = defaults();
    const kept_result result = kept_file_read(path, SETTINGS_VERSION, parse, s);
    if (result != KEPT_READ)
        *s = defaults();
    s->may_save = result != KEPT_UNTOUCHED;
    buffer text = as_text(s);
    s->saved_hash = hash_bytes(text.bytes, text.length);
    buffer_free(&text);
}

void settings_save(settings *s)
{
    buffer text = as_text(s);
    const uint64_t hash = hash_bytes(text.bytes, text.length);
    if (s->may_save && hash != s->saved_hash) {
        char path[PATH_SIZE];
        pp_error error;
        file_path(path);
        const bool saved = kept_file_may_replace(path, SETTINGS_VERSION, &error) &&
                           file_write_with_folders(path, text.bytes, text.length, &error);
        if (saved)
            s->saved_hash = hash;
        else if (!s->save_failed)
            log_warning("%s; settings will not be kept until that is mended", error.message);
        s->save_failed = !saved;
    }
    buffer_free(&text);
}
