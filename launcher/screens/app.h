/* The run loop on a screen: the menu, a running plugin, and the dialog over either. */
#ifndef SCREENS_APP_H
#define SCREENS_APP_H

#include "options.h"
#include "platform.h"

/* Opens on a plugin, or on the menu if `source` is NULL. Returns the exit status. */
int app_run(const plugin_source *source, const options *o);

#endif
