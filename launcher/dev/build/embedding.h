/* The part of a build that puts the data folder into an object. */
#ifndef BUILD_EMBEDDING_H
#define BUILD_EMBEDDING_H

#include "builder.h"

/* Makes the object that defines pp_plugin_assets, and adds its path to `objects`. */
bool embedding_run(builder *b, buffer *objects);

#endif
