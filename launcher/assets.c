#include "assets.h"

#include "platform.h"

#include <string.h>

pp_embedded_file assets_find(const char *name)
{
    for (const pp_embedded_file *file = launcher_assets; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return *file;
    return (pp_embedded_file){name, "", 0};
}

pp_image *assets_decode_image(const void *bytes, size_t length)
{
    pp_pixels pixels = {.size = sizeof pixels};
    buffer storage = {0};
    pp_image *image = NULL;
    if (platform_decode_image(bytes, length, &pixels, &storage, NULL))
        image = pp_image_create(&pixels, NULL, NULL);
    buffer_free(&storage);
    return image;
}
