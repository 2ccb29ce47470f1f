/* Paths and their endings, as text. Not public. */
#ifndef PPI_PATHS_H
#define PPI_PATHS_H

#include <protoplay/files.h>

/* As strcmp, but blind to the case of ASCII letters. */
int ppi_compare_names(const char *a, const char *b);

#endif
