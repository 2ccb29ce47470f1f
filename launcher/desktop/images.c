/* Reading PNG and BMP with SDL2_image. */
#include "desktop.h"

#include <protoplay/format.h>

#include <SDL_image.h>
#include <string.h>

enum { PALETTE_SIZE = 256, HEADER_LENGTH = 26, MAX_MEGAPIXELS = 64 };

/* Finds the size in the header, so that a huge image is refused before it is decoded. */
static bool check_header(const uint8_t *bytes, size_t length, pp_error *error)
{
    const bool is_png = length >= HEADER_LENGTH && memcmp(bytes, "\x89PNG", 4) == 0;
    if (!is_png && (length < HEADER_LENGTH || memcmp(bytes, "BM", 2) != 0))
        return pp_fail(error, "it is neither a PNG nor a BMP image");
    SDL_RWops *header = SDL_RWFromConstMem(bytes, HEADER_LENGTH);
    if (!header)
        return pp_fail(error, "%s", SDL_GetError());
    SDL_RWseek(header, is_png ? 16 : 18, RW_SEEK_SET);
    const bool is_old_bmp = !is_png && bytes[14] == 12;
    int64_t sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = is_png       ? (int64_t)SDL_ReadBE32(header)
                   : is_old_bmp ? SDL_ReadLE16(header)
                                : pp_abs((int32_t)SDL_ReadLE32(header));
    SDL_RWclose(header);
    if (sides[0] > PP_MAX_CANVAS_SIDE || sides[1] > PP_MAX_CANVAS_SIDE ||
        sides[0] * sides[1] > (int64_t)MAX_MEGAPIXELS << 20)
        return pp_fail(
            error, "the image is %lld x %lld; the limits are %d a side and %d megapixels",
            (long long)sides[0], (long long)sides[1], PP_MAX_CANVAS_SIDE, MAX_MEGAPIXELS);
    return true;
}

static const uint8_t *row_of(const SDL_Surface *surface, int y)
{
    return (const uint8_t *)surface->pixels + (size_t)y * (size_t)surface->pitch;
}

/* SDL widens every indexed image to eight bits. One that uses the first 16 indices goes back to
 * four. */
static bool take_indexed(SDL_Surface *surface, pp_pixels *pixels, buffer *storage)
{
    int highest = 0;
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            highest = pp_max(highest, row_of(surface, y)[x]);
    const bool packed = highest < 16;
    pixels->format = packed ? PP_INDEX4 : PP_INDEX8;
    pixels->pitch = packed ? (surface->w + 1) / 2 : surface->w;
    uint32_t palette[PALETTE_SIZE] = {0};
    const size_t size = (size_t)pixels->pitch * (size_t)surface->h;
    if (!buffer_reserve(storage, sizeof palette + size))
        return false;

    const SDL_Palette *colors = surface->format->palette;
    Uint32 key = PALETTE_SIZE;
    if (SDL_HasColorKey(surface))
        SDL_GetColorKey(surface, &key);
    pixels->palette_size = pp_min(colors->ncolors, highest + 1);
    for (int i = 0; i < pixels->palette_size; i++) {
        const SDL_Color color = colors->colors[i];
        palette[i] = PP_RGBA(color.r, color.g, color.b, (Uint32)i == key ? 0u : color.a);
    }
    pixels->palette = memcpy(storage->bytes, palette, sizeof palette);
    uint8_t *to = pixels->data = memset(storage->bytes + sizeof palette, 0, size);
    for (int y = 0; y < surface->h; y++, to += pixels->pitch)
        for (int x = 0; x < surface->w; x++)
            to[x >> packed] |= (uint8_t)(row_of(surface, y)[x] << (packed && x % 2 == 0 ? 4 : 0));
    return true;
}

static bool take_true_color(SDL_Surface *surface, pp_pixels *pixels, buffer *storage)
{
    pixels->format = PP_ARGB;
    pixels->pitch = surface->w * 4;
    SDL_Surface *wide = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    const bool taken = wide && buffer_reserve(storage, (size_t)pixels->pitch * (size_t)surface->h);
    pixels->data = storage->bytes;
    for (int y = 0; taken && y < surface->h; y++)
        memcpy(storage->bytes + (size_t)y * (size_t)pixels->pitch, row_of(wide, y),
               (size_t)pixels->pitch);
    SDL_FreeSurface(wide);
    return taken;
}

/* libpng prints complaints about many colour profiles, which nothing here uses anyway. */
static SDL_Surface *load_without_profile(const uint8_t *bytes, size_t length)
{
    enum { SIGNATURE = 8, CHUNK_FRAME = 12 };
    buffer plain = {0};
    for (uint64_t at = SIGNATURE, end; bytes[0] != 'B' && at + CHUNK_FRAME <= length; at = end) {
        uint32_t chunk_length;
        memcpy(&chunk_length, bytes + at, sizeof chunk_length);
        end = at + CHUNK_FRAME + SDL_SwapBE32(chunk_length);
        if (end <= length && memcmp(bytes + at + 4, "iCCP", 4) == 0) {
            buffer_add(&plain, bytes, at);
            buffer_add(&plain, bytes + end, length - end);
            break;
        }
    }
    SDL_Surface *surface =
        IMG_Load_RW(plain.bytes ? SDL_RWFromConstMem(plain.bytes, (int)plain.length)
                                : SDL_RWFromConstMem(bytes, (int)length),
                    1);
    buffer_free(&plain);
    return surface;
}

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    if (!check_header(bytes, length, error))
        return false;
    SDL_Surface *surface = load_without_profile(bytes, length);
    if (!surface)
        return pp_fail(error, "the image is damaged: %s", IMG_GetError());
    *pixels = (pp_pixels){.size = pixels->size, .width = surface->w, .height = surface->h};
    const bool is_indexed = surface->format->palette && surface->format->BitsPerPixel == 8;
    const bool taken = (is_indexed ? take_indexed : take_true_color)(surface, pixels, storage);
    SDL_FreeSurface(surface);
    return taken || pp_fail(error, "there is not enough memory for the image");
}
