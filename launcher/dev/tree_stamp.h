/* One stamp for many files. */
#ifndef DEV_TREE_STAMP_H
#define DEV_TREE_STAMP_H

#include "base/buffer.h"

/* A number that changes when any of the named files is written, replaced, made or removed. Names
 * are from `folder`, or full paths. `newest`, which may be NULL, gets the time of the last change.
 */
uint64_t tree_stamp(const char *folder, const buffer *names, uint64_t *newest);

#endif
