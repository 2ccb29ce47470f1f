/* Reading PNG and BMP. */
#include "codecs.h"
#include "platform.h"

#include <protoplay/format.h>

#include <SDL_image.h>
#include <png.h>
#include <string.h>

enum { PALETTE_SIZE = 256, HEADER_LENGTH = 26 };

/* Finds the size in the header, so that a huge image is refused before it is decoded. */
static bool check_header(const uint8_t *bytes, size_t length, pp_error *error)
{
    const bool is_png = length >= HEADER_LENGTH && memcmp(bytes, "\x89PNG", 4) == 0;
    if (!is_png && (length < HEADER_LENGTH || memcmp(bytes, "BM", 2) != 0))
        return pp_fail(error, "it is neither a PNG nor a BMP image");
    if (is_png && memcmp(bytes + 12, "IHDR", 4) != 0)
        return pp_fail(error, "the image is damaged: it does not start with its size");
    SDL_RWops *header = SDL_RWFromConstMem(bytes, HEADER_LENGTH);
    if (!header)
        return pp_fail(error, "%s", SDL_GetError());
    SDL_RWseek(header, is_png ? 16 : 18, RW_SEEK_SET);
    const bool is_old_bmp = !is_png && memcmp(bytes + 14, "\x0c\0\0\0", 4) == 0;
    int64_t sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = is_png       ? (int64_t)SDL_ReadBE32(header)
                   : is_old_bmp ? SDL_ReadLE16(header)
                                : pp_abs((int32_t)SDL_ReadLE32(header));
    SDL_RWclose(header);
    return codecs_check_size(sides[0], sides[1], error);
}

static uint8_t *row_of(const SDL_Surface *surface, int y)
{
    return (uint8_t *)surface->pixels + (size_t)y * (size_t)surface->pitch;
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
        palette[i] = PPI_PACK_COLOR(color.r, color.g, color.b, (Uint32)i == key ? 0u : color.a);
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

/* SDL2_image would let libpng print its complaints, keep the cause from us, and unpack every text
 * and colour profile in the file, however large. So libpng is called directly. */
typedef struct {
    const uint8_t *next, *end;
    SDL_Surface *surface;
} png_source;

static void give_bytes(png_structp png, png_bytep to, size_t count)
{
    png_source *source = png_get_io_ptr(png);
    if (count > (size_t)(source->end - source->next))
        png_error(png, "the file ends too soon");
    memcpy(to, source->next, count);
    source->next += count;
}

static void give_up(png_structp png, const char *why)
{
    SDL_SetError("%s", why);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) { (void)png, (void)warning; }

static void copy_palette(png_structp png, png_infop info, SDL_Palette *palette)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, info, &colors, &palette->ncolors);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < palette->ncolors; i++) {
        const png_color color = colors ? colors[i] : (png_color){(Uint8)i, (Uint8)i, (Uint8)i};
        palette->colors[i] =
            (SDL_Color){color.red, color.green, color.blue, i < alpha_count ? alphas[i] : 255};
    }
}

/* Plain grey becomes indices too, to a palette of greys. */
static void read_png(png_structp png, png_infop info, png_source *source)
{
    png_set_read_fn(png, source, give_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const int type = png_get_color_type(png, info);
    const bool is_indexed =
        type == PNG_COLOR_TYPE_PALETTE ||
        (type == PNG_COLOR_TYPE_GRAY && !png_get_valid(png, info, PNG_INFO_tRNS));
    png_set_strip_16(png);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_packing(png);
    else
        png_set_expand(png);
    if (!is_indexed) {
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    SDL_Surface *surface = source->surface = SDL_CreateRGBSurfaceWithFormat(
        0, (int)png_get_image_width(png, info), (int)png_get_image_height(png, info), 0,
        is_indexed ? SDL_PIXELFORMAT_INDEX8 : SDL_PIXELFORMAT_RGBA32);
    if (!surface)
        png_longjmp(png, 1);
    if (is_indexed)
        copy_palette(png, info, surface->format->palette);
    for (int i = 0; i < passes * surface->h; i++)
        png_read_row(png, row_of(surface, i % surface->h), NULL);
}

static bool try_png(png_structp png, png_infop info, png_source *source)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_png(png, info, source);
    return true;
}

/* Like SDL's loaders, it leaves the cause of a failure to SDL_GetError. */
static SDL_Surface *load_png(const uint8_t *bytes, size_t length)
{
    png_source source = {bytes, bytes + length, NULL};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        SDL_OutOfMemory();
    const bool is_whole = info && try_png(png, info, &source);
    png_destroy_read_struct(&png, &info, NULL);
    if (!is_whole)
        SDL_FreeSurface(source.surface);
    return is_whole ? source.surface : NULL;
}

bool platform_decode_image(const void *bytes, size_t length, pp_pixels *pixels, buffer *storage,
                           pp_error *error)
{
    if (!check_header(bytes, length, error))
        return false;
    SDL_Surface *surface = *(const char *)bytes == 'B'
                               ? IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)length), 1)
                               : load_png(bytes, length);
    if (!surface)
        return pp_fail(error, "the image is damaged: %s", SDL_GetError());
    *pixels = (pp_pixels){.size = pixels->size, .width = surface->w, .height = surface->h};
    const bool is_indexed = surface->format->palette && surface->format->BitsPerPixel == 8;
    const bool taken = (is_indexed ? take_indexed : take_true_color)(surface, pixels, storage);
    SDL_FreeSurface(surface);
    return taken || pp_fail(error, "there is not enough memory for the image");
}
