/* Images and recordings, which the build has decoded. */
#include "base/buffer.h"
#include "import/images/raw_image.h"
#include "platform.h"
#include "sound/clip.h"

#include <protoplay/format.h>

#include <string.h>

static bool unpack(pp_pixels *pixels, buffer *storage, pp_error *error)
{
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    if (!buffer_reserve(storage, count * sizeof(pp_color)))
        return pp_fail(error, "there is not enough memory for the image");
    const uint8_t *indices = pixels->data;
    const uint32_t *palette = pixels->palette;
    pp_color *colors = (void *)storage->bytes;
    for (size_t i = 0; i < count; i++)
        colors[i] = palette[indices[i]];
    *pixels = (pp_pixels){.size = pixels->size,
                          .format = PP_ARGB,
                          .width = pixels->width,
                          .height = pixels->height,
                          .pitch = pixels->width * (int32_t)sizeof(pp_color),
                          .data = colors};
    return true;
}

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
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
    return head.format != RAW_IMAGE_PACKED_ARGB || unpack(pixels, storage, error);
}

clip *platform_decode_sound(const void *bytes, size_t length, pp_error *error)
{
    return clip_from_packed(bytes, length, error);
}
