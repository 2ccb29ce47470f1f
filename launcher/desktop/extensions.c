/* The tables that a desktop offers to plugins by name. */
#include "codecs.h"
#include "platform.h"
#include "tiled.h"

#include <string.h>

const void *platform_extension(const char *name)
{
    static const map_converter maps = {tiled_convert};
    if (strcmp(name, MAP_CONVERTER_EXTENSION) == 0)
        return &maps;
    return strcmp(name, PP_CODECS_EXTENSION) == 0 ? &desktop_codecs : NULL;
}
