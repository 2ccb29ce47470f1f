/* A plugin's descriptor, checked and copied into plain data that outlives the plugin. */
#ifndef FORMATS_PLUGIN_INFO_H
#define FORMATS_PLUGIN_INFO_H

#include "keymap.h"

#include <protoplay/abi.h>

#define PLUGIN_ID_SIZE 33

typedef struct plugin_info {
    char id[PLUGIN_ID_SIZE], title[96], summary[400], controls[400], usage[4000];
    uint8_t is_tool, full_color, wants_keys, wants_escape, has_keys;
    keymap keys; /* those that it declares, and no others */
    int32_t players, width, height;
    uint32_t state_size, state_version;
} plugin_info;

/* Fills in `info`, with defaults for zeros, or says why the plugin cannot be run. */
bool plugin_describe(const pp_plugin *plugin, plugin_info *info, pp_error *error);

/* Ends the strings of an `info` that came from another process, and checks it again. */
bool plugin_info_check(plugin_info *info, pp_error *error);

/* Whether text matches [a-z][a-z0-9-]{0,31}. */
bool plugin_id_is_well_formed(const char *text);

/* Whether a plugin may have this id: it is well formed, and no command's name. */
bool plugin_id_check(const char *id, pp_error *error);

#endif
