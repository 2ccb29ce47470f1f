/* The tables that a desktop offers to plugins by name. */
#include "platform.h"

const void *platform_extension(const char *name)
{
    (void)name;
    return NULL;
}
