/* The command line. */
#ifndef RUN_OPTIONS_H
#define RUN_OPTIONS_H

#include "../../sdk/src/plugin/command_words.h"
#include "base/buffer.h"

/* One of the developer's commands: new, build, dev and so on. */
typedef struct developer_command {
    const char *name;
    const char *arguments, *summary; /* its line in `protoplay --help` */
    const char *help;                /* the rest of `protoplay NAME --help` */
    /* `words` follow the name and end with NULL. Returns the exit status. */
    int (*obey)(char **words);
} developer_command;

typedef enum command {
    COMMAND_MENU,
    COMMAND_LIST,
    COMMAND_RUN,
    COMMAND_DEVELOPER,
    COMMAND_HELP,
    COMMAND_VERSION
} command;

/* All zero runs a plugin as the menu does. The strings point into argv. */
typedef struct options {
    command command;
    const char *target; /* an id or a file */
    bool headless, in_process, report, has_ticks, has_seed, plugin_help;
    uint32_t ticks, seed;
    const char *replay, *record, *shot, *gif;
    const developer_command *developer;
    char **words;     /* what follows the name of that command */
    buffer arguments; /* the plugin's, one string after another */
} options;

/* Prints the help of one of the developer's commands, or for NULL the program's. */
void options_print_help(const developer_command *about);

/* Returns false for wrong usage. Either way, free `arguments` afterwards. */
bool options_parse(options *o, int argc, char **argv, pp_error *error);

/* The same for a command that takes run's options: `words` follow its name and end with NULL. It
 * leaves `target` NULL if there is none. */
bool options_parse_like_run(options *o, const char *name, char **words, pp_error *error);

/* Logs wrong usage of a command, and returns the exit status for it. */
int options_refuse(const char *name, const char *why);

#endif
