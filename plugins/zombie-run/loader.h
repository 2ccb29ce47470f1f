/* Follows the names from file to file, and fills in a Content. */
#ifndef ZOMBIE_LOADER_H
#define ZOMBIE_LOADER_H

#include "content.h"

/* Loads the game's own levels into a zeroed `content`, or in their place the level or the scene at
 * `path`. Any other missing file is a warning, and one of the game's own stands in for it. After a
 * failure `content` is of no use. */
bool content_load(Content *content, const char *path, pp_error *error);

#endif
