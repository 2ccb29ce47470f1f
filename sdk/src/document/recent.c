/* Recent files. They are stored data, so a recording holds them and a replay leaves them alone. */
#include "editor.h"

#include <protoplay/format.h>
#include <protoplay/store.h>

#include <string.h>

static const char *key_of(int index) { return pp_format("recent-%d", index + 1); }

const char *ppi_recent(int index)
{
    return index < PPI_MOST_RECENT ? pp_stored_text(key_of(index), "") : "";
}

void ppi_add_recent(const char *path)
{
    int place = 0;
    while (place < PPI_MOST_RECENT - 1 && ppi_recent(place)[0] &&
           strcmp(ppi_recent(place), path) != 0)
        place++;
    for (; place > 0; place--) {
        char newer[PP_MAX_PATH];
        pp_copy_text(newer, sizeof newer, ppi_recent(place - 1));
        pp_store_text(key_of(place), newer);
    }
    pp_store_text(key_of(0), path);
}
