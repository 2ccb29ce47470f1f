/* Loads a plugin into this process and keeps it to the test's scratch folder: outside that it can
 * neither list, read, write nor remove a file. Inside, every so many writes meet a full disk. */
#ifndef TEST_SOAK_PEN_H
#define TEST_SOAK_PEN_H

#include <stdbool.h>

typedef struct pen_record {
    const void *state; /* the plugin's own, and no copy */
    int writes;        /* tried */

    /* Set before it starts. */
    bool may_not_quit;
    void (*written)(const char *path);
} pen_record;

/* Of the plugin that was started last. */
extern pen_record pen;

#endif
