/* The plugin that is running, for the plugin layer's files. Not public. */
#ifndef PPI_CURRENT_H
#define PPI_CURRENT_H

#include <protoplay/abi.h>

/* Set on the way into every callback, since in a static program all plugins share it. */
extern const pp_host *ppi_host;

/* If a callback sets this, it is called as that callback ends, to free what a game's state no
 * longer refers to in the arena. A tool's never is: its state may be anywhere on the heap. */
extern void (*ppi_collector)(const void *state, size_t size);

/* Frees all that the running plugin has loaded. */
void ppi_free_assets(void);

#endif
