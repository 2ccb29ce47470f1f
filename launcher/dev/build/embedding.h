/* The part of a build that imports the data folder and puts it into an object. */
#ifndef BUILD_EMBEDDING_H
#define BUILD_EMBEDDING_H

#include "builder.h"

/* Writes assets.c in the work folder, which defines `symbol`. The assembler will read the assets
 * that it names. Of the builder it needs only `data` and `work`. */
bool embedding_write(builder *b, const char *symbol);

/* Makes the object that defines pp_plugin_assets, and adds its path to `objects`. */
bool embedding_run(builder *b, buffer *objects);

#endif
