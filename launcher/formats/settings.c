#include "settings.h"

#include "base/files.h"
#include "base/log.h"
#include "own_file.h"

#include <protoplay/format.h>

#include <string.h>

#define SETTINGS_VERSION 1

static settings defaults(void)
{
    return (settings){.sound_volume = 80, .music_volume = 70, .keys = keymap_defaults};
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
        case KEYS: keymap_read_line(reader, &s->keys, keymap_set); break;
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
    keymap_write_changes(&text, &s->keys, &keymap_defaults);
    return text;
}

static void file_path(char path[PATH_SIZE])
{
    path_join(path, platform_settings_folder(), "settings.cfg");
}

static void mark_saved(settings *s)
{
    s->saved.sound_volume = s->sound_volume;
    s->saved.music_volume = s->music_volume;
    s->saved.full_screen = s->full_screen;
    memcpy(s->saved.last_played, s->last_played, sizeof s->last_played);
    s->saved.keys = s->keys;
}

void settings_load(settings *s)
{
    char path[PATH_SIZE];
    file_path(path);
    *s = defaults();
    const own_file_result result = own_file_read(path, SETTINGS_VERSION, parse, s);
    if (result != OWN_FILE_READ)
        *s = defaults();
    s->may_save = result != OWN_FILE_UNTOUCHED;
    mark_saved(s);
}

static bool copy_if_changed(void *into, const void *now, const void *saved, size_t size)
{
    if (memcmp(now, saved, size) == 0)
        return false;
    memcpy(into, now, size);
    return true;
}

#define COPY_IF_CHANGED(field)                                                                     \
    copy_if_changed(&into->field, &s->field, &s->saved.field, sizeof s->field)

/* Returns whether there were any. A layout goes whole, or one key could end up on two buttons. */
static bool copy_changes(settings *into, const settings *s)
{
    bool any = COPY_IF_CHANGED(sound_volume);
    any |= COPY_IF_CHANGED(music_volume);
    any |= COPY_IF_CHANGED(full_screen);
    any |= COPY_IF_CHANGED(last_played);
    for (int layout = 0; layout < LAYOUT_COUNT; layout++)
        any |= COPY_IF_CHANGED(keys.keys[layout]);
    return any;
}

void settings_save(settings *s)
{
    game_keys_save(&s->game);
    settings merged = {0};
    if (!s->may_save || !copy_changes(&merged, s))
        return;
    settings_load(&merged);
    if (!merged.may_save)
        return;
    copy_changes(&merged, s);
    char path[PATH_SIZE];
    pp_error error;
    file_path(path);
    buffer text = as_text(&merged);
    const bool saved = file_write_with_folders(path, text.bytes, text.length, &error);
    buffer_free(&text);
    if (saved)
        mark_saved(s);
    else if (!s->save_failed)
        log_warning("%s; settings will not be kept until that is mended", error.message);
    s->save_failed = !saved;
}

static bool has_own_keys(const plugin_info *plugin) { return plugin && plugin->has_keys; }

keymap *settings_keys(settings *s, const plugin_info *plugin)
{
    if (!has_own_keys(plugin))
        return &s->keys;
    game_keys_choose(&s->game, plugin, &s->keys);
    return &s->game.keys;
}

void settings_reset_keys(settings *s, const plugin_info *plugin)
{
    keymap *keys = settings_keys(s, plugin);
    *keys = has_own_keys(plugin) ? s->game.defaults : keymap_defaults;
}
