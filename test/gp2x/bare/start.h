/* An ARM program for the model alone, with the SDK and the GP2X's C library but no launcher.
 * start.c stands in for gp2x/life.c. */
#ifndef TEST_BARE_START_H
#define TEST_BARE_START_H

#include "../../../gp2x/kernel.h"

/* The program defines this. It gets the one argument, and returns the exit status. */
int bare_main(const char *argument);

void bare_print(const char *text);

#endif
