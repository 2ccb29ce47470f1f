/* A plugin's command line: options, as --name, --name VALUE or --name=VALUE, and at most one file,
 * in any order. It is read as a pp_reader is: the first mistake is kept, the calls after it return
 * harmless values, and one check at the end reports it.
 *
 *     static const char *const names[] = {"--frames", "--loop", NULL};
 *     pp_command command = {0};
 *     for (int option; (option = pp_next_option(&command, names)) >= 0;) {
 *         switch (option) {
 *         case 0: s->frames = pp_option_int(&command, 1, 100); break;
 *         case 1: s->loops = true; break;
 *         }
 *     }
 *     if (!pp_command_finish(&command, "my-tool"))
 *         return;
 */
#ifndef PROTOPLAY_COMMAND_H
#define PROTOPLAY_COMMAND_H

#include "canvas.h"
#include "fixed.h"

PPI_BEGIN_C

/* All zero is ready to read the first argument. */
typedef struct pp_command {
    const char *file; /* the argument that is no option, once it has been passed; or NULL */
    int option_count; /* so far */
    bool failed;

    /* Private from here on. */
    int next;
    char *const *words;
    const char *word, *option, *attached, *value;
    pp_error error;
} pp_command;

/* Moves to the next option and returns its index in `names`, a list that ends with NULL; or -1 at
 * the end and after a mistake. A name of one letter, such as "-n", may also be followed at once by
 * its value. Any other option is a mistake, and so is a value for one that read none. */
int pp_next_option(pp_command *command, const char *const *names);

/* Reads the option's next value, which lasts for the whole run; "" after a mistake. */
const char *pp_option_text(pp_command *command);

/* Read a number from `low` to `high`; the result is `low` after a mistake. A fraction may be
 * written 1.5 or 1,5. */
int32_t pp_option_int(pp_command *command, int32_t low, int32_t high);
pp_fixed pp_option_fixed(pp_command *command, pp_fixed low, pp_fixed high);

/* Reads one of `choices`, a list that ends with NULL, in any letter case, and returns its index. */
int pp_option_choice(pp_command *command, const char *const *choices);

/* Reads RRGGBB, #RRGGBB, black, white, or none, which gives 0. */
pp_color pp_option_color(pp_command *command);

/* Reads a size such as 64x48, from 1 to `most` a side. One number alone gives a `y` of 0. */
pp_vec pp_option_size(pp_command *command, int32_t most);

/* Reads a place such as 20,-8.5, as pp_fixed. */
pp_vec pp_option_point(pp_command *command);

/* Report a mistake of your own: that the last value was not `what`, such as "a name"; or any. */
void pp_option_expected(pp_command *command, const char *what);
void pp_command_fail(pp_command *command, const char *format, ...) PP_PRINTF(2, 3);

/* Returns true if there was no mistake. Otherwise it logs the mistake, points to the --help of the
 * plugin `id`, and quits with status 2. */
bool pp_command_finish(pp_command *command, const char *id);

PPI_END_C

#endif
