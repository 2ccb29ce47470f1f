/* TIFF is imported, so that no player's program needs libtiff. */
#include "base/raw_image.h"
#include "import/codecs/codecs.h"
#include "import/import.h"

#include <protoplay/format.h>

bool tiff_import(const import_source *source, buffer *out, pp_error *error)
{
    pp_pixels pixels = {.size = sizeof pixels};
    buffer storage = {0};
    pp_error why = {"there is not enough memory for the image"};
    const bool well =
        codecs_decode_tiff(&source->bytes, &pixels, &storage, &why) && raw_image_add(out, &pixels);
    buffer_free(&storage);
    return well || pp_fail(error, "%s: %s", source->name, why.message);
}
