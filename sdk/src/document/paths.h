/* Paths and their endings, as text. Not public. */
#ifndef PPI_PATHS_H
#define PPI_PATHS_H

#include <protoplay/chooser.h>
#include <protoplay/files.h>

/* `name` as seen from `folder`, without "." and "..", except at the start of a relative result. It
 * has no '/' at its end unless it is the root. Returns false if it is too long. */
bool ppi_resolve_path(char result[PP_MAX_PATH], const char *folder, const char *name);

/* As strcmp, but blind to the case of ASCII letters. */
int ppi_compare_names(const char *a, const char *b);

#endif
