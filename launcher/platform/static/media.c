/* Images and recordings, which the build has decoded. */
#include "base/raw_image.h"
#include "platform.h"
#include "sound/clip.h"

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    return raw_image_read(bytes, length, pixels, storage, error);
}

clip *platform_decode_sound(const void *bytes, size_t length, pp_error *error)
{
    return clip_from_packed(bytes, length, error);
}
