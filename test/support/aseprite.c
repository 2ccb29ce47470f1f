#include "aseprite.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void add_packed(buffer *out, const void *bytes, int length, bool with_length)
{
    uLongf size = compressBound((uLong)length);
    Bytef *packed = must_alloc(size);
    compress(packed, &size, bytes, (uLong)length);
    buffer_add(out, &(uint32_t){(uint32_t)size}, with_length ? 4 : 0);
    buffer_add(out, packed, size);
    free(packed);
}

static void add_fields(buffer *out, const char *layout, va_list arguments)
{
    for (; *layout; layout++) {
        if (*layout == 's') {
            const char *text = va_arg(arguments, const char *);
            buffer_add(out, &(uint16_t){(uint16_t)strlen(text)}, 2);
            buffer_add(out, text, strlen(text));
        } else if (*layout == 'z' || *layout == 'Z') {
            const void *bytes = va_arg(arguments, const void *);
            add_packed(out, bytes, va_arg(arguments, int), *layout == 'Z');
        } else if (*layout == '-') {
            buffer_add(out, (char[128]){0}, (size_t)va_arg(arguments, int));
        } else {
            const int number = va_arg(arguments, int);
            buffer_add(out, &number, (size_t)1 << strcspn("bwl", (char[]){*layout, 0}));
        }
    }
}

static void add(buffer *out, const char *layout, ...)
{
    va_list arguments;
    va_start(arguments, layout);
    add_fields(out, layout, arguments);
    va_end(arguments);
}

/* Each of the file, a frame and a chunk starts with its size. */
static void set_size(aseprite *file, size_t at)
{
    memcpy(file->bytes.bytes + at, &(uint32_t){(uint32_t)(file->bytes.length - at)}, 4);
}

static void count_one_more(aseprite *file, size_t at)
{
    uint16_t count;
    memcpy(&count, file->bytes.bytes + at, 2);
    memcpy(file->bytes.bytes + at, &(uint16_t){(uint16_t)(count + 1)}, 2);
    set_size(file, file->frame_at);
    set_size(file, 0);
}

aseprite aseprite_start(int width, int height, int depth, int flags)
{
    aseprite file = {.depth = depth};
    add(&file.bytes, "lwwwwwlw-", 0, 0xa5e0, 0, width, height, depth, flags | 1, 100, 108);
    aseprite_frame(&file, 100);
    return file;
}

void aseprite_frame(aseprite *file, int milliseconds)
{
    file->frame_at = file->bytes.length;
    add(&file->bytes, "lwww-", 0, 0xf1fa, 0, milliseconds, 6);
    count_one_more(file, 6);
}

void aseprite_chunk(aseprite *file, int type, const char *layout, ...)
{
    const size_t at = file->bytes.length;
    add(&file->bytes, "lw", 0, type);
    va_list arguments;
    va_start(arguments, layout);
    add_fields(&file->bytes, layout, arguments);
    va_end(arguments);
    set_size(file, at);
    count_one_more(file, file->frame_at + 6);
}

void aseprite_layer(aseprite *file, aseprite_layer_options o)
{
    aseprite_chunk(file, 0x2004, "www-wb-sl",
                   (o.is_hidden ? 0 : 1) | o.is_background << 3 | o.is_reference << 6,
                   o.is_group | o.is_tile_map << 1, o.level, 4, o.blend, 255 - o.fade, 3, "Layer",
                   0);
}

void aseprite_cel(aseprite *file, int layer, pp_rect area, int z_index, const void *pixels)
{
    aseprite_chunk(file, 0x2005, "wwwbww-wwz", layer, area.x, area.y, 255, 2, z_index, 5,
                   area.width, area.height, pixels, area.width * area.height * file->depth / 8);
}

uint32_t aseprite_rgba(pp_color color)
{
    return (color & 0xff00ff00) | (color >> 16 & 255) | (color & 255) << 16;
}

static void add_disc(aseprite *file, int layer, pp_rect area, int alpha, uint32_t *pixels)
{
    const int radius = area.width / 2;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const int far = (x - radius) * (x - radius) + (y - radius) * (y - radius);
            const int band = (far * 12 / (radius * radius) + (x + y) % 2) / 2;
            const pp_color color = PP_RGBA(250 - 30 * band, 200 - 30 * band, 60, alpha);
            pixels[y * area.width + x] = far < radius * radius ? aseprite_rgba(color) : 0;
        }
    }
    aseprite_cel(file, layer, area, 0, pixels);
}

aseprite aseprite_sample(int side, int frames, pp_color corner)
{
    aseprite file = aseprite_start(side, side, 32, 0);
    aseprite_layer(&file, (aseprite_layer_options){.is_background = true});
    aseprite_layer(&file, (aseprite_layer_options){.blend = 1});
    aseprite_layer(&file, (aseprite_layer_options){0});
    uint32_t *pixels = must_alloc((size_t)side * (size_t)side * sizeof *pixels);
    for (int frame = 0; frame < frames; frame++) {
        if (frame > 0)
            aseprite_frame(&file, 40);
        for (int i = 0; i < side * side; i++) {
            const uint32_t cell = (uint32_t)((i % side + frame) / 4 * 7919 + i / side / 2);
            const int shade = (int)(cell * cell * 0x9e3779b1u >> 28);
            const bool is_corner = i % side < 64 && i / side < 64;
            pixels[i] = aseprite_rgba(is_corner ? corner : PP_RGB(20, 60 + 6 * shade, 90));
        }
        aseprite_cel(&file, 0, (pp_rect){0, 0, side, side}, 0, pixels);
        const int left = frame * 3 % (side / 2), size = side / 2;
        add_disc(&file, 1, (pp_rect){left + 4, side / 2, size, size}, 128, pixels);
        add_disc(&file, 2, (pp_rect){left, side * 3 / 8, size, size}, 255, pixels);
    }
    free(pixels);
    return file;
}
