/* The tables that a desktop offers to plugins by name. */
#include "codecs.h"
#include "platform.h"

#include <string.h>

const void *platform_extension(const char *name)
{
    return strcmp(name, PP_CODECS_EXTENSION) == 0 ? &desktop_codecs : NULL;
}
