#include "commands.h"

#include <stddef.h>

const developer_command *const developer_commands[] = {NULL};
