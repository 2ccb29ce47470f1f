/* Whether a program fits in the GP2X's memory. */
#ifndef PACK_WEIGHT_H
#define PACK_WEIGHT_H

#include "platform.h"

/* All zero is that of no assets. */
typedef struct weight {
    size_t assets;
    size_t most_loaded; /* one plugin runs at a time, and copies its images and maps to the heap */
    struct {
        size_t bytes;
        char path[PATH_SIZE];
    } largest[5];
} weight;

/* Adds one plugin's assets. Each has a line: its size, the heap that it takes and its path, between
 * tabs. */
void weight_add_assets(weight *w, const char *lines);

/* `program` is the bytes of code, variables and assets. If it does not fit, this says why on
 * standard error. */
bool weight_fits(const weight *w, size_t program);

#endif
