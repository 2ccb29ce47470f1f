/* A program with its media built in takes no outputs from a command line and exports no pictures,
 * and its disk has no links. */
#include "platform.h"

bool platform_identify_file(const char *path, file_identity *identity)
{
    (void)path, (void)identity;
    return false;
}

bool platform_is_full_path(const char *path) { return path[0] == '/'; }

bool platform_place_file(const char *path, file_place *place)
{
    (void)path, (void)place;
    return false;
}

bool platform_place_bytes(const pp_bytes *bytes, file_place *place)
{
    (void)bytes, (void)place;
    return false;
}
