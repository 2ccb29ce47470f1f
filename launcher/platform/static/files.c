/* A program with its media built in takes no outputs from a command line and exports no pictures,
 * and its disk has no links. */
#include "platform.h"

bool platform_identify_file(const char *path, file_identity *identity)
{
    (void)path, (void)identity;
    return false;
}

bool platform_is_full_path(const char *path) { return path[0] == '/'; }
