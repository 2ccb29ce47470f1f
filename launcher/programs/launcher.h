/* The portable launcher's ways in, for a main. */
#ifndef PROGRAMS_LAUNCHER_H
#define PROGRAMS_LAUNCHER_H

/* Does what the command line says and returns the exit status. It closes the screen and the sound
 * if it opened them. */
int launcher_main(int argc, char **argv);

/* The same for a program whose plugins are linked in. But one with a single plugin has no menu: it
 * runs that plugin, and takes the options of `run` by themselves. */
int linked_main(int argc, char **argv);

#endif
