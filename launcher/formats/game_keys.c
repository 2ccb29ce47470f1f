#include "game_keys.h"

#include "base/files.h"
#include "base/log.h"
#include "own_file.h"

#include <protoplay/format.h>

#include <string.h>

#define GAME_KEYS_VERSION 1

static void file_path(char path[PATH_SIZE], const game_keys *g)
{
    path_join(path, platform_settings_folder(), pp_format("keys-%s.cfg", g->id));
}

static void parse(pp_reader *reader, void *into)
{
    static const char *const keys[] = {"keys", NULL};
    while (pp_read_line(reader))
        if (pp_read_key(reader, keys) == 0)
            keymap_read_line(reader, into, keymap_assign);
}

void game_keys_choose(game_keys *g, const plugin_info *game, const keymap *general)
{
    keymap defaults = *general;
    keymap_overlay(&defaults, &game->keys);
    if (strcmp(g->id, game->id) == 0 && memcmp(&defaults, &g->defaults, sizeof defaults) == 0)
        return;
    game_keys_save(g);
    *g = (game_keys){.defaults = defaults, .keys = defaults};
    pp_copy_text(g->id, sizeof g->id, game->id);
    char path[PATH_SIZE];
    file_path(path, g);
    const own_file_result result = own_file_read(path, GAME_KEYS_VERSION, parse, &g->keys);
    if (result != OWN_FILE_READ)
        g->keys = defaults;
    g->may_save = result != OWN_FILE_UNTOUCHED;
    g->saved = g->keys;
}

void game_keys_save(game_keys *g)
{
    if (!g->may_save || memcmp(&g->keys, &g->saved, sizeof g->keys) == 0)
        return;
    char path[PATH_SIZE];
    file_path(path, g);
    buffer text = {0};
    buffer_print(&text, "# Your keys for %s.\nversion %d\n", g->id, GAME_KEYS_VERSION);
    keymap_write_changes(&text, &g->keys, &g->defaults);
    pp_error error;
    const bool saved = own_file_may_replace(path, GAME_KEYS_VERSION, &error) &&
                       file_write_with_folders(path, text.bytes, text.length, &error);
    buffer_free(&text);
    if (saved)
        g->saved = g->keys;
    else if (!g->save_failed)
        log_warning("%s; these keys will not be kept until that is mended", error.message);
    g->save_failed = !saved;
}
