#include "options.h"

#include "base/developer.h"
#include "base/log.h"
#include "base/program.h"
#include "replay.h"

#include <protoplay/format.h>

#include <stdio.h>
#include <string.h>

static const char help_on_playing[] =
    "Usage:\n"
    "  protoplay                      open the menu\n"
    "  protoplay list                 list the plugins; those that cannot load, with the reason\n"
    "  protoplay run ID|FILE.so [options] [-- arguments]\n"
    "                                 run one plugin\n"
    "  protoplay ID [arguments]       short for: run ID -- arguments\n"
    "  protoplay ID --help            a plugin's controls and arguments\n";

static const char help_on_options[] =
    "  protoplay --version\n"
    "\n"
    "Options of run:\n"
    "  --headless       no window and no sound, as fast as it can\n"
    "  --ticks N        stop after N ticks; there are 60 in a second\n"
    "  --seed N         seed the random numbers, 0 to 4294967295\n"
    "  --replay FILE    take the input from a replay\n"
    "  --record FILE    write the input as a replay\n"
    "  --shot FILE.png  write the last frame\n"
    "  --gif FILE       write the last ten seconds as a GIF\n"
    "  --report         print tick, hashes of the frame and the state, and the watched values\n"
    "  --in-process     no worker process, for gdb and valgrind\n"
    "\n"
    "Plugins are looked for in the folders of PROTOPLAY_PLUGINS (with colons between them),\n"
    "in $XDG_DATA_HOME/protoplay/plugins, and in the plugins folder that came with the program.\n"
    "\n"
    "Exit status: 0 done, 1 failed, 2 wrong usage, 3 the plugin crashed or hung.\n";

static const developer_command *const *developer_commands(void)
{
    static const developer_command *const none[] = {NULL};
    return developer ? developer->commands : none;
}

void options_print_help(const developer_command *about)
{
    if (about) {
        printf("Usage: protoplay %s %s\n\n%s", about->name, about->arguments, about->help);
        return;
    }
    enum { COLUMN = 20 };
    fputs(help_on_playing, stdout);
    for (const developer_command *const *c = developer_commands(); *c; c++) {
        const char *usage = pp_format("%s %s", (*c)->name, (*c)->arguments);
        if (strlen(usage) > COLUMN)
            printf("  protoplay %s\n%*s %s\n", usage, COLUMN + 12, "", (*c)->summary);
        else
            printf("  protoplay %-*s %s\n", COLUMN, usage, (*c)->summary);
    }
    fputs(help_on_options, stdout);
}

int options_refuse(const char *name, const char *why)
{
    log_error("%s\nSee: protoplay %s --help", why, name);
    return EXIT_USAGE;
}

static bool is(const char *word, const char *name) { return strcmp(word, name) == 0; }

static bool is_help(const char *word) { return is(word, "--help") || is(word, "-h"); }

static void take_arguments(options *o, char **words)
{
    for (; *words; words++) {
        o->plugin_help |= is_help(*words);
        buffer_add_string(&o->arguments, *words);
    }
}

static bool set_value(options *o, const char *name, const char *value, pp_error *error)
{
    if (!value || !*value || strncmp(value, "--", 2) == 0)
        return pp_fail(error, "%s needs a value", name);
    if (is(name, "--ticks")) {
        o->has_ticks = replay_parse_seed(value, &o->ticks) && o->ticks <= INT32_MAX;
        return o->has_ticks ||
               pp_fail(error, "--ticks needs a whole number from 0 to 2147483647, not \"%s\"",
                       value);
    }
    if (is(name, "--seed")) {
        o->has_seed = replay_parse_seed(value, &o->seed);
        return o->has_seed ||
               pp_fail(error, "--seed needs a whole number from 0 to 4294967295, not \"%s\"",
                       value);
    }
    if (is(name, "--shot") && !path_ends_with(value, ".png"))
        return pp_fail(error, "--shot writes PNG, so its file must end in .png, unlike \"%s\"",
                       value);
    *(is(name, "--shot")     ? &o->shot
      : is(name, "--gif")    ? &o->gif
      : is(name, "--replay") ? &o->replay
                             : &o->record) = value;
    return true;
}

/* Takes `--name value` or `--name=value`, and steps over a separate value. */
static bool take_valued_option(options *o, const char *name, char ***words, pp_error *error)
{
    static const char *const names[] = {"--ticks",  "--seed", "--replay",
                                        "--record", "--shot", "--gif"};
    const char *word = **words;
    const size_t length = strcspn(word, "=");
    for (int i = 0; i < PP_COUNT(names); i++)
        if (strlen(names[i]) == length && strncmp(word, names[i], length) == 0)
            return set_value(o, names[i], word[length] ? word + length + 1 : *++*words, error);
    return pp_fail(error, "%s has no option %s; a plugin's own arguments go after --", name, word);
}

bool options_parse_like_run(options *o, const char *name, char **words, pp_error *error)
{
    *o = (options){.command = COMMAND_RUN};
    for (; *words && !is(*words, "--"); words++) {
        if (is_help(*words)) {
            o->command = o->target ? COMMAND_RUN : COMMAND_HELP;
            o->plugin_help = true;
            return true;
        }
        if (is(*words, "--headless"))
            o->headless = true;
        else if (is(*words, "--report"))
            o->report = true;
        else if (is(*words, "--in-process"))
            o->in_process = true;
        else if (**words != '-' && !o->target)
            o->target = *words;
        else if (**words != '-')
            return pp_fail(error,
                           "%s takes one plugin; its own arguments, such as \"%s\", go after --",
                           name, *words);
        else if (!take_valued_option(o, name, &words, error))
            return false;
    }
    if (*words)
        take_arguments(o, words + 1);
    return true;
}

static bool parse_developer_command(options *o, char **words)
{
    for (const developer_command *const *c = developer_commands(); *c; c++)
        if (is(*words, (*c)->name))
            o->developer = *c;
    if (!o->developer)
        return false;
    o->command = COMMAND_DEVELOPER;
    for (o->words = ++words; *words && !is(*words, "--"); words++)
        if (is_help(*words))
            o->command = COMMAND_HELP;
    return true;
}

bool options_parse(options *o, int argc, char **argv, pp_error *error)
{
    *o = (options){0};
    if (argc < 2)
        return true;
    const char *first = argv[1];
    if (is_help(first) || is(first, "help") ||
        (is(first, "list") && argc > 2 && is_help(argv[2]))) {
        o->command = COMMAND_HELP;
    } else if (is(first, "--version") || is(first, "version")) {
        o->command = COMMAND_VERSION;
    } else if (is(first, "list")) {
        o->command = COMMAND_LIST;
        return argc == 2 || pp_fail(error, "list takes no arguments");
    } else if (is(first, "run")) {
        return options_parse_like_run(o, first, argv + 2, error) &&
               (o->target || o->plugin_help ||
                pp_fail(error, "run needs a plugin's id or a .so file"));
    } else if (first[0] == '-') {
        return pp_fail(error, "%s is no command; options go after `run` and a plugin", first);
    } else if (!parse_developer_command(o, argv + 1)) {
        o->command = COMMAND_RUN;
        o->target = first;
        take_arguments(o, argv + 2);
    }
    return true;
}
