/* The command line. */
#ifndef LAUNCHER_OPTIONS_H
#define LAUNCHER_OPTIONS_H

#include "buffer.h"

typedef enum command {
    COMMAND_MENU,
    COMMAND_LIST,
    COMMAND_RUN,
    COMMAND_HELP,
    COMMAND_VERSION
} command;

/* All zero runs a plugin as the menu does. The strings point into argv. */
typedef struct options {
    command command;
    const char *target; /* an id or a file */
    bool headless, in_process, report, has_ticks, has_seed, plugin_help;
    uint32_t ticks, seed;
    const char *replay, *record, *shot;
    buffer arguments; /* the plugin's, one string after another */
} options;

extern const char options_help[];

/* Returns false for wrong usage. Either way, free `arguments` afterwards. */
bool options_parse(options *o, int argc, char **argv, pp_error *error);

#endif
