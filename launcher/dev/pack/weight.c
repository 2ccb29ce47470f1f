#include "linker_parts.h"

#include "platform/static/gp2x_limits.h"

#include <stdio.h>

/* For a plugin's state, the canvases and the menu's stills. */
enum { OTHER_HEAP = 3 << 20 };

void weight_add_asset(void *to, const char *path, size_t bytes, size_t heap)
{
    weight *w = to;
    w->assets += bytes;
    w->loaded += heap;
    if (w->loaded > w->most_loaded)
        w->most_loaded = w->loaded;
    int place = PP_COUNT(w->largest) - 1;
    for (; place > 0 && w->largest[place - 1].bytes < bytes + heap; place--)
        w->largest[place] = w->largest[place - 1];
    w->largest[place].bytes = bytes + heap;
    snprintf(w->largest[place].path, PATH_SIZE, "%s", path);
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
    for (int i = 0; i < PP_COUNT(w->largest) - 1 && w->largest[i].bytes > 0; i++)
        fprintf(stderr, "  %6zu KB  %s\n", (w->largest[i].bytes + 1023) / 1024, w->largest[i].path);
    fputs("In the program, an image with a palette takes a quarter of the room of one without, or "
          "less.\n",
          stderr);
    return false;
}
