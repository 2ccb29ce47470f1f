#include "start.h"

#include "../../../gp2x/device.h"

#include <string.h>

void bare_print(const char *text) { kernel_write(1, text, strlen(text)); }

void start_program(int argc, char **argv) { kernel_exit(argc == 2 ? bare_main(argv[1]) : 2); }

void leave_program(int status) { kernel_exit(status); }

void remember_message(const char *bytes, size_t length)
{
    (void)bytes;
    (void)length;
}
