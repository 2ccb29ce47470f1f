/* The plugin that is running, for the plugin layer's files. Not public. */
#ifndef PPI_CURRENT_H
#define PPI_CURRENT_H

#include <protoplay/abi.h>

/* Set on the way into every callback, since in a static program all plugins share it. */
extern const pp_host *ppi_host;

/* Frees all that the running plugin has loaded. */
void ppi_free_assets(void);

#endif
