/* Reads a program's list of sources, in the form that programs/portable.list explains. */
#ifndef PACK_SOURCE_LIST_H
#define PACK_SOURCE_LIST_H

#include "platform.h"

/* Adds the sources' names, or nothing if it fails. They and `list` are paths from `root`. */
bool source_list_read(const char *root, const char *list, buffer *sources, pp_error *error);

#endif
