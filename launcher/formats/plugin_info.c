#include "plugin_info.h"

#include <protoplay/format.h>

#include <string.h>

enum { MAX_GAME_SIDE = 2048, MAX_STATE_SIZE = 256 << 20 };

/* The descriptor as ABI version 1 had it. */
#define FIRST_DESCRIPTOR_SIZE (offsetof(pp_plugin, event) + sizeof(void (*)(void)))

/* A later command does not join these: a plugin with its name for an id must keep loading. */
static const char *const command_names[] = {"list",  "run",  "new",  "build",  "dev",
                                            "check", "pack", "help", "version"};

bool plugin_id_is_well_formed(const char *text)
{
    const size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return text[0] >= 'a' && text[0] <= 'z' && !text[length] && length < PLUGIN_ID_SIZE;
}

bool plugin_id_check(const char *id, pp_error *error)
{
    if (!plugin_id_is_well_formed(id))
        return pp_fail(error,
                       "its id \"%.40s\" is not a small letter followed by up to 31 small "
                       "letters, digits and hyphens",
                       id);
    for (int i = 0; i < PP_COUNT(command_names); i++)
        if (strcmp(id, command_names[i]) == 0)
            return pp_fail(error, "its id \"%s\" is the name of a command", id);
    return true;
}

/* A title stands on one line of `list`, and none of the texts may steer a terminal. */
static void tidy_text(char *text, size_t size, bool keep_lines)
{
    text[size - 1] = '\0';
    for (; *text; text++)
        if ((uint8_t)*text < ' ' && !(keep_lines && *text == '\n'))
            *text = ' ';
}

bool plugin_info_check(plugin_info *info, pp_error *error)
{
    tidy_text(info->id, sizeof info->id, false);
    tidy_text(info->title, sizeof info->title, false);
    tidy_text(info->summary, sizeof info->summary, false);
    tidy_text(info->controls, sizeof info->controls, true);
    tidy_text(info->usage, sizeof info->usage, true);
    if (info->players < 1 || info->players > PP_MAX_PLAYERS)
        return pp_fail(error, "it is for %d players, and there can be 1 to %d", (int)info->players,
                       PP_MAX_PLAYERS);
    if (info->width < 1 || info->height < 1 || info->width > MAX_GAME_SIDE ||
        info->height > MAX_GAME_SIDE)
        return pp_fail(error, "its canvas is %d x %d, and each side must be 1 to %d",
                       (int)info->width, (int)info->height, MAX_GAME_SIDE);
    if (info->state_size > MAX_STATE_SIZE)
        return pp_fail(error, "its state has %lu bytes, and the limit is %d MB",
                       (unsigned long)info->state_size, MAX_STATE_SIZE >> 20);
    return plugin_id_check(info->id, error);
}

static const char *or_else(const char *text, const char *other)
{
    return text && *text ? text : other;
}

static bool describe_keys(const pp_plugin *plugin, plugin_info *info, pp_error *error)
{
    const bool has_field = plugin->size >= offsetof(pp_plugin, keys) + sizeof plugin->keys;
    info->has_keys = has_field && !info->is_tool && plugin->keys && plugin->keys[0];
    const key_layout first = info->players > 1 ? LAYOUT_FIRST : LAYOUT_SOLO;
    pp_error mistake;
    if (info->has_keys && !keymap_read_declared(&info->keys, plugin->keys, first, &mistake))
        return pp_fail(error, "its keys have a mistake, at %s", mistake.message);
    return true;
}

bool plugin_describe(const pp_plugin *plugin, plugin_info *info, pp_error *error)
{
    if (plugin->magic != PP_ABI_MAGIC)
        return pp_fail(error, "it is not a Protoplay plugin: its descriptor has the wrong magic");
    if (plugin->abi_version > PP_ABI_VERSION)
        return pp_fail(error, "it needs a newer Protoplay: it has ABI version %lu, and this one %u",
                       (unsigned long)plugin->abi_version, PP_ABI_VERSION);
    if (plugin->abi_version == 0 || plugin->size < FIRST_DESCRIPTOR_SIZE)
        return pp_fail(error, "it was built for an ABI that no Protoplay has had; build it again");
    if (plugin->kind != PP_GAME && plugin->kind != PP_TOOL)
        return pp_fail(error, "its kind is neither PP_GAME nor PP_TOOL");
    if (!plugin->id)
        return pp_fail(error, "it has no id; give PP_PLUGIN one, as in .id = \"hello\"");
    if (!plugin_id_check(plugin->id, error))
        return false;

    memset(info, 0, sizeof *info);
    pp_copy_text(info->id, sizeof info->id, plugin->id);
    pp_copy_text(info->title, sizeof info->title, or_else(plugin->title, plugin->id));
    pp_copy_text(info->summary, sizeof info->summary, or_else(plugin->summary, ""));
    pp_copy_text(info->controls, sizeof info->controls, or_else(plugin->controls, ""));
    pp_copy_text(info->usage, sizeof info->usage, or_else(plugin->usage, ""));
    info->is_tool = plugin->kind == PP_TOOL;
    info->full_color = info->is_tool || (plugin->flags & PP_FULL_COLOR);
    info->wants_escape = !info->is_tool && (plugin->flags & PP_WANTS_ESCAPE);
    info->wants_keys = info->is_tool || info->wants_escape || (plugin->flags & PP_WANTS_KEYS);
    info->players = plugin->players ? plugin->players : 1;
    info->width = plugin->width ? plugin->width : 320;
    info->height = plugin->height ? plugin->height : 240;
    info->state_size = plugin->state_size;
    info->state_version = plugin->state_version;
    return describe_keys(plugin, info, error) && plugin_info_check(info, error);
}
