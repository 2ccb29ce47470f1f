/* Images and recordings, which the build has decoded. */
#include "base/raw_image.h"
#include "platform.h"

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    return raw_image_read(bytes, length, pixels, storage, error);
}
