/* Making a worker's process. */
#ifndef LINUX_WORKER_START_H
#define LINUX_WORKER_START_H

#include "platform/desktop.h"

#include <sys/types.h>

/* What the worker gets as WORKER_SOCKET and those after it. None is below WORKER_DESCRIPTORS_END.
 */
typedef struct worker_files {
    int descriptors[WORKER_DESCRIPTORS_END - WORKER_SOCKET];
} worker_files;

/* Returns 0 or an errno value. */
int worker_start(const worker_files *files, worker_use use, pid_t *pid);

#endif
