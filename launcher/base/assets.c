#include "assets.h"

#include <string.h>

pp_embedded_file assets_find(const char *name)
{
    for (const pp_embedded_file *file = launcher_assets; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return *file;
    return (pp_embedded_file){name, "", 0};
}
