/* Notices that a file, or anything in a folder, has changed and then stood still for a moment.
 * It looks rather than asks to be told, so it sees every way of saving alike, holds no descriptor,
 * and works in the shared folders of virtual machines, which send no events. */
#ifndef DEV_CHANGES_H
#define DEV_CHANGES_H

#include "platform.h"

typedef struct changes {
    char path[PATH_SIZE]; /* "" for nothing */
    uint64_t taken, seen; /* stamps; 0 while there is no such file */
    uint64_t next_look;
    uint64_t (*stamp)(const void *user); /* if set, it says what counts under `path` */
    const void *user;
} changes;

/* Takes things as they are now. */
void changes_begin(changes *c, const char *path);

typedef enum changes_pace {
    CHANGES_SELDOM, /* four times a second, while a plugin is merely used */
    CHANGES_OFTEN,
    CHANGES_EAGERLY, /* for a process that has nothing else to do */
    CHANGES_AT_ONCE  /* it looks now, and does not wait for stillness */
} changes_pace;

/* Returns true once for each change, and brings *wake forward to its next look. A path that has
 * gone is no change until it is back. */
bool changes_poll(changes *c, changes_pace pace, uint64_t *wake);

/* Whether it is still as it was when last taken. */
bool changes_are_none(const changes *c);

/* A number that changes when any of the named files is written, replaced, made or removed. Names
 * are from `folder`, or full paths. */
uint64_t tree_stamp(const char *folder, const buffer *names);

#endif
