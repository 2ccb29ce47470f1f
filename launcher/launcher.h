/* The portable launcher's way in, for a platform's main. */
#ifndef LAUNCHER_LAUNCHER_H
#define LAUNCHER_LAUNCHER_H

#define PROTOPLAY_VERSION "0.1.0"

typedef enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_CRASHED } exit_status;

/* Does what the command line says and returns the exit status. It closes the screen and the sound
 * if it opened them. */
int launcher_main(int argc, char **argv);

#endif
