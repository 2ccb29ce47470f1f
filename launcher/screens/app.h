/* The run loop on a screen: the menu, a running plugin, and the dialog over either. */
#ifndef SCREENS_APP_H
#define SCREENS_APP_H

#include "platform.h"
#include "run/options.h"

/* Opens on a plugin, or on the menu if `source` is NULL. Returns the exit status. */
int app_run(const plugin_source *source, const options *o);

/* The same in parts, for a platform that owns the loop. Call app_step until it returns false, again
 * when there is input and at *wake; app_close returns the exit status. */
typedef struct app app;
app *app_open(const plugin_source *source, const options *o);
bool app_step(app *a, uint64_t *wake);
int app_close(app *a);

/* The id of the plugin that is playing or paused, or NULL; and whether a dialog is open. */
const char *app_plugin_id(const app *a);
bool app_shows_dialog(const app *a);

#endif
