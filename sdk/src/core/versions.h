/* The one rule that keeps a newer Protoplay's files from being overwritten. */
#ifndef PPI_VERSIONS_H
#define PPI_VERSIONS_H

#include <protoplay/base.h>

/* Whether a file with these bytes may be written over: false, with `error` (which may be NULL)
 * filled in, if it opens with a `version` line above `newest_version`. */
bool ppi_may_replace(const char *name, const void *bytes, size_t length, int newest_version,
                     pp_error *error);

#endif
