/* A GP2X program, for the model only, that has nothing but the SDK's drawing. With the argument
 * "scenes" it prints each scene's hash; with "costs" it does the work of costs.c. */
#ifndef TEST_DRAWING_PROGRAM_H
#define TEST_DRAWING_PROGRAM_H

#include "../bare/start.h"

/* Flips the display, which is when the model writes down what has been done since the last flip. */
void program_end_frame(void);

/* Prints a line for each piece of work: its name, a tab, and the name of its variant. The work is
 * the second of two frames. */
void program_do_costs(void);

#endif
