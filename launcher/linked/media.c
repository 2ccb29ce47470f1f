/* Images and recordings, which the build has decoded. */
#include "platform.h"
#include "raw_image.h"

#include <protoplay/format.h>

#include <string.h>

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    (void)storage;
    raw_image head = {0};
    if (length >= sizeof head && (uintptr_t)bytes % 4 == 0)
        memcpy(&head, bytes, sizeof head);
    const uint64_t rows_at = sizeof head + (uint64_t)(uint32_t)head.palette_size * sizeof(uint32_t);
    if (head.magic != RAW_IMAGE_MAGIC ||
        length != rows_at + (uint64_t)(uint32_t)head.pitch * (uint32_t)head.height)
        return pp_fail(error, "this program shows only .png and .bmp files that were built in");
    pixels->format = head.format;
    pixels->width = head.width;
    pixels->height = head.height;
    pixels->pitch = head.pitch;
    pixels->palette_size = head.palette_size;
    pixels->palette = head.palette_size ? (const void *)((const raw_image *)bytes + 1) : NULL;
    pixels->data = (char *)bytes + rows_at;
    return true;
}

clip *platform_decode_sound(const void *bytes, size_t length, pp_error *error)
{
    return clip_from_packed(bytes, length, error);
}
