/* The files of a game's folder. */
#ifndef BUILD_TREE_H
#define BUILD_TREE_H

#include "platform.h"

/* As folder_walk, but without pipes and devices. A link that leads nowhere is listed, for the
 * caller to judge. */
bool tree_list(const char *folder, const char *const *skipped, buffer *names, pp_error *error);

/* Whether a file is there and may be read. The message says where a link leads. */
bool tree_can_read(const char *path, pp_error *error);

/* Adds the contents of folder/name to `bytes`. */
bool tree_add_file(buffer *bytes, const char *folder, const char *name, pp_error *error);

#endif
