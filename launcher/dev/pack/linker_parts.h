/* The steps of linker.c that have files of their own. */
#ifndef PACK_LINKER_PARTS_H
#define PACK_LINKER_PARTS_H

#include "platform.h"

/* source_list.c reads a program's list of sources, in the form that programs/portable.list
 * explains. Adds the sources' names, or nothing if it fails. They and `list` are paths from `root`.
 */
bool source_list_read(const char *root, const char *list, buffer *sources, pp_error *error);

/* wasm_names.c: what objcopy's --keep-global-symbol does, which LLVM's cannot do for WebAssembly.
 * Makes every function and variable that an object file defines local to it, but for `kept`.
 * Returns false if the bytes are no such file or do not define `kept`. */
bool wasm_keep_one_name(uint8_t *bytes, size_t length, const char *kept);

/* weight.c: whether a program fits in the GP2X's memory. All zero is that of no assets. */
typedef struct weight {
    size_t assets;
    /* One plugin runs at a time, and copies its images and maps to the heap. */
    size_t loaded, most_loaded;
    struct {
        size_t bytes;
        char path[PATH_SIZE];
    } largest[5 + 1]; /* the last takes what falls off the list */
} weight;

/* Fits builder.weigh. Set `loaded` to 0 between plugins. */
void weight_add_asset(void *to, const char *path, size_t bytes, size_t heap);

/* `program` is the bytes of code, variables and assets. If it does not fit, this says why on
 * standard error. */
bool weight_fits(const weight *w, size_t program);

#endif
