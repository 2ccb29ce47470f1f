#include "weight.h"

#include "platform/static/gp2x_limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For a plugin's state, the canvases and the menu's stills. */
enum { OTHER_HEAP = 3 << 20 };

static void rank(weight *w, size_t bytes, const char *path, int path_length)
{
    int place = PP_COUNT(w->largest);
    for (; place > 0 && w->largest[place - 1].bytes < bytes; place--)
        if (place < PP_COUNT(w->largest))
            w->largest[place] = w->largest[place - 1];
    if (place < PP_COUNT(w->largest)) {
        w->largest[place].bytes = bytes;
        snprintf(w->largest[place].path, PATH_SIZE, "%.*s", path_length, path);
    }
}

void weight_add_assets(weight *w, const char *lines)
{
    size_t loaded = 0;
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        char *at;
        const size_t size = strtoul(lines, &at, 10), heap = strtoul(at, &at, 10);
        w->assets += size;
        loaded += heap;
        rank(w, size + heap, at + 1, (int)(end - at - 1));
    }
    if (loaded > w->most_loaded)
        w->most_loaded = loaded;
}

static double megabytes(size_t bytes) { return (double)bytes / (1 << 20); }

bool weight_fits(const weight *w, size_t program)
{
    const size_t heap = w->most_loaded + OTHER_HEAP;
    if (program + heap <= PROGRAM_LIMIT)
        return true;
    fprintf(stderr,
            "The GP2X program would not fit in memory: it needs %.1f MB, and there is room for "
            "%.1f MB.\nAssets take %.1f MB, code and variables %.1f MB, and running a plugin "
            "%.1f MB.\nThe largest assets, as they are in memory:\n",
            megabytes(program + heap), megabytes(PROGRAM_LIMIT), megabytes(w->assets),
            megabytes(program) - megabytes(w->assets), megabytes(heap));
    for (int i = 0; i < PP_COUNT(w->largest) && w->largest[i].bytes > 0; i++)
        fprintf(stderr, "  %6zu KB  %s\n", (w->largest[i].bytes + 1023) / 1024, w->largest[i].path);
    fputs("In the program, an image with a palette takes a quarter of the room of one without, or "
          "less.\n",
          stderr);
    return false;
}
