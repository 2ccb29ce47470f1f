#include "commands.h"

#include <stddef.h>

/* Each is defined in the file that carries it out. */
extern const developer_command command_new, command_build, command_dev, command_check, command_pack;

const developer_command *const developer_commands[] = {
    &command_new, &command_build, &command_dev, &command_check, &command_pack, NULL,
};
