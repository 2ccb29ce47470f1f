/* What the plugin layer needs of debug.c. Not public. */
#ifndef PPI_DEBUG_HOOKS_H
#define PPI_DEBUG_HOOKS_H

#include <stddef.h>

/* Hears of a failed assertion before the program aborts. */
extern void (*ppi_assert_handler)(const char *message);

/* Calls `report` for each block of a debug build that is still allocated, oldest first, and then
 * stops tracking them, so that each is reported once. */
void ppi_take_leaks(void (*report)(void *user, const char *file, int line, size_t size),
                    void *user);

#endif
