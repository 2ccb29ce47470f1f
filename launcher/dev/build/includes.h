/* The files on which a compile depends. A compiler lists only those that it has read. But it has
 * also looked for each header in other folders first, and for those of __has_include, and a file
 * that appears in any of those places changes the result. */
#ifndef BUILD_INCLUDES_H
#define BUILD_INCLUDES_H

#include "survey.h"

/* Fills `names` with all of those, each once, from `folder` or as full paths. `read` is the
 * compiler's list, or NULL if it failed before it made one. Returns false if the names do not
 * settle the result, as when a source has __DATE__. */
bool includes_trace(const survey *compiler, const char *folder, const char *source,
                    const buffer *read, buffer *names);

#endif
