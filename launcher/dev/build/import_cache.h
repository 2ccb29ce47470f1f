/* What importers made of a game's files, kept in its work folder. Under `dev` each save starts a
 * new worker, which would otherwise import all that the game asks for, and not only what changed.
 */
#ifndef BUILD_IMPORT_CACHE_H
#define BUILD_IMPORT_CACHE_H

#include "base/importer.h"

extern const import_tools cached_imports;

#endif
