/* A host whose only files are the input's and a game's own assets, so that no name in an input
 * reaches the disk. What is written through it can be read back until the run ends. */
#ifndef TEST_FUZZ_HOST_H
#define TEST_FUZZ_HOST_H

#include "formats/store.h"
#include "fuzz.h"

enum { HOST_MAX_FILES = 12 };

typedef struct fuzz_host {
    pp_host table;
    pp_context context;
    const pp_plugin *game; /* or NULL */
    fuzz_file files[HOST_MAX_FILES];
    int file_count;
    store stored;
    int errors; /* that were logged */
    bool quit;
} fuzz_host;

extern fuzz_host host;

/* Around each run. */
void host_start(void);
void host_finish(void);

/* Adds a copy, in place of any file of that name. False if there is no room. */
bool host_add_file(const char *name, const void *bytes, size_t length);

/* Or NULL. */
const fuzz_file *host_find_file(const char *name);
const pp_embedded_file *host_find_embedded(const char *name);

/* Any image that is not a game's own is made up. Its size is 128 x 128, or the WIDTHxHEIGHT that
 * its name starts with, and its format goes by its name's length. */
bool host_pixels(void *unused, const char *name, pp_pixels *pixels, pp_error *error);

#endif
