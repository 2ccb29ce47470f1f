/* The parser behind pp_command, for the launcher too, which words its own mistakes. A pp_command
 * whose `words` is set reads those, up to a NULL, and not the plugin's arguments. */
#ifndef PPI_COMMAND_WORDS_H
#define PPI_COMMAND_WORDS_H

#include <protoplay/command.h>

enum { PPI_NO_MORE_WORDS = -1, PPI_PLAIN_WORD = -2, PPI_UNKNOWN_OPTION = -3 };

/* Moves to the next word, which is then `word`, and returns its index in `names` or one of the
 * above. Only the first `valued` names may have a value attached. A mistake ends the words. */
int ppi_next_word(pp_command *command, const char *const *names, int valued);

/* Takes the option's value: what is attached, or else the next word. NULL if there is none. */
const char *ppi_option_value(pp_command *command);

#endif
