#include "versions.h"

#include <protoplay/format.h>
#include <protoplay/reader.h>

/* A writer puts the line first. Reading on to the end would slow each save of a large map. */
enum { MOST_OPENING_LINES = 16 };

bool ppi_may_replace(const char *name, const void *bytes, size_t length, int newest_version,
                     pp_error *error)
{
    pp_reader reader;
    pp_reader_start(&reader, name, bytes, length, newest_version);
    for (int i = 0; i < MOST_OPENING_LINES && pp_read_line(&reader); i++)
        pp_skip_line(&reader);
    return !reader.too_new || pp_fail(error, "%s; the file is left as it is", reader.error.message);
}
