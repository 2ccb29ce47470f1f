#include "raw_image.h"

#include <protoplay/format.h>

#include <string.h>

uint8_t *raw_image_add(buffer *out, const pp_pixels *pixels)
{
    raw_image head = {
        "", pixels->format, pixels->width, pixels->height, pixels->pitch, pixels->palette_size};
    memcpy(head.mark, RAW_IMAGE_MARK, sizeof head.mark);
    buffer_add(out, &head, sizeof head);
    buffer_add(out, pixels->palette, (size_t)pixels->palette_size * sizeof *pixels->palette);
    const size_t start = out->length, size = (size_t)pixels->pitch * (size_t)pixels->height;
    if (!buffer_reserve(out, start + size))
        return NULL;
    buffer_set_length(out, start + size);
    if (pixels->data)
        return memcpy(out->bytes + start, pixels->data, size);
    return memset(out->bytes + start, 0, size);
}

static bool unpack(pp_pixels *pixels, buffer *storage, pp_error *error)
{
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    if (!buffer_reserve(storage, count * sizeof(pp_color)))
        return pp_fail(error, "there is not enough memory for the image");
    const uint8_t *indices = pixels->data;
    pp_color palette[256] = {0}, *colors = (void *)storage->bytes;
    for (int i = 0; i < pixels->palette_size; i++)
        palette[i] = pixels->palette[i];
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

static int bits_in(uint32_t format)
{
    switch (format) {
    case PP_ARGB:
    case PP_PREMULTIPLIED: return 32;
    case PP_RGB565: return 16;
    case PP_INDEX8:
    case RAW_IMAGE_PACKED_ARGB: return 8;
    case PP_INDEX4: return 4;
    default: return 0;
    }
}

static bool is_sound(const raw_image *head, size_t length)
{
    enum { MAX_SIDE = PP_MAX_CANVAS_SIDE };
    const int bits = bits_in(head->format);
    return memcmp(head->mark, RAW_IMAGE_MARK, sizeof head->mark) == 0 && bits && head->width >= 1 &&
           head->width <= MAX_SIDE && head->height >= 1 && head->height <= MAX_SIDE &&
           head->palette_size >= 0 && head->palette_size <= 256 &&
           head->pitch >= (head->width * bits + 7) / 8 && head->pitch % ((bits + 7) / 8) == 0 &&
           length == sizeof *head + (uint64_t)head->palette_size * sizeof(pp_color) +
                         (uint64_t)head->pitch * (uint64_t)head->height;
}

bool raw_image_read(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                    pp_error *error)
{
    const raw_image *head = bytes;
    if (length < sizeof *head || (uintptr_t)bytes % 4 != 0 || !is_sound(head, length))
        return pp_fail(error, "it is not an image that was built into this program");
    const pp_color *palette = (const void *)(head + 1);
    pixels->format = head->format;
    pixels->width = head->width;
    pixels->height = head->height;
    pixels->pitch = head->pitch;
    pixels->palette_size = head->palette_size;
    pixels->palette = head->palette_size ? palette : NULL;
    pixels->data = (void *)(palette + head->palette_size);
    return head->format != RAW_IMAGE_PACKED_ARGB || unpack(pixels, storage, error);
}
