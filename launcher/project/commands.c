#include "commands.h"

#include <stddef.h>

/* Each is defined in the file that carries it out. */

const developer_command *const developer_commands[] = {
    NULL,
};
