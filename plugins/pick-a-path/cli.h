/* The command line: jobs that need no window. */
#ifndef PICK_CLI_H
#define PICK_CLI_H

#include <protoplay.h>

/* For PP_PLUGIN's usage. */
extern const char cli_usage[];

/* Call first in init. If the arguments ask for a job, or are wrong, it does all that there is to
 * do, calls pp_quit and returns true; then only PP_EVENT_SHUTDOWN follows. It returns false when
 * there is no argument or just a file, pp_argument(0), for the editor to open. */
bool cli_run(void);

/* Prints the problems, with places in cells of so many pixels. False if there are any. */
bool cli_check(const pp_paths *map, const char *name, int cell, pp_error *error);

#endif
