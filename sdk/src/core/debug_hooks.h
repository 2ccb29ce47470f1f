/* What the plugin layer needs of debug.c. Not public. */
#ifndef PPI_DEBUG_HOOKS_H
#define PPI_DEBUG_HOOKS_H

#include <stddef.h>

/* Hears of a failed assertion before the program aborts. */
extern void (*ppi_assert_handler)(const char *message);

/* Marks each block as its plugin's, since in a static program several share the allocator. */
extern const void *ppi_allocation_owner;

/* Calls `report` for each tracked block of that owner, oldest first, and then
 * stops tracking them, so that each is reported once. */
void ppi_take_leaks(void (*report)(void *user, const char *file, int line, size_t size),
                    void *user);

#endif
