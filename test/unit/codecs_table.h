/* What the tests of the desktop's codecs share. */
#ifndef TEST_CODECS_TABLE_H
#define TEST_CODECS_TABLE_H

#include "platform.h"
#include "support/check.h"
#include "support/process.h"

#include <protoplay.h>
#include <stdlib.h>

static inline const pp_codecs_table *codecs(void) { return platform_extension("codecs"); }

static inline void *allocate(uint32_t size) { return malloc(size); }

static inline pp_bytes bytes_of_file(const char *path)
{
    size_t length;
    const char *bytes = read_file(path, &length);
    return (pp_bytes){bytes, (uint32_t)length};
}

static inline pp_pixels argb(pp_color *colors, int width, int height)
{
    return (pp_pixels){sizeof(pp_pixels), PP_ARGB, width, height, width * 4, 0, colors, NULL};
}

/* Writes bytes that the table made to a scratch file, frees them, and returns the path. */
static inline const char *save(const char *name, pp_bytes made)
{
    write_file(scratch(name), made.data, made.length);
    free((void *)made.data);
    return scratch(name);
}

#endif
