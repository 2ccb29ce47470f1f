/* Still images to and from bytes. */
#include "base/files.h"
#include "codecs.h"
#include "host/host.h"
#include "import/common/others.h"

#include <protoplay/draw.h>
#include <protoplay/format.h>
#include <protoplay/image.h>

#include <SDL_image.h>
#include <string.h>

enum { MAX_MEGAPIXELS = 64 };

bool codecs_check_size(int64_t width, int64_t height, pp_error *error)
{
    if (width < 1 || height < 1 || width > PP_MAX_CANVAS_SIDE || height > PP_MAX_CANVAS_SIDE ||
        width * height > (int64_t)MAX_MEGAPIXELS << 20)
        return pp_fail(error,
                       "the image is %lld x %lld; the limits are 1 to %d a side and %d megapixels",
                       (long long)width, (long long)height, PP_MAX_CANVAS_SIDE, MAX_MEGAPIXELS);
    return true;
}

bool codecs_check_pixels(const pp_pixels *pixels, pp_error *error)
{
    if (!codecs_check_size(pixels->width, pixels->height, error))
        return false;
    if (!pixels->data || pixels->format < PP_RGB565 || pixels->format > PP_INDEX4)
        return pp_fail(error, "the image has no pixels of a known format");
    return true;
}

void codecs_read_row(const pp_pixels *pixels, int y, pp_color *row)
{
    uint8_t *from = (uint8_t *)pixels->data + (ptrdiff_t)y * pixels->pitch;
    if (pixels->format == PP_ARGB) {
        memcpy(row, from, (size_t)pixels->width * sizeof *row);
    } else if (pixels->format == PP_INDEX8 || pixels->format == PP_INDEX4) {
        for (int x = 0; x < pixels->width; x++) {
            const int index =
                pixels->format == PP_INDEX8 ? from[x] : from[x / 2] >> (x % 2 ? 0 : 4) & 15;
            row[x] = index < pixels->palette_size ? pixels->palette[index] : PP_RGB(0, 0, 0);
        }
    } else {
        const pp_canvas line = pp_canvas_over(from, pixels->format, pixels->width, 1);
        for (int x = 0; x < pixels->width; x++)
            row[x] = pp_get_pixel(&line, x, 0);
    }
}

static bool decode(const pp_bytes *file, pp_pixels *pixels, buffer *storage, pp_error *error)
{
    pp_error why;
    return import_decode_image("", file, pixels, storage, &why) ||
           pp_fail(error, "%s", why.message + strlen(": "));
}

static bool hand_over_pixels(const pp_pixels *decoded, pp_allocator *allocate, pp_pixels *pixels,
                             pp_error *error)
{
    pp_color *colors = allocate((uint32_t)decoded->width * (uint32_t)decoded->height * 4);
    if (!colors)
        return pp_fail(error, "there is not enough memory for the image");
    for (int y = 0; y < decoded->height; y++)
        codecs_read_row(decoded, y, colors + y * decoded->width);
    pixels->format = PP_ARGB;
    pixels->width = decoded->width;
    pixels->height = decoded->height;
    pixels->pitch = decoded->width * 4;
    pixels->data = colors;
    return true;
}

int32_t codecs_decode_image(const pp_bytes *file, pp_allocator *allocate, pp_pixels *pixels,
                            pp_error *error)
{
    buffer storage = {0};
    pp_pixels decoded = {.size = sizeof decoded};
    host_mark_work(true);
    const bool done = decode(file, &decoded, &storage, error) &&
                      codecs_check_pixels(&decoded, error) &&
                      hand_over_pixels(&decoded, allocate, pixels, error);
    host_mark_work(false);
    buffer_free(&storage);
    return done;
}

static size_t add_to_buffer(SDL_RWops *stream, const void *bytes, size_t size, size_t count)
{
    buffer_add(stream->hidden.unknown.data1, bytes, size * count);
    return count;
}

static bool encode_png(const pp_pixels *pixels, buffer *file, pp_error *error)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, pixels->width, pixels->height, 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; surface && y < pixels->height; y++)
        codecs_read_row(pixels, y, (pp_color *)surface->pixels + y * (surface->pitch / 4));
    SDL_RWops stream = {.write = add_to_buffer, .hidden.unknown.data1 = file};
    const bool encoded = surface && IMG_SavePNG_RW(surface, &stream, 0) == 0;
    SDL_FreeSurface(surface);
    return encoded || pp_fail(error, "cannot make the image: %s", IMG_GetError());
}

int32_t codecs_encode_image(const pp_pixels *pixels, uint32_t format, pp_allocator *allocate,
                            pp_bytes *file, pp_error *error)
{
    if (format != PP_PNG && format != PP_TIFF)
        return pp_fail(error, "this launcher writes images only as PNG and TIFF");
    buffer encoded = {0};
    host_mark_work(true);
    const bool done =
        codecs_check_pixels(pixels, error) &&
        (format == PP_PNG ? encode_png : codecs_encode_tiff)(pixels, &encoded, error) &&
        codecs_hand_over(&encoded, allocate, file, error);
    host_mark_work(false);
    buffer_free(&encoded);
    return done;
}

bool platform_write_png(const char *path, const pp_canvas *canvas, pp_error *error)
{
    /* A game may leave its canvas transparent, which the window shows as black. */
    pp_canvas shown = pp_canvas_create(canvas->format, canvas->width, canvas->height);
    if (!shown.pixels)
        return pp_fail(error, "%s: there is not enough memory for the picture", path);
    pp_clear(&shown, PP_RGB(0, 0, 0));
    pp_draw_canvas(&shown, canvas, 0, 0, NULL);
    const pp_pixels pixels = pp_canvas_pixels(&shown);
    buffer png = {0};
    pp_error why;
    const bool written = encode_png(&pixels, &png, &why)
                             ? platform_write_file(path, png.bytes, png.length, error)
                             : pp_fail(error, "%s: %s", path, why.message);
    buffer_free(&png);
    pp_canvas_free(&shown);
    return written;
}
